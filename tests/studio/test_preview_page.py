"""The preview page, and waiting for work. The kiosk is stood in for here; test_journeys.py runs it."""

from threading import Event

import pytest

from collection.publishing.preview.drawing import Proof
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


def test_pictures_appear_under_their_headings_while_the_rest_are_drawn(editor, monkeypatch):
    def proof(name, route="object", tab="", sheets=(), page=1):
        where = {"route": route, "tab": tab, "sheets": sheets, "page": page}
        return Proof(file="a.png", name=f"woodland-snap-{name}", record="woodland-snap", **where)

    proofs = [
        proof("object"),
        proof("cards-card-toad-1-2", tab="cards", sheets=[("card", "toad-1")], page=2),
        *(proof(f"game-{step}", "table") for step in ("pile", "snap")),
        proof("uncovered-cards", tab="cards"),
    ]

    def draw(*_, progress, **__):
        while not Event().wait(0.005):
            progress(proofs)

    monkeypatch.setattr(preview, "preview", draw)
    editor.open("/records/woodland-snap/preview").press("Show the screens")
    while not editor.page.xpath("//*[@id='proofs']//img"):
        editor.open(str(editor.response.url))
    assert editor.page.xpath("//*[@id='proofs']//*[self::h2 or self::bdi]/text()") == [
        *("The object", "The object"),
        *("Cards", "Card “Top Hat Toad”, page 2"),
        *("The game", "The visitor’s move", "The visitor’s move (2)"),
        *("Cards, with covers lifted", "Cards"),
    ]
    assert "Cancelled." in editor.press("Cancel").text
    assert "Choose a language and a screen" in editor.text
