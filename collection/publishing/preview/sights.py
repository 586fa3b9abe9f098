"""Which of a record's screens an edit shows on. Whatever is not listed here is taken to show on all."""

from collections.abc import Iterator, Sequence
from typing import Any

from collection.errors import CollectionError
from collection.model import walk
from collection.model.blocks import TimelineBlock
from collection.model.fields import Document, Mark, Model
from collection.model.pack import Pack
from collection.model.record import DETAILS, Note, Record
from collection.model.story import Story
from collection.publishing.contents import Contents
from collection.publishing.preview.errand import ALL, HOME, MOMENTS
from collection.releases.reader import Release

_TABS = ("label", "stories", "cards", "rules", "details", "related", "polls")
_PLAYED = ("parts", "cards", "rules", "table", MOMENTS)
# The sights of an `Errand`, and HOME. A tab that comes or goes moves the others, which "label" shows.
_RECORD_FIELDS = {
    **dict.fromkeys(("number", "holder", "location", "link", "summary"), ("label",)),
    **dict.fromkeys(("title", "maker", "place", "object_type"), ("label", HOME)),
    **dict.fromkeys(("other_titles", "description", *DETAILS), ("label", "details")),
    **dict.fromkeys(("rules", "rules_as_printed"), ("label", "rules", "table")),
    **dict.fromkeys(("keepsake", "question"), ("ending",)),
    "lent_until": (),
    "date": ("label", "stories", HOME),
    "parts": ("object", "details"),
    "polls": ("label", "polls", "ending"),
    "images": ("pictures", "details", HOME),
    "related": ("label", "related"),
    "stories": ("label", "stories"),
    "notes": ("notes",),
}
_PACK_FIELDS = {
    **dict.fromkeys(("back", "counter", "backdrop", "tall_backdrop", "box"), ("parts", "table")),
    **dict.fromkeys(("lettering", "frame", "stock", "ink"), _PLAYED),
    **dict.fromkeys(("format", "rights"), ("label",)),
    "settings": _PLAYED,
    "provenance": ("parts", "cards", "rules", "table"),
    "stories": ("notes", "cards"),  # a note tells its stand-in's story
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
            sights.update(_on_cards(before, after, pack))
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
    if _recordings(before) != _recordings(after):
        yield HOME  # where its tile says Listen
    if _on_timelines(before) != _on_timelines(after):
        yield from (f"story:{story.id}" for story in timelines(after))
    yield from _in_notes(before.notes, after.notes)


def _recordings(record: Record) -> set[str]:
    return {each.language for story in record.stories for each in story.recordings}


def _on_timelines(record: Record) -> object:
    return record.title, record.date, [image.file for image in record.images[:1]]


def _in_notes(before: Sequence[Note], after: Sequence[Note]) -> Iterator[str]:
    """What a note stops covering was checked already, with its cover lifted."""
    old, new = (
        [each.model_copy(update={"text": "", "sources": ()}) for each in notes] for notes in (before, after)
    )
    if old != new:
        yield from _TABS  # which have the titles above them
    for note in (*(each for each in old if each not in new), *(each for each in new if each not in old)):
        if note.behaviour != "advise":
            yield from ("covered", HOME)
            if any(target.kind in ("card", "record") for target in note.targets):
                yield from _PLAYED


def _on_cards(before: Record, after: Record, pack: Pack) -> Iterator[str]:
    """A card's sheet gives the credit of the record's picture of it, and may have a timeline."""
    files = {each.file for each in {*before.images} ^ {*after.images}}
    yield from (f"card:{card.id}" for card in pack.cards if card.picture in files)
    if _on_timelines(before) != _on_timelines(after):
        yield from _telling(pack, timelines(pack))


def _telling(pack: Pack, stories: Sequence[Story]) -> Iterator[str]:
    told = {story.id for story in stories}
    for name, kind in _PARTS.items():
        yield from (f"{kind}:{part.id}" for part in getattr(pack, name) if part.story in told)


def _in_pack(before: Pack, after: Pack) -> Iterator[str]:
    if before.settings.family != after.settings.family:
        yield ALL
    for field in _differing(before, after):
        if field in _PARTS:
            yield from _in_parts(_PARTS[field], getattr(before, field), getattr(after, field))
        else:
            yield from _PACK_FIELDS.get(field, (ALL,))
    yield from _telling(after, [story for story in after.stories if story not in before.stories])


def _in_parts(kind: str, before: Sequence[Any], after: Sequence[Any]) -> Iterator[str]:
    earlier = {each.id: each for each in before}
    if list(earlier) != [each.id for each in after]:
        yield from ("covered", *_PLAYED)
    for new in (each for each in after if each != earlier.get(each.id)):
        yield from ("label", "cards", f"{kind}:{new.id}")
        model: type[Model] = type(new)
        shown = (walk.fields_holding(model, mark) for mark in (Mark.TRANSLATABLE, Mark.MEDIA))
        if new.id in earlier and not _differing(earlier[new.id], new) <= _NOT_FOR_THE_RULES.union(*shown):
            yield from _PLAYED


def _differing(before: Model, after: Model) -> set[str]:
    return {name for name in type(after).model_fields if getattr(before, name) != getattr(after, name)}
