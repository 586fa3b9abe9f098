"""Finds what a designer would send back: cut-off text, overlaps, faint or small things, missing glyphs."""

import subprocess
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Literal, NamedTuple

from collection.design.faces import Face
from collection.errors import CollectionError
from kiosk.tour.contrast import too_faint
from kiosk.widgets.box import Box
from kiosk.widgets.cards import Cards
from kiosk.widgets.stage import Stage, Surface
from kiosk.widgets.text import Text
from kiosk.widgets.theme import SMALL, TARGET_MM


class Fault(NamedTuple):
    kind: Literal["cut-off", "glyph", "layout", "error"]
    message: str
    text: str = ""  # that is cut off, by which the studio finds its field


def faults(stage: Stage) -> Iterator[Fault]:
    controls, theme = stage.controls(), stage.surfaces[-1].theme
    for control in controls:
        area = control.area
        if not _contains(theme.screen.inset(-1), area):
            yield Fault("layout", f"the control “{control.name}” runs off the screen")
        if min(area.w, area.h) < theme.target - 0.5:
            mm = min(area.w, area.h) * TARGET_MM / theme.target
            yield Fault("layout", f"the control “{control.name}” is too small to touch: {mm:.1f} mm")
        if not any(character.isalnum() for character in control.name):
            yield Fault("layout", f"the control {control.key} has no name to speak")
        if theme.needs.low_reach and control.role != "extra" and area.y < theme.screen.h / 2:
            yield Fault("layout", f"the control “{control.name}” is out of low reach")
    for message in too_faint(stage):
        yield Fault("layout", message)
    if theme.needs.text_size > 1:
        for text in (text for surface in stage.surfaces[-2:] for text in texts(surface)):
            if text.style.size < theme.enlarged(SMALL).size:
                yield Fault("layout", f"“{text.text}” has not been enlarged")
    for one, other in _overlapping([(control.name, control.area) for control in controls]):
        yield Fault("layout", f"the controls “{one}” and “{other}” overlap")
    for surface in stage.surfaces:
        yield from _text_faults(surface)


def texts(surface: Surface) -> list[Text]:
    return [widget for widget in surface.walk() if isinstance(widget, Text)]


def faces(surface: Surface) -> list[Face]:
    tables = (widget for widget in surface.walk() if isinstance(widget, Cards))
    return [sprite.face for cards in tables for sprite in cards.sprites]


def _text_faults(surface: Surface) -> Iterator[Fault]:
    shown = texts(surface)
    for text in shown:
        if text.cut_off or not _contains(text.parent.theme.screen.inset(-1), text.on_screen(text.ink)):
            yield Fault("cut-off", f"“{text.text}” is cut off", text.text)
    for one, other in _overlapping([(text.text, text.on_screen(text.ink)) for text in shown]):
        yield Fault("layout", f"“{one}” runs into “{other}”")
    wording = [text.text for text in shown] + [
        face.name + face.tag + face.subtitle + face.instruction for face in faces(surface)
    ]
    for character in sorted(set("".join(wording))):
        if unicodedata.category(character) not in ("Cc", "Cf") and not _has_glyph(character):
            yield Fault(
                "glyph",
                f"no installed font has U+{ord(character):04X} {unicodedata.name(character, '')}".strip(),
            )


def _overlapping(named: list[tuple[str, Box]]) -> list[tuple[str, str]]:
    return [
        (name, other_name)
        for (name, box), (other_name, other) in combinations(named, 2)
        if -other.h < other.y - box.y < box.h and box.overlaps(other)  # the first test is only quicker
    ]


def _contains(outer: Box, inner: Box) -> bool:
    return outer.holds((inner.x, inner.y)) and outer.holds((inner.end, inner.bottom))


@cache
def _has_glyph(character: str) -> bool:
    return any(ord(character) in span for span in _drawable())


@cache
def _drawable() -> set[range]:
    try:
        listing = subprocess.run(
            ["fc-list", "--format", "%{charset}\n"], capture_output=True, text=True, check=True
        )
    except (OSError, subprocess.CalledProcessError) as error:
        raise CollectionError(
            "Cannot list the installed fonts. Run deploy/setup to install fontconfig."
        ) from error
    spans = (span.split("-") for span in set(listing.stdout.split()))
    return {range(int(span[0], 16), int(span[-1], 16) + 1) for span in spans}
