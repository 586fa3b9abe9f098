"""An object's content notes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from textwrap import shorten
from typing import Any

from fastapi import APIRouter, Response

from collection.catalogue.sensitive import Flag, record_flags
from collection.model.declared import declared
from collection.model.fields import Source
from collection.model.pack import Card
from collection.model.record import Note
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
}
_KINDS = {"images": "image", "cards": "card", "stories": "story"} | dict.fromkeys(
    ("passages", "description", "parts", "rules"), "passage"
)
_SOURCE = inputs(Source, span=3)


@dataclass(frozen=True)
class Targets(Field):
    """Tick boxes under headings. Each value is "record:", or such as "card:punch"."""

    widget = "ticks"
    groups: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    pictures: Mapping[str, str] = field(default_factory=dict)  # stored files, by value

    def shown(self, value: Any) -> str:
        chosen = {f"{target['kind']}:{target.get('id') or ''}" for target in value or ()}
        return " ".join(each for each in self._labels() if each in chosen)

    def parsed(self, text: str) -> list[Data]:
        chosen = [each.partition(":") for each in dict.fromkeys(text.split()) if each in self._labels()]
        if not chosen:
            raise Unreadable("Tick at least one thing that the note is about.")
        return [{"kind": kind, "id": id or None} for kind, _, id in chosen]

    def described(self, text: str) -> str:
        return "\n".join(label for value, label in self._labels().items() if value in text.split())

    def read(self, typed: Typed, prefix: str, data: Data, errors: dict[str, str]) -> None:
        before = data[self.key]
        super().read(typed, prefix, data, errors)
        # Keep their order, or saving an untouched note would change it.
        data[self.key] = sorted(data[self.key], key=lambda each: [*before, each].index(each))

    def _labels(self) -> dict[str, str]:
        return {value: label for group in self.groups.values() for value, label in group.items()}


def _targets(owner: Owner) -> Targets:
    record, pack = owner.record, owner.pack
    stories = [*record.stories, *(pack.stories if pack else ())]
    passages = {
        "Passages of the description": [*record.description, *record.parts],
        "Passages of the printed rules": record.rules,
        "Passages of stories": [passage for story in stories for passage in story.passages],
    }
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
    for heading, listed in passages.items():
        groups[heading] = {f"passage:{each.id}": _brief(each.text or each.heading) for each in listed}
    pictures = {f"image:{image.id}": image.file for image in record.images}
    return Targets("targets", "What it is about", "", groups, pictures=pictures)


def _brief(text: str) -> str:
    return shorten(text, 90, placeholder="…") if " " in text[:80] else text[:80]


def _note_fields(owner: Owner) -> list[Field]:
    does = declared(Note, "behaviour")
    fields: list[Field] = [
        section(
            "",
            *inputs(Note, "title"),
            *inputs(Note, "text", label="The note"),
            *(each for each in inputs(Note) if each.key not in ("title", "text", "behaviour")),
            Radios("behaviour", does.label, "", does.choices, None, _EXPLANATIONS, required=True),
            _targets(owner),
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
        fields.append(section("The stand-in", *stand_in, hint="Needed only to replace a card in play."))
    return fields


def _tidy_stand_in(note: Data) -> None:
    stand_in = note.get("stand_in") or {}
    if stand_in.get("name") or stand_in.get("picture"):
        stand_in.setdefault("id", fresh_id(stand_in["name"]))
    else:
        note["stand_in"] = None


def about_flag(flag: Flag) -> str:
    """The narrowest thing that a note on the flagged text could be about."""
    steps = flag.path.split(".")
    found = [
        f"{_KINDS[step]}:{id}" for step, id in zip(steps[::2], steps[1::2], strict=False) if step in _KINDS
    ]
    return found[-1] if found else "record:"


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
    return owner.edit_item(item, _note_fields(owner), "Content notes", template="note")
