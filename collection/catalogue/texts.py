"""What there is to translate in a document. The texts of the interface come with the program."""

from collections.abc import Container, Mapping
from functools import partial
from typing import NamedTuple

from collection.catalogue.drafts import Drafts
from collection.catalogue.text_limits import TOO_LONG, limit_passed
from collection.interface import bundled
from collection.model import places, walk
from collection.model.comparison import Difference, compare_translations
from collection.model.fields import Document
from collection.model.interface import Interface
from collection.model.language import fallbacks, written_language
from collection.model.translation import Standing, Status, Translation, standings

Stored = Mapping[str, Translation]  # by path


def sources(document: Document, language: str) -> dict[str, str]:
    if isinstance(document, Interface):
        return {path: each.source for path, each in bundled.wordings(language).items()}
    return walk.texts(document)


def place(document: Document, language: str, path: str) -> str:
    """The path in a curator's words."""
    if not isinstance(document, Interface):
        return places.place(document, path)
    wording = bundled.wordings(language).get(path)
    return places.joined(f"“{wording.source}”", wording.examples) if wording else "A message no longer used"


def problem(document: Document, language: str, path: str, text: str, stored: Container[str]) -> str | None:
    """Why the kiosk could not use this translation. One that is `stored` already may be any length."""
    if not isinstance(document, Interface):
        limit = None if text in stored else limit_passed(document, path, text)
        return TOO_LONG.wording.format(length=len(text), limit=limit) if limit else None
    wording = bundled.wordings(language).get(path)
    return wording.problem(text) if wording else None


def todays_path(document: Document, path: str) -> str:
    """A translation of a message that has been reworded is still stored under the old one's path."""
    return bundled.todays_path(path) if isinstance(document, Interface) else path


def standings_in(document: Document, language: str, stored: Stored) -> dict[str, Standing]:
    if not isinstance(document, Interface):
        return standings(document, stored)
    known = bundled.translations(language) | {
        path: Standing(each.text, each.status if path in stored else "stale")
        for path, each in bundled.carried_over(stored).items()
    }
    return {path: known.get(path, Standing("", "missing")) for path in bundled.wordings(language)}


class Inherited(NamedTuple):
    language: str
    text: str
    status: Status


def inherited(drafts: Drafts, document: Document, language: str) -> dict[str, Inherited]:
    """By path, what visitors read where a regional form, such as fr_CA, has no translation of its own."""
    found = {}
    if written_language(language) == written_language(document.language):
        originals = sources(document, language)
        found = {path: Inherited(document.language, text, "reviewed") for path, text in originals.items()}
    for wider in reversed(fallbacks(language, document.language)[1:]):
        stored = drafts.translations(type(document), document.id, wider).entries
        for path, (text, status) in standings_in(document, wider, stored).items():
            if status not in ("missing", "stale"):
                found[path] = Inherited(wider, text, status)
    return found


def translation_differences(
    document: Document, language: str, before: Stored, after: Stored
) -> list[Difference]:
    if isinstance(document, Interface):  # a correction is told against the text that came with the kiosk
        before, after = bundled.carried_over(before), bundled.carried_over(after)
        given = {
            path: Translation.model_validate({**each._asdict(), "source": wording.source})
            for path, each in bundled.translations(language).items()
            if (path in before or path in after) and (wording := bundled.wordings(language).get(path))
        }
        before, after = {**given, **before}, {**given, **after}
    return compare_translations(partial(place, document, language), before, after)
