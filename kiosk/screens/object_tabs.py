"""What each of an object's tabs shows."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from collection.content_notes import cover_over
from collection.design.colour import INK, PAPER, QUIET, RULE
from collection.design.scans import is_drawing
from collection.interface.words import joined
from collection.model.record import DETAILS, Image, Related
from collection.model.story import Story
from kiosk.render import images
from kiosk.screens.content import Content
from kiosk.screens.object_parts import Showcase
from kiosk.screens.polls import Polls, Question
from kiosk.screens.staging import caption
from kiosk.screens.tiles import emblem
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.board import board_figure
from kiosk.widgets.box import Box
from kiosk.widgets.control import RADIUS, Button, Control
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.pager import Paint, shelves
from kiosk.widgets.reading import Block, Inset, Paragraph
from kiosk.widgets.theme import BODY, HEADING, SMALL, TITLE

_GAP, _PAD = 24, 20


class Tab(NamedTuple):
    key: str
    name: str
    draw: Callable[[Box], None]


class Tabs:
    def __init__(self, screen: RecordScreen) -> None:
        self._screen, self._content = screen, Content(screen)
        self._record, self._exhibit, self._words = screen.record, screen.exhibit, screen.words
        self.showcase = Showcase(screen) if self._exhibit.playable else None
        self._photographs: list[Image] = []
        self._drawings: list[Image] = []
        for image in self._record.images:
            if path := self._exhibit.picture(image.file):
                (self._drawings if is_drawing(path) else self._photographs).append(image)
            elif cover_over(image.file):  # it keeps its place, so that lifting the cover shows it there
                self._photographs.append(image)
        # Whether the game, on its table, is all that the first tab shows.
        self.is_staged = bool(self.showcase and not self._photographs)

    def available(self) -> list[Tab]:
        record, say = self._record, self._words.say
        tabs: list[tuple[object, Tab]] = [
            (True, Tab("", say("Object"), self._overview)),
            (record.stories, Tab("stories", say("Stories"), self._stories)),
            (
                self._exhibit.playable,
                Tab("cards", self._exhibit.parts_name if self.showcase else "", self._content.card_list),
            ),
            (record.rules or self._exhibit.playable, Tab("rules", say("Rules"), self._content.rules)),
            (
                record.description
                or record.parts
                or any(record.other_titles)
                or self._label_lines()
                or (self.showcase and self._drawings),
                Tab("details", say("Details"), self._details),
            ),
            (record.related, Tab("related", say("Related"), self._related)),
            (Polls(self._screen).questions("object"), Tab("polls", say("Your say"), self._polls)),
        ]
        return [tab for has_content, tab in tabs if has_content]

    def _overview(self, box: Box) -> None:
        """Photographs lead. Where there is a game to show, other drawings go with the details."""
        views: list[Paint] = [partial(self._image, image) for image in self._photographs]
        if board := self._exhibit.board:
            views.insert(0, partial(self._board, board_figure(board)))
        elif self.showcase:
            views.append(self.showcase.paint)
        else:
            views += [partial(self._image, image) for image in self._drawings]
        self._screen.pages(box, partial(shelves, views or [self._plate], 1, 1, 0))

    def _board(self, figure: Figure, layer: Layer, box: Box) -> None:
        picture, say = self._exhibit.board_picture, self._words.say
        is_ours = not picture or is_drawing(picture)
        line = say("A new drawing, not the original object.") if is_ours else self._exhibit.pack.credit
        foot, above = box.cut_bottom(48 if line else 0, 6)
        frame = above.fitted(figure.aspect)
        layer.illustrate(figure, frame)
        if line:
            caption(layer, line, SMALL, foot._replace(y=frame.bottom + 6), INK, PAPER)
        if picture:
            self._content.magnifier("pack:board", layer, frame)

    def _plate(self, layer: Layer, box: Box) -> None:
        """With no picture, its name, kind and date are set as a title page."""
        record, accent = self._record, self._exhibit.accent
        plate = layer.add(Layer(layer.theme))
        plate.is_skipped = True  # the label says it all
        plate.panel(box, accent, 22)
        plate.panel(box.inset(24), PAPER, 8, line=3)
        plate.panel(box.inset(34), PAPER, 4, line=1)
        star, words = box.inset(90).centred(h=min(box.h - 180, 480)).cut_top(72, 16)
        date, words = words.cut_bottom(110, 8)
        plate.icon("star", star, PAPER)
        for text, style, room in (
            (record.title, TITLE, words),
            (joined([record.object_type, record.date.text], " · "), HEADING, date),
        ):
            if text:
                plate.text(text, style, room, PAPER, "centre", "centre")

    def _image(self, image: Image, layer: Layer, box: Box) -> None:
        path = self._exhibit.picture(image.file)
        if note := cover_over(image.file):
            self._content.cover(note, image.id, layer, box)
        elif path:
            credit, style = image.credit, replace(SMALL, shrinks=False)
            h = min(68, layer.height_of(credit, style, box.w))
            frame = box.cut_bottom(h, 8)[1].fitted(images.aspect(path))
            layer.picture(path, frame)
            if credit:
                below = Box(box.x, frame.bottom + 6, box.w, h + 2)
                layer.text(credit, style, below, QUIET, "centre").is_caption = True
            self._content.magnifier(image.id, layer, frame).description = image.alt

    def _stories(self, box: Box) -> None:
        tiles: list[Paint] = [partial(self._story, story) for story in self._record.stories]
        across = 2 if len(tiles) != 3 or self._screen.theme.portrait else 3
        self._screen.pages(box, partial(shelves, tiles, across, min(2, math.ceil(len(tiles) / across)), _GAP))

    def _story(self, story: Story, layer: Layer, box: Box) -> None:
        if note := cover_over(story.title):
            self._content.cover(note, story.id, layer, box)
            return
        show = self._content.opener(Route("story", detail=story.id))
        tile = layer.add(Control(layer.theme, f"story:{story.id}", story.title, box, show))
        tile.opens_its_words = True
        tile.panel(box, self._exhibit.ground, RADIUS)
        inside = box.inset(14)
        if box.h > box.w * 1.5:
            inside = inside.centred(h=inside.w * 1.6)
        title, frame = inside.cut_bottom(max(84, inside.h - inside.w))
        if picture := self._exhibit.picture(story.picture):
            tile.picture(picture, frame)
        else:
            tile.icon("book", frame.centred(140, 140), self._exhibit.accent)
        tile.text(story.title, HEADING, title, INK, "centre", "centre")

    def _details(self, box: Box) -> None:
        content, record, say = self._content, self._record, self._words.say
        titles: list[Block] = [Paragraph(title) for title in record.other_titles if title]
        self._screen.read(
            box,
            [
                *(Inset(440, partial(self._image, image)) for image in self._drawings if self.showcase),
                *content.section(say("Description"), content.passages(record.description)),
                *content.section(say("In the box"), content.passages(record.parts)),
                *self._label_lines(),
                *content.section(say("Also called"), titles),
            ],
        )

    def _label_lines(self) -> list[Block]:
        return [
            block
            for name, detail in DETAILS.items()
            if (text := getattr(self._record, name))
            for block in self._content.section(self._words.label(detail), [Paragraph(text)])
        ]

    def _polls(self, box: Box) -> None:
        polls = Polls(self._screen)

        def page(question: Question, layer: Layer, room: Box) -> None:
            polls.draw(question, layer, room.centred(w=min(room.w, 960)))

        pages: list[Paint] = [partial(page, each) for each in polls.questions("object")]
        self._screen.pages(box, partial(shelves, pages, 1, 1, 0))

    def _related(self, box: Box) -> None:
        rows: list[Paint] = [partial(self._relative, related) for related in self._record.related]
        self._screen.pages(box, partial(shelves, rows, 1, max(1, int(box.h // 240)), 16))

    def _relative(self, related: Related, layer: Layer, box: Box) -> None:
        host, say = self._screen.host, self._words.say
        other = host.exhibit(related.record) if related.record in host.exhibition.records else None
        if other and other.cover:
            visit = partial(host.go, Route("object", other.record.id))
            layer.add(
                Button(layer.theme, f"related:{related.id}", other.record.title, box, visit, icon="covered")
            )
            return
        if not other and (cover := cover_over(related.title)):
            self._content.cover(cover, related.id, layer, box)
            return
        title = related.title or (other.record.title if other else related.number)
        picture, words = box.inset(_PAD, 12).cut_start(280, _GAP)
        if other:
            visit = partial(host.go, Route("object", other.record.id))
            layer = layer.add(Control(layer.theme, f"related:{related.id}", title, box, visit))
            layer.panel(box, other.ground, RADIUS)
            emblem(layer, other, picture)
            arrow, words = words.cut_end(44, 12)
            layer.icon("next", arrow, self._exhibit.accent)
        else:
            layer.panel(box, RULE, RADIUS, line=2)
            layer.text(say("Not on this kiosk"), SMALL, picture, QUIET, "centre", "centre")
        number = related.number and say("Museum number {number}", number=related.number)
        heading, words = words.cut_top(64)
        layer.text(title, HEADING, heading, down="centre")
        if about := joined([related.text, number]):
            layer.text(about, BODY, words, QUIET)
