"""The report for a funder: its sums, what it holds back, and its sheet."""

import io
from datetime import date, timedelta

import httpx2
import pytest
from openpyxl import load_workbook
from pydantic import ValidationError

from collection.fleet.charts import over_time
from collection.model.polls import Poll
from collection.model.record import Record
from collection.updates.protocol import Batch, Count
from collection.updates.reporting import send_report
from tests.catalogue.workshop import revise
from tests.fleet.gallery import report
from tests.studio.curator import words

DAY = date(2030, 3, 1)
MARCH = "first=2030-03-01&last=2030-03-31"
on_sqlite = pytest.mark.parametrize("studio", ["sqlite"], indirect=True)


def send(server, *counts, **fields):
    fields = {"day": DAY, "hour": 0, "exhibition": "toys"} | fields
    batch = Batch(counts=[Count(measure=m, subject=s, amount=n, **fields) for m, s, n in counts])
    return send_report(server, report(batches=[batch], wants_answer_totals=True))


def tables(curator, query=""):
    panels = curator.open(f"/visits/report?{MARCH}{query}").page.xpath("//section[table]")
    return {words(panel[0]): [words(row) for row in panel.xpath("table/tbody/tr")] for panel in panels}


def figures(curator):
    return {words(each[0]): words(each[1]) for each in curator.page.xpath("//dl[@class='figures']/div")}


def poll(text, *answers):
    return Poll(id="q", text=text, answers=[{"id": f"a{n}", "text": each} for n, each in enumerate(answers)])


def test_exhibitions_lessons_and_earlier_kiosks_are_added_up_apart(enrol, publisher):
    door, window = enrol("Door"), enrol("Window")
    for kiosk in (door, window):
        send(kiosk, ("visits", "", 10), ("seconds", "", 900), ("objects_opened", "top", 4))
        send(
            kiosk,
            ("object_seconds", "top", 300),
            ("objects_timed", "top", 4),
            ("games_started", "animals", 3),
        )
    send(door, ("games_finished", "animals", 2), day=date(2030, 3, 31))
    send(door, ("visits", "", 1000), day=date(2030, 4, 1))
    send(door, ("visits", "", 7), exhibition="games")
    send(door, ("visits", "", 30), ("lessons", "", 2), ("games_started", "animals", 9), lesson=True)
    counts = [
        {"day": "2030-03-02", "hour": 9, "measure": measure, "subject": subject, "amount": 5}
        for measure, subject in (("visits", ""), ("objects_opened", "top"))
    ]
    earlier = {"state": "idle", "batches": [{"id": "a" * 32, "counts": counts}]}
    headers = {"Authorization": f"Bearer {door.token}"}
    assert httpx2.post(f"{door.address}/api/report", json=earlier, headers=headers).json()["acknowledged"]

    every = tables(publisher)
    assert every["Exhibitions"] == ["Toys 20", "Games 7", "Exhibition not recorded 5"]
    assert every["Time with each object"] == ["Café top 10 min 0 s 1 min 15 s 13"]
    one = tables(publisher, "&exhibition=toys")
    assert [figures(publisher)[each] for each in ("Visits", "Average visit", "Lessons")] == [
        "20",
        "1 min 30 s",
        "2",
    ]
    assert one["Games"] == ["Café top 6 2"]
    assert one["Lessons"] == ["Lessons begun 2", "Turns at a kiosk 30", "Games started 9"]
    assert "was not recorded, which are not included: 5." in publisher.text
    publisher.fill({"Exhibition": "Exhibition not recorded"}).press("Show")
    assert figures(publisher)["Visits"] == "5"
    assert figures(publisher.open(f"/visits?{MARCH}"))["Visits"] == "32"


