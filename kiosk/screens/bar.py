"""The controls that stay in one place on every screen."""

from functools import partial

from collection.design.colour import GOLD, INK, PAPER, deepened
from collection.interface.words import words_in
from kiosk.screens.branding import draw_logo
from kiosk.visit.host import Host
from kiosk.visit.lesson import Lesson
from kiosk.visit.routes import ACCESS, ATTRACT, HOME, Route
from kiosk.visit.screen import Screen
from kiosk.widgets.box import Box
from kiosk.widgets.control import ON_DARK, Action, Button, Look
from kiosk.widgets.theme import CAPTION, STRONG

_BARE, _CHOSEN = Look(PAPER), Look(INK, PAPER)


class EmptyBar(Screen):
    """For the first frame, which takes no touches and should not wait for icons or Babel."""

    def __init__(self, host: Host) -> None:
        super().__init__(host, host.visit.route)
        self.panel(self.theme.bar, deepened(self.accent, 12))


class Bar(EmptyBar):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        say, is_large = self.words.say, host.needs.text_size > 1
        self._style = self.theme.enlarged(CAPTION) if is_large else STRONG
        home, back, languages, sound, access = self._places(self.theme.bar.inset(16, 12), is_large)
        self._button("home", say("Home"), home, host.home, "home")
        if host.visit.sheets or self.route[:2] not in (ATTRACT[:2], host.front[:2]):
            self._button("back", say("Back"), back, host.back, "back")
        elif host.front != HOME:  # there is no home screen to hold it
            self._button(
                "credits", say("About"), back, partial(host.open_from_the_bar, Route("credits")), "note"
            )
        self._languages(languages)
        if host.lesson:
            is_vacant = self.route == ATTRACT and host.front == HOME
            self._lesson(
                host.lesson,
                back if is_vacant else Box(languages.end, sound.y, sound.x - languages.end, sound.h),
            )
        if not is_large and self.route not in (ATTRACT, HOME):  # which show it larger
            gap = Box(back.end, back.y, languages.x - back.end, back.h)
            draw_logo(host, self, gap.centred(w=min(150, gap.w - 16)))
        if host.needs.read_aloud:
            # The keypad has a key for it.
            self._button("repeat", say("Repeat"), sound, host.repeat, "speak").mark(
                "plain" if host.needs.scanning or not host.needs.keypad else "extra"
            )
        else:
            icon, state = ("sound", say("On")) if host.visit.sound else ("silent", say("Off"))
            self._button("sound", say("Sound"), sound, host.switch_sound, icon).mark(detail=state)
        self._button("access", say("Access"), access, partial(host.open_from_the_bar, ACCESS), "access")

    def _lesson(self, lesson: Lesson, room: Box) -> None:
        """A gold edge tells staff from across the gallery. The words need more room than some bars have."""
        self.panel(self.theme.bar.cut_top(6)[0], GOLD)
        if room.w >= 150 and self.host.needs.text_size == 1:
            said = self.words.say("Lesson until {time}", time=lesson.until)
            self.text(said, CAPTION, room.inset(8, 0), GOLD, "centre", "centre")

    def _places(self, strip: Box, is_large: bool) -> list[Box]:
        if is_large and self.theme.portrait:
            upper, lower = strip.rows(2, 12)
            (home, back, sound), (languages, access) = upper.columns(3, 8), lower.columns(2, 8)
            return [home, back, languages, sound, access]
        if is_large:
            return strip.columns(5, 8)
        w, middle = 240, 380
        if self.theme.portrait:
            w, middle = (132, 300) if self.host.exhibition.logo else (156, 380)
        return [
            *strip.cut_start(2 * w + 8)[0].columns(2, 8),
            strip.centred(w=middle),
            *strip.cut_end(2 * w + 8)[0].columns(2, 8),
        ]

    def _button(self, key: str, name: str, box: Box, action: Action, icon: str, look: Look = _BARE) -> Button:
        return self.button(key, name, box, action, look, icon, self._style)

    def _languages(self, box: Box) -> None:
        host, offered = self.host, self.host.languages
        if len(offered) == 2 and host.needs.text_size == 1:
            for language, cell in zip(offered, box.columns(2, 12), strict=True):
                chosen, choose = language == host.visit.language, partial(host.switch_language, language)
                name, cell = words_in(language).own_name, self.theme.unmirrored(cell)
                self._button(
                    f"language:{language}", name, cell, choose, "", _CHOSEN if chosen else ON_DARK
                ).mark(chosen=chosen)
        elif len(offered) > 1:
            show = partial(host.open_from_the_bar, Route("languages"))
            button = self._button("languages", self.words.own_name, box, show, "language", ON_DARK)
            button.description = self.words.say("Language")
