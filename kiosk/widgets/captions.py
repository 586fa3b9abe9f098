"""Timed words: subtitles on a film, and a transcript that follows a recording."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate, chain

from collection.design.colour import GOLD, INK, WHITE
from collection.model.language import InLanguage
from collection.subtitles import Cue
from kiosk.render.colour import DIM
from kiosk.widgets.box import Box
from kiosk.widgets.layer import Layer
from kiosk.widgets.reading import Paragraph
from kiosk.widgets.text import Align, set_lines
from kiosk.widgets.theme import MEASURE, Style, Theme

_SUBTITLE, _SPOKEN = Style(38, 1.25, shrinks=False), Style(38, 1.34, shrinks=False)
_MOST_AT_ONCE = 8  # cues that are looked at, for those that overlap or surround one
_GAP = 26


class Captions(Layer):
    is_skipped = True  # speech has the whole transcript

    def __init__(self, theme: Theme, cues: Sequence[Cue], language: str, style: Style, piece: Box) -> None:
        """A cue that is too long for a box the size of `piece` is shown a piece at a time."""
        super().__init__(theme)
        self._cues, self._language, self._style, self._piece = cues, language, style, piece
        self._starts = [each.start for each in cues]
        self._split: dict[str, list[str]] = {}
        self._drawn: object = None

    def _pieces(self, text: str) -> list[str]:
        if text not in self._split:
            if len(self._split) > 4 * _MOST_AT_ONCE:
                self._split.clear()
            whole = Paragraph(InLanguage(text, self._language), style=self._style)
            self._split[text] = [each.text for each in whole.pieces(self.theme, self._piece)]
        return self._split[text]

    def _reached(self, cue: Cue, position: float) -> int:
        """Which of its pieces, each having time in proportion to its length."""
        ends = list(accumulate(map(len, self._pieces(cue.text))))
        share = (position - cue.start) / max(0.001, cue.end - cue.start)
        return min(len(ends) - 1, bisect_right(ends, share * ends[-1]))


class Subtitles(Captions):
    def __init__(self, theme: Theme, cues: Sequence[Cue], language: str, box: Box, down: Align) -> None:
        style = theme.enlarged(_SUBTITLE)
        self._box = box.centred(w=min(box.w - 48, MEASURE * style.size))
        lines = 2.9 if down == "end" and theme.needs.text_size > 1 else 4.6  # with room for tall scripts
        super().__init__(theme, cues, language, style, self._box._replace(h=min(box.h, style.size * lines)))
        self._down = down

    def show(self, position: float | None) -> None:
        begun = 0 if position is None else bisect_right(self._starts, position)
        now = [
            each for each in self._cues[max(0, begun - _MOST_AT_ONCE) : begun] if each.end > (position or 0)
        ]
        together = Cue(now[-1].start, now[-1].end, "\n".join(each.text for each in now)) if now else None
        text = self._pieces(together.text)[self._reached(together, position or 0)] if together else ""
        if text != self._drawn:
            self._drawn = text
            self.wipe()
            if text:
                lines = set_lines(self.theme, text, self._style, self._box.w, centred=True)
                box = (self._box.cut_bottom if self._down == "end" else self._box.cut_top)(lines.h + 2)[0]
                self.panel(box.centred(lines.w + 44, lines.h + 20), INK, 12, alpha=0.88)
                self.text(text, self._style, box, WHITE, "centre")


class FollowingTranscript(Captions):
    """What is being said is bright and keeps its place. What was and will be said is dim, above and below."""

    def __init__(self, theme: Theme, cues: Sequence[Cue], language: str, box: Box) -> None:
        style = theme.enlarged(_SPOKEN)
        self._margin, self._box = box.cut_start(8, 28)
        self._box = self._box._replace(w=min(self._box.w, MEASURE * style.size))
        self._above = box.h * 0.3 if box.h > 12 * style.size else 0
        lines = [each._replace(text=each.text.replace("\n", " ")) for each in cues]
        super().__init__(theme, lines, language, style, self._box.cut_top(self._above)[1])

    def show(self, position: float | None) -> None:
        index = max(0, bisect_right(self._starts, position or 0) - 1)
        reached = self._reached(self._cues[index], position or 0)
        if (index, reached) == self._drawn:
            return
        self._drawn = index, reached
        self.wipe()
        pieces = self._pieces(self._cues[index].text)
        above, room = self._box.cut_top(self._above)
        said = self.text(pieces[reached], self._style, room._replace(h=room.h + 2), WHITE).box
        self.panel(self._margin._replace(y=said.y, h=said.h), GOLD, 4)
        earlier = (text for each in self._cues[:index][::-1] for text in self._pieces(each.text)[::-1])
        later = (text for each in self._cues[index + 1 :] for text in self._pieces(each.text))
        self._fill(chain(pieces[:reached][::-1], earlier), above.cut_bottom(_GAP)[1], upwards=True)
        self._fill(chain(pieces[reached + 1 :], later), room.cut_top(said.h, _GAP)[1], upwards=False)

    def _fill(self, texts: Iterable[str], room: Box, *, upwards: bool) -> None:
        for text in texts:
            if (h := self.height_of(text, self._style, room.w) + 2) > room.h:
                return
            box, room = (room.cut_bottom if upwards else room.cut_top)(h, _GAP)
            self.text(text, self._style, box, DIM)
