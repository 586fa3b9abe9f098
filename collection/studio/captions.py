"""Headings and captions for a preview's pictures."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from collection.model.blocks import RichBlock
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.preview.drawing import Proof

_TABS = {
    "": "The object",
    "related": "Related objects",
    "polls": "Questions for visitors",
}  # the rest go by their keys
_ROUTES = {"attract": "Before a visit", "table": "The game", "end": "The game"}
_SHEETS = {
    "label": "The whole label",
    "code": "The code to take home",
    "zoom": "Picture, enlarged",
    "note": "Content note",
    "notes": "All the content notes",
    "rules": "How to play",
    "poll": "How others answered",
    "credits": "About the exhibition",
    "access": "Access panel",
}
_PARTS = {"box": "The box", "cards": "The pack", "rules": "The leaflet"}
_ENDINGS = {  # of a proof's name
    "lessons": "Three lessons",
    "hint": "A hint",
    "watching": "After a move",
    "held-up": "A line of history",
    "turned": "turned over",
    "closer": "closer",
}


class Section(NamedTuple):
    heading: str
    pictures: list[tuple[str, str]]  # each proof's file and caption


def sections(proofs: Iterable[Proof], record: Record | None, pack: Pack | None) -> list[Section]:
    """No caption comes twice in a section, and none changes as more proofs arrive."""
    names = _names(record, pack)
    found = []
    for heading, alike in groupby(proofs, lambda each: _heading(each, pack)):
        uses, pictures = Counter[str](), []
        for proof in alike:
            uses[caption := _caption(proof, names, pack)] += 1
            pictures.append((proof.file, f"{caption} ({uses[caption]})" if uses[caption] > 1 else caption))
        found.append(Section(heading, pictures))
    return found


def _heading(proof: Proof, pack: Pack | None) -> str:
    if not proof.record:
        return "Before a visit" if proof.route == "attract" else "Home"
    place = _place(proof, pack)
    return f"{place}, with covers lifted" if "uncovered" in proof.screen else place


def _place(proof: Proof, pack: Pack | None) -> str:
    if proof.route != "object":
        return _ROUTES.get(proof.route, proof.route.capitalize())
    if proof.tab == "cards" and pack and not pack.cards:
        return "Squares"
    return _TABS.get(proof.tab, proof.tab.capitalize())


def _caption(proof: Proof, names: dict[tuple[str, str], str], pack: Pack | None) -> str:
    name = proof.screen.removesuffix("-uncovered")
    ending = next((words for end, words in _ENDINGS.items() if name.endswith(f"-{end}")), "")
    if proof.sheets:
        kind, id = proof.sheets[-1]
        what = _SHEETS.get(kind, kind.capitalize())
        if kind == "block":
            what = names.get((kind, "/".join(id.split("/")[:2])), "Part of a story")
        elif title := names.get((kind, id)):
            what = f"{what} “{title}”"
        caption = ", ".join(filter(None, (_PARTS.get(id, what) if kind == "part" else what, ending)))
    elif proof.route == "table":
        caption = ending or "The visitor’s move"
    else:
        caption = "The end" if proof.route == "end" else _place(proof, pack)
    return f"{caption}, page {proof.page}" if proof.page > 1 else caption


def _names(record: Record | None, pack: Pack | None) -> dict[tuple[str, str], str]:
    """By the sheet that shows each."""
    names: dict[tuple[str, str], str] = {}
    if record:
        names |= {("story", each.id): each.title for each in record.stories}
        names |= {("note", each.id): each.title for each in record.notes}
    if pack:
        names |= {("card", each.id): each.name for each in pack.cards}
        names |= {("square", each.id): each.name or each.id for each in pack.squares}
    for story in (*(record.stories if record else ()), *(pack.stories if pack else ())):
        for block in story.passages:
            if isinstance(block, RichBlock):
                names["block", f"{story.id}/{block.id}"] = f"{block.about.label} in “{story.title}”"
    return names
