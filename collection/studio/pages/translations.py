"""A document's texts beside their translations. Mounted under records, games and exhibitions."""

from collections import Counter

from fastapi import APIRouter
from starlette.responses import Response

from collection.catalogue.coverage import lines
from collection.catalogue.validation import language_problem
from collection.interface.locales import language_name
from collection.studio.forms.translating import Translating, line_fields, posted_lines
from collection.studio.pages.owners import Owned
from collection.studio.web.failures import not_found

router = APIRouter(prefix="/{id}/translations")


@router.get("")
def choose_language(owner: Owned) -> Response:
    if not owner.languages:
        return owner.page("no_languages")
    return owner.context.redirect(f"{owner.url}/translations/{owner.languages[0]}")


@router.api_route("/{language}", methods=["GET", "POST"])
def translate(owner: Owned, language: str, unfinished: bool = False) -> Response:
    context, document = owner.context, owner.draft.document
    if language_problem(language):
        raise not_found()
    if language == document.language:
        return context.redirect(f"{owner.url}/translations")
    with context.catalogue.reading() as drafts:
        every = lines(drafts, document, language)
    if context.posting:
        shown = posted_lines(context, every)
    else:
        shown = [line for line in every if not (unfinished and line.status == "reviewed")]
    return owner.edit(
        Translating(document, language, context.path + ("?unfinished=1" if unfinished else "")),
        [line_fields(line) for line in shown],
        "translate",
        reason="Edited the translation",
        heading=f"{language_name(language)} translation",
        language=language,
        lines=shown,
        counts=Counter(line.status for line in every),
        unfinished=unfinished,
    )
