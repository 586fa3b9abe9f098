"""Find and replace every text, picture or recording in a document.

A path is field names joined by dots. A list item is named by its id, or by its position from 0 when it has
none: `stories.show.passages.intro.text`, `other_titles.0`. Translations are stored under these paths, so
their form must never change.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

from collection.model.declared import longest, traits
from collection.model.fields import Mark, MediaKind, Model
from collection.model.rights import Rights

M = TypeVar("M", bound=Model)

_STORY_PART = re.compile(r"stories\.[^.]+(\.[^.]+\.[^.]+)?")  # a story, or a block or recording in one


def texts(document: Model) -> dict[str, str]:
    return _find(document, Mark.TRANSLATABLE, "", {})


def all_texts(document: Model) -> list[str]:
    """The values of `texts` in no order, several times sooner."""
    found: list[str] = []
    for value in filter(None, map(vars(document).get, fields_holding(type(document), Mark.TRANSLATABLE))):
        if isinstance(value, str):
            found.append(value)
        else:
            for each in value if type(value) is tuple else (value,):
                found += [each] if isinstance(each, str) else all_texts(each)
    return found


def limited_texts(document: Model, path: str = "") -> Iterator[tuple[str, str, int]]:
    """Each text with its path, and the most characters that its field takes."""
    for name in fields_holding(type(document), Mark.TRANSLATABLE):
        if value := getattr(document, name):
            field = _join(path, name)
            for step, each in (
                _children(value, Mark.TRANSLATABLE) if isinstance(value, tuple) else [("", value)]
            ):
                at = f"{field}.{step}" if step else field
                if isinstance(each, Model):
                    yield from limited_texts(each, at)
                else:
                    yield at, str(each), longest(type(document), name)


def media(document: Model) -> dict[str, str]:
    return _find(document, Mark.MEDIA, "", {})


class Attachment(NamedTuple):
    name: str
    kind: MediaKind
    rights: Rights | None  # None where nobody has said


def attachments(item: Model, path: str = "", rights: Rights | None = None) -> dict[str, Attachment]:
    """The files of `media`, by path. Rights reach down from a pack to its cards, but into no story."""
    found: dict[str, Attachment] = {}
    rights = getattr(item, "rights", None) or (None if _STORY_PART.fullmatch(path) else rights)
    for name in fields_holding(type(item), Mark.MEDIA):
        value, field = getattr(item, name), _join(path, name)
        if isinstance(value, Model):
            found |= attachments(value, field, rights)
        elif isinstance(value, tuple):
            for position, each in enumerate(value):
                found |= attachments(each, f"{field}.{getattr(each, 'id', position)}", rights)
        elif value:
            found[field] = Attachment(value, media_kind(type(item), name), rights)
    return found


@cache
def media_kind(model: type[Model], name: str) -> MediaKind:
    return next((each for each in traits(model, name) if isinstance(each, MediaKind)), MediaKind.PICTURE)


def with_texts(document: M, values: Mapping[str, str]) -> M:
    """A copy with `values` at their paths. It is not validated, so subclasses of str survive."""
    copy: M = _replace(document, Mark.TRANSLATABLE, "", values)
    return copy


def with_media(document: M, values: Mapping[str, str]) -> M:
    copy: M = _replace(document, Mark.MEDIA, "", values)
    return copy


def _find(item: Model, mark: Mark, prefix: str, found: dict[str, str]) -> dict[str, str]:
    for name in fields_holding(type(item), mark):
        if not (value := getattr(item, name)):
            continue
        if isinstance(value, str):
            found[prefix + name] = value
        elif isinstance(value, tuple):
            for position, each in enumerate(value):
                if not isinstance(each, str):
                    _find(each, mark, f"{prefix}{name}.{getattr(each, 'id', position)}.", found)
                elif each:
                    found[f"{prefix}{name}.{position}"] = each
        else:
            _find(value, mark, f"{prefix}{name}.", found)
    return found


def _replace(value: object, mark: Mark, path: str, values: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        return values.get(path, value)
    new = {step: _replace(child, mark, _join(path, step), values) for step, child in _children(value, mark)}
    if isinstance(value, Model):
        return value.model_copy(update=new)
    return tuple(new.values()) if isinstance(value, tuple) else value


def _children(value: object, mark: Mark) -> list[tuple[str, object]]:
    if isinstance(value, Model):
        return [(name, getattr(value, name)) for name in fields_holding(type(value), mark)]
    if isinstance(value, tuple):
        return [(getattr(item, "id", str(position)), item) for position, item in enumerate(value)]
    return []


def _join(path: str, step: str) -> str:
    return f"{path}.{step}" if path else step


@cache
def fields_holding(model: type[Model], mark: Mark) -> tuple[str, ...]:
    def holds(trait: object) -> bool:
        if isinstance(trait, type) and issubclass(trait, Model):
            return bool(fields_holding(trait, mark))
        return trait is mark

    return tuple(name for name in model.model_fields if any(map(holds, traits(model, name))))