@on_sqlite
def test_what_few_people_used_is_not_given_away(enrol, publisher):
    languages = [("languages", code, n) for code, n in (("en", 37), ("bn", 1), ("ar", 2))]
    send(enrol(), ("visits", "", 40), *languages, hour=14)
    send(enrol("B"), ("access_modes", "keypad", 1), ("access_modes", "large-text", 5))
    found = tables(publisher)
    assert found["Languages"] == ["English 37 92%", "Less used languages Fewer than 5"]
    assert found["Access modes"][0] == "Large text 5 12%"
    assert {"Keypad or switch Fewer than 5", "Low reach Fewer than 5"} < set(found["Access modes"])
    sheets = load_workbook(io.BytesIO(publisher.press("Download as a sheet").response.content))
    assert not any("Bengali" in str(row) for sheet in sheets for row in sheet.values)
    assert ("Keypad or switch", "Fewer than 5", None) in sheets["Access modes"].values
    assert b"keypad" not in publisher.open(f"/visits/counts.csv?{MARCH}").response.content


def test_a_reworded_question_keeps_its_earlier_answers_apart(catalogue, enrol, publisher):
    kiosk = enrol()
    for asked, amounts in (
        (poll("=Did you like it?", "Yes", "No"), (6, 2)),
        (poll("=did you like it", "No", "Yes"), (1, 1)),  # the same question
        (poll("Was it dull?", "Yes", "No"), (1, 9)),
        (poll("Was it Red Fox?", "Yes", "No"), (1, 3)),
    ):
        revise(catalogue, Record, "top", polls=(asked,))
        keys = asked.answer_keys("top")
        totals = send(kiosk, *(("answers", *each) for each in zip(keys, amounts, strict=True))).answer_totals
    assert [totals[key] for key in keys] == [1, 3]
    assert send_report(kiosk, report()).answer_totals == {}
    found = tables(publisher)
    assert found["=did you like it"] == ["No 3 30%", "Yes 7 70%"]
    assert found["Was it dull?"] == ["Yes 1 10%", "No 9 90%"]
    assert "Was it Red Fox? Café top. Fewer than 5 answers, which is too few to show." in publisher.text
    assert publisher.text.count("Since reworded or removed.") == 2

    note = {"id": "n", "title": "A name", "text": "Unkind.", "behaviour": "cover"}
    revise(catalogue, Record, "top", notes=[note | {"targets": [{"kind": "card", "id": "fox"}]}])
    answers = load_workbook(io.BytesIO(publisher.press("Download as a sheet").response.content))["Answers"]
    revise(catalogue, Record, "top", notes=(), polls=())
    assert answers["A2"].value == "Was it […]?"
    assert [(each.value, each.data_type) for each in answers[6]][::3] == [("=did you like it", "s"), (7, "n")]


@on_sqlite
@pytest.mark.parametrize("page", ["", "/counts.csv", "/report", "/report.pdf", "/report.xlsx"])
def test_a_period_that_makes_no_sense_is_refused_at_its_field(publisher, page):
    for first, last, field, reason in (
        ("2030-02-30", "1 May 2030", "first", "not a day of the calendar"),
        ("2 May 2030", "1 May 2030", "last", "before the first day, 2 May 2030"),
        ("", "0001-01-01", "last", "not a day of the calendar"),
        ("14 October 1066", "", "first", "at most 20 years"),
    ):
        publisher.open(f"/visits{page}?first={first}&last={last}")
        assert (publisher.status, publisher.value("From"), publisher.value("To")) == (422, first, last)
        assert publisher.page.xpath("//*[@aria-invalid]/@name") == [field]
        assert reason in publisher.text
    assert publisher.open(f"/visits{page}?kiosk=%00&exhibition=%00").status == 404
    if "pdf" not in page:
        assert publisher.open(f"/visits{page}?first=9999-01-01&last=9999-12-31").status == 200


def test_a_part_month_is_marked():
    chart = over_time(date(2020, 1, 15), date(2020, 6, 1), {})
    assert [each.name for each in chart.parts] == ["15 to 31 January 2020", "1 June 2020"]
    assert not over_time(date(2020, 1, 1), date(2020, 12, 31), {}).parts
    today = date.today()
    unfinished = over_time(today.replace(month=1, day=1), date(today.year + 1, 12, 31), {})
    assert len(unfinished.parts) == ((today + timedelta(1)).day > 1)


@pytest.mark.parametrize("answers", [["Yes"], list("abcdef"), ["Yes", "yes!"]])
def test_a_question_needs_a_real_choice(answers):
    with pytest.raises(ValidationError, match=r"from 2 to 5|twice"):
        poll("Well?", *answers)
