"""A grid of any length. Only the page in view exists, and buttons jump tens or hundreds of pages."""

import math
from collections.abc import Callable
from functools import partial

from collection.design.colour import QUIET
from collection.interface.words import SOURCE, Words
from collection.model.language import InLanguage
from kiosk.widgets.box import Box
from kiosk.widgets.control import OUTLINED, Button, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.theme import BUTTON, SMALL

_SMALLEST_TILE, _GAP = 250, 18
_JUMP, _TURN, _COUNT = 104, 210, 190


class Paging:
    def __init__(self, box: Box, count: int, first: int, move_to: Callable[[int], None]) -> None:
        """The page that holds item number `first`. `move_to` is told the first item of another."""
        self._foot, above = box.cut_bottom(BUTTON - 8, _GAP)
        columns, rows = (max(1, int((side + _GAP) / (_SMALLEST_TILE + _GAP))) for side in (above.w, above.h))
        self._cells, self._count, self._move_to = above.grid(columns, rows, _GAP), count, move_to
        self._pages = max(1, math.ceil(count / len(self._cells)))
        self._page = min(first // len(self._cells), self._pages - 1)

    def in_view(self) -> list[tuple[int, Box]]:
        return list(zip(range(self._page * len(self._cells), self._count), self._cells, strict=False))

    def turn(self, step: int) -> None:
        page = max(0, min(self._page + step, self._pages - 1))
        if page != self._page:
            self._move_to(page * len(self._cells))

    def draw_foot(self, layer: Layer, words: Words, accent: str) -> None:
        jumps = sorted({10, 10 ** (len(str(self._pages - 1)) - 1)}) if self._pages > 10 else []
        foot = self._foot.centred(w=min(self._foot.w, 2 * (len(jumps) * (_JUMP + 8) + _TURN) + _COUNT + 60))
        turn = min(_TURN, (foot.w - _COUNT) / 2 - len(jumps) * (_JUMP + 8))
        places: dict[int, Box] = {}
        for step in [*reversed(jumps), 1]:
            places[-step], foot = foot.cut_start(_JUMP if step > 1 else turn, 8)
            places[step], foot = foot.cut_end(_JUMP if step > 1 else turn, 8)
        lines = [words.count("{n} object", "{n} objects", self._count)]
        if self._pages > 1:
            lines.insert(0, words.say("{page} of {pages}", page=self._page + 1, pages=self._pages))
        for line, box in zip(lines, foot.rows(len(lines)), strict=True):
            layer.text(line, SMALL, box, QUIET, "centre", "centre")
        for step, box in sorted(places.items()):
            if self._page > 0 if step < 0 else self._page < self._pages - 1:
                layer.add(self._button(layer, words, step, box, accent))

    def _button(self, layer: Layer, words: Words, step: int, box: Box, accent: str) -> Button:
        button = partial(Button, layer.theme, f"page:{step:+}", box=box, action=partial(self.turn, step))
        is_reflowed = layer.theme.needs.reflow  # such pages have a Next and a Previous of their own
        if step == 1:
            name = words.say("More objects") if is_reflowed else words.say("Next")
            return button(name, look=filled(accent), icon="next")
        if step == -1:
            return button(words.say("Earlier objects") if is_reflowed else words.say("Previous"), icon="back")
        jump = button(InLanguage(f"{step:+}".replace("-", "−"), SOURCE), look=OUTLINED)
        if step > 0:
            jump.name = words.count("Go forward {n} page", "Go forward {n} pages", step)
        else:
            jump.name = words.count("Go back {n} page", "Go back {n} pages", -step)
        return jump
