import time
from datetime import UTC, datetime, timedelta

import pytest

from collection.backups import daily
from collection.opening import open_catalogue
from collection.studio import backup_schedule
from tests.catalogue.workshop import FILES, write
from tests.studio.curator import add_accounts


@pytest.fixture
def catalogue(tmp_path):
    with open_catalogue(tmp_path / "data", starter=write(tmp_path / "files", FILES)) as opened:
        add_accounts(opened)
        yield opened


def test_a_running_studio_backs_up_by_itself_and_says_so(app, catalogue, publisher, monkeypatch):
    monkeypatch.setattr(backup_schedule, "SETTLING_SECONDS", 0)
    monkeypatch.setattr(backup_schedule, "LOOK_SECONDS", 0.05)
    assert "Not backed up yet" in publisher.open("/records").text
    with app.state.backups.running():
        while not daily.record(catalogue.folder).tried or app.state.backups.is_wanted:
            time.sleep(0.05)
    assert "Backed up just now On the same disk" in publisher.open("/records").text
    assert "collection backup --daily" in publisher.follow("Backed up").text
    assert "A backup is being made" in publisher.press("Back up now").text


def test_a_late_or_failed_backup_is_the_first_thing_that_a_curator_sees(catalogue, editor):
    daily._note(catalogue.folder, made=datetime.now(UTC) - timedelta(days=3))
    assert "is late. The last good one was 3 days ago" in editor.open("/records").text
    daily.note_failure(catalogue.folder, "The disk <b> is full.")
    assert "went wrong" in editor.open("/records").text
    assert "The disk <b> is full." in editor.follow("See backups").text
    assert "Back up now" not in editor.text
