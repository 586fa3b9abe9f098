"""The preview page, and waiting for work. The kiosk is stood in for here; test_journeys.py runs it."""

from threading import Event

import pytest

from collection.publishing.preview.proofs import Preview
from collection.studio import jobs
from collection.studio.pages import preview
from tests.studio.curator import new_record

pytestmark = pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)


def test_a_save_does_not_restart_a_waiting_preview(catalogue, editor, monkeypatch):
    started, finish = [], Event()

    def draw(*arguments, **_):
        started.append(arguments)
        finish.wait(30)
        return Preview([], [])

    monkeypatch.setattr(preview, "preview", draw)
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0.05)
    editor.open("/records/woodland-snap/preview").press("Show the screens")
    new_record(catalogue)
    finish.set()
    assert "saved since you asked" in editor.wait().text
    assert len(started) == 1


def test_cancelled_work_stops_at_its_next_report_and_can_be_asked_for_again(app, editor, monkeypatch):
    monkeypatch.setattr(jobs, "PATIENCE_SECONDS", 0.01)

    def endless(job):
        while not Event().wait(0.005):
            job.report(1, 2)

    job = app.state.jobs.ask("endless", endless)
    form = {"csrf": editor.open("/records").token, "back": "//elsewhere.example"}
    answer = editor.client.post(f"/progress/{job.id}/cancel", data=form)
    assert (answer.url.host, "Cancelled." in answer.text) == (editor.client.base_url.host, True)
    assert isinstance(job.outcome.exception(10), jobs.Cancelled)
    assert "already finished" in editor.client.post(f"/progress/{job.id}/cancel", data=form).text
    assert app.state.jobs.ask("endless", lambda _: "again").outcome.result(10) == "again"
