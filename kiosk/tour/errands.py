"""The program that the studio runs to preview and check drafts: every language and size, in one process.

It is given a JSON file, with `errands` and a folder for `proofs`, or null for none. Those that want proofs
share one size. It writes a line for each proof, and a line of faults at the end of each errand. It stops when
its input closes, so that it never outlives the studio.
"""

import gc
import json
import os
import sys
from dataclasses import replace
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from collection.dates import days
from collection.errors import CollectionError
from collection.paths import data_folder
from collection.publishing.preview.errand import Errand
from collection.releases.reader import Release, current_release
from collection.releases.view import ExhibitionView
from kiosk.devices import environment
from kiosk.devices.display import SMALLEST, open_window, parse_size
from kiosk.devices.mixer import Sound, Sounds

if TYPE_CHECKING:
    from kiosk.render.textures import Textures


class _Silence(Sounds):
    def play(self, name: Sound, volume: float) -> None:
        pass


def main() -> None:
    asked = json.loads(Path(sys.argv[1]).read_bytes())
    Thread(target=_stop_with_the_studio, daemon=True).start()
    errands, out = [Errand(**each) for each in asked["errands"]], asked["proofs"] and Path(asked["proofs"])
    gc.disable()  # all that start-up makes is kept
    release = current_release(data_folder())
    assert release, "the studio has staged one"
    environment.go_offscreen()
    environment.prepare(data_folder(), frugal=False)
    window = open_window(parse_size(errands[0].size) if out else (SMALLEST, SMALLEST), fullscreen=False)

    from kiosk.render.textures import Textures
    from kiosk.screens import router  # noqa: F401
    from kiosk.tour.unseen import Unseen

    textures = Textures(budget=200_000_000) if out else Unseen()
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()
    for exhibition, its_errands in groupby(errands, attrgetter("exhibition")):
        view = ExhibitionView(shown := release.showing(exhibition), day=days.today())
        for errand in its_errands:
            _run(window, shown, view, textures, replace(errand, record=shown.listed_id(errand.record)), out)


def _run(
    window: Any,
    release: Release,
    view: ExhibitionView,
    textures: "Textures",
    errand: Errand,
    out: Path | None,
) -> None:
    from kiosk.app import Kiosk
    from kiosk.tour.proofs import Proofs
    from kiosk.tour.route import Stop, Tour
    from kiosk.visit.routes import Route

    def prove(at: Stop) -> None:
        assert proofs
        visit, top = kiosk.host.visit, kiosk.stage.surfaces[-2]
        where = {
            "route": visit.route.name,
            "tab": visit.route.detail,
            "sheets": [(each.name, each.detail) for each in visit.sheets],
            "page": page + 1 if isinstance(page := getattr(top, "page", 0), int) else 1,
        }
        _tell(proof={"file": proofs.take(at), **at._asdict(), **where})

    kiosk = Kiosk(
        window, release, errand.language, size=parse_size(errand.size), textures=textures, view=view
    )
    kiosk.host.sounds = _Silence()
    proofs = Proofs(kiosk, out) if out else None
    if errand.record:  # so that no time goes on the screens before it
        kiosk.host.go(kiosk.host.front, Route("object", errand.record))
    tour = Tour(kiosk, prove if proofs else None, brief=True)
    tour.run_errand(errand.record, errand.sights)
    kiosk.close()
    _tell(faults=tour.report)


def _tell(**news: object) -> None:
    print(json.dumps(news), flush=True)


def _stop_with_the_studio() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    try:
        main()
    except CollectionError as error:
        sys.exit(str(error))
    os._exit(0)  # taking everything down in order would only keep the curator waiting
