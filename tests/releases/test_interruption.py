"""A process killed at any step of seeding or publishing leaves a folder that the next one can use."""

import signal
import subprocess
import sys

import pytest

from collection.opening import open_catalogue
from collection.releases.reader import current_release

# Imports once, then forks a child for each run, which is killed just before its nth flush to disk.
KILLER = """
import gc, itertools, os, signal, sys
from pathlib import Path
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.model.record import Record
from tests.catalogue.workshop import revise

# A whole run first, or every child would spend most of its time importing.
with open_catalogue(Path(sys.argv[1], "first"), starter=Path(sys.argv[2])) as catalogue:
    publish(catalogue)
gc.freeze()
for fatal in itertools.count():
    if os.fork() == 0:
        flushes = itertools.count()
        os.fsync = lambda _: next(flushes) == fatal and os.kill(os.getpid(), signal.SIGKILL)
        with open_catalogue(Path(sys.argv[1], str(fatal)), starter=Path(sys.argv[2])) as catalogue:
            revise(catalogue, Record, "top", title="Peg top")
            publish(catalogue)
        os._exit(0)
    status = os.waitstatus_to_exitcode(os.wait()[1])
    print(status, flush=True)
    if status != -signal.SIGKILL:
        break
"""


@pytest.mark.slow
def test_a_kill_at_any_flush_is_mended_by_the_next_start(tmp_path, folder):
    run = subprocess.run([sys.executable, "-c", KILLER, tmp_path, folder], capture_output=True, text=True)
    *killed, last = map(int, run.stdout.split())
    assert (set(killed), last) == ({-signal.SIGKILL}, 0), run.stderr
    left = set()
    for step in range(len(killed)):
        data = tmp_path / str(step)
        release = current_release(data)
        left.add(release and release.number)
        if release:
            release.verify()
        with open_catalogue(data, starter=folder) as catalogue, catalogue.reading() as drafts:
            assert drafts.latest_change() in ((1, 2) if release else (1,))
        current_release(data).verify()
    assert left == {None, 1, 2}
