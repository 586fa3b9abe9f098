"""The families of rules as a curator meets them, and packs made from typed names and dropped scans."""

import re
from dataclasses import replace
from typing import TypeVar

from collection.errors import CollectionError
from collection.model.declared import declarations, declared, traits
from collection.model.families.base import Columns, OneOf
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
    pack["settings"] = {"family": family, **editing.usual_settings}
    unused = _RULES_CARD_FIELDS - {*editing.card_fields}
    for card in pack["cards"]:
        card |= {field: Card.model_fields[field].default for field in unused}
    if not editing.track:
        pack |= {"board": "", "squares": []}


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
    group = [each.name for each in pack.groups if each.id == card.group]
    said = [*(declared(Card, name).label for name in ticked), *copies]
    return ", ".join(said) or ": ".join(filter(None, [*group, next(texts, "")]))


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


def add_typed(pack: Data, names: str, *, attested: bool) -> list[Data]:
    """Returns the cards named."""
    editing, cards = FAMILIES[pack["settings"]["family"]].editing, []
    for line in filter(str.strip, names.splitlines()):
        surname, colon, members = line.partition(":")
        group = None
        if "group" in editing.card_fields and colon:
            group = group_called(pack, surname)
        for name in filter(str.strip, re.split("[,،;؛]", members) if group else [line]):
            among = [] if editing.names_repeat else pack["cards"]
            if group:  # every family may have a Father
                among = [card for card in among if card.get("group") in (None, group["id"])]
            card = next(iter(called(among, name)), None)
            if card is None:  # a name typed again is no evidence, so that card keeps its standing
                card = new_card(pack, name)
                card["attested"] = attested
            card["group"] = group["id"] if group else card.get("group")
            cards.append(card)
    return cards


def add_scans(pack: Data, scans: list[tuple[str, str]], typed: list[Data], *, attested: bool) -> None:
    """Each is a name and a stored picture. It goes to the card of that name, just typed or already there."""
    pictured: set[str] = set()
    for name, picture in scans:
        free = [card for card in called(pack["cards"], name) if card["id"] not in pictured]
        namesakes = [card for card in free if card in typed][:1] or free
        if len(namesakes) > 1:
            raise CollectionError(
                f"{len(namesakes)} cards are called “{name}”, so the scan could belong to any. Give the scan "
                "another name, or remove it here and add it on the right card’s own page."
            )
        card = namesakes[0] if namesakes else new_card(pack, name)
        card |= {"picture": picture, "attested": attested or card["attested"]}
        pictured.add(card["id"])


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
