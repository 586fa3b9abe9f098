"""The kiosk's own words and buttons at a table: the prompt, the progress, and what it holds up."""

from collections.abc import Sequence
from typing import NamedTuple

from collection.design.colour import GOLD, INK, PAPER, QUIET, WHITE
from collection.design.faces import Face
from collection.games.text import Lesson
from collection.model.story import Story
from kiosk.tables.scene import Scene
from kiosk.widgets.box import Box
from kiosk.widgets.cards import card_figure
from kiosk.widgets.control import Action, Button, Control, Look, Role
from kiosk.widgets.facing import Facing, Place
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.lessons import draw_lesson
from kiosk.widgets.sprite import CARD_SHAPE
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import BODY, CAPTION, HEADING, LEAD, PROMPT, SMALL, STRONG, Style


class Offer(NamedTuple):
    key: str
    name: str
    icon: str
    action: Action
    role: Role = "aside"
    is_suggested: bool = False
    face: Face | None = None
    detail: str = ""


class Console:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._layout, self._theme = scene, scene.layout, scene.theme
        self.layer = scene.front.add(
            Facing(scene.theme, Place(scene.layout.console, scene.turns_to_listener))
        )
        self._is_large = scene.theme.needs.text_size > 1

    def prompt(self, line: str, is_stressed: bool) -> None:
        box = self._layout.prompt
        style = self._scene.sized(PROMPT if box.w > 600 and not self._is_large else STRONG)
        if line:
            words = box.inset(20, 4)
            if box.w > box.h * 3:  # a ribbon, as long as its words
                box = box.centred(
                    w=min(box.w, set_lines(self._theme, line, style, words.w, words.h, True).w + 80)
                )
            self._scene.paper(
                self.layer, box, GOLD if is_stressed else PAPER, min(38, box.h / 6 if box.h > 180 else 38)
            )
            self.layer.text(line, style, words, INK, "centre", "centre")

    def buttons(self, offers: Sequence[Offer | None]) -> None:
        """Each keeps its place, so an empty place stays empty."""
        box = self._layout.buttons
        cells = box.columns(len(offers), 8) if box.w > 2 * box.h else box.rows(len(offers), 8)
        for offer, cell in zip(offers, cells, strict=True):
            if offer:
                self._button(
                    self.layer, offer, cell, self._scene.sized(CAPTION if self._is_large else STRONG)
                )

    def tray(self, offers: Sequence[Offer]) -> None:
        if offers and (box := self._layout.tray):
            for offer, cell in zip(offers, box.columns(len(offers), 10, 760), strict=True):
                self._button(
                    self.layer, offer, cell, self._scene.sized(CAPTION if self._is_large else STRONG)
                )

    def _button(self, layer: Layer, offer: Offer, box: Box, style: Style) -> None:
        self._scene.paper(layer, box)
        look, icon = Look(INK, GOLD if offer.is_suggested else PAPER), "" if self._is_large else offer.icon
        if offer.face and box.w > 3 * box.h:
            button = layer.add(Control(self._theme, offer.key, offer.name, box, offer.action))
            button.panel(box, look.fill or PAPER, 14)
            frame, words = box.inset(10, 5).cut_start(box.h * CARD_SHAPE, 8)
            card_figure(offer.face).paint(button, frame)
            button.text(offer.name, style, words, INK, "centre", "centre")
        else:
            button = layer.add(
                Button(self._theme, offer.key, offer.name, box, offer.action, look, icon, style)
            )
        button.mark(offer.role, detail=offer.detail, suggested=offer.is_suggested)

    def progress(self, goal: str, left: str) -> None:
        """The goal gives way where there is no room for both."""
        box, layer = self._layout.progress, self.layer.add(Layer(self._theme))
        self._scene.paper(layer, box)
        box, small = box.inset(10, 4), self._scene.sized(SMALL)
        style = self._scene.sized(CAPTION) if self._is_large else PROMPT if box.h > 170 else STRONG
        heights = [
            set_lines(self._theme, text, each, box.w, centred=True).h
            for text, each in ((goal, small), (left, style))
        ]
        if self._layout.goal:
            self._scene.caption(goal, self._layout.goal)
        elif box.w > 8 * box.h and not self._is_large:
            above, box = box.cut_start(box.w * 0.6, 12)
            layer.text(goal, small, above, INK, "centre", "centre")
        elif sum(heights) <= box.h:
            above, box = box.centred(h=min(box.h, sum(heights) + 10)).cut_top(heights[0])
            layer.text(goal, small, above, INK, "centre")
        layer.text(left, style, box, self._scene.accent, "centre", "centre")

    def provenance(self, line: str, action: Action) -> None:
        box, style = self._layout.provenance, self._scene.sized(SMALL)
        control = self.layer.add(Control(self._theme, "provenance", line, box, action)).mark("aside")
        w = set_lines(self._theme, line, style, 9999).w + 1
        plate = (
            box.centred(min(box.w, w + 60), min(box.h, style.size * 1.7))
            if w + 52 <= box.w
            else box.fitted(1)
        )
        control.panel(plate, INK, plate.h / 2)
        icon, words = plate.inset(8, 4).cut_start(28, 4) if plate.w > plate.h else (plate.inset(12), None)
        control.icon("note", icon, PAPER)
        if words:
            control.text(line, style, words, PAPER, "centre", "centre")

    def lessons(self, lessons: Sequence[Lesson], begin: Offer) -> None:
        box, scene = self._layout.surface, self._scene
        if not scene.table_top:
            foot, box = box.cut_bottom(self._theme.button_height + 12, 20)
            self._button(
                scene.front,
                begin,
                foot.centred(w=min(foot.w, 480 * self._theme.needs.text_size)),
                scene.sized(PROMPT),
            )
        is_wide = box.w > 1.4 * box.h
        cells = (
            box.columns(3, 24, 560 * self._theme.needs.text_size)
            if is_wide
            else box.centred(w=min(box.w, 960)).rows(3, 16)
        )
        for number, (lesson, cell) in enumerate(zip(lessons, cells, strict=True), 1):
            scene.paper(scene.front, cell, PAPER, 22)
            shown = scene.exhibit.lesson_picture(lesson)
            draw_lesson(
                scene.front, cell.inset(20, 16), number, lesson.line, shown, lesson.icon, scene.accent
            )

    def history(self, story: Story, figure: Figure, action: Action) -> None:
        """What was won or met, with one sourced line about it. Touching its picture opens the story."""
        scene, layer = self._scene, self.layer
        box = self._layout.console if scene.table_top else self._layout.overlay
        box = box.centred(min(box.w, 1320 * self._theme.needs.text_size), min(box.h, 480))
        scene.paper(layer, box, WHITE, 26)
        frame, words = box.inset(24, 12).cut_start(min(box.w * 0.34, box.h * 1.4), 24)
        if scene.table_top:
            words = box.inset(16)
        else:
            control = Control(self._theme, "story", scene.words.say("Who is it?"), frame, action)
            figure.paint(layer.add(control).mark("extra"), frame.inset(8))
        source = scene.words.say("Source: {source}", source=story.sources[0].label)
        style, small = scene.sized(BODY if scene.table_top or self._is_large else LEAD), scene.sized(SMALL)
        h = [
            layer.height_of(text, each, words.w)
            for text, each in ((story.title, HEADING), (story.fact, style), (source, small))
        ]
        h[2] = min(h[2], max(small.size * 1.6, words.h - h[1] - 10))  # a long source is shortened, not lost
        has_source, has_title = h[1] + h[2] + 10 <= words.h, sum(h) + 20 <= words.h and not self._is_large
        words = words.centred(h=min(words.h, h[1] + (h[2] + 10) * has_source + (h[0] + 10) * has_title + 2))
        if has_title:
            words = layer.write(story.title, HEADING, words, scene.accent, 10)
        words = layer.write(story.fact, style, words, INK, 10)
        if has_source:
            layer.write(source, small, words, QUIET)
