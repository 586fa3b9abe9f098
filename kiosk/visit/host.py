"""What screens ask of the kiosk: the exhibition, the visit, and the way to other screens."""

from collections.abc import Mapping
from datetime import date
from itertools import takewhile
from pathlib import Path
from random import Random

from collection.content_notes import Cover
from collection.design.colour import deepened
from collection.interface.words import Words
from collection.model.exhibition import Exhibition
from collection.releases.languages import words_for
from collection.releases.view import ExhibitionView
from kiosk.devices.mixer import Sound, Sounds
from kiosk.devices.playback import Playback
from kiosk.devices.voice import Voice
from kiosk.render.textures import Textures
from kiosk.visit.exhibit import Exhibit
from kiosk.visit.lesson import Lesson
from kiosk.visit.routes import ATTRACT, HOME, Route
from kiosk.visit.search import Search
from kiosk.visit.state import Visit
from kiosk.widgets.needs import Needs
from kiosk.widgets.theme import Theme


class Host:
    """Screens only say what has changed. The kiosk draws it once they have finished."""

    def __init__(
        self,
        view: ExhibitionView,
        languages: tuple[str, ...],
        language: str | None,
        size: tuple[int, int],
        table_top: bool,
        inches: float,
    ) -> None:
        self._covered = self._view = view
        self.languages = languages
        self.size, self.table_top, self.inches = size, table_top, inches
        self._chosen_language = language
        self.visit = self._new_visit()
        self.lesson: Lesson | None = None  # a teacher's, while it lasts: what happens in it is counted apart
        self.answer_totals: Mapping[str, int] = {}  # of earlier visitors, by each answer's key
        self.rng = Random()
        self.textures = Textures(budget=max(8_000_000, 4 * size[0] * size[1]))
        self.sounds, self.voice = Sounds(), Voice()
        self.playback: Playback | None = None
        self._player: Route | None = None  # the sheet that it belongs to
        self.news: list[str] = []  # what has just happened, for speech
        self.wants_repeat = self.was_speaking = False
        self.usual_volume = 0.6  # where every visit starts, from 0 to 1
        self.touch_delay = 0.0  # how long after the last frame the latest finger came down
        self.screen_is_stale = self.overlays_are_stale = True

    @property
    def view(self) -> ExhibitionView:
        """The exhibition, less what this visitor has not uncovered."""
        lifted = self.visit.lifted
        if self._view.lifted != lifted:
            self._view = self._covered.lifting(lifted) if lifted else self._covered
        return self._view

    @property
    def words(self) -> Words:
        return words_for(self.view, self.visit.language)

    @property
    def exhibition(self) -> Exhibition:
        return self.view.exhibition(self.visit.language)

    @property
    def theme(self) -> Theme:
        return Theme(self.size, self.words, self.exhibition.typeface, self.textures, self.needs, self.inches)

    @property
    def needs(self) -> Needs:
        return self.visit.needs

    def reflows(self, route: Route) -> bool:
        """A table or a player is never set afresh as pages: it lays itself out for the visitor's needs."""
        return (
            self.needs.reflow
            and route.name not in ("table", "player")
            and self.visit.route.name not in ("attract", "staff")
        )

    @property
    def seats_round_the_edges(self) -> bool:
        """A keypad and reflowed pages face one way, and hold no button down."""
        return self.table_top and not (self.needs.reflow or self.needs.keypad)

    def turns_to(self, seat: int) -> int:
        """The quarter turns that make something face this seat of the last table."""
        turns = self.visit.edges.get(seat, 0) if self.seats_round_the_edges else 0
        return -turns % 4 if self.theme.mirrored else turns

    @property
    def volume(self) -> float:
        return self.usual_volume if self.needs.volume is None else self.needs.volume

    @property
    def front(self) -> Route:
        """Where Home leads: with only one object, straight to it."""
        records = self.exhibition.records
        return Route("object", records[0]) if len(records) == 1 else HOME

    @property
    def accent(self) -> str:
        return deepened(self.exhibition.colours.accent)

    def exhibit(self, record: str) -> Exhibit:
        return Exhibit(self.view, record, self.words, self.needs.high_contrast)

    def play(self, sound: Sound) -> None:
        if self.visit.sound and self.visit.route != ATTRACT:
            self.sounds.play(sound, self.volume)

    def tell(self, *lines: str) -> None:
        if self.needs.read_aloud and not self.visit.sheets:  # a table under a sheet keeps quiet
            self.news += filter(None, lines)

    def repeat(self) -> None:
        """Stop the voice or, if it was silent, read the page again."""
        self.wants_repeat = not self.was_speaking

    def interrupt(self) -> None:
        """Called before each touch or key."""
        self.was_speaking = self.voice.is_speaking
        self.voice.hush()

    def go(self, *routes: Route) -> None:
        """Going to a screen that is already on the trail goes back to it."""
        trail = self.visit.trail
        earlier = [n for n, step in enumerate(trail) if step[:2] == routes[0][:2]]
        self._follow([*trail[: earlier[0] if earlier else None], *routes])

    def replace(self, route: Route) -> None:
        self._follow([*self.visit.trail[:-1], route])

    def home(self) -> None:
        self._follow([self.front])

    def back(self) -> None:
        if self.visit.sheets:
            self.close()
        else:
            self._follow(self.visit.trail[:-1] or [self.front])

    def open(self, sheet: Route) -> None:
        self.visit.bookmarks.pop(sheet, None)
        self.visit.sheets.append(sheet)
        self.overlays_are_stale = True

    def open_from_the_bar(self, sheet: Route) -> None:
        if self.visit.route == ATTRACT:
            self.home()
        if any(each.name == "menu" for each in self.visit.sheets):  # it belongs to another edge
            self.visit.sheets.clear()
        if sheet in self.visit.sheets:
            self.visit.sheets.remove(sheet)
        self.open(sheet)

    def close(self) -> None:
        del self.visit.sheets[-1:]
        self.overlays_are_stale = True

    def redraw(self) -> None:
        self.screen_is_stale = self.overlays_are_stale = True

    def switch_language(self, language: str) -> None:
        self.visit.language = language
        self.visit.sheets = [each for each in self.visit.sheets if each.name != "whole"]  # in the old one
        if self.visit.route == ATTRACT:
            self.home()
        self.redraw()

    def lift(self, cover: Cover, lifted: bool) -> None:
        """Lift a note's cover or put it back, and close the note."""
        self.close()
        if lifted:
            self.visit.lifted |= {cover}
        else:
            self.visit.lifted -= {cover}
            self.visit.sheets.clear()  # one of them may be what is now covered
            if self.view.over_record(self.visit.route.record):
                self.go(Route("object", self.visit.route.record))
        self.redraw()

    def switch_sound(self) -> None:
        self.visit.sound = not self.visit.sound
        self.overlays_are_stale = True
        self.play("tap")

    def switch_recording(self, recording: Path) -> None:
        if self.voice.is_playing_recording:
            self.voice.end_recording()
        else:
            self.voice.play_recording(recording, self.volume)

    def playback_of(self, player: Route, path: Path, *, is_film: bool) -> Playback:
        """It outlasts a redrawing of its sheet. It starts by itself, unless speech is to come first."""
        if self.playback is None or self._player != player:
            self.end_playback()
            self._player, self.playback = player, Playback(path, is_film=is_film)
            self.playback.is_playing = not self.needs.read_aloud
        return self.playback

    def mind_playback(self) -> None:
        """It waits under another sheet, and ends with its own."""
        if self._player not in self.visit.sheets:
            self.end_playback()
        elif self.playback and self._player != self.visit.sheets[-1]:
            self.playback.hold()

    def end_playback(self) -> None:
        if self.playback:
            self.playback.close()
        self._player = self.playback = None

    def reset(self) -> None:
        self.visit = self._new_visit()
        self.news.clear()
        self.voice.hush()
        self.redraw()

    def take_up(self, view: ExhibitionView, languages: tuple[str, ...]) -> None:
        self._covered = self._view = view
        self.languages = languages
        self.reset()

    def turn_to(self, day: date) -> bool:
        """Take down whatever has ended or been withdrawn, and say whether any had. The rest stays."""
        if (view := self._covered.on(day)) is self._covered:
            return False
        self._covered = self._view = view
        visit, left = self.visit, {"", *view.exhibition(self.visit.language).records}
        visit.lifted = view.lifting(visit.lifted).lifted
        if visit.route.name != "staff":
            visit.trail = list(takewhile(lambda each: each.record in left, visit.trail)) or [self.front]
        visit.sheets.clear()  # any of them may be about a picture or a story that has gone
        visit.bookmarks.clear()
        visit.search = Search()
        self.news.clear()
        self.voice.hush()
        self.voice.end_recording()
        self.end_playback()
        self.redraw()
        return True

    def _new_visit(self) -> Visit:
        offered = self.languages
        return Visit(
            self._chosen_language
            if self._chosen_language and self._chosen_language in offered
            else offered[0]
        )

    def _follow(self, trail: list[Route]) -> None:
        self.play("tap")
        for match in self.visit.matches.values():
            match.viewer = None  # whoever comes back to it may be someone else
        self.visit.trail, self.visit.sheets = trail, []
        self.redraw()
