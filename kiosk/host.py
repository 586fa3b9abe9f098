"""What screens ask of the kiosk: the exhibition, the visit, and the way to other screens."""

from random import Random

from collection.model.exhibition import Exhibition
from collection.releases.reader import Release
from kiosk import languages
from kiosk.exhibit import Exhibit
from kiosk.render.colour import deepened
from kiosk.render.textures import Textures
from kiosk.sounds import Sound, Sounds
from kiosk.visit import ATTRACT, HOME, Route, Visit
from kiosk.widgets.theme import Theme
from kiosk.words import Words


class Host:
    """Screens only say what has changed. The kiosk draws it once they have finished."""

    def __init__(
        self, release: Release, language: str | None, size: tuple[int, int], table_top: bool
    ) -> None:
        self.release, self.size, self.table_top = release, size, table_top
        self._chosen_language = language
        self.visit = self._new_visit()
        self.rng = Random()
        self.textures = Textures(budget=max(20_000_000, 10 * size[0] * size[1]))
        self.sounds = Sounds()
        self.usual_volume = 0.6  # where every visit starts, from 0 to 1
        self.touch_delay = 0.0  # how long after the last frame the latest finger came down
        self.screen_is_stale = self.overlays_are_stale = True

    @property
    def words(self) -> Words:
        return languages.words_for(self.release, self.visit.language)

    @property
    def languages(self) -> tuple[str, ...]:
        return languages.offered(self.release)

    @property
    def exhibition(self) -> Exhibition:
        return self.release.exhibition(self.visit.language)

    @property
    def theme(self) -> Theme:
        return Theme(self.size, self.visit.language, self.exhibition.typeface, self.textures)

    @property
    def accent(self) -> str:
        return deepened(self.exhibition.colours.accent)

    def exhibit(self, record: str) -> Exhibit:
        return Exhibit(self.release, record, self.words, self.visit.lifted[record], self.exhibition.colours)

    def play(self, sound: Sound) -> None:
        if self.visit.sound and self.visit.route != ATTRACT:
            self.sounds.play(sound)

    def go(self, *routes: Route) -> None:
        """Going to a screen that is already on the trail goes back to it."""
        trail = self.visit.trail
        earlier = [n for n, step in enumerate(trail) if step[:2] == routes[0][:2]]
        self._follow([*trail[: earlier[0] if earlier else None], *routes])

    def replace(self, route: Route) -> None:
        self._follow([*self.visit.trail[:-1], route])

    def home(self) -> None:
        self._follow([HOME])

    def back(self) -> None:
        if self.visit.sheets:
            self.close()
        else:
            self._follow(self.visit.trail[:-1] or [HOME])

    def open(self, sheet: Route) -> None:
        self.visit.bookmarks.pop(sheet, None)
        self.visit.sheets.append(sheet)
        self.overlays_are_stale = True

    def close(self) -> None:
        del self.visit.sheets[-1:]
        self.overlays_are_stale = True

    def redraw(self) -> None:
        self.screen_is_stale = self.overlays_are_stale = True

    def speak(self, language: str) -> None:
        self.visit.language = language
        if self.visit.route == ATTRACT:
            self.home()
        self.redraw()

    def lift(self, record: str, note: str, lifted: bool) -> None:
        """Lift a note's cover or put it back, and close the note."""
        self.close()
        if lifted:
            self.visit.lifted[record].add(note)
        else:
            self.visit.lifted[record].discard(note)
            self.visit.sheets.clear()  # one of them may be what is now covered
            if self.exhibit(record).curtain.over_record():
                self.go(Route("object", record))
        self.redraw()

    def switch_sound(self) -> None:
        self.visit.sound = not self.visit.sound
        self.overlays_are_stale = True
        self.play("tap")

    def reset(self) -> None:
        self.visit = self._new_visit()
        self.redraw()

    def take_up(self, release: Release) -> None:
        self.release = release
        self.reset()

    def _new_visit(self) -> Visit:
        offered = self.languages
        return Visit(
            self._chosen_language
            if self._chosen_language and self._chosen_language in offered
            else offered[0]
        )

    def _follow(self, trail: list[Route]) -> None:
        self.play("tap")
        leaving = self.visit.route
        if leaving.name == "object" and not self.exhibit(leaving.record).curtain.over_record():
            self.visit.noted.add(leaving.record)
        for match in self.visit.matches.values():
            match.viewer = None  # whoever comes back to it may be someone else
        self.visit.trail, self.visit.sheets = trail, []
        self.redraw()
