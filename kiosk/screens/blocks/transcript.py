"""All that is said in a film or a recording, to read or to have read out."""

from functools import lru_cache, partial
from pathlib import Path

from collection.design.colour import QUIET
from collection.model.blocks import FilmBlock, RecordingBlock, in_language
from collection.model.language import InLanguage
from collection.subtitles import Cue, clock, paragraphs, read_cues
from kiosk.screens.blocks.block_sheet import BlockSheet
from kiosk.visit.exhibit import media
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.reading import Paragraph
from kiosk.widgets.theme import BUTTON, CAPTION

_PART = 3000  # characters. Setting all of two hours' talk at once would hold the screen for seconds

Played = FilmBlock | RecordingBlock


def timed_words(screen: RecordScreen, block: Played) -> tuple[list[Cue], str]:
    """With their language: the visitor's, or else the one that the record is written in, or else any."""
    for language in (
        screen.words.language,
        screen.record.language,
        *(each.language for each in block.subtitles),
    ):
        if (found := in_language(block.subtitles, language)) and (
            path := media(screen.host.view, found.file)
        ):
            return _cues(path), found.language
    return [], ""


@lru_cache(maxsize=1)
def _cues(path: Path) -> list[Cue]:
    return read_cues(path)


class TranscriptSheet(BlockSheet[Played]):
    """Its place is a time, in milliseconds. A long one is shown a part at a time, from that place on."""

    def draw(self) -> None:
        say, block = self.words.say, self.block
        cues, language = timed_words(self, block)
        written = block.transcript if isinstance(block, FilmBlock) else ""
        # Subtitles in her own language serve a visitor better than a transcript that nobody has translated.
        if written and (
            language != self.words.language or getattr(written, "language", language) == language
        ):
            self.lay_text(say("Transcript"), [Paragraph(written)])
            return
        told = paragraphs(cues)
        is_long = sum(len(each.text) for each in told) > _PART
        at = int(self.at or 0) / 1000 if is_long else 0
        start = max((each.start for each in told if each.start <= at), default=0)
        before, onward = (
            [each for each in told if each.start < start],
            [each for each in told if each.start >= start],
        )
        part = _part(onward)
        timed = partial(Paragraph, heading_style=CAPTION, heading_colour=QUIET)
        blocks = [timed(InLanguage(each.text, language), clock(each.start)) for each in part]
        if not is_long:
            self.lay_text(say("Transcript"), blocks)
            return
        foot, box = self.lay(say("Transcript")).cut_bottom(BUTTON, 16)
        self.read(box, blocks)
        if before:
            earlier = partial(self._go_to, _part(before[::-1])[-1])
            self.button("earlier", say("Earlier"), foot.cut_start(260)[0], earlier, icon="rewind")
        if later := onward[len(part) :]:
            self.button(
                "later", say("Later"), foot.cut_end(260)[0], partial(self._go_to, later[0]), icon="hurry"
            )

    def _go_to(self, paragraph: Cue) -> None:
        self.move_to(str(round(paragraph.start * 1000)))


def _part(told: list[Cue]) -> list[Cue]:
    """The first few. Those that start together stay together, since a place is a time."""
    count = size = 0
    while count < len(told) and (size <= _PART or told[count].start == told[count - 1].start):
        size, count = size + len(told[count].text), count + 1
    return told[:count]
