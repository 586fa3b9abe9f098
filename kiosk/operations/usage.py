"""Counts what visitors do. A visit leaves only additions to the totals of its hour or its day."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime

from collection.updates.protocol import HOURLY, AccessMode, Measure
from kiosk.devices.fingers import Phase
from kiosk.operations.usage_outbox import Key, Tally
from kiosk.visit.host import Host
from kiosk.visit.match import Sitting
from kiosk.visit.routes import ATTRACT, IDLE
from kiosk.visit.watcher import Watcher
from kiosk.widgets.needs import Needs

_Thing = tuple[Measure, str]  # and its subject


class _Account:
    """Of one visit. An object, a note or a story counts once, however often it is opened."""

    def __init__(self, host: Host, began: datetime) -> None:
        self._host, self.visit, self._began = host, host.visit, began
        self._exhibition, self._is_lesson = host.exhibition.id, host.lesson is not None
        self._is_staff = False
        self._met: set[_Thing] = set()
        self._notes: set[tuple[str, str]] = set()
        self._playing: dict[str, Sitting] = {}
        self._games = Counter[_Thing]()
        # By record, or "" away from any. Time counts once a sign of life has followed it.
        self._seconds: dict[str, float] = {}
        self._since_stirring: dict[str, float] = {}

    def observe(self) -> None:
        visit, route = self.visit, self.visit.route
        self._is_staff |= route.name == "staff"
        if len(visit.trail) > 1:  # everyone meets the first screen in the first language
            self._met.add(("languages", visit.language))
        if route.name == "object":
            self._met.add(("objects_opened", route.record))
        self._met.update(("access_modes", mode) for mode in _modes(visit.needs))
        self._notes |= {(sheet.record, sheet.detail) for sheet in visit.sheets if sheet.name == "note"}
        if visit.sheets and (story := visit.stories.get(visit.sheets[-1])):
            subject = f"{visit.sheets[-1].record}/{story}"
            self._met.add(("stories_read", subject))
            if visit.needs.read_aloud or self._host.voice.is_playing_recording:
                self._met.add(("stories_heard", subject))
        for record, match in visit.matches.items():
            if (earlier := self._playing.get(record)) is not match:
                self._playing[record] = match
                self._games["games_started", match.pack.id] += 1
                if earlier and earlier.is_over:
                    self._games["games_finished", earlier.pack.id] += 1

    def advance(self, seconds: float) -> None:
        visit, playback = self.visit, self._host.playback
        record = visit.route.record
        self._since_stirring[record] = self._since_stirring.get(record, 0) + seconds
        if playback and playback.is_playing and visit.sheets and visit.sheets[-1].name == "player":
            player = visit.sheets[-1]
            measure: Measure = "films_played" if playback.is_film else "recordings_played"
            self._met.add((measure, f"{player.record}/{player.detail.rpartition('/')[0]}"))
            self.stir()

    def stir(self) -> None:
        """A visit lasts until the last sign of life, and not through the wait that follows."""
        for record, seconds in self._since_stirring.items():
            self._seconds[record] = self._seconds.get(record, 0) + seconds
        self._since_stirring.clear()

    def tally(self) -> Tally:
        if self._is_staff:
            return Counter()
        self._met.add(("languages", self.visit.language))
        found = self._games + Counter(self._met)
        found.update({("visits", ""): 1, ("seconds", ""): round(sum(self._seconds.values()))})
        found.update({("object_seconds", id): round(each) for id, each in self._seconds.items() if id})
        found.update(("objects_timed", id) for measure, id in self._met if measure == "objects_opened")
        found.update(("games_finished", each.pack.id) for each in self._playing.values() if each.is_over)
        found.update(("notes_opened", record) for record, _ in self._notes)
        found.update(("answers", key) for key in self.visit.answers.values())
        return _dated(found, self._began, self._exhibition, self._is_lesson)


def _dated(found: Counter[_Thing], when: datetime, exhibition: str, is_lesson: bool) -> Tally:
    def key(measure: Measure, subject: str) -> Key:
        return Key(
            when.date(), when.hour if measure in HOURLY else 0, measure, subject, exhibition, is_lesson
        )

    return Counter({key(*thing): amount for thing, amount in found.items() if amount})


def _modes(needs: Needs) -> Iterator[AccessMode]:
    used: dict[AccessMode, bool] = {
        "large-text": needs.text_size > 1,
        "high-contrast": needs.high_contrast,
        "less-motion": needs.less_motion,
        "low-reach": needs.low_reach,
        "more-time": needs.more_time,
        "speech": needs.read_aloud,
        "keypad": needs.keypad,
    }
    return (mode for mode, is_used in used.items() if is_used)


class Usage(Watcher):
    """A lesson is counted when `host.lesson` changes. One that is already set has been counted before."""

    def __init__(self, host: Host, add: Callable[[Tally], None], now: Callable[[], datetime]) -> None:
        self._host, self._add, self._now = host, add, now
        self._account: _Account | None = None
        self._lesson = host.lesson

    def advance(self, seconds: float) -> None:
        host = self._host
        if host.lesson != self._lesson and host.visit.route.name != "staff":  # by now its exhibition is up
            self._lesson = host.lesson
            if host.lesson is not None:
                self._add(_dated(Counter({("lessons", ""): 1}), self._now(), host.exhibition.id, True))
        if self._account:
            self._account.advance(seconds)

    def shown(self) -> None:
        visit = self._host.visit
        if self._account and self._account.visit is not visit:
            self.close()
        if self._account is None and visit.route != ATTRACT:
            self._account = _Account(self._host, self._now())
        if self._account:
            self._account.observe()
            if IDLE not in visit.sheets:
                self._account.stir()

    def touched(self, phase: Phase, finger: int, x: float, y: float) -> None:
        self.keyed()

    def keyed(self) -> None:
        if self._account:
            self._account.stir()

    def close(self) -> None:
        account, self._account = self._account, None
        if account:
            self._add(account.tally())
