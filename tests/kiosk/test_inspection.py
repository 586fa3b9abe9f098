"""The tour's checks can fail."""

import pytest

from collection.design.colour import INK
from kiosk.widgets.box import Box
from kiosk.widgets.theme import BODY

SPARE = Box(60, 400, 500, 120)  # on an object's label


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda screen: screen.text("No room for a line", BODY, SPARE.centred(h=6)), "is cut off"),
        (lambda screen: screen.text("Overboard", BODY, SPARE.moved(1820, 0)), "is cut off"),
        (lambda screen: [screen.text(word, BODY, SPARE) for word in ("One", "Two")], "runs into"),
        (lambda screen: screen.text("\U0010fffd", BODY, SPARE), "no installed font has U+10FFFD"),
        (lambda screen: screen.button("extra", "Extra", SPARE.moved(0, 340), print), "overlap"),
        (lambda screen: screen.button("extra", "X", SPARE.centred(50, 50), print), "too small to touch"),
        (lambda screen: screen.button("extra", "Extra", SPARE.moved(-100, 0), print), "runs off the screen"),
        (lambda screen: screen.button("extra", "", SPARE, print, icon="eye", style=None), "no name to speak"),
        (lambda screen: screen.text("Faint", BODY, SPARE, "#8a7a7a"), "“Faint” has a contrast of only 3."),
        (lambda screen: screen.icon("eye", SPARE, "#c0b0b0"), "an icon has a contrast of only"),
        (lambda screen: [screen.panel(SPARE, INK, alpha=0.8), screen.text("Dark", BODY, SPARE)], "contrast"),
    ],
)
def test_a_spoiled_screen_is_noticed(guest, spoil, fault):
    guest.open("punch-and-judy")
    assert guest.faults() == []
    spoil(guest.kiosk.screen)
    assert any(fault in found for found in guest.faults())


def test_what_breaks_large_text_or_low_reach_is_noticed(guest):
    guest.ask_for("need:low-reach", "text:2")
    assert guest.faults() == []
    guest.kiosk.screen.button("high", "High", SPARE, print)
    assert {"the control “High” is out of low reach", "“High” has not been enlarged"} <= set(guest.faults())
