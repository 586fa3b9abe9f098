"""An object's content notes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from textwrap import shorten
from typing import Any

from fastapi import APIRouter, Response

from collection.catalogue.sensitive import Flag, record_flags
from collection.content_notes import target_at
from collection.errors import CollectionError
from collection.model import places, walk
from collection.model.blocks import RichBlock
from collection.model.declared import declared
from collection.model.fields import Passage, Source
from collection.model.pack import Card, Pack
from collection.model.record import Note, Record
from collection.studio.forms.fields import (
    Data,
    Field,
    Radios,
    Typed,
    Unreadable,
    inputs,
    section,
)
from collection.studio.forms.rights import rights_input
from collection.studio.forms.rows import PlainRows, fresh_id
from collection.studio.pages.owners import Owned, Owner, stranded_notes
from collection.studio.wording import card_names

router = APIRouter()

_EXPLANATIONS = {
    "advise": "The note comes first. Nothing is hidden.",
    "cover": "What you tick is hidden, all through the exhibition, until the visitor asks to see it.",
    "replace": "As Cover, and in the game a stand-in takes the ticked card’s place.",
    "withhold": "What you tick is never shown, and is left out of what is published.",
}
_ONE_COVER = (
    "A visitor who uncovers the whole record, as she must to play, would uncover the rest too. "
    "Untick “The whole record”, or give it a note of its own."
)
_SAVES_BACK = 30  # in which to look for the name of something removed
_SOURCE = inputs(Source, span=3)


@dataclass(frozen=True)
class Targets(Field):
    """Tick boxes under headings. Each value is "record:", or such as "card:punch"."""

    widget = "ticks"
    groups: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    pictures: Mapping[str, str] = field(default_factory=dict)  # stored files, by value
    gone: Mapping[str, str] = field(default_factory=dict)  # the labels of those that have been removed

    def shown(self, value: Any) -> str:
        chosen = {f"{target['kind']}:{target.get('id') or ''}" for target in value or ()}
        return " ".join(each for each in self._labels() if each in chosen)

    def parsed(self, text: str) -> list[Data]:
        chosen = [each.partition(":") for each in dict.fromkeys(text.split()) if each in self._labels()]
        if went := [label for value, label in self.gone.items() if value in text.split()]:
            raise Unreadable(
                f"{'; '.join(went)} has been removed. Untick it, and tick what the note is about now."
            )
        if not chosen:
            raise Unreadable("Tick at least one thing that the note is about.")
        return [{"kind": kind, "id": id or None} for kind, _, id in chosen]

    def described(self, text: str) -> str:
        return "\n".join(label for value, label in self._labels().items() if value in text.split())

    def read(self, typed: Typed, prefix: str, data: Data, errors: dict[str, str]) -> None:
        before = data[self.key]
        super().read(typed, prefix, data, errors)
        ticked = typed.get(prefix + self.key, "").split()
        if "record:" in ticked and ticked[1:] and typed.get(f"{prefix}behaviour") != "advise":
            errors.setdefault(prefix + self.key, _ONE_COVER)
        # Keep their order, or saving an untouched note would change it.
        data[self.key] = sorted(data[self.key], key=lambda each: [*before, each].index(each))

    def _labels(self) -> dict[str, str]:
        return {value: label for group in self.groups.values() for value, label in group.items()}


def _targets(owner: Owner, note: Note | None) -> Targets:
    groups = _groups(owner.record, owner.pack)
    there = {value for group in groups.values() for value in group}
    named = [f"{each.kind}:{each.id or ''}" for each in (note.targets if note else ())]
    gone = _removed(owner, [each for each in (*named, *owner.posted["targets"].split()) if each not in there])
    pictures = {f"image:{image.id}": image.file for image in owner.record.images}
    for story in (*owner.record.stories, *(owner.pack.stories if owner.pack else ())):
        shown = {f"passage:{each.id}": getattr(each, "picture", "") for each in story.passages}
        pictures |= {value: file for value, file in shown.items() if file}
    return Targets("targets", "What it is about", "", {"Removed": gone} | groups, pictures, gone)


def _groups(record: Record, pack: Pack | None) -> dict[str, dict[str, str]]:
    groups = {
        "": {"record:": "The whole record"},
        "Pictures": {
            f"image:{image.id}": f"Picture {number}: {_brief(image.alt)}".removesuffix(": ")
            for number, image in enumerate(record.images, 1)
        },
        "Cards": {f"card:{id}": name for id, name in card_names(pack).items()} if pack else {},
        "Stories": {f"story:{story.id}": story.title for story in record.stories},
        "Card stories": {f"story:{story.id}": story.title for story in pack.stories} if pack else {},
    }
    for heading, listed in (
        ("Passages of the description", [*record.description, *record.parts]),
        ("Passages of the printed rules", record.rules),
    ):
        groups[heading] = {f"passage:{each.id}": _brief(each.text or each.heading) for each in listed}
    groups["Passages and other blocks of stories"] = {
        f"passage:{each.id}": places.joined(story.title, _block_name(each, number))
        for story in (*record.stories, *(pack.stories if pack else ()))
        for number, each in enumerate(story.passages, 1)
    }
    return groups


def _block_name(block: Passage, number: int) -> str:
    """Its kind and place, as the story's form calls it, and the first words that it has."""
    if not isinstance(block, RichBlock):
        return _brief(block.text or block.heading)
    parts = ", ".join(each.title for each in (*getattr(block, "spots", ()), *getattr(block, "events", ())))
    words = block.heading or block.text or parts or next(iter(walk.texts(block).values()), "")
    return f"{block.about.label} {number}: {_brief(words)}".removesuffix(": ")


