"""Which drafts a publish takes: those that were chosen and what they need, and never one that is held.

All others are pinned at what the release has. A new record that stays behind is left unlisted.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.drafts import Drafts
from collection.catalogue.numbers import number_key
from collection.catalogue.tables import DocumentRow
from collection.errors import CollectionError
from collection.model.exhibition import Exhibition
from collection.model.interface import Interface
from collection.model.kinds import KINDS
from collection.model.pack import Pack
from collection.model.problems import Code, Problem
from collection.model.record import Record
from collection.publishing import sign_off
from collection.publishing.checks import note_problems
from collection.publishing.contents import Contents
from collection.publishing.pins import ABSENT, Key, Pin
from collection.publishing.uncovering import Need, needed_for_covers
from collection.publishing.unpublished import Released, Unpublished
from collection.releases import holdings

HELD = Code("held", "It is held, so its changes stay out: {reason}")
CHOSEN_BUT_HELD = Code("chosen-but-held", "It is held ({reason}). See to that in the studio first.")
NEEDS_HELD = Code(
    "needs-held",
    "It cannot go out without “{other}”, {why}, which is held ({reason}). See to that, or leave this out.",
)
WAITS = Code("waits", "It stays out too, because it cannot go without “{other}”, {why}.")
GOES_TOO = Code("goes-too", "Its changes go out too, because “{other}” needs it, {why}.")
LISTED = Code("listed", "“{other}” joins its list of objects. Its other changes stay out.")
UNLISTED = Code("unlisted", "“{other}” leaves its list of objects. Its other changes stay out.")
WITHOUT = Code("without", "It goes out without “{other}”, which is new and stays out.")


@dataclass(frozen=True)
class AllBut:
    """Every draft that can go, and of these only what the others need."""

    keys: frozenset[Key] = frozenset()


Wanted = Collection[Key] | AllBut | None


@dataclass(frozen=True)
class Selection:
    pins: dict[Key, Pin] = field(default_factory=dict)
    refusals: list[Problem] = field(default_factory=list)
    along: list[Problem] = field(default_factory=list)  # what goes out unasked
    behind: list[Problem] = field(default_factory=list)  # what stays out unasked


def select_drafts(data: Path, drafts: Drafts, only: Wanted) -> Selection:
    """Without `only`, all that can go. What needs a held draft then waits for it, and is not refused."""
    if only in (None, AllBut()) and not sign_off.kept_back(drafts):
        return Selection()
    found = Unpublished(drafts, Released(data, holdings.current_or_none(data), drafts))
    return _Selecting(found, AllBut() if only is None else only).settled()


def named(drafts: Drafts, name: str) -> Key:
    """A record, by its id or museum number, or else an exhibition, a pack or the kiosk's own words."""
    if drafts.find(Record, name):
        return Record, name
    numbered = select(col(DocumentRow.id)).filter_by(number_key=number_key(name))
    if name.isprintable() and name.strip() and (id := drafts.connection.scalar(numbered)):
        return Record, id
    for kind in (Exhibition, Pack, Interface):
        if drafts.find(kind, name):
            return kind, name
    raise CollectionError(
        f"No record has the id or museum number {name!r}, and no exhibition has that id. "
        "`collection export --format json` lists the records."
    )


