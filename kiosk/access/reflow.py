"""Any screen, set afresh as pages of text and buttons: for large text, and for low reach."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial

from collection.design.colour import PAPER, QUIET
from kiosk.access.button_rows import GAP, Choice, Sizes, tint
from kiosk.access.paging import Item, Plate, paginate, with_plates
from kiosk.visit.screen import Screen
from kiosk.widgets.box import Box
from kiosk.widgets.control import OUTLINED, Button, Control, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.outline import Passage, outline
from kiosk.widgets.pager import Pages, Placed
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import SMALL, TITLE

EDGE = 32


class Reflowed(Screen):
    """Stands in for a `source`, which still does all the work."""

    def __init__(self, source: Screen) -> None:
        super().__init__(source.host, source.route)
        self.theme.is_unseen = False
        self.source, self.accent = source, source.accent
        self.whole = self.theme.screen.cut_bottom(self.theme.bar.h)[1]
        self._drawn: int | None = None
        self._pages: Pages = []
        self._page = 0
        self._bookmark, self._source_page = self.host.visit.bookmarks[self.route], source.page
        self.catch_up()

    @property
    def page(self) -> object:
        return self._page, self.source.page

    @property
    def seconds_to_spare(self) -> float:
        return self.source.seconds_to_spare

    def advance(self, seconds: float) -> None:
        self.source.advance(seconds)

    def catch_up(self) -> None:
        if self._drawn != self.source.revision:
            self._drawn = self.source.revision
            self.compose()

    def swiped(self, forwards: bool) -> None:
        self.turn(1 if forwards else -1)

    def turn(self, step: int) -> None:
        if 0 <= self._page + step < len(self._pages):
            self._page += step
            self._draw_page()
            self._bookmark.reflowed = min((each.index for each in self._pages[self._page]), default=0)

    def set_pages(
        self, layer: Layer, pages: Pages, entry: int, foot: Box, pinned: Sequence[Control], sizes: Sizes
    ) -> None:
        """Open at the page that holds this entry."""
        self._layer, self._pages, self._foot, self._pinned, self._sizes = layer, pages, foot, pinned, sizes
        starts = [min((each.index for each in page), default=0) for page in pages]
        self._page = starts.index(entry) if entry in starts else max(0, bisect_right(starts, entry) - 1)
        self._draw_page()

    def _draw_page(self) -> None:
        self._layer.wipe()
        for item in self._pages[self._page]:
            item.paint(self._layer, item.box)
        self.fill_out(self._layer, self._pages[self._page])
        room = self._foot
        if len(self._pages) > 1:
            room = self._draw_paging(room.cut_bottom(self.theme.button_height)[0])
        if self._is_stacked(self._pinned):
            room = self._foot.cut_top(self.theme.button_height)[0]
        pinned = [Choice(each, self._sizes) for each in self._pinned]
        widths = [max(340, each.width(unbroken=True)) + GAP for each in pinned]
        scale = (room.w + GAP) / max(1, sum(widths))
        scale = scale if self._is_stacked(self._pinned) else min(1, scale)
        room = room.cut_end(scale * sum(widths) - GAP)[0]
        for choice, w in zip(pinned, widths, strict=True):
            cell, room = room.cut_start(w * scale - GAP, GAP)
            choice.paint(self._layer, cell)

    def _is_stacked(self, pinned: Sequence[Control]) -> bool:
        """Whether the pinned buttons need a row of their own, above those that turn the page."""
        return self.theme.portrait and self.theme.needs.text_size > 1 and len(pinned) > 1

    def _draw_paging(self, foot: Box) -> Box:
        """Gives back the room that is left."""
        say, layer, style = self.words.say, self._layer, self.theme.enlarged(SMALL)
        count = say("{page} of {pages}", page=self._page + 1, pages=len(self._pages))
        widest = say("{page} of {pages}", page=88, pages=88)
        side = foot.h * (3 if self._is_stacked(self._pinned) else 1.4 if foot.w > 1300 else 1)
        shows_count = foot.w > 1300 or len(self._pinned) < 2 or self._is_stacked(self._pinned)
        earlier, foot = foot.cut_start(side)
        middle, foot = foot.cut_start(
            set_lines(self.theme, widest, style, 999).w + GAP if shows_count else GAP
        )
        if self._is_stacked(self._pinned):
            middle, foot = middle._replace(w=foot.end - side - middle.x), foot.cut_end(side)[0]
        later, foot = foot.cut_start(side, 2 * GAP)
        if shows_count:
            counter = layer.add(Layer(self.theme))
            counter.is_skipped = True
            counter.text(count, style, middle, QUIET, "centre", "centre")
        for key, name, box, step, look, icon in (
            ("previous", say("Previous"), earlier, -1, OUTLINED, "back"),
            ("next", say("Next"), later, 1, filled(self.accent), "next"),
        ):
            if 0 <= self._page + step < len(self._pages):
                button = Button(self.theme, key, name, box, partial(self.turn, step), look, icon, None)
                layer.add(button).mark("paging")
        return foot

    def compose(self) -> None:
        if self._source_page != self.source.page:
            self._source_page, self._bookmark.reflowed = self.source.page, 0
        entries = with_plates(outline(self.source, every_page=True))
        pinned = [each for each in entries if isinstance(each, Control) and each.role == "main"]
        title = next((each for each in entries if isinstance(each, Passage)), None)
        share = self.source.figure_share
        figure = next((each for each in entries if isinstance(each, Plate)), None) if share else None
        self.wipe()
        self.panel(self.whole, PAPER)
        self.panel(self.whole.cut_top(12)[0], self.accent)
        foot_height = (self.theme.button_height + GAP) * (1 + self._is_stacked(pinned)) - GAP
        foot, reading = self.whole.inset(EDGE, EDGE / 2).cut_bottom(foot_height, 2 * GAP)
        reading, touching = reading.cut_top(EDGE / 2)[1], None
        self.panel(self.whole.cut_top(foot.y - GAP)[1], tint(self.accent))
        if self.theme.needs.low_reach:
            touching, reading = reading.cut_bottom(reading.bottom - self.theme.screen.h / 2 - GAP, 2 * GAP)
            touching = touching._replace(h=touching.h + GAP)
            self.panel(self.whole.cut_top(self.theme.screen.h / 2)[1], tint(self.accent))
        frame = None
        is_brief = title and self.height_of(title.text, TITLE, reading.w) < TITLE.size * 1.6
        is_headed = title and is_brief and touching and self.theme.needs.text_size == 1
        if figure and not self.theme.portrait:
            w = max(reading.h * figure.figure.aspect, 620 if figure.caption else 0)
            frame, reading = reading.cut_end(min(reading.w * share, w), EDGE)
        if title and is_headed:  # there is room for it on every page
            entries.remove(title)
            head, reading = reading.cut_top(TITLE.size * 1.4, GAP)
            self.text(title.text, TITLE, head, self.accent, down="centre")
        if figure and self.theme.portrait and share > 0.5:
            frame, reading = reading.cut_top(reading.h * share, EDGE)
        body = [each for each in entries if each is not figure and _rank(each) is not None]
        # A long title must not push a content note off the first page.
        first = -3 if is_brief else -1.5
        body.sort(key=lambda each: first if each is title else _rank(each) or 0)
        if figure and self.theme.portrait and share <= 0.5:
            body.insert(sum(each is title or _rank(each) == -2 for each in body), figure)
        is_shallow = touching and touching.h < 400
        sizes = Sizes(self.theme, self.accent, 112 if is_shallow else 170, 0 if touching else reading.h)
        self._above = reading if touching else None
        pages = paginate(body, sizes, reading, touching)
        self.set_pages(self.add(Layer(self.theme)), pages, self._bookmark.reflowed, foot, pinned, sizes)
        if figure and frame:  # last, so that its caption is not read before the title
            figure.paint(self, frame)

    def fill_out(self, layer: Layer, page: Sequence[Placed]) -> None:
        """In low reach, the buttons' small pictures are shown large, above, where they can be touched too."""
        if not (above := self._above):
            return
        used = max((each.box.bottom + GAP for each in page if each.box.y < above.bottom), default=above.y)
        pictured = [(each, each.figure) for each in self.controls() if each.figure]
        if pictured and above.bottom - used > 180:
            gallery = layer.add(Layer(self.theme))
            gallery.is_skipped = True
            cells = above.cut_top(used - above.y)[1].cells(len(pictured), pictured[0][1].aspect, GAP)
            for (button, figure), cell in zip(pictured, cells, strict=True):
                twin = Control(self.theme, f"above:{button.key}", button.name, cell, button.action)
                figure.paint(gallery.add(twin).mark("extra"), cell)


def _rank(entry: Item) -> int | None:
    """None for what the pages leave out."""
    return (
        {"note": -2, "tab": -1, "plain": 0, "aside": 1}.get(entry.role) if isinstance(entry, Control) else 0
    )
