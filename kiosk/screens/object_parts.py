"""A game laid out as an object: its box opens on the pack and the rules."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

from collection.design.colour import GOLD, INK, PAPER
from collection.design.faces import Face
from collection.design.scans import is_drawing
from kiosk.render import images, parts
from kiosk.render.typeset import shortened
from kiosk.screens.content import Content
from kiosk.tables.starting import about
from kiosk.visit.exhibit import Exhibit
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.box import Box
from kiosk.widgets.cards import Cards
from kiosk.widgets.control import Control
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.prop import Prop
from kiosk.widgets.scenery import Backdrop
from kiosk.widgets.sprite import CARD_SHAPE, Pose
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import SMALL, STRONG, Theme

Part = Literal["box", "cards", "rules"]
_SHUT = 0.8  # seconds for which the box is seen shut
_TAG = 60
_LONGEST_LETTERING = 70  # characters


class _Arrangement(NamedTuple):
    shape: float
    places: dict[Part, Box]  # in shares of the whole


_BOXED = (
    _Arrangement(
        1.95, {"box": Box(0, 0, 0.33, 1), "cards": Box(0.33, 0, 0.44, 1), "rules": Box(0.77, 0.2, 0.23, 0.8)}
    ),
    _Arrangement(
        1.15,
        {
            "box": Box(0, 0.08, 0.48, 0.84),
            "cards": Box(0.48, 0, 0.52, 0.58),
            "rules": Box(0.55, 0.59, 0.38, 0.41),
        },
    ),
)
_LOOSE = (
    _Arrangement(1.95, {"cards": Box(0, 0, 0.75, 1), "rules": Box(0.75, 0.14, 0.25, 0.86)}),
    _Arrangement(1.15, {"cards": Box(0, 0, 1, 0.6), "rules": Box(0.3, 0.6, 0.4, 0.4)}),
)


def lid_of(exhibit: Exhibit) -> Path | None:
    return exhibit.picture(exhibit.listed_pack.box)


def part_name(theme: Theme, part: str) -> str:
    say = theme.words.say
    return {"box": say("The box"), "cards": say("The cards"), "rules": say("The rules")}[part]


def lid_prop(theme: Theme, exhibit: Exhibit, lid: Path, box: Box, angle: float) -> Prop:
    shape, title = images.aspect(lid), shortened(exhibit.record.title, _LONGEST_LETTERING)
    pose = Pose(*box.centre, box.fitted(shape).w * 0.88, angle)
    return Prop(theme, [(parts.lid, (lid, title, exhibit.accent))], shape, pose)


def rules_prop(theme: Theme, exhibit: Exhibit, box: Box, angle: float) -> Prop:
    title = shortened(exhibit.record.title, _LONGEST_LETTERING)
    lines = tuple(lesson.line for lesson in about(theme.words, exhibit.pack).lessons)
    front = parts.rules_front, (theme.words.say("Rules"), title, exhibit.accent)
    pose = Pose(*box.centre, box.fitted(parts.RULES_SHAPE).w * 0.86, angle)
    return Prop(theme, [front, (parts.rules_back, (lines, exhibit.accent))], parts.RULES_SHAPE, pose)


class Showcase:
    def __init__(self, screen: RecordScreen) -> None:
        self._screen, self._exhibit = screen, screen.exhibit
        self._lid = lid_of(screen.exhibit)
        self._moving: Sequence[Prop | Cards] = ()

    def advance(self, seconds: float) -> None:
        for each in self._moving:
            each.advance(seconds)

    def paint(self, layer: Layer, box: Box) -> None:
        caption = self._caption()
        lines = set_lines(layer.theme, caption, SMALL, box.w - 40, centred=True)
        foot, box = box.cut_bottom(lines.h + 10, 14)
        foot = foot.centred(w=lines.w + 40)
        layer.illustrate(Figure(self._lay_out, 1.15), box)
        layer.panel(foot, INK, 20)
        layer.text(caption, SMALL, foot.inset(16, 0), PAPER, "centre", "centre").is_caption = True
        for part, place in self._places(box).items():
            self._tag(self._handle(layer, f"part:{part}", part, place))

    def _caption(self) -> str:
        say, exhibit = self._screen.words.say, self._exhibit
        pictures = [self._lid, *(face.picture for face in exhibit.fan())]
        if all(is_drawing(path) for path in pictures if path):
            return say("New drawings, not the original object.")
        if self._lid and is_drawing(self._lid):
            return say("The box and the rules are new drawings.")
        return say("The rules are a new drawing.")

    def _places(self, box: Box) -> dict[Part, Box]:
        wide, square = _BOXED if self._lid else _LOOSE
        shape, places = wide if box.w > 1.45 * box.h else square
        x, y, w, h = box.fitted(shape)
        y += (y - box.y) * 0.6  # towards the near edge of the table
        return {
            part: Box(x + each.x * w, y + each.y * h, each.w * w, each.h * h) for part, each in places.items()
        }

    def _handle(self, layer: Layer, key: str, part: Part, place: Box) -> Control:
        pick_up = Content(self._screen).opener(Route("part", detail=part))
        handle = layer.add(Control(layer.theme, key, part_name(layer.theme, part), place, pick_up))
        handle.icon_name = "touch"
        return handle

    def _tag(self, handle: Control) -> None:
        room = handle.box.cut_bottom(_TAG - 6)[0]
        tag = room.centred(w=min(room.w, set_lines(handle.theme, handle.name, STRONG, 999).w + 92))
        handle.panel(tag.inset(-2).moved(0, 2), INK, 29, alpha=0.55)
        handle.panel(tag, PAPER, 27)
        badge, words = tag.inset(5).cut_start(tag.h - 10, 4)
        handle.panel(badge, GOLD, 22)
        handle.icon("touch", badge.inset(7))
        words = words.cut_end(10)[1]
        handle.text(handle.name, STRONG, words, INK, "centre", "centre")

    def _lay_out(self, layer: Layer, box: Box) -> None:
        theme, exhibit, visit = layer.theme, self._exhibit, self._screen.host.visit
        is_reflowed = theme.needs.reflow
        if is_reflowed:  # it is a picture, with its buttons elsewhere
            layer.add(Backdrop(theme, exhibit.backdrop(False), box, box.h * 0.3))
            box = box.inset(16)
        places = self._places(box)
        rooms = {part: each.cut_bottom(0 if is_reflowed else _TAG)[1] for part, each in places.items()}
        home = Pose(*rooms["cards"].centre, 0)
        lid = lid_prop(theme, exhibit, self._lid, rooms["box"], -4) if self._lid else None
        if lid and self._lid:
            shape = images.aspect(self._lid)
            home = home._replace(w=min(lid.pose.w, rooms["cards"].fitted(shape).w) * 0.96)
            layer.add(Prop(theme, [(parts.tray, (exhibit.accent,))], shape, home))
        rules = layer.add(rules_prop(theme, exhibit, rooms["rules"], 5))
        cards = layer.add(Cards(theme))
        is_opening = not (exhibit.record.id in visit.opened or theme.needs.less_motion or theme.is_unseen)
        for face, pose in self._fan(rooms["cards"], home.w):
            sprite = cards.put(face, home._replace(w=pose.w) if is_opening else pose)
            cards.send(sprite, pose, face, _SHUT + 0.5 if lid else 0.3)
        self._moving = [rules, cards, *([layer.add(lid)] if lid else [])]
        if is_opening:
            visit.opened.add(exhibit.record.id)
            if lid:
                lid.slide_from(home._replace(w=home.w * 1.04), _SHUT)
                rules.slide_from(home._replace(w=min(rules.pose.w, home.w * 0.8)), _SHUT + 0.4)
        for part, place in places.items() if is_reflowed else ():
            if min(place.w, place.h) >= theme.target:
                self._handle(layer, f"above:part:{part}", part, place).mark("extra")

    def _fan(self, room: Box, tray: float) -> list[tuple[Face, Pose]]:
        """The middle card is last, and so uppermost. The others are half hidden, so have no names."""
        faces = self._exhibit.fan()
        if tray:
            faces = faces[1:-1] if len(faces) > 4 else faces[:3]
        faces = [self._exhibit.back, *faces[1:]] if len(faces) > 2 else faces
        step = 0.42 if tray else 0.5
        w = min(room.fitted(CARD_SHAPE).w * 0.84, room.w / (1.5 + step * (len(faces) - 1)))
        w = min(w, self._tray_room(tray)) if tray else w
        x, y = room.centre
        offsets = [n - (len(faces) - 1) / 2 for n in range(len(faces))]
        return [
            (
                replace(face, name="", tag="", subtitle="", instruction="")
                if by and by != offsets[len(faces) // 2]
                else face,
                Pose(x + by * w * step, y + w * (0.04 * by**2 - 0.05), w, by * 8),
            )
            for by, face in sorted(
                zip(offsets, faces, strict=True), key=lambda each: (-abs(each[0]), each[0])
            )
        ]

    def _tray_room(self, tray: float) -> float:
        """The widest card that the lid would hide."""
        assert self._lid
        return Box(0, 0, tray, tray / images.aspect(self._lid)).fitted(CARD_SHAPE).w * 0.9
