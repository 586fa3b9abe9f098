"""An object's text and cards, with a cover drawn wherever something has gone."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from collection.content_notes import Cover, cover_over, cover_over_block
from collection.design.colour import INK, PAPER, QUIET, RULE, WHITE
from collection.design.faces import Face
from collection.model.blocks import RichBlock
from collection.model.fields import Passage, Source
from collection.model.language import InLanguage, fallbacks
from collection.model.story import Story
from kiosk.screens.story_blocks import in_story
from kiosk.tables.starting import about
from kiosk.visit.exhibit import media, note_key, note_route
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.board import board_figure
from kiosk.widgets.box import Box
from kiosk.widgets.cards import card_figure
from kiosk.widgets.control import RADIUS, Button, Control, filled
from kiosk.widgets.layer import Layer
from kiosk.widgets.lessons import draw_lesson
from kiosk.widgets.pager import Pages, Paint, Placed, shelves
from kiosk.widgets.reading import Block, Inset, Paragraph, flow
from kiosk.widgets.sprite import CARD_SHAPE
from kiosk.widgets.text import Align
from kiosk.widgets.theme import BUTTON, CAPTION, HEADING, MEASURE, SMALL, STRONG

_NARROWEST_CARD = 164


def _card_width(page: Sequence[Placed]) -> float:
    return page[0].box.cut_bottom(36)[1].fitted(CARD_SHAPE).w


class Content:
    def __init__(self, screen: RecordScreen) -> None:
        self._screen, self._exhibit, self._words = screen, screen.exhibit, screen.words

    @property
    def invitation(self) -> str:
        say = self._words.say
        return (
            say("Touch a square for its story") if self._exhibit.board else say("Touch a card for its story")
        )

    @property
    def provenance_title(self) -> str:
        return self._words.say("This board") if self._exhibit.board else self._words.say("This pack")

    def opener(self, route: Route) -> partial[None]:
        return partial(self._screen.host.open, route._replace(record=route.record or self._exhibit.record.id))

    def cover(self, over: Cover, key: str, layer: Layer, box: Box) -> None:
        note = self._exhibit.note(over)
        invite = self._words.say("Covered. Touch to find out why.")
        if layer.theme.needs.keypad:
            invite = self._words.say("Covered. Choose it to find out why.")
        show = self.opener(note_route(over))
        cover = layer.add(Control(layer.theme, f"cover:{key}", note.title, box, show))
        cover.icon_name, cover.opens_its_words = "covered", True
        cover.panel(box, WHITE, RADIUS)
        cover.panel(box, RULE, RADIUS, line=2)
        align: Align = "centre" if box.h > 200 else "start"
        if align == "centre":
            icon, words = box.inset(16).centred(h=200).cut_top(88, 12)
            title, rest = words.cut_top(44)
        else:
            icon, words = box.inset(20, 8).cut_start(56, 20)
            title, rest = words.centred(h=84).cut_top(44)
        cover.icon("covered", icon, QUIET)
        cover.text(note.title, STRONG, title, align=align, down="centre")
        cover.text(invite, SMALL, rest, QUIET, align)

    def magnifier(self, picture: str, layer: Layer, frame: Box) -> Control:
        """Over a picture of the record, "pack:board", or "card:" and the id of a card."""
        enlarge, least = self.opener(Route("zoom", detail=picture)), layer.theme.target
        area = frame.centred(max(frame.w, least), max(frame.h, least))
        control = layer.add(
            Control(layer.theme, f"zoom:{picture}", self._words.say("Look closer"), area, enlarge)
        )
        control.icon_name = "zoom"
        badge = frame.inset(12).cut_bottom(64)[0].cut_end(64)[0]
        control.panel(badge, INK, 32, alpha=0.85)
        control.icon("zoom", badge.inset(13), PAPER)
        return control

    def passages(self, passages: Iterable[Passage], story: str = "") -> list[Block]:
        blocks: list[Block] = []
        for each in passages:
            if note := cover_over_block(each):
                blocks.append(Inset(108, partial(self.cover, note, each.id)))
            elif isinstance(each, RichBlock):
                blocks += in_story(self._screen, story, each)
            else:
                blocks.append(Paragraph(each.text, each.heading))
        return blocks

    def section(self, title: str, blocks: list[Block]) -> list[Block]:
        """The title is joined to what follows where it can be, so that no page ends on it."""
        if not blocks:
            return []
        heading = Paragraph("", title, heading_style=HEADING, heading_colour=self._exhibit.accent)
        first = blocks[0]
        if isinstance(first, Paragraph) and not first.heading:
            return [replace(heading, text=first.text, style=first.style, colour=first.colour), *blocks[1:]]
        return [heading, *blocks]

    def story(self, story: Story) -> list[Block]:
        if note := cover_over(story.title):
            return [Inset(108, partial(self.cover, note, story.id))]
        self._screen.host.visit.stories[self._screen.route] = story.id
        blocks = self.passages(story.passages, story.id)
        if recording := self._recording(story):
            blocks.insert(0, Inset(BUTTON, partial(self._listen, recording)))
        return [*blocks, *self.sources(story.sources)]

    def sources(self, sources: Sequence[Source]) -> list[Block]:
        shown = [source for source in sources if source.label]
        if not shown:
            return []
        lines = [
            f"{source.label} \u2066({urlsplit(source.link).netloc.removeprefix('www.')})\u2069"
            if source.link
            else source.label
            for source in shown
        ]
        listed = InLanguage("\n".join(lines), getattr(shown[0].label, "language", "en"))
        return [Paragraph(listed, self._words.say("Sources"), SMALL, QUIET, CAPTION, QUIET)]

    def _recording(self, story: Story) -> Path | None:
        """Only in the language of the text, which is its transcript."""
        transcript = next((passage.text for passage in story.passages if passage.text), story.title)
        written_in = getattr(transcript, "language", "")
        chosen = self._words.language
        recording = story.recording(chosen if written_in in fallbacks(chosen, "") else written_in)
        return media(self._screen.host.view, recording.file) if recording else None

    def _listen(self, recording: Path, layer: Layer, box: Box) -> None:
        host, say = self._screen.host, self._words.say
        name, icon = (say("Stop"), "stop") if host.voice.is_playing_recording else (say("Listen"), "sound")
        switch, look = partial(host.switch_recording, recording), filled(self._exhibit.accent)
        layer.add(Button(layer.theme, "listen", name, box.cut_start(320)[0], switch, look, icon))

    def rules(self, box: Box) -> None:
        self._screen.pages(box, self._rule_pages)

    def _rule_pages(self, box: Box) -> Pages:
        """A game's first page is its three pictures."""
        pages = flow(self._screen.theme, self._written_rules(), box)
        if not self._exhibit.playable:
            return pages
        later = [[replace(each, index=each.index + 1) for each in page] for page in pages]
        return [[Placed(0, box, self._lessons)], *later]

    def _lessons(self, layer: Layer, box: Box) -> None:
        exhibit = self._exhibit
        box = layer.write(self._words.say("How to play"), HEADING, box, exhibit.accent)
        cells = box.columns(3, 16) if box.w > 1.4 * box.h else box.rows(3, 12)
        lessons = about(self._words, exhibit.pack).lessons
        for number, (lesson, cell) in enumerate(zip(lessons, cells, strict=True), 1):
            layer.panel(cell, exhibit.ground, RADIUS)
            shown, room = exhibit.lesson_picture(lesson), cell.inset(14)
            if layer.theme.needs.reflow:  # ample, so that large words leave the picture in
                room = room._replace(w=900, h=900)
            draw_lesson(layer, room, number, lesson.line, shown, lesson.icon, exhibit.accent)

    def _written_rules(self) -> list[Block]:
        say, exhibit = self._words.say, self._exhibit
        told = self.section(exhibit.rules_heading, self.passages(exhibit.record.rules))
        if not exhibit.playable:
            return told
        family = about(self._words, exhibit.pack)
        rulings = family.rulings
        ours = Paragraph(
            say("The rules leave some gaps. We filled them like this."), style=SMALL, colour=QUIET
        )
        numbered = [
            Paragraph(text, say("Our ruling {n}", n=n), heading_style=CAPTION, heading_colour=exhibit.accent)
            for n, text in enumerate(rulings, 1)
        ]
        return [
            *(told or self.section(say("The rules, retold"), [Paragraph(family.outline)])),
            *self.section(say("Our rulings"), [ours, *numbered]),
            *self.section(
                self.provenance_title, [Paragraph(exhibit.pack.provenance)] if exhibit.pack.provenance else []
            ),
        ]

    def card_list(self, box: Box) -> None:
        provenance = self._exhibit.listed_pack.provenance
        measure = box._replace(w=min(box.w, MEASURE * SMALL.size), h=min(box.h, 130))
        h = min(measure.h, self._screen.height_of(provenance, SMALL, measure.w))
        shelve = self._shelve_squares if self._exhibit.board else self._shelve_cards
        self._screen.pages(box.cut_top(h, 16 if h else 0)[1], shelve)
        # Last, so that reflowed pages open on cards.
        self._screen.write(provenance, replace(SMALL, shrinks=False), measure, QUIET)

    def _shelve_squares(self, box: Box) -> Pages:
        items: list[Paint] = [partial(self.square, "square", id) for id in self._exhibit.parts]
        if board := None if items else self._exhibit.board:
            return [[Placed(0, box, lambda layer, frame: layer.illustrate(board_figure(board), frame))]]
        return shelves(items, max(1, int(box.w // 220)), max(1, round(box.h / 290)), 14, box)

    def square(self, kind: str, id: str, layer: Layer, box: Box) -> None:
        """A tile that opens a square's sheet."""
        exhibit, number = self._exhibit, self._words.number(int(id))
        name = exhibit.name_in_play(id)
        tile = layer.add(Control(layer.theme, f"{kind}:{id}", name, box, self.opener(exhibit.route_to(id))))
        tile.mark(detail=self._words.say("Square {n}", n=int(id)) if exhibit.part(id).name else "")
        tile.panel(box, WHITE, RADIUS)
        tile.panel(box, RULE, RADIUS, line=2)
        words, frame = box.inset(10, 8).cut_bottom(60, 2)
        tile.illustrate(exhibit.figure(id), frame)
        tile.opens_its_words = True
        tile.text(name, CAPTION, words, INK, "centre", "centre")
        over = tile.add(Layer(layer.theme))
        over.panel(badge := Box(box.x + 6, box.y + 6, 30 + 12 * len(number), 40), exhibit.accent, 20)
        over.text(number, CAPTION, badge, PAPER, "centre", "centre")

    def _shelve_cards(self, box: Box) -> Pages:
        exhibit = self._exhibit
        items: list[Paint] = []
        for card in exhibit.listed_pack.cards:
            cover = cover_over(card.name)
            route = note_route(cover) if cover else Route("card", detail=card.id)
            items.append(partial(self._card, f"card:{card.id}", exhibit.listed(card), card.copies, route))
        for cover, face in exhibit.stand_ins().items():
            items.append(
                partial(
                    self._card, f"stand-in:{note_key(cover, exhibit.record.id)}", face, 0, note_route(cover)
                )
            )
        columns, rows = max(1, int(box.w // (_NARROWEST_CARD + 14))), max(1, round(box.h / 310))
        if len(items) > columns * rows:
            return shelves(items, columns, rows, 14, box)
        return [max((self._in_rows(items, n, box) for n in range(1, len(items) + 1)), key=_card_width)]

    def _in_rows(self, items: Sequence[Paint], rows: int, box: Box) -> list[Placed]:
        across = math.ceil(len(items) / rows)
        cells = [
            cell
            for n, strip in enumerate(box.rows(math.ceil(len(items) / across), 14))
            for cell in strip.columns(min(across, len(items) - n * across), 14, box.columns(across, 14)[0].w)
        ]
        return [Placed(n, cell, item) for n, (cell, item) in enumerate(zip(cells, items, strict=True))]

    def _card(self, key: str, face: Face, copies: int, route: Route, layer: Layer, box: Box) -> None:
        control = layer.add(Control(layer.theme, key, face.name, box, self.opener(route)))
        counted = any(card.copies > 1 for card in self._exhibit.listed_pack.cards)
        caption, above = box.cut_bottom(36 if counted else 0)
        above = above.fitted(CARD_SHAPE)
        caption = caption._replace(y=above.bottom)
        control.illustrate(card_figure(face), above)
        control.description = face.tag
        if counted and copies:
            control.text(
                self._words.count("{n} card", "{n} cards", copies), SMALL, caption, QUIET, "centre", "end"
            )
