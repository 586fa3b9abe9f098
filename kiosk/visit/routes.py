"""The names of screens and sheets."""

from typing import Literal, NamedTuple

ScreenName = Literal["attract", "home", "search", "object", "setup", "table", "end", "staff"]
SheetName = Literal[
    "story",
    "block",
    "player",
    "card",
    "square",
    "cards",
    "note",
    "notes",
    "rules",
    "provenance",
    "zoom",
    "part",
    "poll",
    "label",
    "code",
    "credits",
    "introduction",
    "whole",
    "menu",
    "languages",
    "access",
    "state",
    "idle",
]


class Route(NamedTuple):
    """Enough to draw a screen or a sheet again, in any language."""

    name: ScreenName | SheetName
    record: str = ""
    detail: str = ""


ATTRACT, HOME, ACCESS, IDLE = Route("attract"), Route("home"), Route("access"), Route("idle")
