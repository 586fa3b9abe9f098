"""From a route to what draws it."""

from collections.abc import Callable

from kiosk.access.reflow import Reflowed
from kiosk.screens import house_sheets, object_sheets
from kiosk.screens.access_sheet import AccessSheet
from kiosk.screens.attract import Attract
from kiosk.screens.blocks.sheets import block_sheet
from kiosk.screens.end import End
from kiosk.screens.home import Home
from kiosk.screens.object import ObjectScreen
from kiosk.screens.part_sheet import PartSheet
from kiosk.screens.polls import PollSheet
from kiosk.screens.search.browsing import search_screen
from kiosk.screens.setup import Setup
from kiosk.tables.families import table_for
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.visit.screen import Screen

_BUILDERS: dict[str, Callable[[Host, Route], Screen]] = {
    "attract": Attract,
    "home": Home,
    "search": search_screen,
    "object": ObjectScreen,
    "setup": Setup,
    "table": table_for,
    "end": End,
    "story": object_sheets.StorySheet,
    "block": block_sheet,
    "player": block_sheet,
    "card": object_sheets.CardSheet,
    "square": object_sheets.SquareSheet,
    "cards": object_sheets.CardsSheet,
    "note": object_sheets.NoteSheet,
    "notes": object_sheets.NotesSheet,
    "rules": object_sheets.RulesSheet,
    "provenance": object_sheets.ProvenanceSheet,
    "zoom": object_sheets.ZoomSheet,
    "part": PartSheet,
    "poll": PollSheet,
    "label": object_sheets.LabelSheet,
    "code": object_sheets.CodeSheet,
    "credits": house_sheets.CreditsSheet,
    "introduction": house_sheets.IntroductionSheet,
    "whole": house_sheets.WholeTextSheet,
    "menu": house_sheets.MenuSheet,
    "languages": house_sheets.LanguagesSheet,
    "access": AccessSheet,
    "state": object_sheets.StateSheet,
    "idle": house_sheets.IdleSheet,
}


def build(host: Host, route: Route) -> Screen:
    screen = _BUILDERS[route.name](host, route)
    return Reflowed(screen) if host.reflows(route) else screen
