"""Kiosks and Prometheus talking to a studio on loopback."""

import re
import zlib
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from itertools import repeat
from pathlib import Path

import httpx2
import pytest
import pyvips
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import select, update

from collection.catalogue.tables import BatchRow, KioskRow
from collection.fleet import metrics, receiving, screenshots, usage
from collection.fleet.enrolment import Fleet
from collection.fleet.receiving import RECEIPTS_KEPT, receive
from collection.model.record import Record
from collection.publishing.publish import publish
from collection.studio import kiosk_api
from collection.updates import differences, protocol, sources
from collection.updates.connection import Unreachable
from collection.updates.fetching import fetch_release
from collection.updates.protocol import Batch, Count
from collection.updates.reporting import send_report
from tests.catalogue.workshop import revise
from tests.fleet.gallery import a_visit, report, shown
from tests.studio.curator import photograph

on_sqlite = pytest.mark.parametrize("studio", ["sqlite"], indirect=True)


def total(catalogue, measure="visits"):
    with catalogue.connection(write=False) as connection:
        return sum(usage.totals(connection, usage.Selection(date.min, date.max), measure, "day").values())


def ask(server, path, content=None, token=None):
    headers = {"Authorization": f"Bearer {server.token if token is None else token}".strip()}
    method = "GET" if content is None else "POST"
    options = {"content": content, "headers": headers, "trust_env": False, "verify": False, "timeout": None}
    return httpx2.request(method, server.address + path, **options)


def test_counts_arrive_exactly_once(catalogue, enrol):
    server, first, second = enrol(), a_visit(), a_visit()
    with ThreadPoolExecutor() as pool:  # a kiosk that tires of waiting sends it again
        answers = list(pool.map(lambda _: send_report(server, report(batches=[first, first])), range(4)))
    assert all(first.id in answer.acknowledged for answer in answers)
    assert send_report(server, report(batches=[first, second])).acknowledged == (first.id, second.id)
    assert (total(catalogue), total(catalogue, "seconds")) == (2, 190)
    send_report(
        server, report(batches=[a_visit()])
    )  # reinstalled: the same token, and the same hour's counts
    send_report(enrol("Enrolled afresh"), report(batches=[second]))
    assert (total(catalogue), [kiosk.visits for kiosk in Fleet(catalogue).kiosks()]) == (3, [3, 0])


def test_a_receipt_outlives_any_time_offline_and_then_goes(catalogue, enrol):
    server, old, new = enrol(), a_visit(), a_visit()
    send_report(server, report(batches=[old]))
    with catalogue.connection(write=True) as connection:
        connection.execute(update(BatchRow).values(received_at=datetime.now(UTC) - 2 * RECEIPTS_KEPT))
    for batches in ([], [old], [old], [new]):
        send_report(server, report(batches=batches))
    with catalogue.connection(write=False) as connection:
        assert (total(catalogue), connection.scalars(select(BatchRow.id)).all()) == (2, [new.id])


def test_a_long_backlog_arrives_over_several_reports_and_never_overflows(catalogue, enrol):
    server, count = enrol(), Count(day=date.today(), hour=0, measure="visits", amount=1_000_000)
    waiting = [a_visit() for _ in range(60)] + [Batch(counts=[count] * 1500) for _ in range(2)]
    sizes = []
    while waiting:
        stored = send_report(server, report(batches=waiting)).acknowledged
        waiting = [batch for batch in waiting if batch.id not in stored]
        sizes.append(len(stored))
    assert (sizes, total(catalogue)) == ([50, 11, 1], 60 + 2**31 - 1)


def test_odd_text_is_tidied_and_the_last_error_is_remembered(catalogue, enrol):
    server = enrol()
    send_report(server, report(error="No\x00sound\n" + "!" * 900, batches=[a_visit(record="\x00")]))
    assert Fleet(catalogue).named("door").is_failing
    send_report(server, report())
    kiosk = Fleet(catalogue).named("door")
    assert (kiosk.is_failing, kiosk.error[:10], len(kiosk.error)) == (False, "No sound !", 500)


def test_an_error_that_names_an_undecodable_file_can_be_sent():
    assert "Cannot read" in report(error="Cannot read /media/\udcff").model_dump_json()


@on_sqlite
def test_the_fullest_report_that_a_kiosk_can_make_is_taken(enrol):
    count = Count(day=date.today(), hour=10, measure="objects_opened", subject="😀" * 900, amount=1_000_000)
    batch = Batch(counts=[count] * protocol.MAX_COUNTS)
    fullest = report(screenshot=bytes(protocol.MAX_SCREENSHOT_BYTES), error="😀" * 900, batches=[batch])
    assert send_report(enrol(), fullest).acknowledged == (batch.id,)


@on_sqlite
def test_a_kiosk_fetches_from_the_studio_and_nothing_else_is_served(catalogue, enrol, kiosk):
    server = enrol()
    fetch_release(server, kiosk)
    assert shown(kiosk) == shown(catalogue.folder)
    assert ask(server, "/releases/1/manifest.json").headers["content-encoding"] == "gzip"
    outside = ["1/..%2F..%2Fcatalogue.sqlite", "%2E%2E/catalogue.sqlite", "1/%2Fcatalogue.sqlite", "1/media"]
    outside += ["store/..%2F..%2Fkeys/private.pem", "keys/private.pem"]
    for path in (*outside, "1/%00", "1/" + "a" * 300, "9/manifest.json"):
        assert ask(server, f"/releases/{path}").status_code == 404, path


