"""The on-screen keyboard, in alphabetical order. A key that would find nothing fades."""

import math
import string
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from collection.design.colour import INK, QUIET, RULE, WHITE
from collection.model.language import InLanguage
from kiosk.screens.search import keys
from kiosk.visit.host import Host
from kiosk.visit.search import Search
from kiosk.widgets.box import Box
from kiosk.widgets.control import OUTLINED, RADIUS, Button, Look, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.theme import LEAD, STRONG, Style, Theme

_GAP, _ROW, _LARGEST_KEY = 8, 76, 104
_OFFERED_AT_ONCE = 40
_LETTER, _TYPED = Style(40, 1.2), Style(44, 1.2, bold=True)
_KEY = Look(INK, WHITE, outlined=True)
_DOTTED_CIRCLE = "\u25cc"  # stands for the letter that a vowel sign joins


class Keyboard(Layer):
    def __init__(
        self,
        host: Host,
        theme: Theme,
        box: Box,
        characters: set[str],
        wording: Sequence[str],
        changed: Callable[[], None],
    ) -> None:
        """`wording` is that of the objects found so far."""
        super().__init__(theme)
        self._host, self._words, self._changed = host, host.words, changed
        self._search: Search = host.visit.search
        self._prospects = keys.Prospects(self._search.typed, wording)
        self._own = keys.script_of(self._words.own_name[0])
        self._alphabets = keys.alphabets(characters, self._own)
        chosen = self._search.script
        self._script = chosen if chosen in self._alphabets else next(iter(self._alphabets))
        field, box = box.cut_top(92, 16)
        self._field(field)
        if len(self._alphabets) > 1:
            tabs, box = box.cut_top(64, 16)
            self._tabs(tabs)
        digits, box = box.cut_bottom(_ROW, 16)
        foot, box = box.cut_bottom(_ROW, _GAP)
        alphabet = self._alphabets[self._script]
        if keys.is_too_long_to_show(alphabet):
            self._offer(self._prospects.narrowing(alphabet), box, foot)
        else:
            self._keys(alphabet, _grid(box, len(alphabet)), box)
            self._space(foot)
        self._keys(string.digits, digits.columns(len(string.digits), _GAP), digits)

    def _field(self, box: Box) -> None:
        typed, say = self._search.typed, self._words.say
        self.panel(box, WHITE, RADIUS)
        self.panel(box, self._host.accent, RADIUS, line=3)
        icon, room = box.inset(10).cut_start(64, 8)
        self.icon("search", icon.centred(40, 40), self._host.accent)
        if not typed:
            self.text(say("Type a name or a museum number"), LEAD, room, QUIET, down="centre")
            return
        clear, room = room.cut_end(72, _GAP)
        delete, room = room.cut_end(96, _GAP)
        shown = typed if len(typed) <= 16 else f"…{typed[-15:]}"
        self.text(shown[:-1] + shown[-1].replace(" ", " _"), _TYPED, room, INK, down="centre")
        name, rub_out = say("Delete the last letter"), partial(self._retype, typed[:-1])
        arrow = "delete-rtl" if self.theme.mirrored else "delete"
        self.add(Button(self.theme, "delete", name, delete, rub_out, filled(INK), arrow, style=None))
        name, empty = say("Clear the search"), partial(self._retype, "")
        self.add(Button(self.theme, "clear", name, clear, empty, icon="close", style=None))

    def _tabs(self, box: Box) -> None:
        cells = box.columns(len(self._alphabets), _GAP)
        for (script, alphabet), cell in zip(self._alphabets.items(), cells, strict=True):
            name = self._words.own_name if script == self._own else " ".join(alphabet[:3])
            look = filled(INK) if script == self._script else OUTLINED
            tab = Button(
                self.theme, f"script:{script.lower()}", name, cell, partial(self._switch, script), look
            )
            self.add(tab).mark(chosen=script == self._script)

    def _offer(self, characters: Sequence[str], box: Box, foot: Box) -> None:
        pages = max(1, math.ceil(len(characters) / _OFFERED_AT_ONCE))
        page = self._search.key_page % pages
        shown = characters[page * _OFFERED_AT_ONCE :][:_OFFERED_AT_ONCE]
        self._keys(shown, _grid(box, _OFFERED_AT_ONCE), box)
        if self._prospects.allow(" "):
            space, foot = foot.cut_start(foot.w / 3, _GAP)
            self._space(space)
        earlier, later = foot.columns(2, _GAP)
        if page:
            name, turn = self._words.say("Earlier characters"), partial(self._turn, page - 1)
            self.add(Button(self.theme, "keys:earlier", name, earlier, turn, icon="back"))
        if page < pages - 1:
            name = self._words.say("More characters")
            self.add(Button(self.theme, "keys:more", name, later, partial(self._turn, page + 1), icon="next"))

    def _keys(self, characters: Sequence[str], cells: Sequence[Box], within: Box) -> None:
        """They run the way that their own script does, whichever way the screen runs."""
        is_backwards = any(unicodedata.bidirectional(each) in ("R", "AL") for each in characters)
        for character, cell in zip(characters, cells, strict=False):
            name = _DOTTED_CIRCLE + character if keys.is_mark(character) else character
            place = cell if is_backwards == self.theme.mirrored else cell.flipped(within)
            self._key(character, character, InLanguage(name, self._words.language), place, _LETTER)

    def _space(self, box: Box) -> None:
        self._key("space", " ", self._words.say("Space"), box.centred(w=min(box.w, 440)), STRONG)

    def _key(self, key: str, character: str, name: str, box: Box, style: Style) -> None:
        if self._prospects.allow(character):
            press = partial(self._type, character)
            button = self.add(Button(self.theme, f"key:{key}", name, box, press, _KEY, style=style))
            if keys.is_mark(character):  # it has no sound by itself
                button.name = InLanguage(
                    self._search.typed.rpartition(" ")[2] + character, self._words.language
                )
        else:
            faded(self, name, style, box)

    def _type(self, character: str) -> None:
        self._retype(self._search.typed + character)

    def _retype(self, typed: str) -> None:
        self._search.retype(typed)
        self._changed()

    def _switch(self, script: str) -> None:
        self._search.script = script
        self._turn(0)

    def _turn(self, page: int) -> None:
        self._search.key_page = page
        self._changed()


def faded(layer: Layer, name: str, style: Style, box: Box) -> None:
    """Keeps the place of a button that would find nothing."""
    if layer.theme.needs.high_contrast:
        return  # nothing can fade, so it would pass for a button
    ghost = layer.add(Layer(layer.theme))
    ghost.is_skipped = True
    ghost.panel(box, RULE, RADIUS, alpha=0.3)
    ghost.text(name, style, box.inset(12, 3), QUIET, "centre", "centre")


def _grid(box: Box, count: int) -> list[Box]:
    """The largest keys that fit, filling the width, just above the space bar."""

    def side(columns: int) -> float:
        return min((box.w + _GAP) / columns, (box.h + _GAP) / math.ceil(count / columns), _LARGEST_KEY + _GAP)

    columns = max(range(1, 17), key=lambda each: (side(each), each))
    rows = math.ceil(count / columns)
    return box.cut_bottom(min(box.h, rows * (_LARGEST_KEY + _GAP) - _GAP))[0].grid(columns, rows, _GAP)
