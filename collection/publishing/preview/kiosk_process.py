"""Run `kiosk.tour.errands` on a staged release, and pass on what it says as it says it."""

import json
import os
import select
import subprocess
import sys
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from collection.errors import CollectionError
from collection.publishing.preview.errand import Errand

SECONDS_AN_ERRAND = 120
_HEARTBEAT = 0.2  # seconds
# What finds Python and its libraries. Nothing else is passed on, least of all a database's password.
_INHERITED = ("PATH", "PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "LD_PRELOAD")


class PreviewFailed(CollectionError):
    """The kiosk could not be run, which says nothing about the drafts."""


def run_kiosk(
    data: Path, errands: Sequence[Errand], proofs: Path | None
) -> Generator[dict[str, Any], None, None]:
    """While the kiosk is silent it gives empty news, so that the caller can stop it by closing this."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= dict.fromkeys(("KIOSK_DATA", "HOME", "TMPDIR"), str(data)) | {"LANG": "C.UTF-8"}
    asked = {"errands": [asdict(each) for each in errands], "proofs": proofs and str(proofs)}
    (data / "errands.json").write_text(json.dumps(asked))
    command, log = [sys.executable, "-P", "-m", "kiosk.tour.errands", "errands.json"], data / "errors.log"
    with (
        log.open("wb") as errors,
        subprocess.Popen(
            command, env=environment, cwd=data, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors
        ) as kiosk,
    ):
        assert kiosk.stdout
        try:
            yield from _news(kiosk.stdout.fileno())
            with suppress(subprocess.TimeoutExpired):
                kiosk.wait(5)
        finally:
            kiosk.kill()
    if kiosk.returncode:
        said = log.read_text(errors="replace").strip().splitlines() or [f"exit status {kiosk.returncode}"]
        raise PreviewFailed(f"The kiosk could not draw the drafts: {said[-1][:500]}")


def _news(pipe: int) -> Generator[dict[str, Any], None, None]:
    unfinished, heard = b"", time.monotonic()
    while time.monotonic() - heard < SECONDS_AN_ERRAND:
        if not select.select([pipe], [], [], _HEARTBEAT)[0]:
            yield {}
        elif more := os.read(pipe, 1 << 16):
            *lines, unfinished = (unfinished + more).split(b"\n")
            yield from (json.loads(line) for line in lines if line.startswith(b"{"))
            heard = time.monotonic()
        else:
            return
    raise PreviewFailed(
        f"The kiosk took over {SECONDS_AN_ERRAND} seconds on one object, and was stopped. "
        "Try again when the computer is less busy, or use simpler pictures."
    )
