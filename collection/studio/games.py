"""The families of rules as a curator meets them, and the edits that a pack's pages share."""

import json
import re
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeVar

from collection.games.look_alikes import namesakes
from collection.model.declared import declarations, declared, traits
from collection.model.families.base import MOST_COPIES, Columns, OneOf
from collection.model.fields import Mark, Model
from collection.model.folding import folded
from collection.model.pack import FAMILIES, Card, Pack
from collection.studio.forms.fields import (
    Count,
    Data,
    Field,
    Picture,
    inputs,
    item_model,
    plain_keys,
    section,
)
from collection.studio.forms.rights import rights_input
from collection.studio.forms.rows import Pairs, PlainRows, Rows, fresh_id
from collection.studio.wording import card_names

# The fields that only some rules read. Every game's forms have the other declared ones.
_RULES_PACK_FIELDS = {field for each in FAMILIES.values() for field in each.editing.pack_fields}
_RULES_CARD_FIELDS = {field for each in FAMILIES.values() for field in each.editing.card_fields}
_Trait = TypeVar("_Trait")


def set_family(pack: Data, family: str) -> None:
    """Its usual settings, and cards without whatever the new rules would refuse or ignore."""
    editing = FAMILIES[family].editing
    unused = _RULES_CARD_FIELDS - {*editing.card_fields}
    is_single = all(card["copies"] == 1 for card in pack["cards"])
    for card in pack["cards"]:
        card |= {field: Card.model_fields[field].default for field in unused}
        if is_single and not (card["joker"] or card.get("odd")):  # or nothing would match
            card["copies"] = editing.usual_copies
    pack["settings"] = {"family": family, **_usual_settings(pack, family)}
    if not editing.track:
        pack |= {"board": "", "squares": []}


def _usual_settings(pack: Data, family: str) -> Data:
    return dict(FAMILIES[family].usual_for([card.get("copies", 1) for card in pack["cards"]]))


@contextmanager
def settings_following(pack: Data) -> Iterator[None]:
    """While cards are added. Settings that are the usual ones for the pack stay so, such as its deal."""
    family = pack["settings"]["family"]
    before = json.loads(json.dumps(_usual_settings(pack, family)))  # whose keys are text, as stored ones are
    now = json.loads(json.dumps(pack["settings"]))
    yield
    usual = _usual_settings(pack, family)
    pack["settings"] |= {name: usual[name] for name, value in before.items() if now.get(name) == value}


def settings_inputs(pack: Pack) -> list[Field]:
    settings = type(pack.settings)
    track, lists = settings.editing.track, list[Field]()
    elsewhere = (*track.settings, "board", "squares") if track else ()  # on the board's own page
    keys = plain_keys(settings, but=elsewhere)
    plain = inputs(settings, *keys, prefix="settings.", span=2) if keys else []
    for name, about in declarations(settings).items():
        if columns := _trait(settings, name, Columns):
            row = [
                Count(key, label, required=True, span=3)
                for key, label in zip(("name", "value"), columns[1:], strict=True)
            ]
            lists.append(
                Pairs(f"settings.{name}", columns.row, about.hint, row, about.label, layout="compact")
            )
        elif item := item_model(settings, name):
            cells = inputs(item, span=3)
            lists.append(PlainRows.of(settings, name, cells, "settings.", layout="compact", ordered=False))
    for name in (each for each in settings.editing.pack_fields if each not in elsewhere):
        if item := item_model(Pack, name):
            about = pack.renamed.get(name) or declared(Pack, name)
            lists.append(Rows(name, about.item, about.hint, inputs(item, span=3), about.label, "compact"))
        else:
            plain += inputs(Pack, name)
    return [section("Playing", *plain), *lists] if plain else lists


def look_inputs(pack: Pack) -> list[Field]:
    of_cards = () if pack.cards else ("back", "picture_is")
    every = inputs(
        Pack, *plain_keys(Pack, but={"language", "provenance", *of_cards, *_RULES_PACK_FIELDS}), span=3
    )
    pictures = [replace(each, span=2) for each in every if isinstance(each, Picture)]
    return [
        section("Look", *(each for each in every if not isinstance(each, Picture))),
        section("Pictures", *pictures, hint="The kiosk draws its own for any that you leave out."),
        section(
            "",
            rights_input(Pack, label="The pictures’ rights", unstated="Gallery only, for any that you add"),
        ),
    ]


