"""Sending texts to an outside translator, and checking the file that comes back before it is saved."""

from collections.abc import Sequence

from fastapi import APIRouter, HTTPException, Response

from collection.catalogue.drafts import by_priority
from collection.catalogue.validation import Invalid, language_problem
from collection.errors import CollectionError
from collection.exchange.returned_translations import Imported, Outdated, import_translations
from collection.exchange.translations import (
    MEDIA_TYPES,
    Format,
    Part,
    export_members,
    export_translations,
    record_members,
)
from collection.exchange.translator_files import content_of
from collection.model.problems import shortened
from collection.studio.jobs import Desk, desks
from collection.studio.pages.owners import Owned
from collection.studio.web.context import Context, Editor
from collection.studio.web.posted import Upload
from collection.studio.wording import sentence

router = APIRouter()
MOST_RECORDS = 2000  # in one file


def _download(content: bytes, name: str, language: str, format: Format) -> Response:
    disposition = f'attachment; filename="{name}-{language}.{format}"'
    return Response(content, 200, {"Content-Disposition": disposition}, MEDIA_TYPES[format])


@router.get("/exhibitions/{id}/for-translator")
def for_translator(
    owner: Owned, language: str, format: Format, part: Part = "exhibition", unfinished: bool = False
) -> Response:
    if language_problem(language):
        raise HTTPException(404)
    exhibition = owner.draft.document
    with owner.catalogue.reading() as drafts:
        content = export_translations(
            drafts, exhibition, language, format, part=part, unreviewed_only=unfinished
        )
    return _download(content, "kiosk" if part == "interface" else exhibition.id, language, format)


@router.post("/translations/send")
def send(context: Editor) -> Response:
    """Takes records' `ids`. With a `language` it gives the file, and otherwise it asks for one."""
    return send_records(context, context.posted["ids"].split())


def send_records(context: Context, ids: Sequence[str]) -> Response:
    ids, language = list(dict.fromkeys(ids)), context.posted["language"]
    if len(ids) > MOST_RECORDS:
        raise CollectionError(f"One file holds up to {MOST_RECORDS:,} records. Go back and choose fewer.")
    with context.catalogue.reading() as drafts:
        if not (members := record_members(drafts, ids)):
            raise CollectionError("Go back and choose the records to send.")
        if language:
            format: Format = "po" if context.posted["format"] == "po" else "xlsx"
            unfinished = bool(context.posted["unfinished"])
            content = export_members(drafts, members, language, format, unreviewed_only=unfinished)
            return _download(content, "records" if ids[1:] else members[0].document.id, language, format)
        offered = dict.fromkeys(code for each in by_priority(drafts) for code in each.languages)
    languages = [code for code in offered if any(code != each.document.language for each in members)]
    titles = shortened([each.title for each in members])
    return context.page("translator_send", ids=ids, titles=titles, languages=languages)


class _Returned(Desk):
    gone = "This translator’s file is no longer here. Under Translations, upload it again."

    def __init__(self, context: Context, name: str, content: bytes, found: Imported) -> None:
        super().__init__(context)
        self.name, self.content, self.found = name, content, found
        self.url = f"/translations/returned/{self.id}"

    def take(self, *, dry_run: bool = False, checked: str = "") -> None:
        self.found = import_translations(
            self._catalogue,
            self.content,
            author=self._author,
            name=self.name,
            dry_run=dry_run,
            checked=checked,
        )


@router.post("/translations/returned")
def upload_returned(context: Editor) -> Response:
    if not (uploads := context.posted.files("file")):
        raise CollectionError("Go back and choose the translator’s file.")
    return check_returned(context, uploads[0])


def check_returned(context: Context, upload: Upload) -> Response:
    try:
        content, called = content_of(upload.received()), f"“{upload.filename}”"
        found = import_translations(context.catalogue, content, author="", name=called, dry_run=True)
    except Invalid as refusal:
        error = f"Nothing was taken in. {sentence(str(refusal))}"
        return context.page("translator_return", 422, found=None, error=error)
    return context.redirect(desks(context).add(_Returned(context, upload.filename, content, found)).url)


@router.api_route("/translations/returned/{upload}", methods=["GET", "POST"])
def review_returned(context: Editor, upload: str) -> Response:
    desk, error = desks(context).find(context, _Returned, upload), ""
    with desk.lock:
        if context.posting and not desk.found.id:
            if context.posted["do"] == "discard":
                desks(context).clear(desk)
                return context.redirect("/translations", "Nothing was saved.")
            try:
                desk.take(checked=context.posted["checked"] or "none")
            except Outdated as why:
                desk.take(dry_run=True)
                error = f"{why} Look it over again."
    if context.posting and not error:
        return context.redirect(desk.url)
    return context.page(
        "translator_return", 409 if error else 200, found=desk.found, name=desk.name, error=error
    )
