"""Sheets that belong to the kiosk and not to an object."""

import math
from functools import partial

from collection.design.colour import QUIET
from collection.interface.words import words_in
from collection.releases.languages import is_model_translated
from kiosk.screens.funders import funder_blocks
from kiosk.screens.sheet import TEXT_WIDTH, Sheet
from kiosk.visit.host import Host
from kiosk.visit.routes import ACCESS, Route
from kiosk.widgets.box import Box, Point
from kiosk.widgets.control import OUTLINED, Action, Button, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.pager import Paint, shelves
from kiosk.widgets.reading import Block, Paragraph
from kiosk.widgets.theme import BODY, PROMPT, Style

COUNTDOWN = 20
_FIGURE = Style(104, 1.1)


class CreditsSheet(Sheet):
    figure_share = 0

    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        say = self.words.say
        blocks: list[Block] = [Paragraph(host.exhibition.credits)] if host.exhibition.credits else []
        blocks += funder_blocks(host, self.theme, TEXT_WIDTH)
        if unreviewed := [each for each in host.languages if is_model_translated(host.view, each)]:
            names = self.words.listed([self.words.name_of(each) for each in unreviewed])
            notice = say(
                "These languages are model-translated, by an AI language model, "
                "and not yet fully checked by a person: {languages}.",
                languages=names,
            )
            blocks.append(Paragraph(notice))
        blocks.append(
            Paragraph(say("This kiosk counts visits and games. It keeps nothing about who you are."))
        )
        self.lay_text(say("About this kiosk"), blocks)


class IntroductionSheet(Sheet):
    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        self.lay_text(self.words.say("About this exhibition"), [Paragraph(host.exhibition.introduction)])


class WholeTextSheet(Sheet):
    """A text that had to be shortened, which is the route's detail."""

    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        self.lay_text(self.words.say("Read more"), [Paragraph(route.detail)])


class MenuSheet(Sheet):
    """The bar's controls and the rules, for one seat at a table-top."""

    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        say = self.words.say
        sound, state = ("sound", say("On")) if host.visit.sound else ("silent", say("Off"))
        offers: list[tuple[str, str, str, Action]] = [
            ("rules", say("Rules"), "book", partial(host.open, Route("rules", route.record))),
            ("languages", self.words.own_name, "language", partial(host.open, Route("languages"))),
            ("sound", say("Sound"), sound, host.switch_sound),
            ("access", say("Access"), "access", partial(host.open, ACCESS)),
            ("home", say("Home"), "home", host.home),
        ]
        offers = [each for each in offers if each[0] != "languages" or host.languages[1:]]
        upper, lower = self.lay(say("Menu"), 860, 420, low=True).rows(2, 16)
        cells = [*upper.columns(len(offers) - 3, 16), *lower.columns(3, 16)]
        for (key, name, icon, action), cell in zip(offers, cells, strict=True):
            button = self.button(f"menu:{key}", name, cell, action, icon=icon)
            button.detail = state if key == "sound" else ""
            button.description = say("Language") if key == "languages" else ""


class LanguagesSheet(Sheet):
    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        buttons: list[Paint] = [partial(self._language, language) for language in host.languages]
        rows = min(5, math.ceil(len(buttons) / 2))
        self.pages(
            self.lay(self.words.say("Language"), 940, 180 + rows * 120, low=True),
            partial(shelves, buttons, 2, rows, 16),
        )

    def _language(self, language: str, layer: Layer, box: Box) -> None:
        chosen = language == self.host.visit.language
        look = filled(self.accent) if chosen else OUTLINED
        name, choose = words_in(language).own_name, partial(self._choose, language)
        layer.add(Button(self.theme, f"language:{language}", name, box, choose, look, style=PROMPT)).mark(
            chosen=chosen
        )

    def _choose(self, language: str) -> None:
        self.host.close()
        self.host.switch_language(language)


class IdleSheet(Sheet):
    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        box = self.lay(self.words.say("Are you still there?"), 860, 560)
        self.controls()[0].mark("extra")  # Close, which does the same as carrying on
        stay, self._middle = box.cut_bottom(112, 16)
        self.button(
            "stay", self.words.say("Yes, carry on"), stay, host.close, filled(self.accent), "touch", PROMPT
        ).mark("main")
        self._left = float(COUNTDOWN)
        self._count = self.add(Layer(self.theme))
        self._show()

    @property
    def seconds_to_spare(self) -> float:
        return self._left % 1

    def advance(self, seconds: float) -> None:
        if self.host.voice.is_speaking and not self.host.needs.scanning:
            return
        shown = math.ceil(self._left)
        self._left -= seconds
        if self._left <= 0:
            self.host.reset()
        elif math.ceil(self._left) != shown:
            self._show()

    def touched(self, point: Point) -> None:
        self.host.close()

    def swiped(self, forwards: bool) -> None:
        self.host.close()

    def _show(self) -> None:
        left = math.ceil(self._left)
        figure, words = self._middle.cut_top(160)
        self._count.wipe()
        clock = self._count.add(Layer(self.theme))
        clock.is_skipped = True
        clock.text(self.words.number(left), _FIGURE, figure, self.accent, "centre", "centre")
        warning = self.words.count(
            "The kiosk will start again in {n} second.", "The kiosk will start again in {n} seconds.", left
        )
        self._count.text(warning, BODY, words, QUIET, "centre")