def card_inputs(pack: Pack, card: str) -> list[Field]:
    common = [card_input(pack, key) for key in plain_keys(Card, but=_RULES_CARD_FIELDS)]
    playing = [card_input(pack, name, card) for name in pack.settings.editing.card_fields]
    return [
        section(
            "",
            *(replace(each, span=6) if each.widget in ("picture", "tick") else each for each in common),
            rights_input(Card, label="The picture’s rights", unstated="As in the game’s settings"),
        ),
        *([section("In play", *playing)] if playing else []),
    ]


def card_caption(pack: Pack, card: Card) -> str:
    """What the rules make of it: its copies, and whatever is ticked."""
    ticked = [name for name in pack.settings.editing.card_fields if getattr(card, name) is True]
    copies = [f"{card.copies} copies"] if card.copies > 1 else []
    texts = (
        getattr(card, name)
        for name in pack.settings.editing.card_fields
        if Mark.TRANSLATABLE in traits(Card, name)
    )
    said = [*(declared(Card, name).label for name in ticked), *copies]
    return ", ".join(said) or next(texts, "")


def card_input(pack: Pack, name: str, card: str = "", span: int = 3) -> Field:
    """A field that names another of the pack's items is a choice among them."""
    if not (one_of := _trait(Card, name, OneOf)):
        return inputs(Card, name, span=6 if declared(Card, name).lines > 1 else span)[0]
    names = item_names(pack, one_of.items)
    if one_of.items == "cards":
        told = card_names(pack)
        names = {
            each.id: f"{told[each.id]}: {each.instruction[:60]}".removesuffix(": ")
            for each in pack.cards
            if each.id != card
        }
    label = (pack.renamed.get(name) or declared(Card, name)).label
    return inputs(Card, name, options={"": "None"} | names, span=span, label=label)[0]


def item_names(pack: Pack, items: str) -> dict[str, str]:
    return {each.id: getattr(each, "title", "") or each.name for each in getattr(pack, items)}


def _trait(model: type[Model], name: str, kind: type[_Trait]) -> _Trait | None:
    return next((each for each in traits(model, name) if isinstance(each, kind)), None)


def by_group(pack: Pack) -> list[tuple[str, list[Card], int]]:
    """Each family's name and cards, and how many it is short of the largest. Any others come last."""
    groups = pack.groups if "group" in pack.settings.editing.card_fields else ()
    members = {each.id: [card for card in pack.cards if card.group == each.id] for each in groups}
    most = max(map(len, members.values()), default=0)
    found = [(each.name, members[each.id], most - len(members[each.id])) for each in groups]
    others = [card for card in pack.cards if card.group not in members]
    heading = f"In no {pack.settings.editing.group_word.lower()}" if groups else ""
    return found + [(heading, others, 0)] * bool(others)


def join_namesakes(pack: Pack, noted: Container[str | None]) -> list[Card]:
    """Cards of one name become copies of the one that a note is about, or else of one with a picture."""
    cards = {card.id: card for card in pack.cards}
    for alike in namesakes(pack):
        kept = max(alike, key=lambda card: (card.id in noted, bool(card.picture)))
        for card in alike:
            del cards[card.id]
        story = kept.story or next(filter(None, (card.story for card in alike)), None)
        cards[kept.id] = kept.model_copy(update={"copies": min(len(alike), MOST_COPIES), "story": story})
    return [cards[card.id] for card in pack.cards if card.id in cards]


def mend_references(pack: Data) -> None:
    """Let go of a story, family or opposite card that has been removed."""
    for name in Pack.model_fields:
        if not ((model := item_model(Pack, name)) and isinstance(pack.get(name), list)):
            continue
        for field in model.model_fields:
            if one_of := _trait(model, field, OneOf):
                known = {item["id"] for item in pack[one_of.items]}
                for item in pack[name]:
                    item[field] = item[field] if item.get(field) in known else None


def group_called(pack: Data, name: str) -> Data:
    """It is added if there is none."""
    return next(iter(called(pack["groups"], name)), None) or added(pack["groups"], name)


def new_card(pack: Data, name: str) -> Data:
    card = added(pack["cards"], name)
    card |= {"copies": FAMILIES[pack["settings"]["family"]].editing.usual_copies, "attested": False}
    return card


def added(items: list[Data], name: str) -> Data:
    items.append({"id": fresh_id(name), "name": name.strip()})
    return items[-1]


def called(items: list[Data], name: str) -> list[Data]:
    return [item for item in items if name_key(item["name"]) == name_key(name)]


def name_key(name: str) -> str:
    return re.sub(r"[\s_.'’-]+", "", folded(name))
