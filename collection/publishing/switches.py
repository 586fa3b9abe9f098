"""Which kiosks a new release would move to another exhibition."""

from collections import defaultdict
from collections.abc import Mapping

from sqlalchemy import Connection

from collection.fleet.kiosks import all_kiosks
from collection.model.problems import Code, Problem, shortened
from collection.releases.reader import Release

ANOTHER_CHOSEN = Code(
    "another-chosen", "Kiosks that are not assigned an exhibition will show “{new}” in place of “{old}”."
)
KIOSK_SWITCHES = Code(
    "kiosk-switches", "{kiosks} will show “{new}” in place of “{old}”, which will no longer be published."
)
_NAMED = 20  # kiosks


def switches(connection: Connection, live: Release | None, titles: Mapping[str, str]) -> list[Problem]:
    """`titles` are those of the new release's exhibitions, by id, with the chosen one first."""
    if not (live and titles):
        return []
    chosen, found = next(iter(titles)), []
    if chosen != live.shown:
        found.append(ANOTHER_CHOSEN.at(new=titles[chosen], old=live.title(live.shown)))
    losing: dict[str, list[str]] = defaultdict(list)
    leaving = set(live.exhibitions) - titles.keys()
    for kiosk in all_kiosks(connection) if leaving else ():
        if kiosk.status != "revoked" and (id := kiosk.assigned or kiosk.exhibition) in leaving:
            losing[id].append(f"“{kiosk.name}”")
    for id, names in losing.items():
        kiosks = f"The kiosk{'s' * (len(names) > 1)} {shortened(names, most=_NAMED)}"
        found.append(KIOSK_SWITCHES.at(kiosks=kiosks, new=titles[chosen], old=live.title(id)))
    return found
