"""These run the real kiosk."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest
import pyvips

from collection.catalogue import edit
from collection.catalogue.validation import Invalid
from collection.errors import CollectionError
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.problems import line
from collection.model.record import Record
from collection.publishing.contents import Contents
from collection.publishing.preview import kiosk_process
from collection.publishing.preview.drawing import proof_file
from collection.publishing.preview.errand import GAME, HOME, MOMENTS
from collection.publishing.preview.proofs import _bearing_on, preview
from collection.publishing.preview.screen_check import MAX_DRAWN, errands_for, within_limit
from collection.publishing.publish import plan, publish
from collection.releases.reader import current_release
from tests.catalogue.workshop import revise, snapshot


@pytest.fixture
def runs(monkeypatch):
    """The errands and environment of each kiosk started, and its process."""
    started, start = [], subprocess.Popen

    def watched(command, **options):
        process = start(command, **options)
        if "kiosk.tour.errands" in command:
            errands = json.loads((options["cwd"] / command[-1]).read_text())["errands"]
            started.append((errands, options["env"], process))
        return process

    monkeypatch.setattr(subprocess, "Popen", watched)
    return started


def test_a_record_in_no_exhibition_is_drawn_once_for_each_content(catalogue, runs, monkeypatch):
    monkeypatch.setenv("A_PASSWORD", "secret")
    revise(catalogue, Record, "hoop", title="Hoop")
    revise(catalogue, Record, "top", pack="absent")
    releases = snapshot(catalogue.folder / "releases")
    report = preview(catalogue, "hoop", language="ar", size="1280x720")
    assert ({proof.record for proof in report.proofs}, report.faults) == ({"hoop"}, [])
    assert pyvips.Image.pngload(proof_file(catalogue.folder, report.proofs[0].file)).width == 1280
    revise(catalogue, Record, "top", title="Another record's edit")
    assert preview(catalogue, "hoop", language="ar", size="1280x720") == report
    [(_, environment, _)] = runs
    assert "A_PASSWORD" not in environment
    assert environment["KIOSK_DATA"].startswith(f"{catalogue.folder}/")
    assert snapshot(catalogue.folder / "releases") == releases
    with pytest.raises(Invalid, match='no pack "absent"'):
        preview(catalogue, "top")
    with pytest.raises(CollectionError, match="no longer kept"):
        proof_file(catalogue.folder, "../../catalogue.sqlite")


@pytest.mark.slow
def test_cut_off_text_in_a_changed_record_stops_a_checked_publish(catalogue, runs, monkeypatch):
    """Only a card's wording that was stored before the limits can be too long to read."""
    monkeypatch.setattr(edit, "too_long", lambda *_: [])
    revise(catalogue, Exhibition, "toys", languages=["en"])
    publish(catalogue)
    assert (plan(catalogue, screens=True).problems, runs) == ([], [])
    cards = [
        {"id": "a", "name": "A very long name indeed " * 60, "copies": 4},
        {"id": "b", "name": "B", "copies": 4},
    ]
    with catalogue.changing("ada") as change:
        change.save(Pack(id="wordy", settings={"family": "snap"}, cards=cards), base=0)
    revise(catalogue, Record, "hoop", title="A very long title indeed " * 60, pack="wordy")
    revise(catalogue, Exhibition, "toys", records=["top", "hoop"])
    steps = []
    problems = plan(catalogue, screens=True, progress=lambda *step: steps.append(step)).problems
    assert any("1080x1920: “A very long" in each and "too long" in each for each in map(line, problems))
    assert {(each.code.name, each.document, each.path) for each in problems} == {
        ("cut-off", ("pack", "wordy"), "cards.a.name")
    }
    assert sorted(set(steps)) == [(done, 4) for done in range(5)]
    with pytest.raises(Invalid, match="too long"):
        publish(catalogue, screens=True)
    [(errands, _, _)] = runs
    assert [each["record"] for each in errands] == [HOME, HOME, "hoop", "hoop"]
    assert current_release(catalogue.folder).number == 2


def test_a_kiosk_that_fails_or_overruns_is_reported(catalogue, monkeypatch):
    with pytest.raises(kiosk_process.PreviewFailed, match="not a size"):
        preview(catalogue, "top", size="100x100")
    monkeypatch.setattr(kiosk_process, "SECONDS_AN_ERRAND", 0)
    with pytest.raises(kiosk_process.PreviewFailed, match="was stopped"):
        preview(catalogue, "top")


def test_a_huge_check_is_cut_to_the_limit_and_says_what_was_left():
    small = {"fr": [HOME, "top"]}
    assert within_limit(small, []) == (small, [])
    drawn, [warning] = within_limit({"en": [HOME, *(f"toy-{n}" for n in range(5000))]} | small, [])
    assert drawn == {"en": [HOME, *(f"toy-{n}" for n in range(MAX_DRAWN - 1))]} | small
    assert 'In en, 4001 of 5000 objects were not checked for cut-off text: "toy-999"' in line(warning)


