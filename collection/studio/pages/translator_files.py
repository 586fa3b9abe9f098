"""Sending texts to an outside translator."""

from collections.abc import Sequence

from fastapi import APIRouter, HTTPException, Response

from collection.catalogue.drafts import by_priority
from collection.catalogue.validation import language_problem
from collection.errors import CollectionError
from collection.exchange.translations import (
    MEDIA_TYPES,
    Format,
    Part,
    export_members,
    export_translations,
    record_members,
)
from collection.model.problems import shortened
from collection.studio.pages.owners import Owned
from collection.studio.web.context import Context, Editor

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
