"""Kill real commands at random moments, and check what the next command finds.

    python -m tests.bench.kills [--kills 1000] [--seed 1] [--only TEXT]

The kills are shared equally among import, publish, backup, restore, migration and fetch. In all but fetch,
every fifth is on PostgreSQL. Each command runs in a fork of this process, on its own copy of a data folder.
Half get SIGKILL from the kernel's timer, at an instant drawn evenly from the processor time that the command
needs; the others just before a write to the disk, drawn evenly from all that it makes. A kill counts only if
the command had not ended.

The measures, all of which must hold after every kill:

1. Shown. Before anything else runs, the current release is the old one or the new, and every file verifies.
2. Whole. The next ordinary command succeeds. It finds all old or all new: exactly what is there with no
   command, or with one that is not killed. That covers every row, with a save that was acknowledged just
   before; what a search finds; every picture; the list of releases, each verified; the signing key; and
   each backup's contents.
3. Finished. If it found the old, the command succeeds when run again, and gives exactly the new.
4. Cleared. No partial file, scratch folder or half-done restore is left.
"""

import argparse
import ctypes
import gc
import json
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path

from collection.catalogue.database import URL_VARIABLE
from tests.bench import kill_cases
from tests.bench.kill_cases import OPERATIONS, shown
from tests.databases import private_cluster

_WRITES = ("os.rename", "os.link", "os.mkdir", "os.remove", "os.rmdir", "os.utime")
_LEFT_OVER = (
    "**/.partial*",
    "**/.restoring",
    "**/.incoming",
    "**/.discarded",
    "**/.unshown*",
    "*/cache/scratch/*",
)


def kill_after(seconds):
    """Of this process's own processor time, so that a busy machine does not favour early moments."""
    libc, timer = ctypes.CDLL(None), ctypes.c_void_p()
    event = (ctypes.c_int * 16)(0, 0, signal.SIGKILL, 0)
    when = (ctypes.c_long * 4)(0, 0, *divmod(max(1, round(seconds * 10**9)), 10**9))
    assert libc.timer_create(time.CLOCK_PROCESS_CPUTIME_ID, event, ctypes.byref(timer)) == 0
    assert libc.timer_settime(timer, 0, when, None) == 0


def in_a_child(case, root, *, seconds=None, write=None):
    """Gives the processor time and the writes that the command took, or None if it was killed first."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            with case.prepared(root):
                writes, start = count(), time.process_time()

                def hook(event, arguments):
                    is_write = event in _WRITES or (
                        event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
                    )
                    if is_write and next(writes) == write:
                        os.kill(os.getpid(), signal.SIGKILL)

                sys.addaudithook(hook)
                if seconds is not None:
                    kill_after(seconds)
                case.run(root)
                os.write(writer, json.dumps([time.process_time() - start, next(writes)]).encode())
                os._exit(0)
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    os.close(writer)
    with os.fdopen(reader) as said:
        ended = said.read()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert ended or status == -signal.SIGKILL, f"{case.name} failed by itself"
    return json.loads(ended) if ended else None


class Trials:
    """Of one case on one database."""

    def __init__(self, case, root, cluster):
        self.case, self._root, self._cluster = case, root, cluster
        self._template = cluster and cluster.new_database()
        os.environ[URL_VARIABLE] = self._template or ""
        case.build(root / "template")
        with self._copy() as copy:
            with case.prepared(copy):
                self.shown_before = shown(copy)
            self.old = case.found_next(copy)
        with self._copy() as copy:  # here first, so that no child spends its time on imports
            with case.prepared(copy):
                case.run(copy)
            self.shown_after, self.new = shown(copy), case.found_next(copy)
        assert self.old != self.new, f"{case.name} changes nothing that is measured"
        gc.freeze()
        with self._copy() as copy:
            self._seconds, self._writes = in_a_child(case, copy)

    @contextmanager
    def _copy(self):
        copy = shutil.copytree(self._root / "template", self._root / "copy")
        os.environ[URL_VARIABLE] = url = self._cluster.copy(self._template) if self._cluster else ""
        try:
            yield copy
        finally:
            shutil.rmtree(copy)
            if url:
                self._cluster.drop(url)

    def kill_once(self, chance, *, by_time):
        """Gives "old" or "new", or else which measure failed and how."""
        while True:
            # Past the end, since one run is slower than another.
            seconds, write = chance.uniform(0, 1.3 * self._seconds), chance.randrange(self._writes)
            if ending := self._kill(seconds=seconds) if by_time else self._kill(write=write):
                return ending

    def _kill(self, **moment):
        """None if the command had ended by then."""
        with self._copy() as copy:
            if in_a_child(self.case, copy, **moment):
                return None
            try:
                return self._judge(copy)
            except Exception as error:
                return f"{self.case.name} at {moment}: {error!r}"

    def _judge(self, copy):
        assert shown(copy) in (self.shown_before, self.shown_after), "Shown"
        found = self.case.found_next(copy)
        assert found in (self.old, self.new), (
            f"Whole: {differing(found, self.old)}, {differing(found, self.new)}"
        )
        if found == self.old:
            self.case.run(copy)
            again = self.case.found_next(copy)
            assert again == self.new, f"Finished: {differing(again, self.new)}"
        self.case.use_again(copy)
        left = [str(path.relative_to(copy)) for pattern in _LEFT_OVER for path in copy.glob(pattern)]
        assert not left, f"Cleared: {left}"
        return "old" if found == self.old else "new"


def differing(one, other):
    return [key for key in one | other if one.get(key) != other.get(key)]


def run(kills, seed, only="", *, postgresql=True):
    """Gives the count of each ending, by operation and database."""
    chance, endings, trials = random.Random(seed), {}, {}
    operations = [name for name in OPERATIONS if name in only or not only]
    with ExitStack() as stack:
        root = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kills-")))
        stack.enter_context(kill_cases.small_starter(root / "starter"))
        cluster = stack.enter_context(private_cluster()) if postgresql else None
        for number in range(kills):
            turn, operation = divmod(number, len(operations))
            name = operations[operation]
            database = "PostgreSQL" if cluster and turn % 5 == 4 and name != "fetch" else "SQLite"
            kind = OPERATIONS[name][turn // 2 % len(OPERATIONS[name])]
            if (key := (kind, database)) not in trials:
                folder = root / str(len(trials))
                trials[key] = Trials(
                    kind(folder, stack), folder, cluster if database == "PostgreSQL" else None
                )
            ending = trials[key].kill_once(chance, by_time=turn % 2 == 0)
            endings.setdefault((name, database), Counter())[ending] += 1
            if ending not in ("old", "new"):
                print(f"FAILED on {database}: {ending}", flush=True)
    return endings


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", help="the names of some operations")
    parser.add_argument("--no-postgresql", action="store_true")
    asked = parser.parse_args()
    endings = run(asked.kills, asked.seed, asked.only, postgresql=not asked.no_postgresql)
    rows = {" on ".join(key): each for key, each in sorted(endings.items())}
    for name, each in (rows | {"all": (total := sum(endings.values(), Counter()))}).items():
        failed = each.total() - each["old"] - each["new"]
        print(f"{name}: {each.total()} kills, {each['old']} old, {each['new']} new, {failed} failed")
    used = sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(f"{used:.0f} s of processor time")
    sys.exit(total.total() != total["old"] + total["new"])


if __name__ == "__main__":
    main()
