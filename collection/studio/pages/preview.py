"""Drafts as the kiosk draws them, and the other pictures that the studio shows."""

from collections.abc import Sequence
from typing import Literal
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Response
from starlette.responses import FileResponse

from collection.catalogue.media import kind_of
from collection.catalogue.pictures.thumbnails import MEDIA_TYPE
from collection.catalogue.validation import REFUSED, Invalid
from collection.errors import CollectionError
from collection.publishing.preview.drawing import Proof, proof_file
from collection.publishing.preview.proofs import Preview, preview
from collection.publishing.preview.screen_check import LANDSCAPE, PORTRAIT
from collection.studio.captions import sections
from collection.studio.jobs import Job, jobs
from collection.studio.pages.owners import Owned
from collection.studio.web.context import Editor
from collection.studio.wording import remarks

router = APIRouter()

_FOR_EVER = {"Cache-Control": "private, max-age=31536000, immutable"}  # the names are hashes


@router.get("/records/{id}/preview")
@router.get("/exhibitions/{id}/preview")
def show_preview(
    owner: Owned,
    language: str = "",
    shape: Literal["wide", "tall"] = "wide",
    change: int | None = None,
    within: str = "",
) -> Response:
    """Draws nothing until a language is chosen, because drawing takes a while."""
    catalogue, document = owner.catalogue, owner.draft.document
    within = within if any(each.id == within for each in owner.shown_in) else ""
    record, exhibition = (document.id, within or None) if owner.place == "records" else (None, document.id)
    asked = {
        "within": within,
        "language": language,
        "shape": shape,
        "languages": [document.language, *owner.languages],
    }
    job, shown, overtaken = None, Preview([], []), False
    size = LANDSCAPE if shape == "wide" else PORTRAIT

    def draw(job: Job) -> Preview:
        def arrived(proofs: Sequence[Proof]) -> None:
            job.so_far = tuple(proofs) or job.so_far
            job.report(len(job.so_far), 0)

        return preview(
            catalogue, record, exhibition=exhibition, language=language, size=size, progress=arrived
        )

    if language:
        with catalogue.reading() as drafts:
            latest = drafts.latest_change()
        if change is None:  # kept in the address, so that a colleague's save does not restart the wait
            query = urlencode(
                {"language": language, "shape": shape, "change": latest}
                | ({"within": within} if within else {})
            )
            return owner.redirect(f"{owner.url}/preview?{query}")
        key, overtaken = ("preview", change, owner.url, within, language, size), change != latest
        job = jobs(owner).ask(key, draw, patient=False)
        try:
            shown = job.outcome.result() if job.claimed else Preview(list(job.so_far), [])
        except CollectionError as error:
            shown = Preview(
                [], error.problems if isinstance(error, Invalid) else [REFUSED.at(reason=str(error))]
            )
    with catalogue.reading() as drafts:
        return owner.page(
            "preview",
            job=job,
            sections=sections(shown.proofs, owner.record if record else None, owner.pack),
            faults=remarks(drafts, shown.faults, [record] if record else []),
            left_out=remarks(drafts, shown.left_out),
            overtaken=overtaken,
            **asked,
        )


@router.get("/pictures/{name}")
def picture(context: Editor, name: str, size: int = 256) -> Response:
    """The browser is only ever shown pictures that we drew, never an uploaded file."""
    try:
        return FileResponse(context.catalogue.media.thumbnail(name, size), 200, _FOR_EVER, MEDIA_TYPE)
    except CollectionError as error:
        raise HTTPException(404) from error


@router.get("/pictures/{name}/original")
def original(context: Editor, name: str) -> Response:
    """As a download of no known type, which a browser never opens as one of the studio's pages."""
    try:
        file = context.catalogue.media.original(name)
    except CollectionError as error:
        raise HTTPException(404) from error
    called = f"{kind_of(name).value}-{name[:8]}{file.suffix}"
    return FileResponse(file, media_type="application/octet-stream", filename=called)


@router.get("/proofs/{name}")
def proof(context: Editor, name: str) -> Response:
    return FileResponse(proof_file(context.catalogue.folder, name), 200, _FOR_EVER, "image/png")
