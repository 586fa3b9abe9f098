"""Add typed names and dropped scans to a pack. No card is dropped, merged or replaced in silence."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from collection.errors import CollectionError
from collection.model.families.base import MOST_COPIES
from collection.model.pack import FAMILIES, Pack
from collection.model.problems import shortened
from collection.studio.forms.fields import Data, Field, Radios, Typed
from collection.studio.forms.rows import PlainRows
from collection.studio.games import called, group_called, name_key, new_card

_REPLACE, _COPY, _NEW = "replace", "copy", "new"  # answers, for a scan named like a card that has a picture
REPLACE_ALL = "replace-all"  # a tick that gives the first answer for every scan


@dataclass(frozen=True)
class Scans(PlainRows):
    """A row asks what is meant when its name is that of a card with another picture."""

    pack: Pack | None = None

    def fields_of(self, typed: Typed, inside: str) -> Sequence[Field]:
        name, picture = name_key(typed.get(f"{inside}name", "")), typed.get(f"{inside}picture")
        pictures = (
            [card.picture for card in self.pack.cards if name_key(card.name) == name] if self.pack else []
        )
        if not (self.pack and pictures and all(pictures)) or picture in pictures:
            return self.fields
        if typed.get(REPLACE_ALL) and not pictures[1:]:
            return self.fields
        answers = {} if pictures[1:] else {_REPLACE: "Replace its picture"}
        if not pictures[1:] and "copies" in self.pack.settings.editing.card_fields:
            answers[_COPY] = "One more copy of it"
        answers[_NEW] = "A different card"
        label, hint = "The game has a card of this name", ""
        if pictures[1:]:
            label = f"{len(pictures)} cards are called “{typed[f'{inside}name'].strip()}”"
            hint = "To replace one’s picture, remove this scan and add it on that card’s own page."
        return [
            *self.fields,
            Radios("already", label, hint, answers, None, dict.fromkeys(answers, ""), required=True),
        ]


class Adding:
    """One save's additions to `pack`."""

    def __init__(self, pack: Data, *, attested: bool) -> None:
        self._pack, self._attested = pack, attested
        self._editing = FAMILIES[pack["settings"]["family"]].editing
        self._has_copies = "copies" in self._editing.card_fields
        self._old = {card["id"] for card in pack["cards"]}
        self._scanned: set[str] = set()  # names
        self._typed: list[Data] = []
        self._known: list[str] = []  # names that added nothing
        self._counted: dict[str, int] = {}  # copies, by id, where they were not the usual number

    def type(self, names: str) -> None:
        for line in filter(str.strip, names.splitlines()):
            surname, colon, members = line.replace("：", ":").partition(":")
            is_group = "group" in self._editing.card_fields and colon
            group = group_called(self._pack, surname)["id"] if is_group else None
            for name in filter(str.strip, re.split("[,،;؛、，]", members) if group else [line]):
                self._typed.append(self._typed_card(name.strip(), group))
        self._count(Counter(card["id"] for card in self._typed))

    def _typed_card(self, name: str, group: str | None) -> Data:
        among = [] if self._editing.names_repeat else called(self._pack["cards"], name)
        if group:  # every family may have a Father
            among = [card for card in among if card.get("group") in (None, group)]
            among.sort(key=lambda card: card.get("group") is None)
        if not self._has_copies:  # so a name typed twice is two cards
            among = [card for card in among if card not in self._typed]
        if not among:
            return self._new(name, group)
        card = among[0]  # a name typed again is no evidence, so that card keeps its standing
        if card not in self._typed:
            now = {"name": name, "group": group or card.get("group")}
            self._known += [name] if now.items() <= card.items() else []
            card |= now
        return card

    def _new(self, name: str, group: str | None = None) -> Data:
        card = new_card(self._pack, name)
        card |= {"attested": self._attested, "group": group}
        if name_key(name) == "joker" and "joker" in self._editing.card_fields:
            card |= {"joker": True, "copies": 1}
        return card

    def scan(self, scans: list[Data], *, replacing: bool) -> None:
        """Each has a `name` and a stored `picture`, and may have an answer under `already`."""
        pictured: dict[str, list[Data]] = defaultdict(list)
        self._scanned = {name_key(each["name"]) for each in scans}
        for scan in (each for each in scans if each["picture"]):
            card = self._scanned_card(scan, pictured, replacing)
            if scan.get("already") == _COPY:
                card["copies"] += 1
                self._counted[card["id"]] = card["copies"]
                continue
            if card["id"] not in pictured:
                if card.get("picture") not in (None, "", scan["picture"]):
                    card |= {"credit": "", "picture_is": ""}  # they were the old picture's
                card |= {"picture": scan["picture"], "attested": self._attested or card["attested"]}
            pictured[card["id"]].append(scan)
        self._count(Counter({id: len(each) for id, each in pictured.items()}))

    def _scanned_card(self, scan: Data, pictured: dict[str, list[Data]], replacing: bool) -> Data:
        name = scan["name"] or "Card"
        if scan.get("already") == _NEW:
            return self._new(name if self._editing.names_repeat else self._unused(name))
        named = [e for e in called(self._pack["cards"], name) if self._has_copies or e["id"] not in pictured]
        same = [card for card in named if card.get("picture") == scan["picture"]]
        bare = [card for card in named if not card.get("picture")]
        if not (
            replacing or scan.get("already") or self._has_copies
        ):  # nobody has said that a picture may go
            named = []
        named = same[:1] or [card for card in bare if card in self._typed][:1] or bare or named
        if named[1:]:
            raise CollectionError(
                f"{len(named)} cards are called “{name}”, so the scan could belong to any. Give the scan "
                "another name, or remove it here and add it on the right card’s own page."
            )
        return named[0] if named else self._new(name)

    def _unused(self, name: str) -> str:
        names = (f"{name} ({number})" for number in count(2))
        taken = self._scanned | {name_key(card["name"]) for card in self._pack["cards"]}
        return next(each for each in names if name_key(each) not in taken)

    def _count(self, given: Counter[str]) -> None:
        """A card that is given several times has that many copies. If most are, one given once is single."""
        repeated = sum(times > 1 for times in given.values())
        for card in self._pack["cards"] if self._has_copies else ():
            times, is_new = given[card["id"]], card["id"] not in self._old
            if times > 1 or (times and is_new and 2 * repeated >= len(given)):
                card["copies"] = max(times, self._counted.get(card["id"], 0 if is_new else card["copies"]))
                self._counted[card["id"]] = card["copies"]
            if card.get("copies", 1) > MOST_COPIES:
                raise CollectionError(
                    f"That makes {card['copies']} copies of “{card['name']}”, and the limit is {MOST_COPIES}."
                )

    def finish(self) -> str:
        """Puts each family's cards together, as typed. Returns what she might not expect."""
        cards, groups = self._pack["cards"], [each["id"] for each in self._pack["groups"]]
        if any(card.get("group") for card in self._typed):
            typed = {card["id"]: at for at, card in enumerate(self._typed)}
            partly = {card.get("group") for card in cards if card["id"] not in typed}
            cards.sort(
                key=lambda card: (
                    groups.index(card["group"]) if card.get("group") in groups else len(groups),
                    0 if card.get("group") in partly else typed[card["id"]],
                )
            )
        counted = [f"{card['name']} × {card['copies']}" for card in cards if card["id"] in self._counted]
        known = [f"“{name}”" for name in self._known]
        told = (("Taken as copies", counted), ("Already in the pack", known))
        return "".join(f" {what}: {shortened(names, most=4)}." for what, names in told if names)
