"""Crowds of players, readers and careless visitors, in simulated time, for a short test and a long benchmark.

A dead end is any of these:
- a screen or sheet with nothing to touch but the bar, unless it is the label of an object with no game;
- Home, with no other finger down, not leading home;
- a game in which neither the tour's player nor PATIENCE touches aimed at its controls make a move;
- a kiosk, left alone, that is not back on a fresh attract screen within an hour.
"""

import logging
import time
from collections import Counter
from contextlib import contextmanager, suppress
from random import Random

from kivy.graphics.opengl import glFinish

from collection.model.blocks import kind_of
from kiosk.devices.keypad import KEYS
from kiosk.tables.table import UNTIL_DRAWN
from kiosk.tour.players import play_to_the_end
from kiosk.tour.search import reach
from kiosk.tour.visitor import Lost
from kiosk.visit.routes import ATTRACT, HOME, IDLE

PATIENCE = 1500
_HOUR, _IDLE_STEP = 3600, 5
_FINGERS = (1, 1, 2, 3, 5, 8, 10, 10)  # in a burst
_TOGETHER = 0.8  # the share of bursts in which every finger lands before any lifts
_DRAWN_EVERY = 10  # bursts


class DeadEnd(AssertionError):
    pass


class _Enough(Exception):
    pass


