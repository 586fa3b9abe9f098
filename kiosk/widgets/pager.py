"""Pages, turned by buttons or a swipe. Nothing in the kiosk scrolls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from collection.design.colour import QUIET
from kiosk.widgets.box import Box
from kiosk.widgets.control import Button, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.theme import BUTTON, SMALL, Theme

Paint = Callable[[Layer, Box], object]
_FOOT = BUTTON + 12


@dataclass(frozen=True)
class Placed:
    index: int  # among all the items, the same in every language
    box: Box
    paint: Paint


Pages = list[list[Placed]]


@dataclass
class Bookmark:
    index: int = 0
    reflowed: int = 0  # the same, for the pages of large text or low reach


class Pager(Layer):
    def __init__(
        self, theme: Theme, box: Box, paginate: Callable[[Box], Pages], bookmark: Bookmark, accent: str
    ) -> None:
        super().__init__(theme)
        self._bookmark, self._accent = bookmark, accent
        self._foot, above = box.cut_bottom(_FOOT)
        self._pages = paginate(box)
        if len(self._pages) > 1:
            self._pages = paginate(above)
        holding = (n for n, page in enumerate(self._pages) if any(i.index >= bookmark.index for i in page))
        self._page = next(holding, 0)
        self._draw()

    @property
    def page(self) -> int:
        return self._page

    def whole(self) -> Layer:
        """Every page, painted one over another on a layer that is never shown."""
        layer = Layer(self.theme)
        for page in self._pages:
            for item in page:
                item.paint(layer, item.box)
        return layer

    def turn(self, step: int) -> None:
        if 0 <= self._page + step < len(self._pages):
            self._page += step
            self._bookmark.index = self._pages[self._page][0].index
            self.wipe()
            self._draw()

    def _draw(self) -> None:
        for item in self._pages[self._page] if self._pages else ():
            item.paint(self, item.box)
        if len(self._pages) < 2:
            return
        words = self.theme.words
        foot = self._foot.cut_bottom(BUTTON - 8)[0].centred(w=min(self._foot.w, 640))
        earlier, foot = foot.cut_start(210)
        later, middle = foot.cut_end(210)
        count = words.say("{page} of {pages}", page=self._page + 1, pages=len(self._pages))
        counter = self.add(Layer(self.theme))
        counter.is_skipped = True
        counter.text(count, SMALL, middle, QUIET, "centre", "centre")
        if self._page:
            name, back = words.say("Previous"), partial(self.turn, -1)
            self.add(Button(self.theme, "previous", name, earlier, back, icon="back")).mark("paging")
        if self._page < len(self._pages) - 1:
            name, look = words.say("Next"), filled(self._accent)
            self.add(Button(self.theme, "next", name, later, partial(self.turn, 1), look, "next")).mark(
                "paging"
            )


def shelves(items: Sequence[Paint], columns: int, rows: int, gap: float, box: Box) -> Pages:
    cells = box.grid(columns, rows, gap)
    placed = [Placed(index, cells[index % len(cells)], paint) for index, paint in enumerate(items)]
    return [placed[start : start + len(cells)] for start in range(0, len(placed), len(cells))]