@on_sqlite
def test_an_edit_travels_as_differences_unless_the_kiosk_s_copy_is_damaged(
    catalogue, enrol, kiosk, monkeypatch
):
    server, sizes = enrol(), {}
    earlier = fetch_release(server, kiosk).release
    earlier.file("records/top/fr.json").write_text("damaged")
    revise(catalogue, Record, "top", title="Café hoop")
    publish(catalogue)

    def body(response):
        sizes[response.url.path.rpartition("/")[2]] = (
            response.status_code,
            int(response.headers["content-length"]),
        )
        return response.iter_bytes()

    monkeypatch.setattr(sources, "body", body)
    later = fetch_release(server, kiosk).release
    assert shown(kiosk) == shown(catalogue.folder)
    assert sizes[later.file("records/top/source.json").name] < (226, 50)
    assert (sizes["manifest.json"][0], sizes[later.file("records/top/fr.json").name][0]) == (226, 200)
    assert len(sizes) == 5  # with the pointer, and one list of files


def test_a_damaged_or_swollen_difference_is_cut_off():
    assert differences.applied(repeat(b"rubbish" * 1000), b"earlier") == b""
    assert len(differences.applied([zlib.compress(bytes(10_000_000))], b"earlier")) < 40_000


@on_sqlite
def test_only_a_small_whole_jpeg_is_kept_and_the_rest_of_the_report_counts(catalogue):
    id, _ = Fleet(catalogue).enrol("Door")
    wide, file = pyvips.Image.black(2000, 10).jpegsave_buffer(), screenshots.file_of(catalogue.folder, id)
    for sent in (
        b"<svg/>",
        photograph(suffix=".png"),
        photograph()[:-150],
        wide,
        photograph() + bytes(150_000),
    ):
        receive(catalogue, id, report(screenshot=sent, batches=[a_visit()]))
    assert (file.exists(), total(catalogue)) == (False, 5)
    receive(catalogue, id, report(screenshot=photograph() + b"<script>"))
    assert (pyvips.Image.new_from_file(file).width, b"<script>" in file.read_bytes()) == (120, False)


@on_sqlite
def test_reports_are_limited_in_form_size_and_rate(catalogue, enrol, monkeypatch):
    server, many = enrol(), report(batches=[Batch(counts=[]) for _ in range(51)]).model_dump_json()
    sent = ["", "[" * 5000, '{"state": "dancing"}', many, " " * (protocol.MAX_REPORT_BYTES + 1)]
    monkeypatch.setattr(kiosk_api, "REPORTS_A_MINUTE", len(sent))
    monkeypatch.setattr(kiosk_api, "monotonic", lambda: 0)
    assert [ask(server, "/api/report", each).status_code for each in sent] == [422, 422, 422, 413, 413]
    with pytest.raises(Unreachable, match="429"):
        send_report(server, report())
    assert send_report(enrol("Window"), report()).name == "Window"
    assert Fleet(catalogue).named("Door").status == "waiting"
    monkeypatch.setattr(kiosk_api, "monotonic", lambda: 60)
    assert send_report(server, report()).name == "Door"


def test_metrics_need_their_own_token_and_have_what_the_alerts_use(catalogue, enrol):
    door, odd = enrol(), 'The "odd" \\ one'
    send_report(door, report(state="in-use", batches=[a_visit()]))
    send_report(enrol(odd), report(release=None))
    Fleet(catalogue).revoke(Fleet(catalogue).enrol("Retired")[0])
    with catalogue.connection(write=True) as connection:
        silent = update(KioskRow).filter_by(name=odd)
        connection.execute(silent.values(seen_at=datetime.now(UTC) - timedelta(minutes=6)))
    old, token = metrics.new_token(catalogue), metrics.new_token(catalogue)
    assert [ask(door, "/metrics", token=each).status_code for each in ("", door.token, old)] == [401] * 3
    assert ask(door, "/releases/current.json", token=token).status_code == 401
    text = ask(door, "/metrics", token=token).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    values = {(s.name.removeprefix("gallery_kiosk_"), *s.labels.values()): s.value for s in samples}
    assert {key[1:] for key, value in values.items() if key[0] == "status" and value} == {
        ("Door", "in-use"),
        (odd, "unreachable"),
    }
    wanted = {("visits_total", "Door"): 1, ("behind", "Door"): 1, ("failing", "Door"): 0, ("release", odd): 0}
    assert wanted.items() <= values.items()
    alerts = (Path(__file__).parents[2] / "deploy/prometheus/alerts.yml").read_text()
    assert set() < set(re.findall(r"gallery_\w+", alerts)) <= {sample.name for sample in samples}


def test_a_report_that_meets_a_long_write_is_told_when_to_come_back(catalogue, enrol, monkeypatch):
    monkeypatch.setattr(receiving, "_PATIENCE_SECONDS", 0.01)
    server = enrol()
    with catalogue.connection(write=True):
        answer = ask(server, f"/{protocol.REPORT_PATH}", report().model_dump_json())
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "10")
