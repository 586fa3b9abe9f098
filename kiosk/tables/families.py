"""From a pack to its table. A new family of rules is entered here."""

from typing import Any, assert_never

from kiosk.tables.table import Table
from kiosk.visit.host import Host
from kiosk.visit.routes import Route


def table_for(host: Host, route: Route) -> Table[Any]:
    """Only the tables that are played at get imported."""
    match family := host.visit.matches[route.record].pack.settings.family:
        case "rummy":
            from kiosk.tables.rummy import RummyTable

            return RummyTable(host, route)
        case "counters":
            from kiosk.tables.counters import CountersTable

            return CountersTable(host, route)
        case "happy-families":
            from kiosk.tables.happy_families import HappyFamiliesTable

            return HappyFamiliesTable(host, route)
        case "snap":
            from kiosk.tables.snap import SnapTable

            return SnapTable(host, route)
        case "old-maid":
            from kiosk.tables.old_maid import OldMaidTable

            return OldMaidTable(host, route)
        case "race":
            from kiosk.tables.race import RaceTable

            return RaceTable(host, route)
        case "lotto":
            from kiosk.tables.lotto import LottoTable

            return LottoTable(host, route)
        case "questions":
            from kiosk.tables.questions import QuestionsTable

            return QuestionsTable(host, route)
        case _:
            assert_never(family)