def test_card_wording_stored_before_the_limits_is_named_at_every_publish(catalogue, runs, monkeypatch):
    monkeypatch.setattr(edit, "too_long", lambda *_: [])
    cards = [{"id": "a", "name": "A" * 61, "copies": 4}, {"id": "b", "name": "B" * 60, "copies": 4}]
    revise(catalogue, Pack, "animals", settings={"family": "snap"}, cards=cards)
    for title in ("An exhibition", "The pack is not edited again"):
        revise(catalogue, Exhibition, "toys", title=title)
        [warning] = [each for each in publish(catalogue).warnings if each.code.name == "wordy-card"]
        assert (warning.document, warning.path) == (("pack", "animals"), "cards.a.name")
        assert "has 61 characters, and a card has room for 60" in line(warning)
    assert not runs


def test_new_rules_are_played_by_touch_once_and_laid_out_in_every_view(catalogue):
    cards = [{"id": id, "name": id, "copies": 4} for id in "ab"]
    revise(catalogue, Pack, "animals", settings={"family": "snap"}, cards=cards)
    publish(catalogue)
    revise(catalogue, Pack, "animals", settings={"family": "snap", "turns": 40})
    changes = plan(catalogue).changes
    with catalogue.reading() as drafts:
        errands, _ = errands_for(catalogue, Contents(drafts), changes, "toys")
    assert len(errands) > 1
    assert all(MOMENTS in each.sights for each in errands)
    assert sum(GAME in each.sights for each in errands) == 1


@pytest.mark.slow
def test_an_exhibition_is_checked_though_it_is_not_chosen(catalogue, runs, monkeypatch):
    monkeypatch.setattr(edit, "too_long", lambda *_: [])
    revise(catalogue, Exhibition, "toys", languages=["en"], priority=9)
    revise(catalogue, Record, "hoop", title="Hoop")
    revise(catalogue, Exhibition, "annexe", title="Annexe", records=["hoop"], languages=["en"])
    publish(catalogue)
    cards = [
        {"id": "a", "name": "A very long name indeed " * 60, "copies": 4},
        {"id": "b", "name": "B", "copies": 4},
    ]
    with catalogue.changing("ada") as change:
        change.save(Pack(id="wordy", settings={"family": "snap"}, cards=cards), base=0)
    revise(catalogue, Record, "hoop", title="A very long title indeed " * 60, pack="wordy")
    problems = plan(catalogue, screens=True).problems
    assert any(each.startswith('pack "wordy"') and "too long" in each for each in map(line, problems))
    assert len(runs) == 1


def test_one_kiosk_checks_only_the_screens_of_an_edit_in_every_language_and_can_be_stopped(catalogue, runs):
    def stop(*_):
        if runs:
            raise InterruptedError

    revise(catalogue, Record, "top", number="B.2-1990")
    with pytest.raises(InterruptedError):
        plan(catalogue, screens=True, progress=stop)
    [(errands, _, process)] = runs
    assert process.returncode == -signal.SIGKILL
    assert [(each["record"], each["language"], each["size"], each["sights"]) for each in errands] == [
        ("top", language, size, ["label"]) for language in ("en", "fr") for size in ("1920x1080", "1080x1920")
    ]


def test_a_kiosk_ends_when_the_studio_is_killed(catalogue):
    studio = """if True:
        import os, pathlib, sys, time
        from collection.opening import open_catalogue
        from collection.publishing.preview.proofs import preview
        def hang(_):
            for task in pathlib.Path("/proc/self/task").iterdir():
                if kiosk := (task / "children").read_text():
                    print(kiosk, flush=True)
                    time.sleep(60)
        with open_catalogue(pathlib.Path(sys.argv[1])) as catalogue:
            preview(catalogue, "top", progress=hang)"""
    with subprocess.Popen(
        [sys.executable, "-c", studio, catalogue.folder], stdout=subprocess.PIPE
    ) as process:
        kiosk = os.pidfd_open(int(process.stdout.readline()))
        process.kill()
    assert select.select([kiosk], [], [], 30)[0]
    os.close(kiosk)
    assert not list(catalogue.folder.glob("cache/scratch/*/*.png"))


@pytest.mark.slow
def test_the_home_screens_name_an_object_that_cannot_be_shown(catalogue):
    revise(catalogue, Record, "hoop", title="Hoop")
    revise(catalogue, Exhibition, "toys", records=["top", "hoop"])
    revise(catalogue, Pack, "animals", settings={"family": "rummy", "deal": {2: 20}})
    arrivals = []
    shown = preview(
        catalogue, exhibition="toys", size="640x400", progress=lambda so_far: arrivals.append(len(so_far))
    )
    assert [each.document for each in shown.left_out] == [("pack", "animals")]
    assert set(arrivals) == set(range(len(shown.proofs) + 1))


def test_a_records_preview_stages_only_the_objects_that_bear_on_it(catalogue):
    note = {"id": "n", "title": "A note", "text": "Why.", "behaviour": "cover"}
    line = {"id": "s", "title": "Years", "passages": [{"id": "t", "kind": "timeline"}]}
    more = {"noted": {"notes": [note]}, "linking": {"related": [{"id": "r", "record": "linked"}]}}
    shown = ("top", "second", "plain", "noted", "linked", "linking", "dated")
    for id in shown[1:]:
        revise(catalogue, Record, id, title=id, **more.get(id, {"stories": [line] if id == "dated" else []}))
    toys = catalogue.get(Exhibition, "toys")
    with catalogue.reading() as drafts:
        assert _bearing_on(drafts, toys, "linking", shown) == ("top", "second", "noted", "linked", "linking")
        assert _bearing_on(drafts, toys, "dated", shown) == shown
