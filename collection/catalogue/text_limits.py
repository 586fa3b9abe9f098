"""Text that is longer than its field declares. What was stored before the limits may stay as it is."""

from collections.abc import Mapping
from functools import cache

from collection.model.declared import longest, traits
from collection.model.fields import Document, Mark, Model
from collection.model.problems import Code, Problem
from collection.model.translation import ROOM_TO_GROW, Translation
from collection.model.walk import fields_holding, limited_texts

TOO_LONG = Code(
    "text-too-long",
    "has {length:,} characters, and there is room for {limit:,}; shorten it",
    "There is room for {limit:,} characters here. Shorten this.",
)
TOO_LONG_TRANSLATED = Code("translation-too-long", "the {language} translation " + TOO_LONG.wording)
_ALWAYS_FITS = 60  # in any field's translation, which saves looking for the field


def too_long(document: Document, before: Document | None = None) -> list[Problem]:
    if _fits(document):
        return []
    over = [(path, text, limit) for path, text, limit in limited_texts(document) if len(text) > limit]
    stored = {(text, limit) for _, text, limit in limited_texts(before)} if over and before else set()
    return [
        TOO_LONG.at(path, length=len(text), limit=limit)
        for path, text, limit in over
        if (text, limit) not in stored
    ]


def _fits(item: Model) -> bool:
    """Several times sooner than finding where it does not."""
    values = vars(item)
    for name, limit in _limits(type(item)):
        if value := values[name]:
            for each in value if type(value) is tuple else (value,):
                if len(each) > limit if limit else not _fits(each):
                    return False
    return True


@cache
def _limits(model: type[Model]) -> list[tuple[str, int]]:
    """Of the fields that hold texts: 0 for one whose texts are further in."""
    return [
        (name, longest(model, name) if Mark.TRANSLATABLE in traits(model, name) else 0)
        for name in fields_holding(model, Mark.TRANSLATABLE)
    ]


def too_long_translations(
    document: Document, entries: Mapping[str, Translation], stored: Mapping[str, Translation]
) -> list[Problem]:
    kept = {each.text for each in stored.values()}
    return [
        TOO_LONG_TRANSLATED.at(path, length=len(each.text), limit=limit)
        for path, each in entries.items()
        if each.text not in kept and (limit := limit_passed(document, path, each.text))
    ]


def limit_passed(document: Document, path: str, translation: str) -> int | None:
    limits = limited_texts(document) if len(translation) > _ALWAYS_FITS else ()
    limit = next((limit * ROOM_TO_GROW for at, _, limit in limits if at == path), None)
    return limit if limit and len(translation) > limit else None
