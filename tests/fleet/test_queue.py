"""More kiosks than the studio can serve at once."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore

import pytest

from collection.studio import kiosk_api, kiosk_queue
from collection.updates import sources
from collection.updates.connection import Unreachable
from collection.updates.fetching import fetch_release
from tests.kiosk.stations import eventually
from tests.xserver import PATIENCE


@pytest.mark.parametrize("studio", ["sqlite"], indirect=True)
def test_curators_go_past_a_queue_that_turns_newcomers_away(studio, enrol, publisher, kiosk, monkeypatch):
    server, held, freed, serve = enrol(), Semaphore(0), Event(), kiosk_api._release_file

    def slowly(*asked):
        held.release()
        freed.wait(PATIENCE)
        return serve(*asked)

    def manifest():
        with sources.opened(server) as read:
            return b"".join(read("1/manifest.json"))

    monkeypatch.setattr(kiosk_api, "_release_file", slowly)
    for name, value in {"MOST_WAITING": 1, "LONGEST_SECONDS": PATIENCE}.items():
        monkeypatch.setattr(kiosk_queue, name, value)
    with ThreadPoolExecutor(3) as pool:
        begun = [pool.submit(manifest) for _ in range(3)]
        assert all(held.acquire(timeout=PATIENCE) for _ in range(2))
        eventually(lambda: studio[1].state.callers.reading.is_long)
        with pytest.raises(Unreachable, match="HTTP 503"):
            fetch_release(server, kiosk)
        monkeypatch.setattr(kiosk_queue, "LONGEST_SECONDS", 0.01)
        with pytest.raises(Unreachable, match="HTTP 503"):  # even a fetch that has begun waits only so long
            manifest()
        assert publisher.open("/fleet").status == 200
        freed.set()
        assert {each.result() for each in begun} == {
            (studio[0].folder / "releases/1/manifest.json").read_bytes()
        }
    monkeypatch.undo()
    assert fetch_release(server, kiosk).outcome == "switched"
