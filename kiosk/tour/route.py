"""Walks every screen and plays every game, by touch."""

import logging
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from collection.games.families import seat_range
from collection.publishing.preview.errand import ALL, GAME, MOMENTS
from kiosk.app import Kiosk
from kiosk.render import faces
from kiosk.screens.house_sheets import COUNTDOWN
from kiosk.tour import inspection
from kiosk.tour.inspection import Fault
from kiosk.tour.players import play_to_the_end, skim_to_the_end
from kiosk.tour.search import reach, walk_search
from kiosk.tour.sights import Sights
from kiosk.tour.unseen import Unseen
from kiosk.tour.visitor import Lost, Visitor
from kiosk.visit.exhibit import note_key
from kiosk.visit.routes import ATTRACT, HOME, IDLE, Route

log = logging.getLogger(__name__)


class Stop(NamedTuple):
    record: str  # empty for the kiosk's own screens
    name: str


_UNTIL_THE_SCENE_IS_SET = 9  # seconds: the curtain has opened, and the cards are face up
_ON_EVERY_TAB = ("note", "notes", "label", "code", "part")
_STRETCHES = 4
Look = Callable[[Stop], object]  # called at each stop that deserves a proof


class Tour(logging.Handler):
    """Anything that the kiosk logs on the way counts as a fault too."""

    def __init__(
        self, kiosk: Kiosk, look: Look | None, *, brief: bool = False, access: Sequence[str] = ()
    ) -> None:
        """A `brief` tour plays only what Play starts. `access` is what to touch on the access panel."""
        super().__init__(logging.WARNING)
        self._host, self._stage, self._visitor, self._look = kiosk.host, kiosk.stage, Visitor(kiosk), look
        self._brief, self._access = brief, access
        self._sights = Sights(kiosk.host)
        self._is_direct = False  # it goes to a record without touching its way there
        self._seen: set[str] = set()
        self._at = Stop("", "start")
        self.found: dict[tuple[str, Fault], Stop] = {}  # where each record first showed each fault

    @property
    def faults(self) -> list[str]:
        return [f"{at.name}: {fault.message}" for (_, fault), at in self.found.items()]

    @property
    def report(self) -> list[dict[str, str]]:
        return [{"record": at.record, "where": at.name, **f._asdict()} for (_, f), at in self.found.items()]

    def emit(self, record: logging.LogRecord) -> None:
        cause = f": {record.exc_info[1]!r}" if record.exc_info else ""
        message, text = record.getMessage() + cause, getattr(record, "cut_off", "")
        self._note(Fault("cut-off" if record.name == faces.log.name else "error", message, text))

    def run(self, records: Sequence[str] = ()) -> None:
        self._host.reset()
        with self._under_way():
            self._leg("", self._front_of_house)
            for record in records or self._host.exhibition.records:
                self._leg(record, partial(self._object, record))
            if not self._brief:
                self._leg("", self._idle)

    def run_errand(self, record: str, sights: Collection[str]) -> None:
        """Some of one record's screens or, with no record, the kiosk's own. See `Errand`."""
        self._sights = Sights(self._host, record, sights)
        self._is_direct = ALL not in sights or bool(self._look)
        with self._under_way():
            self._leg(record, partial(self._object, record) if record else self._front_of_house)

    @contextmanager
    def _under_way(self) -> Iterator[None]:
        logging.getLogger("kiosk").addHandler(self)
        self._host.rng.seed(1)
        try:
            with self._visitor.watching(False):
                yield
        finally:
            logging.getLogger("kiosk").removeHandler(self)

    def _leg(self, record: str, walk: Callable[[], None]) -> None:
        self._at = Stop(record, record or "start")
        if isinstance(textures := self._host.textures, Unseen):
            textures.begin(self._visitor.kiosk.release, record, self._host.visit.language)
        try:
            walk()
        except Lost as error:
            self._note(Fault("error", str(error)))
        except Exception:  # of a game that was played unwatched, and so outside the kiosk's own guard
            log.exception("The %s screen failed", self._host.visit.route.name)

    def _note(self, fault: Fault) -> None:
        self.found.setdefault((self._at.record, fault), self._at)

    def _see(self, name: str, proof: bool = True) -> None:
        if self._host.visit.lifted and self._at.record and "uncovered" not in name:
            name += "-uncovered"
        self._at = self._at._replace(name=name)
        look = self._look if proof and name not in self._seen else None
        with self._visitor.watching(bool(look)):
            self._visitor.let_cards_land()
            if look:  # first, since someone may be waiting for it
                look(self._at)
            for fault in inspection.faults(self._stage):
                self._note(fault)
        self._seen.add(name)

    def _front_of_house(self) -> None:
        visitor = self._visitor
        visitor.wait(_UNTIL_THE_SCENE_IS_SET)
        self._see("attract")
        visitor.tap("start")
        if self._access:
            visitor.tap("access", *self._access, "close")
        if self._host.front == HOME:
            self._pages("home")
        if visitor.anywhere("search"):
            walk_search(visitor, self._see)
            visitor.tap("home")
        for sheet in ("introduction", "credits", "languages", "access"):
            if self._sights.has(sheet) and visitor.anywhere(sheet):
                self._sheet(sheet, sheet)

    def _object(self, record: str) -> None:
        visitor = self._visitor
        self._host.visit.lifted = frozenset()  # a cover lifted for another record reaches this one too
        self._open(record)
        if self._host.view.over_record(record):
            self._pages(f"{record}-covered")
            while cover := self._host.view.over_record(record):
                if not self._host.exhibit(record).note(cover).can_be_lifted:
                    return
                visitor.tap("reveal")
        visitor.wait(2.5)  # while the box opens
        for tab in self._tabs():
            name = f"{record}-{tab.removeprefix('tab:') or 'object'}"
            if tab != "tab:":
                visitor.tap(tab)
            self._pages(name, partial(self._open_everything, name))
        if "play" in visitor.offered():
            self._games(record)
        if self._sights.may_be_covered:
            self._lift_covers(record)

    def _tabs(self) -> list[str]:
        tabs = self._visitor.anywhere("tab:") or ["tab:"]
        return [tab for tab in tabs if self._sights.has_tab(tab.removeprefix("tab:"))]

    def _open(self, record: str) -> None:
        visitor = self._visitor
        if self._is_direct:
            if self._host.visit.sheets or self._host.visit.route != Route("object", record):
                self._host.go(self._host.front, Route("object", record))
                visitor.kiosk.step(0)
            return
        visitor.tap("home")
        if self._host.front == HOME:
            reach(visitor, record)
            visitor.tap(f"object:{record}")

    def _open_everything(self, name: str) -> None:
        everything = self._visitor.offered()
        for kind in ("zoom", "story", "card", "square", "cover", "stand-in", *_ON_EVERY_TAB):
            if kind in _ON_EVERY_TAB and self._host.visit.route.detail:
                continue
            offered = [key for key in everything if key.partition(":")[0] == kind]
            for index, key in enumerate(offered):
                if not self._sights.has_sheet(key):
                    continue
                # Every card is inspected, but one of them is proof enough.
                proof = kind not in ("card", "square") or (
                    index == 0 and "previous" not in self._visitor.offered()
                )
                self._sheet(key, f"{name}-{key.replace(':', '-')}", proof)
        self._answer(name)

    def _answer(self, name: str) -> None:
        """Each question on this page. A tour has no `Usage`, so nothing is counted."""
        visitor, answers = self._visitor, self._host.visit.answers
        while keys := visitor.offered("answer:") or visitor.offered("poll:"):
            given, proof = len(answers), f"{name}-poll-{keys[0].split(':')[1]}"
            visitor.tap(keys[0])
            if waiting := visitor.offered("answer:"):  # on a sheet of their own
                self._see(f"{proof}-asked")
                visitor.tap(waiting[0])
            self._pages(proof)
            visitor.tap("close")
            if len(answers) == given:
                return

    def _sheet(self, key: str, name: str, proof: bool = True) -> None:
        visitor = self._visitor
        visitor.tap(key)
        if key.startswith("part:"):
            visitor.wait(1)
        self._pages(name, partial(self._blocks, name), proof)
        if "turn-over" in visitor.offered():
            visitor.tap("turn-over")
            visitor.wait(1)
            self._see(f"{name}-turned")
        if key.startswith("block:"):
            self._places(name)
        if "pause" in visitor.offered():
            self._player(name)
        for scan in visitor.offered("zoom:card:") if proof else ():
            self._sheet(scan, f"{name}-scan")
        if "zoom-in" in visitor.offered():
            visitor.pinch("picture", 80, 150)
            visitor.tap("zoom-in")
            self._see(f"{name}-closer")
        visitor.tap("close")

    def _blocks(self, name: str) -> None:
        """Those on this page of a story."""
        visitor = self._visitor
        for key in visitor.offered("block:"):
            self._sheet(key, f"{name}-{key.removeprefix('block:')}")

    def _player(self, name: str) -> None:
        """Half way through a film or a recording, and then its transcript."""
        visitor = self._visitor
        visitor.tap("seek")
        visitor.wait(0.5)
        self._see(f"{name}-playing")
        if "transcript" in visitor.offered():
            self._sheet("transcript", f"{name}-transcript")

    def _places(self, name: str) -> None:
        """Each hotspot, and the first stretches of a timeline."""
        visitor = self._visitor
        for index, key in enumerate(visitor.anywhere("spot:")):
            visitor.tap(key)
            visitor.wait(1)
            self._pages(f"{name}-{key.replace(':', '-')}", proof=index == 0)
        for stretch in range(2, _STRETCHES + 1):
            if visitor.anywhere("later"):
                visitor.tap("later")
                self._pages(f"{name}-later-{stretch}")

    def _pages(self, name: str, on_each: Callable[[], None] | None = None, proof: bool = True) -> None:
        self._visitor.rewind()
        page = 1
        while True:
            self._see(name if page == 1 else f"{name}-{page}", proof)
            if on_each:
                on_each()
            if "next" not in self._visitor.offered():
                return
            self._visitor.tap("next")
            page += 1

    def _lift_covers(self, record: str) -> None:
        visitor = self._visitor
        for cover, note in self._host.exhibit(record).notes.items():
            if not note.can_be_lifted or cover in self._host.visit.lifted:
                continue
            self._open(record)
            visitor.tap("notes" if visitor.anywhere("notes") else f"note:{note_key(cover, record)}")
            visitor.rewind()
            while "reveal" not in visitor.offered():
                visitor.tap("next")
            visitor.tap("reveal")
            if "close" in visitor.offered():
                visitor.tap("close")
            for tab in self._tabs():
                if visitor.anywhere(tab):
                    visitor.tap(tab)
                name = f"{record}-uncovered-{tab.removeprefix('tab:') or 'object'}"
                self._pages(name, partial(self._open_everything, name), proof=tab != "tab:")

    def _games(self, record: str) -> None:
        visitor, sights, name = self._visitor, self._sights, f"{record}-game"
        self._host.table_top = False
        if sights.has("table", GAME) or sights.are_in_the_rules:
            visitor.tap("play")
            self._see(f"{name}-lessons")
            visitor.wait_for_turn()
            self._sheet("rules" if "rules" in visitor.offered() else "state", f"{name}-rules")
            visitor.tap("hint")
            self._see(f"{name}-hint")
            visitor.tap("back")
        if sights.has(GAME):
            visitor.tap("play")
            self._play(name)
        elif sights.has("ending", MOMENTS) or sights.parts:
            visitor.tap("play")
            moment = partial(self._moment, name)
            skim_to_the_end(visitor, sights.words, sights.parts, moment, fullest=sights.has(MOMENTS))
            self._pages(f"{name}-end", partial(self._answer, f"{name}-end"))
        if not self._brief:
            visitor.tap("play-two")
            self._play(f"{name}-for-two")
            self._other_ways(record)

    def _other_ways(self, record: str) -> None:
        visitor = self._visitor
        seats = seat_range(self._host.exhibit(record).pack)
        ways = ((False, seats[-1]), (True, seats[0]), (True, seats[-1]))
        for table_top, players in ways[
            : 1 if self._host.needs.reflow else None
        ]:  # which always faces one way
            self._host.table_top = table_top
            name = f"{record}-{'table-top' if table_top else 'upright'}-{players}"
            visitor.tap("setup", f"players:{players}")
            for seat, person in enumerate(self._host.visit.plans[record].people):
                if person != (seat in (0, 1, 4)):
                    visitor.tap(f"seat:{seat}")
            offered = visitor.anywhere("way:")  # the last differs most from the short game
            visitor.tap(
                offered[-1] if players == seats[0] and "points" not in offered[-1] else offered[not table_top]
            )
            if visitor.anywhere("level:sharp"):
                visitor.tap("level:sharp")
            self._pages(f"{name}-setup", proof=not table_top)
            visitor.tap("start")
            self._play(name)

    def _moment(self, game: str, moment: str) -> None:
        self._see(f"{game}-{moment}")
        table, turned = self._visitor.table, f"{game}-rules-turned"
        if (
            table
            and table.turns_to_listener
            and not table.is_busy
            and table.match.pace.is_waiting
            and turned not in self._seen
        ):
            self._sheet("rules", turned)

    def _play(self, name: str) -> None:
        play_to_the_end(self._visitor, partial(self._moment, name))
        self._pages(f"{name}-end", partial(self._answer, f"{name}-end"))
        self._visitor.tap("object")

    def _idle(self) -> None:
        self._visitor.tap("home")
        while IDLE not in self._host.visit.sheets:
            self._visitor.wait(1)
        self._see("idle")
        self._visitor.wait(COUNTDOWN + 1)
        if self._host.visit.route != ATTRACT:
            raise Lost("The kiosk did not start again after its countdown.")