def _removed(owner: Owner, values: list[str]) -> dict[str, str]:
    """What each was called, by the history."""
    if not values:
        return {}
    called: dict[str, str] = {}
    with owner.catalogue.reading() as drafts:
        history = drafts.history(Record, owner.id)[:_SAVES_BACK]
        records = [drafts.draft(Record, owner.id, each.number).document for each in history]
        packs = [
            drafts.draft(Pack, id, each.number).document
            for id in {record.pack for record in records if record.pack}
            for each in drafts.history(Pack, id)[:_SAVES_BACK]
        ]
    for record, pack in (*((each, None) for each in records), *((owner.record, each) for each in packs)):
        for group in _groups(record, pack).values():
            called = group | called
    nouns = {value: value.partition(":")[0].replace("image", "picture") for value in values}
    return {
        each: f"The {noun} “{called[each]}”" if each in called else f"A {noun}"
        for each, noun in nouns.items()
    }


def _brief(text: str) -> str:
    return shorten(text, 90, placeholder="…") if " " in text[:80] else text[:80]


def _note_fields(owner: Owner, id: str) -> list[Field]:
    note = next((each for each in owner.record.notes if each.id == id), None)
    does = declared(Note, "behaviour")
    replaces = (owner.pack and owner.pack.cards) or owner.posted["behaviour"] == "replace"
    ways = {
        key: name
        for key, name in does.choices.items()
        if key != "replace" or replaces or (note and note.behaviour == key)
    }
    fields: list[Field] = [
        section(
            "",
            *inputs(Note, "title"),
            *inputs(Note, "text", label="The note"),
            *(each for each in inputs(Note) if each.key not in ("title", "text", "behaviour")),
            Radios("behaviour", does.label, "", ways, None, _EXPLANATIONS, required=True),
            _targets(owner, note),
        ),
        PlainRows.of(Note, "sources", _SOURCE, layout="compact"),
    ]
    if pack := owner.pack:
        stories = {"": "Nothing"} | {story.id: story.title for story in pack.stories}
        of_card = partial(inputs, Card, prefix="stand_in.", required=False)
        stand_in = [
            *of_card("name", label="Stand-in’s name", span=3),
            *of_card("subtitle", span=3),
            *of_card("picture", label="Stand-in’s picture"),
            *of_card("story", options=stories, hint="", span=3),
        ]
        stand_in.append(rights_input(Card, "stand_in.", "Its picture’s rights"))
        if "instruction" in pack.settings.editing.card_fields:
            stand_in += of_card("instruction", label="Stand-in’s words")
        fields.append(
            section("The stand-in", *stand_in, hint="It plays for a card that is replaced or withheld.")
        )
    return fields


def _tidy_stand_in(note: Data) -> None:
    stand_in = note.get("stand_in") or {}
    if note["behaviour"] == "replace" and sum(each["kind"] == "card" for each in note.get("targets", ())) > 1:
        raise CollectionError(
            "Each card needs a stand-in of its own, or two would look alike in play. "
            "Tick one card here, and write another note for each of the others."
        )
    if stand_in.get("name") or stand_in.get("picture"):
        stand_in.setdefault("id", fresh_id(stand_in["name"]))
    else:
        note["stand_in"] = None


def about_flag(flag: Flag) -> str:
    target = target_at(flag.path)
    return f"{target.kind}:{target.id or ''}"


@router.get("/records/{id}/notes")
def notes(owner: Owned) -> Response:
    with owner.catalogue.reading() as drafts:
        flags = record_flags(drafts, owner.record)
    return owner.page(
        "notes",
        behaviours=declared(Note, "behaviour").choices,
        flags=[(f, about_flag(f)) for f in flags],
        stranded=stranded_notes(owner.record, owner.pack),
    )


@router.api_route("/records/{id}/notes/{note}", methods=["GET", "POST"])
def note(owner: Owned, note: str, about: str = "") -> Response:
    kind, _, id = about.partition(":")
    # Nothing is ticked unasked: a tick left on the whole record would widen a cover meant for one card.
    blank = {"behaviour": "advise", "targets": [{"kind": kind, "id": id or None}] if about else []}
    item = owner.item("notes", note, blank=blank, tidy=_tidy_stand_in)
    return owner.edit_item(item, _note_fields(owner, note), "Content notes", template="note")
