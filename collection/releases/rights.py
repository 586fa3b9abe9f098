"""Which files may be shown where, and documents with the others left out.

Rights belong to a file, not to a place: what one record keeps off the web is off it in every record.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import TypeVar

from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Document, Mark, Model
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.rights import Rights, Use
from collection.model.story import Story
from collection.paths import bundled
from collection.releases.layout import file_digest

M = TypeVar("M", bound=Model)

_UNSTATED = Rights()


def stated(documents: Iterable[Document]) -> dict[str, Rights]:
    """By stored name. Where places disagree, only what they all permit, until the earliest of their days."""
    return strictest(
        (each.name, each.rights)
        for document in documents
        for each in walk.attachments(document).values()
        if each.rights
    )


def strictest(statements: Iterable[tuple[str, Rights]]) -> dict[str, Rights]:
    found: dict[str, Rights] = {}
    for name, rights in statements:
        other = found.get(name, rights)
        found[name] = Rights(
            holder=other.holder or rights.holder,
            uses=tuple(use for use in rights.uses if use in other.uses),
            until=min(filter(None, (rights.until, other.until)), default=None),
        )
    return dict(sorted(found.items()))


@dataclass(frozen=True)
class Permissions:
    """For one use, on one day."""

    stated: Mapping[str, Rights]
    use: Use
    day: date
    logos: Collection[str] = ()
    withdrawn: Collection[str] = ()

    def allow(self, name: str) -> bool:
        rights = self.stated.get(name, _UNSTATED)
        is_licensed = self.use in rights.uses and self.day <= (rights.until or date.max)
        return name not in self.withdrawn and (is_licensed or self.is_free(name))

    def is_free(self, name: str) -> bool:
        return name in self.logos or is_our_drawing(name)

    def refused(self, document: Document) -> dict[str, str]:
        """Its files that may not be shown, by path."""
        if not (self.stated or self.withdrawn) and self.use in _UNSTATED.uses:
            return {}
        return {path: name for path, name in walk.media(document).items() if not self.allow(name)}


def is_our_drawing(name: str) -> bool:
    return name.endswith(".svg") and name.removesuffix(".svg") in _our_drawings()


@cache
def _our_drawings() -> frozenset[str]:
    """A museum keeps the drawings of the version that it started with, so those are listed."""
    assets = bundled("assets")
    earlier = (assets / "earlier-drawings.txt").read_text("ascii").splitlines()
    return frozenset([*earlier, *map(file_digest, (assets / "starter").rglob("*.svg"))])


def without(document: M, refused: Mapping[str, str]) -> M:
    """A picture or block that is nothing without its file goes. A card or a story just loses its picture."""
    left = refused and _without(document, "", refused.keys(), set(refused.values()))
    if not left:
        return document
    return with_live_stories(left) if isinstance(left, Pack) else left  # type: ignore[return-value]


def without_records(document: M, ended: Collection[str]) -> M:
    """An exhibition no longer lists those that have gone, and a record is not related to them."""
    left: dict[str, object] = {}
    if ended and isinstance(document, Exhibition):
        left["records"] = tuple(id for id in document.records if id not in ended)
        left["stricter"] = tuple(each for each in document.stricter if each.record not in ended)
    elif ended and isinstance(document, Record):
        left["related"] = tuple(each for each in document.related if each.record not in ended)
    return document.model_copy(update=left) if left else document


def with_live_stories(pack: Pack) -> Pack:
    """With no card or square that opens a story which has gone."""
    kept = {None, *(story.id for story in pack.stories)}
    return pack.model_copy(
        update={
            name: tuple(
                each if each.story in kept else each.model_copy(update={"story": None})
                for each in getattr(pack, name)
            )
            for name in ("cards", "squares")
        }
    )


def _without(item: M, path: str, paths: Collection[str], names: Collection[str]) -> M | None:
    changed: dict[str, object] = {}
    for field in walk.fields_holding(type(item), Mark.MEDIA):
        value, at = getattr(item, field), path + field
        if isinstance(value, Model):
            changed[field] = _without(value, f"{at}.", paths, names)
        elif isinstance(value, tuple):
            left = (_without(each, f"{at}.{getattr(each, 'id', '')}.", paths, names) for each in value)
            changed[field] = tuple(filter(None, left))
        elif value in names or at in paths:  # by its path too, because a covered file has lost its name
            if type(item).model_fields[field].is_required():
                return None
            changed[field] = value and ""  # which keeps a cover
    kept = item.model_copy(update=changed)
    return None if isinstance(kept, Story) and not kept.passages else kept
