"""One of the three pictures that teach a game, made from its own cards or board."""

from collections.abc import Sequence
from functools import partial

from collection.design.colour import INK, PAPER
from collection.design.faces import Face
from kiosk.widgets.box import Box
from kiosk.widgets.cards import Cards, fan
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.theme import CAPTION, PROMPT, STRONG


def draw_lesson(
    layer: Layer, box: Box, number: int, line: str, shown: Sequence[Face] | Figure, icon: str, accent: str
) -> None:
    """With large text in a small box, the words have all of it."""
    theme = layer.theme
    style = theme.enlarged(CAPTION if theme.needs.text_size > 1 else PROMPT if box.w > 440 else STRONG)
    if box.w > 2.2 * box.h and theme.needs.text_size == 1:
        frame, words = box.cut_start(min(box.w * 0.45, box.h * 1.5), 12)
    else:
        words, frame = box.cut_bottom(
            min(
                box.h,
                max(
                    3 * style.size if theme.needs.text_size == 1 else 0,
                    layer.height_of(line, style, box.w - 8) + 4,
                ),
            ),
            6,
        )
    if frame.h > 70:
        layer.illustrate(Figure(partial(_picture, number, shown, icon, accent), 1.6), frame)
    layer.text(line, style, words, INK, "centre", "centre").is_caption = True


def _picture(
    number: int, shown: Sequence[Face] | Figure, icon: str, accent: str, layer: Layer, box: Box
) -> None:
    faces = () if isinstance(shown, Figure) else shown
    cards, poses = (
        layer.add(Cards(layer.theme)),
        fan(len(faces), box.inset(box.w * 0.06, 8), 220, most_rows=1),
    )
    for face, (pose, _) in zip(faces, poses, strict=True):
        cards.put(face, pose)
    over, side = layer.add(Layer(layer.theme)), min(72, box.h * 0.42)
    if isinstance(shown, Figure):
        frame = box.inset(box.w * 0.04, 8).fitted(shown.aspect)
        shown.paint(over, frame)
        over = layer.add(Layer(layer.theme))
        badge = Box(
            min(box.end - side, frame.end - side / 2),
            min(box.bottom - side, frame.bottom - side / 2),
            side,
            side,
        )
    elif poses:
        badge = Box(min(box.end - side, poses[-1][0].box.end - side / 3), box.bottom - side - 4, side, side)
    else:
        side = min(box.w, box.h) * 0.7
        badge = box.centred(w=side, h=side)
    over.panel(badge.inset(-3), INK, side)
    over.panel(badge, PAPER, side)  # not gold, which is for what can be touched
    over.icon(icon, badge.inset(side / 6))
    if layer.theme.needs.text_size == 1:
        over.panel(disc := Box(box.x, box.y, 48, 48), accent, 24)
        over.text(layer.theme.words.number(number), STRONG, disc, PAPER, "centre", "centre")
