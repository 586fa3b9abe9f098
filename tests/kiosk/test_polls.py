"""Visitors answer a curator's questions, and it all reaches the funder's report."""

import io
import json
from datetime import date
from http.server import BaseHTTPRequestHandler

import pytest
from pypdf import PdfReader

from collection.fleet.enrolment import Fleet
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.updates.connection import Server
from collection.updates.protocol import HOURLY, MEASURES, Batch, Count
from collection.updates.reporting import send_report
from kiosk.operations.usage_outbox import Outbox
from kiosk.tour.players import skim_to_the_end
from kiosk.tour.route import Tour
from kiosk.visit.lesson import Lesson
from tests.catalogue.sounds import wav
from tests.catalogue.workshop import FILES, FRENCH, RECORD, po, write
from tests.fleet.gallery import report, static_server
from tests.kiosk.listener import Listener
from tests.kiosk.stations import open_gallery
from tests.kiosk.test_station_usage import drained
from tests.studio.browsing import chromium, new_page, press, serious_faults, serving, sign_in
from tests.studio.conftest import cheap_hashes
from tests.studio.curator import add_accounts

__all__ = ["cheap_hashes", "chromium"]

LONG = "Would you rather have played this game with your grandparents, or with whoever made it all those years ago, and why so?"  # noqa: E501
LESSON = Lesson(exhibition="toys", began=0, minutes=45)
LONG_ANSWERS = [f"With whoever would have me, said child {n}" for n in range(5)]


def poll(id, text, answers, asked="object"):
    listed = ", ".join(f'{{ id = "a{n}", text = "{each}" }}' for n, each in enumerate(answers))
    return f'[[polls]]\nid = "{id}"\ntext = "{text}"\nasked = "{asked}"\nanswers = [{listed}]\n'


POLLS = (
    poll("had", "Did you have one?", ["Yes", "No"])
    + poll("nick", "Who should spin it?", ["Me", "Old Nick"])
    + poll("fun", "Was that fun?", ["Very", "Not very"], "end")
    + poll("long", LONG, LONG_ANSWERS, "end")
)
MORE = """
[[parts]]
id = "name"
text = "Old Nick"
[[notes]]
id = "name"
title = "A nickname"
text = "It was unkind."
behaviour = "cover"
targets = [{ kind = "passage", id = "name" }]
[[stories]]
id = "told"
title = "Sundays"
passages = [{ id = "a", text = "We spun it." }, { id = "voice", kind = "recording", file = "voice.wav" }]
"""


def toys(root, polls):
    french = po(FRENCH | {"Did you have one?": "En aviez-vous une ?", "Yes": "Oui", "No": "Non"})
    files = {"records/top.toml": RECORD + MORE + polls, "translations/fr.po": french, "voice.wav": wav()}
    return write(root / "files", FILES | files)


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    root = tmp_path_factory.mktemp("polls")
    with open_catalogue(root / "data", starter=toys(root, POLLS)):
        return root / "data"


def answer(gallery, choice):
    """Gives what the visitor then reads."""
    guest = gallery.guest
    guest.tap("home", "tab:polls")
    guest.tap(guest.offered("answer:")[choice])
    read = guest.reads()
    leave(gallery)
    return read


def leave(gallery):
    gallery.host.reset()
    gallery.step(0)


def test_an_answer_counts_once_in_any_language_and_outlasts_a_restart(window, data, textures):
    with open_gallery(window, data, textures) as gallery:
        guest = gallery.guest
        guest.tap("home", "tab:polls")
        assert not guest.anywhere("answer:nick")  # one of its answers is covered
        guest.tap_together(["answer:had:a0", "answer:had:a1"])
        assert "You are the first to answer." in guest.reads()
        guest.tap("close")
        guest.tap("language:fr")
        assert "En aviez-vous une ?" in guest.reads()
        assert not guest.offered("answer:")
        leave(gallery)
        guest.tap("language:fr")
        guest.tap("tab:polls", "answer:had:a1")
    answers = [
        (key.hour, n) for key, n in drained(Outbox(data, "outbox-2")).items() if key.measure == "answers"
    ]
    assert answers == [(0, 1), (0, 1)]
    with open_gallery(window, data, textures) as gallery:
        read = answer(gallery, 1)
        assert "Yes\n1\nNo\n2\nOnly 3 answers so far, counting yours." in read
        assert "%" not in read


def test_it_is_asked_answered_and_told_by_keys_and_speech(guest):
    [keys] = [each.answer_keys("top") for each in guest.kiosk.host.view.record("top", "en").polls[:1]]
    guest.kiosk.host.answer_totals = dict(zip(keys, (299, 0), strict=True))
    me = Listener(guest)
    me.press("choose")
    me.choose("^Your say$")
    said = me.choose("^No$")
    assert "Did you have one?" in me.everything[: -len(said)]
    for line in ("Yes: 99%", "No: 1%. This was your answer.", "300 answers so far, counting yours."):
        assert line in said


@pytest.mark.parametrize("needs", [(), pytest.param(("text:2", "need:low-reach"), marks=pytest.mark.slow)])
def test_the_longest_question_fits_at_the_end_of_a_game(guest, needs):
    guest.tap("home")
    guest.ask_for(*needs)
    with guest.watching(False):
        guest.tap("play")
        skim_to_the_end(guest, set(), [], lambda _: None, fullest=False)
    faults = []

    def look():
        guest.rewind()
        faults.extend(guest.faults())
        while "next" in guest.offered():
            guest.tap("next")
            faults.extend(guest.faults())

    for key in ("answer:fun:a0", "close", "poll:long", "answer:long:a4", "close", "poll:fun"):
        look()
        if guest.anywhere(key) or not needs:  # large text has room for any answers, and needs no way in
            guest.tap(key)
    assert (len(guest.visit.answers), faults) == (2, [])


