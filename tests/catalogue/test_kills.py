"""A short run of the benchmark of kills, and the faults that it found."""

import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing import release_store
from collection.publishing.publish import publish
from tests.catalogue.workshop import catalogue, revise

__all__ = ["catalogue"]


@pytest.mark.parametrize(
    ("kills", "options"), [(12, ["--no-postgresql"]), pytest.param(60, [], marks=pytest.mark.slow)]
)
def test_after_a_kill_the_next_command_finds_all_old_or_all_new(kills, options):
    command = [sys.executable, "-m", "tests.bench.kills", f"--kills={kills}", *options]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.returncode, f"all: {kills} kills" in done.stdout) == (0, True), done.stdout + done.stderr


def test_a_release_that_never_became_current_is_taken_away(catalogue):
    revise(catalogue, Record, "top", title="Peg top")
    with (
        patch.object(release_store, "point_at", side_effect=KeyboardInterrupt),
        pytest.raises(KeyboardInterrupt),
    ):
        publish(catalogue)
    assert release_store.numbers(catalogue.folder) == [1, 2]
    with open_catalogue(catalogue.folder):
        assert release_store.numbers(catalogue.folder) == [1]
    assert publish(catalogue).number == 2