class _Selecting:
    def __init__(self, found: Unpublished, only: Collection[Key] | AllBut) -> None:
        self.found, self.drafts = found, found.drafted.drafts
        self.takes_all = isinstance(only, AllBut)
        free = found.pins.keys() - found.held.keys()
        self.asked = free - only.keys if isinstance(only, AllBut) else set(only)
        # A record with no change of its own stands for its game.
        self.asked.update(sign_off.games_of(found.drafts, self.asked - found.pins.keys()).values())
        self.going = (self.asked & found.pins.keys()) - found.held.keys()
        self.barred = set(found.held)
        self.refusals: list[Problem] = []
        self.along: list[Problem] = []
        self.behind: list[Problem] = []

    def settled(self) -> Selection:
        for key, entry in sorted(self.found.held.items(), key=_in_order):
            if self.takes_all and (key in self.found.kept_back or self.found.pins[key] != ABSENT):
                self.behind.append(_about(key, HELD.at(reason=entry.comment)))
            elif key in self.asked:
                self.refusals.append(_about(key, CHOSEN_BUT_HELD.at(reason=entry.comment)))
        while not self.refusals:
            pins = self._pins()
            mixed = Contents(self.found.drafts, pins=pins)
            needs = self._unmet(self._needs(mixed)) or self._unmet(
                needed_for_covers(self.found, mixed, self.going)
            )
            if not needs:
                self._tell_of_lists(mixed)
                return Selection(pins, [], self.along, self.behind)
            barred = len(self.barred)
            for need in needs:
                self._meet(need)
            if len(self.barred) > barred:  # what went along may have gone only for one that now waits
                self.going, self.along = self.going & self.asked, []
        return Selection(self._pins(), self.refusals)

    def _unmet(self, needs: Iterator[Need]) -> list[Need]:
        waiting = self.found.pins.keys() - self.going
        unmet = {(each.of, each.on): each for each in needs if each.of in self.going and each.on in waiting}
        return sorted(unmet.values(), key=lambda each: (each.of[1], each.on[1]))

    def _meet(self, need: Need) -> None:
        if need.on in self.going or need.of not in self.going:
            return
        if need.on not in self.barred:
            self.going.add(need.on)
            self.along.append(_about(need.on, GOES_TOO.at(other=self._title(need.of), why=need.why)))
        elif self.takes_all:
            self.going.remove(need.of)
            self.barred.add(need.of)
            self.behind.append(_about(need.of, WAITS.at(other=self._title(need.on), why=need.why)))
        else:
            said = {"other": self._title(need.on), "reason": self.found.held[need.on].comment}
            self.refusals.append(_about(need.of, NEEDS_HELD.at(why=need.why, **said)))

    def _needs(self, mixed: Contents) -> Iterator[Need]:
        found = self.found
        for key, game in sign_off.games_of(found.drafts, self.going).items():
            if key[1] not in found.leaving:
                yield Need(key, game, "as its game")
        for kind, id in list(self.going):
            if kind is Record and (id in found.leaving or id in found.new):
                yield from self._lists_needed(id, mixed)
            elif kind is Pack and (pack := mixed.packs.get(id)):
                for record in (mixed.records[e] for e in found.players(id) if e in mixed.records):
                    if record.pack == id and any(
                        note_problems(mixed.as_drafted(record), mixed.as_drafted(pack))
                    ):
                        yield Need((Pack, id), (Record, record.id), "for a note on its cards")
            elif kind is Exhibition:
                yield from self._records_needed(id, mixed)
        for exhibition in mixed.exhibitions.values():
            for each in exhibition.stricter:
                noted = mixed.records.get(each.record)
                if noted and all(note.id != each.note for note in noted.notes):
                    pair: list[Key] = [(Exhibition, exhibition.id), (Record, noted.id)]
                    yield from (Need(of, on, "for a stricter note") for of, on in (pair, pair[::-1]))

    def _lists_needed(self, id: str, mixed: Contents) -> Iterator[Need]:
        found, key = self.found, (Record, id)
        if id in found.leaving:
            for each in mixed.exhibitions.values():
                if mixed.lists(each, id):
                    yield Need(key, (Exhibition, each.id), "to be taken off its list")
        elif id not in mixed.listed and (showing := found.drafted.showing(Record, id)):
            free = min(showing, key=lambda each: (Exhibition, each.id) in self.barred)
            yield Need(key, (Exhibition, free.id), "to be shown in")

    def _records_needed(self, id: str, mixed: Contents) -> Iterator[Need]:
        found, key = self.found, (Exhibition, id)
        for record in found.leaving.intersection(found.before[id].records if id in found.before else ()):
            # Archiving is a change to the record's own draft, which a hold keeps back. Taking it out is not.
            is_barred = (Record, record) in self.barred
            if self.drafts.draft(Record, record).archived if is_barred else record not in mixed.listed:
                yield Need(key, (Record, record), "to leave the kiosks")
        drafted, going = found.drafted.exhibitions.get(id), mixed.exhibitions.get(id)
        if drafted and drafted.records and not (going and going.records):
            free = [each for each in drafted.records if (Record, each) not in self.barred]
            yield from (
                Need(key, (Record, each), "to have an object") for each in free or drafted.records[:1]
            )

    def _pins(self) -> dict[Key, Pin]:
        found = self.found
        pins = {
            key: pin
            for key, pin in found.pins.items()
            if key not in self.going and (pin != ABSENT or key[0] in (Exhibition, Interface))
        }
        going = {id for kind, id in self.going if kind is Record}
        for id in {*found.now, *found.before}:
            key, joining, gone = (Exhibition, id), set[str](), found.new - going
            if not (base := (found.before if key in pins else found.now).get(id)):
                continue
            if key in pins and key not in self.barred:
                joining, gone = found.new & going, gone | (found.leaving & going)
            if amended := _relisted(base, found.now.get(id), joining, gone):
                pin = pins.get(key) or self.drafts.pin(*key)
                pins[key] = pin._replace(amended={**(pin.amended or {}), **amended})
        return pins

    def _tell_of_lists(self, mixed: Contents) -> None:
        found = self.found
        for id, exhibition in mixed.exhibitions.items():
            key, listed = (Exhibition, id), set(exhibition.records)
            if key in self.going:
                lacking = (
                    found.new.intersection(found.now[id].records)
                    - listed
                    - found.drafted.last_days.gone_records
                )
                self.behind += (self._about_list(key, WITHOUT, each) for each in sorted(lacking))
            elif key in found.pins:
                self.along += (self._about_list(key, LISTED, each) for each in sorted(found.new & listed))
                gone = {each for each in found.leaving - listed if (Record, each) in self.going}
                gone &= set(found.before[id].records)
                self.along += (self._about_list(key, UNLISTED, each) for each in sorted(gone))

    def _about_list(self, exhibition: Key, code: Code, record: str) -> Problem:
        return _about(exhibition, code.at(other=self._title((Record, record))))

    def _title(self, key: Key) -> str:
        if key[0] is Pack:
            games = sign_off.games_of(self.found.drafts, [*self.going, *self.asked, *self.found.kept_back])
            players = [each for each in games if games[each] == key]
            players += ((Record, id) for id in sorted(self.found.players(key[1])))
            return f"{self._title(players[0])}: the game" if players else key[1]
        return str(getattr(self.drafts.draft(*key).document, "title", key[1]))


def _relisted(
    base: Exhibition, draft: Exhibition | None, joining: set[str], gone: set[str]
) -> dict[str, Any]:
    """The fields that change. A record joins at its place in the draft, with its stricter notes."""
    records = [id for id in base.records if id not in gone]
    joining = joining.intersection(draft.records if draft else ()).difference(records)
    stricter = [each for each in base.stricter if each.record not in joining]
    if draft and joining:
        followers, last, kept = dict[str, list[str]](), "", set(records)
        for id in draft.records:
            if id in joining:
                followers.setdefault(last, []).append(id)
            elif id in kept:
                last = id
        records = [each for id in ("", *records) for each in (id, *followers.get(id, ())) if each]
        stricter += (each for each in draft.stricter if each.record in joining)
    if tuple(records) == base.records:
        return {}
    return {"records": records, "stricter": [each.model_dump(mode="json") for each in stricter]}


def _about(key: Key, problem: Problem) -> Problem:
    return replace(problem, document=(KINDS[key[0]], key[1]))


def _in_order(item: tuple[Key, object]) -> tuple[str, str]:
    return KINDS[item[0][0]], item[0][1]