def test_a_tour_answers_every_question_and_counts_nothing(guest, starter):
    seen = []
    tour = Tour(guest.kiosk, lambda stop: seen.append(stop.name), brief=True)
    tour.run_errand("top", ["polls", "ending"])
    assert tour.faults == []
    assert [name.partition("-poll-")[2] for name in seen if "-poll-" in name][:4] == [
        "had",
        "fun",
        "long-asked",
        "long",
    ]
    assert not (starter / "station").exists()


class Studio(BaseHTTPRequestHandler):
    """Until it is upgraded, it refuses a measure that it does not know, and passes over a field."""

    is_upgraded, stored = False, None

    def __init__(self, *arguments, directory):
        super().__init__(*arguments)

    def do_POST(self):
        batches = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["batches"]
        counts = [count for batch in batches for count in batch["counts"]]
        is_read = self.is_upgraded or all(count["measure"] in HOURLY for count in counts)
        self.stored += counts * is_read
        reply = {"exhibition": None, "acknowledged": [batch["id"] for batch in batches]}
        self.send_response(200 if is_read else 422)
        self.end_headers()
        self.wfile.write(json.dumps(reply | ({"measures": MEASURES} if self.is_upgraded else {})).encode())

    def log_message(self, *_):
        pass


def test_an_earlier_studio_gets_the_visits_and_the_rest_waits_for_its_upgrade(window, data, textures):
    stored = []
    studio = type("Ours", (Studio,), {"stored": stored})
    with (
        static_server(data, studio) as (address, _),
        open_gallery(window, data, textures, studio={"address": address, "token": "t"}) as gallery,
    ):

        def sent(measure):
            gallery.services.reporter.send()
            return [(each["amount"], each["lesson"]) for each in stored if each["measure"] == measure]

        answer(gallery, 0)
        gallery.host.lesson = LESSON
        answer(gallery, 0)
        assert (sent("visits"), sent("answers"), sent("lessons")) == ([(1, False)], [], [])
        studio.is_upgraded = True
        assert sent("visits") == sent("answers") == [(1, False), (1, True)]
        assert sent("lessons") == [(1, True)]


@pytest.mark.slow
def test_from_the_curators_question_to_the_funders_pdf(window, textures, chromium, tmp_path):
    with (
        open_catalogue(tmp_path / "office", starter=toys(tmp_path, "")) as catalogue,
        serving(catalogue) as (_, address),
    ):
        add_accounts(catalogue)
        page = sign_in(new_page(chromium, address), "publisher")
        page.goto("/records/top/polls")
        press(page, "Add a question")
        page.get_by_label("Question", exact=True).fill("Did you have <b>one</b>?")
        boxes = page.get_by_role("textbox", name="Answer")
        boxes.nth(0).fill("Yes")
        press(page, "Save")
        assert "from 2 to 5 answers" in page.inner_text("main")
        press(page, "Add an answer")
        boxes.nth(1).fill("No")
        press(page, "Save")
        publish(catalogue, author="curator")

        with catalogue.reading() as drafts:
            yes, _ = drafts.draft(Record, "top").document.polls[0].answer_keys("top")
        others = Count(
            day=date(2026, 3, 1), hour=0, measure="answers", subject=yes, amount=18, exhibition="toys"
        )
        send_report(
            Server(address, Fleet(catalogue).enrol("Window")[1]), report(batches=[Batch(counts=[others])])
        )
        settings = {"address": address, "token": Fleet(catalogue).enrol("Door")[1]}
        with open_gallery(window, tmp_path / "kiosk", textures, studio=settings) as gallery:
            gallery.services._fetching.run()
            gallery.do_tasks()
            assert "19 answers so far" in answer(gallery, 1)
            gallery.do_tasks()
            guest = gallery.guest
            guest.tap("home")
            guest.ask_for("need:read-aloud")
            guest.tap("tab:stories", "story:told")
            gallery.wait(30)
            guest.tap("block:voice", "pause")
            gallery.step(0)
            leave(gallery)
            assert "Yes\n90%\nNo\n10%\n20 answers so far" in answer(gallery, 1)
            gallery.host.lesson = LESSON
            answer(gallery, 0)
            gallery.do_tasks()
            assert gallery.faults() == ""

        page.goto("/visits")
        press(page, "Report for a funder", "link")
        page.get_by_label("From").fill("30 February 2026")
        page.get_by_label("To", exact=True).fill("31 March 2026")
        page.get_by_label("Exhibition").select_option(label="Toys")
        press(page, "Download as PDF")
        assert page.locator("[aria-invalid]").input_value() == "30 February 2026"
        page.get_by_label("From").fill("1 March 2026")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download as PDF").click()
        printed = " ".join(
            each.extract_text() for each in PdfReader(io.BytesIO(download.value.path().read_bytes())).pages
        )
        press(page, "Show")
        for text in (page.inner_text("main"), printed):
            for wanted in (
                "1 March 2026 to 31 March 2026",
                "Café top 30 s 10 s 3",
                "Sundays Café top 1 1",
                "Recording Played Sundays Café top 1",
                "Read aloud Fewer than 5",
                "Lessons begun 1",
                "Did you have <b>one</b>?",
                "Yes 18 90% No 2 10%",
            ):
                assert wanted in " ".join(text.split())
        assert (serious_faults(page), page.complaints) == ([], [])
