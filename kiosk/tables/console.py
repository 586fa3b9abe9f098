"""The line that says what to do now, and the buttons beside it."""

from collections.abc import Sequence
from typing import NamedTuple

from kiosk.render.colour import GOLD, INK, PAPER
from kiosk.widgets.control import OUTLINED, Action, Button, Look, Role
from kiosk.widgets.facing import Facing
from kiosk.widgets.theme import MEASURE, PROMPT, STRONG

_BUTTON_W, _BUTTON_H = 132, 84


class Offer(NamedTuple):
    key: str
    name: str
    icon: str
    action: Action
    look: Look = OUTLINED
    role: Role = "aside"


def draw_console(layer: Facing, prompt: str, stressed: bool, offers: Sequence[Offer]) -> None:
    box = layer.place.box
    layer.panel(box, GOLD if stressed else PAPER, 18)
    box = box.inset(10, 8)
    wide = box.h < 2 * _BUTTON_H
    if offers and wide:
        strip, box = box.cut_end(len(offers) * (_BUTTON_W + 8) - 8, 12)
        if box.w > 1300:
            box = box.cut_start(strip.w)[1]  # keeps the line in the middle of the screen
    elif offers:
        strip, box = box.cut_bottom(_BUTTON_H + 2, 4)
    if offers:
        for offer, cell in zip(offers, strip.centred(h=_BUTTON_H).columns(len(offers), 8, 156), strict=True):
            layer.add(
                Button(layer.theme, offer.key, offer.name, cell, offer.action, offer.look, offer.icon)
            ).mark(offer.role, suggested=offer.look.fill is not None)
    if prompt:
        style = PROMPT if box.w > 600 else STRONG
        box = box.inset(8, 0)
        layer.text(
            prompt, style, box.centred(w=min(box.w, (MEASURE + 6) * style.size)), INK, "centre", "centre"
        )
