"""Stored films, recordings and subtitles, and the script's way to convert one without sending the form."""

from fastapi import APIRouter, Response
from starlette.responses import FileResponse

from collection.catalogue.media import PLAYED_TYPES
from collection.model.fields import MediaKind
from collection.studio.forms.conversions import State, conversions
from collection.studio.web.context import Context, Editor, or_404
from collection.studio.web.posted import PLAYED

router = APIRouter()

_KINDS = {each.value: each for each in MediaKind if each is not MediaKind.PICTURE}


@router.get("/played/{name}")
def played(context: Editor, name: str) -> Response:
    file = or_404(context.catalogue.media.played(name))
    return FileResponse(file, media_type=PLAYED_TYPES[file.suffix[1:]])


@router.post("/conversions")
def start(context: Editor) -> Response:
    posted = context.posted
    upload, kind = or_404(next(iter(posted.files(PLAYED)), None)), or_404(_KINDS.get(posted["kind"]))
    return _drawn(context, posted["name"], conversions(context).start(context, upload, kind, posted["held"]))


@router.get("/conversions")
def follow(context: Editor, name: str = "", held: str = "") -> Response:
    return _drawn(context, name, conversions(context).state(held))


def _drawn(context: Context, name: str, state: State) -> Response:
    progress = (state.job.done, state.job.total) if state.job else None
    return context.page("conversion", name=name, text=state.text, error=state.error, progress=progress)
