"""Which of a record's screens an edit shows on. Whatever is not listed here is taken to show on all."""

from collections.abc import Iterator, Sequence
from typing import Any

from collection.errors import CollectionError
from collection.model import walk
from collection.model.blocks import TimelineBlock
from collection.model.fields import Document, Mark, Model
from collection.model.pack import Pack
from collection.model.record import DETAILS, Record
from collection.model.story import Story
from collection.publishing.contents import Contents
from collection.publishing.preview.errand import ALL, HOME
from collection.releases.reader import Release

# The sights of an `Errand`, and HOME. A tab that comes or goes moves the others, which "label" shows.
_RECORD_FIELDS = {
    **dict.fromkeys(("number", "holder", "location", "link", "summary"), ("label",)),
    **dict.fromkeys(("maker", "place", "object_type"), ("label", HOME)),
    **dict.fromkeys(("other_titles", "description", *DETAILS), ("label", "details")),
    **dict.fromkeys(("rules", "rules_as_printed"), ("label", "rules", "table")),
    **dict.fromkeys(("keepsake", "question"), ("ending",)),
    "lent_until": (),
    "date": ("label", "stories", HOME),
    "parts": ("object", "details"),
    "polls": ("label", "polls", "ending"),
    "related": ("label", "related"),
    "stories": ("label", "stories", HOME),
}
_PARTS = {"cards": "card", "squares": "square"}
_NOT_FOR_THE_RULES = {"attested", "picture_is", "story", "rights"}  # besides a part's words and pictures


def sights_of_edit(contents: Contents, live: Release, id: str, language: str) -> set[str]:
    """Of a record that kiosks already show, and its pack."""
    record = contents.records[id]
    if not all(contents.editor(each).is_plain for each in contents.showing(Record, id)):
        return {ALL, HOME}  # an edition's parts are not the draft's
    try:
        before, after = live.record(id, language), _shown(contents, record, language)
        sights = set(_in_record(before, after))
        if record.pack and ALL not in sights:
            pack = _shown(contents, contents.packs[record.pack], language)
            sights.update(_in_pack(live.pack(record.pack, language), pack))
            sights.update([ALL] if before.date != after.date and timelines(pack) else [])
    except CollectionError:  # it is new, or the release is damaged
        sights = {ALL}
    return {ALL, HOME} if ALL in sights else sights


def timelines(document: Document) -> list[Story]:
    """Its stories that have one, and so show every object of the exhibition."""
    stories: Sequence[Story] = getattr(document, "stories", ())
    return [each for each in stories if any(isinstance(block, TimelineBlock) for block in each.passages)]


def _shown(contents: Contents, document: Document, language: str) -> Any:
    texts = {path: each.text for path, each in contents.translated(document, language).items() if each.text}
    return walk.with_texts(next(iter(contents.editions(document).values())).document, texts)


def _in_record(before: Record, after: Record) -> Iterator[str]:
    for field in _differing(before, after):
        yield from _RECORD_FIELDS.get(field, (ALL,))
    yield from (f"story:{story.id}" for story in after.stories if story not in before.stories)
    if before.date != after.date:
        yield from (f"story:{story.id}" for story in timelines(after))


def _in_pack(before: Pack, after: Pack) -> Iterator[str]:
    for field in _differing(before, after) - {"format"}:
        if field == "stories":
            told = {story.id for story in after.stories if story not in before.stories}
            yield from ("object", "cards")  # a note tells its stand-in's story
            for name, kind in _PARTS.items():
                yield from (f"{kind}:{part.id}" for part in getattr(after, name) if part.story in told)
        elif field in _PARTS:
            yield from _in_parts(_PARTS[field], getattr(before, field), getattr(after, field))
        else:
            yield ALL


def _in_parts(kind: str, before: Sequence[Any], after: Sequence[Any]) -> Iterator[str]:
    if [each.id for each in before] != [each.id for each in after]:
        yield ALL
        return
    for old, new in zip(before, after, strict=True):
        if fields := _differing(old, new):
            model: type[Model] = type(new)
            shown = (walk.fields_holding(model, mark) for mark in (Mark.TRANSLATABLE, Mark.MEDIA))
            is_played_alike = fields <= _NOT_FOR_THE_RULES.union(*shown)
            yield from ("label", "cards", f"{kind}:{new.id}") if is_played_alike else (ALL,)


def _differing(before: Model, after: Model) -> set[str]:
    return {name for name in type(after).model_fields if getattr(before, name) != getattr(after, name)}