class Soak(logging.Handler):
    """Raises at the first dead end or logged warning. `covered` counts what happened, by topic."""

    def __init__(self, visitor, seed, *, party=1, repeatable=True):
        """A `party` of visitors in a row share a language, as a class would.

        A `repeatable` soak waits for every picture, so that a seed gives the same visits on any machine.
        Otherwise touches race the pictures, as real ones do.
        """
        super().__init__(logging.WARNING)
        self.visitor, self.kiosk, self.host = visitor, visitor.kiosk, visitor.kiosk.host
        self.chance, self._party = Random(seed), party
        exhibits = [self.host.exhibit(record) for record in self.host.exhibition.records]
        self.games = [each.record.id for each in exhibits if each.playable]
        self.blocks = {
            kind_of(block): (each.record.id, story.id, block.id)
            for each in reversed(exhibits)
            for story in reversed(each.record.stories)
            for block in story.passages
        }
        self._is_repeatable = repeatable
        self.host.rng.seed(seed)
        self.visits = self.touches = self.presses = self._bursts = 0
        self.covered = {topic: Counter() for topic in TOPICS}
        self._logged = []

    def emit(self, record):
        self._logged.append(self.format(record))

    def player(self, game, *, finishes=False):
        with self._visit():
            self._sit_down(game, as_it_comes=finishes)
            self._burst(aim=1)
            self._play(moves=None if finishes else 1)

    def reader(self, kind):
        """Of a story that has this kind of block."""
        visitor, (record, story, block) = self.visitor, self.blocks[kind]
        with self._visit():
            self._open(record)
            visitor.tap("tab:stories", f"story:{story}")
            if kind not in ("passage", "quotation"):  # which are on the story's own page
                while f"block:{block}" not in visitor.offered():
                    visitor.tap("next")
                visitor.tap(f"block:{block}")
                self._use_block()
            self._draw()
            self.covered["blocks"][kind] += 1

    def careless(self, game, touches):
        with self._visit():
            self._sit_down(game, as_it_comes=False)
            self._fumble(touches // 2)
            self._play(moves=1)
            if self.visits % 3:  # the others walk away from wherever the game has led
                self._go_home()
            self._fumble(touches - touches // 2)

    @contextmanager
    def _visit(self):
        n, languages = self.visits, self.host.languages
        self.host.table_top = self.chance.random() < 0.5
        self.covered["screens"]["table-top" if self.host.table_top else "upright"] += 1
        logging.getLogger("kiosk").addHandler(self)
        try:
            self._speak(languages[n // self._party % len(languages)])
            yield
            self._walk_away()
        except Lost as error:
            raise DeadEnd(f"Visit {n}: {error}") from error
        finally:
            logging.getLogger("kiosk").removeHandler(self)
            assert not self._logged, f"Visit {n} logged: " + "\n".join(self._logged)
        self.visits += 1

    def _speak(self, language):
        self.visitor.tap(*self.visitor.offered(f"start:{language}") or ["start"])
        self.covered["languages"][self.host.visit.language] += 1

    def _use_block(self):
        visitor = self.visitor
        visitor.let_pictures_arrive()
        if keys := [key for start in ("seek", "spot:", "later", "zoom-in") for key in visitor.offered(start)]:
            visitor.tap(self.chance.choice(keys))
        visitor.wait(1)

    def _open(self, record):
        reach(self.visitor, record)
        self.visitor.tap(f"object:{record}")
        self.visitor.tap(*self.visitor.offered("close"))

    def _draw(self):
        self.kiosk.draw()
        glFinish()  # offscreen, nothing else waits for a frame, so Mesa would queue megabytes of them

    def _go_home(self):
        self.visitor.tap("home")
        if self.host.visit.route != HOME or self.host.visit.sheets:
            raise DeadEnd(f"Visit {self.visits}: Home led to {self._where()}.")

    def _sit_down(self, game, as_it_comes):
        visitor = self.visitor
        self._open(game)
        if as_it_comes or self.chance.random() < 0.8:
            visitor.tap("play")
        else:
            visitor.tap("setup")
            for prefix in ("players:", "seat:", "seat:"):
                visitor.tap(self.chance.choice(visitor.offered(prefix)))
            visitor.tap("start")
        self.covered["games started"][game] += 1

    def _fumble(self, touches):
        goal = self.touches + touches
        while self.touches < goal:
            self._burst()
            if self.chance.random() < 0.06:
                for key in self.chance.choices(KEYS, k=self.chance.randint(1, 4)):
                    self.visitor.key(key)
                    self.presses += 1
            self._pass(self.chance.choice((0, 0.1, 0.4, 0.4, 2)))
            self._look()

    def _burst(self, aim=0.4):
        """Several fingers, each a tap, a drag or a hold, landing and lifting in any order."""
        chance, count = self.chance, self.chance.choice(_FINGERS)
        strokes = []
        for finger in range(1, count + 1):
            kind, start = chance.choices(("tap", "drag", "hold"), (6, 3, 1))[0], self._point(aim)
            end = self._point(aim) if kind == "drag" else start
            between = {"tap": [], "drag": [("move", self._point(0)), ("move", end)], "hold": [("wait", end)]}
            strokes.append((finger, [("down", start), *between[kind], ("up", end)]))
            self.covered["gestures"][kind] += 1
        if chance.random() < _TOGETHER:
            for finger, events in strokes:
                self.visitor.finger(*events.pop(0), finger)
        while strokes:
            finger, events = stroke = chance.choice(strokes)
            phase, point = events.pop(0)
            self._pass(chance.uniform(0.3, 1.5)) if phase == "wait" else self.visitor.finger(
                phase, point, finger
            )
            if not events:
                strokes.remove(stroke)
        self.kiosk.step(0)
        self.covered["fingers in a burst"][count] += 1
        self.touches += count
        self._bursts += 1
        if self._bursts % _DRAWN_EVERY == 0:
            self._draw()

    def _point(self, aim):
        controls = self.kiosk.stage.surfaces[-2].controls()
        area = self.host.theme.screen
        if controls and self.chance.random() < aim:
            area = self.chance.choice(controls).area
        return area.x + area.w * self.chance.random(), area.y + area.h * self.chance.random()

    def _pass(self, seconds):
        table = self.visitor.table
        must_wait = self._is_repeatable or (table and table.pause == UNTIL_DRAWN)
        while must_wait and self.host.textures.busy:
            time.sleep(0.001)
            self.host.textures.deliver()
        while self.host.playback and self.host.playback.is_loading:
            time.sleep(0.001)
            self.kiosk.step(0)
        self.kiosk.step(seconds)

    def _place(self):
        return (self.host.visit.sheets or self.host.visit.trail)[-1]

    def _where(self):
        return self._place().name

    def _look(self):
        self.covered["screens"][self._where()] += 1
        if self.kiosk.stage.surfaces[-2].controls():
            return
        place = self._place()
        if place.name != "object" or self.host.exhibit(place.record).playable:
            raise DeadEnd(f"Visit {self.visits}: there is nothing to touch on {place}.")
        self._go_home()

    def _play(self, moves):
        """Make some moves, or all that are left."""
        self._uncover_table()
        if not (table := self.visitor.table):
            return
        match, record = table.match, table.route.record
        first = seen = match.game.move_number
        tries = 0

        def moment(_):
            if moves and match.game.move_number >= first + moves:
                raise _Enough

        with suppress(_Enough):
            while self.visitor.table and self.visitor.table.match is match:
                try:
                    play_to_the_end(self.visitor, moment)
                except Lost as lost:  # stray fingers left a choice half made
                    moment("")
                    tries, seen = (tries + 1 if seen == match.game.move_number else 0), match.game.move_number
                    if tries > PATIENCE:
                        raise DeadEnd(
                            f"Visit {self.visits}: no touch makes a move in {record}, with "
                            f"{self.host.needs} and {self.visitor.offered()}, in {match.game.view(None)}."
                        ) from lost
                    self._uncover_table()
                    self._burst(aim=1)
                    self._uncover_table()
        if match.is_over:
            self.covered["games finished"][record] += 1

    def _uncover_table(self):
        while self.host.visit.sheets and self.visitor.table:
            self.visitor.tap("back")

    def _walk_away(self):
        visit, counted_down = self.host.visit, self.host.visit.route == ATTRACT
        for _ in range(_HOUR // _IDLE_STEP):
            self._pass(_IDLE_STEP)
            counted_down |= IDLE in visit.sheets
            if counted_down and self.kiosk.is_between_visitors and self.host.visit is not visit:
                return
        raise DeadEnd(f"Visit {self.visits}: left alone, the kiosk stays on {self._where()}.")


TOPICS = (
    "languages",
    "screens",
    "games started",
    "games finished",
    "blocks",
    "gestures",
    "fingers in a burst",
)
