"""The exhibition's title and one invitation: all that the first frame needs."""

import math

from collection.design.colour import GOLD, INK, PAPER, deepened
from kiosk.screens.branding import LOGO_GROUND, POSTER, title_style
from kiosk.visit.host import Host
from kiosk.visit.routes import ATTRACT
from kiosk.visit.screen import Screen
from kiosk.widgets.box import Box, Point
from kiosk.widgets.control import Look
from kiosk.widgets.layer import Layer
from kiosk.widgets.theme import MARGIN, Style

GAP = 12
_CALL = Style(60, 1.15, bold=True)


class Invitation(Screen):
    """It leaves room for a scene, the logos and the other languages, which come a frame later."""

    def __init__(self, host: Host, call: str = "") -> None:
        super().__init__(host, ATTRACT)
        theme, call = self.theme, call or self.words.say("Touch to play")
        self.other_languages = [each for each in host.languages if each != host.visit.language]
        rows = math.ceil(len(self.other_languages) / (4 if theme.portrait else 10))
        strip = rows * (max(64, theme.target) + GAP)
        is_deep = len(host.exhibition.title) > 60 and not theme.portrait
        room = theme.room
        self.funders: Box | None = None
        if host.exhibition.funders:
            self.funders, room = room.cut_bottom(156) if theme.portrait else room.cut_top(108)
        foot, self.stage = room.cut_bottom(strip + (256 if is_deep else 192))
        self.language_rows, above = foot.inset(MARGIN, 8).cut_bottom(strip)
        self.language_cells = [
            cell
            for n, row in enumerate(self.language_rows.rows(rows))
            for cell in row.cut_bottom(GAP)[1].columns(len(self.other_languages[n::rows]), GAP, 330)
        ]
        bands = [foot]
        if theme.portrait:
            head, self.stage = self.stage.cut_top(280)
            button, title = above.centred(800, 136), head.inset(MARGIN, 20)
            bands.append(head)
        else:
            button, title = above.inset(0, 8).cut_end(660, 40)
            button = button.centred(h=128)
        self.logo: Box | None = None
        if host.exhibition.logo:
            self.logo, title = title.cut_start(200, 32)
        self.panel(self.stage, deepened(self.accent, 9))
        self.scene = self.add(Layer(theme))
        self.scene.is_skipped = True
        for band in bands:  # cards fly in from behind them
            self.panel(band, PAPER)
            self.panel((band.cut_top if band is foot else band.cut_bottom)(8)[0], self.accent)
        if self.funders:
            self.panel(self.funders, LOGO_GROUND)
        name = host.exhibition.title
        style = title_style(self, name, title, POSTER)
        self.text(name, style, title, self.accent, "centre" if theme.portrait else "start", "centre")
        self.panel(button.inset(-4), INK, 18)
        self.button("start", call, button, host.home, Look(INK, GOLD), "touch", _CALL)

    def touched(self, point: Point) -> None:
        self.host.home()

    def read_whole(self, text: str) -> None:
        self.host.home()
        super().read_whole(text)

    def swiped(self, forwards: bool) -> None:
        self.host.home()
