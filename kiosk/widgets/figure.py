"""An illustration that can be drawn again in another box."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from kiosk.widgets.box import Box

if TYPE_CHECKING:
    from kiosk.widgets.layer import Layer


class Figure(NamedTuple):
    paint: Callable[["Layer", Box], object]
    aspect: float
