"""A teacher's lesson, and what a class meets in it, by real touches and keys."""

from collections import Counter
from datetime import timedelta

import pytest

from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from kiosk.operations.usage_outbox import Outbox
from kiosk.tour.players import play_to_the_end
from tests.catalogue.workshop import revise
from tests.kiosk.guest import PUNCH
from tests.kiosk.listener import Listener
from tests.kiosk.stations import open_gallery, publish_titles
from tests.kiosk.test_station_usage import drained

PINS = {"pin": "2446", "teacher_pin": "1357"}
NOTE = "racist-character"


def add_school(data):
    with open_catalogue(data) as catalogue:
        wordings = [
            {"audience": "seven", "of": "summary", "text": "Match the puppets!"},
            {"audience": "seven", "of": f"notes.{NOTE}.text", "text": "One old puppet was racist."},
        ]
        revise(catalogue, Record, PUNCH, wordings=wordings)
        stricter = [{"record": PUNCH, "note": NOTE, "behaviour": "withhold"}]
        fields = {"title": "Puppets for schools", "records": [PUNCH, "old-maid"], "priority": -1}
        revise(catalogue, Exhibition, "school", audience="seven", stricter=stricter, **fields)
        publish(catalogue)


def start_lesson(gallery, *choices):
    gallery.make_the_gesture()
    gallery.type_pin(PINS["teacher_pin"])
    gallery.guest.tap(*choices, "start-lesson")
    gallery.step(0)


@pytest.mark.slow
def test_a_class_reads_its_own_words_and_plays_without_the_withheld_card(window, data, textures, caplog):
    add_school(data)
    with open_gallery(window, data, textures, staff=PINS) as gallery:
        guest = gallery.guest
        guest.open(PUNCH)
        guest.tap(f"note:{NOTE}", "reveal", "close", "tab:cards")
        assert [face.tag for face in guest.faces() if face.name == "Jim Crow"] == ["Sensitive"]

        start_lesson(gallery)
        assert (guest.at, "Lesson until 12:15" in gallery.reads()) == ("attract", True)
        guest.wait(1)
        assert guest.faces()  # the attract screen is playing
        listener = Listener(guest)
        listener.press("choose")
        listener.choose("^Punch and Judy$")
        listener.choose("racist character")
        listener.buttons()
        heard = " ".join(listener.everything)
        for said in ("Match the puppets!", "One old puppet was racist.", "We do not show it"):
            assert said in heard
        assert "reveal" not in guest.anywhere("")
        gallery.host.reset()
        gallery.step(0)

        seen = []
        guest.open(PUNCH)
        for tab in guest.offered("tab:"):
            guest.tap(tab)
            seen.append(gallery.reads())
            assert guest.faults() == []
        guest.tap("play")
        play_to_the_end(guest, lambda _: seen.extend(face.name for face in guest.faces()))
        assert guest.at == "end"
        assert "The Doctor" in seen
        assert "Crow" not in heard + " ".join(seen)
    assert [each.message for each in caplog.records if each.levelname == "ERROR"] == []


@pytest.fixture
def small(data):
    publish_titles(data, "Young", more="idle_seconds = 10")
    publish_titles(data, "Usual", more="priority = 5")
    return data


def test_a_lesson_outlasts_idling_an_update_and_a_restart_and_ends_by_itself(window, small, textures):
    def opened():
        return open_gallery(window, small, textures, staff=PINS, hours={"monday": "10:00-11:45"})

    with opened() as gallery:
        start_lesson(gallery, "exhibition:young", "longer", "longer", "shorter")
        gallery.guest.tap("start")
        assert "Young" in gallery.reads()
        gallery.wait(35)
        assert (gallery.guest.at, gallery.release.shown) == ("attract", "young")
        with open_catalogue(small) as catalogue:
            with catalogue.changing("ada") as change:
                change.archive(Exhibition, "young", base=1)
            publish(catalogue)
        gallery.do_tasks()
        assert "young" not in gallery.station.keeper.latest.exhibitions
        assert gallery.release.shown == "young"
    with opened() as gallery:
        gallery.now += timedelta(minutes=59)  # and past closing time
        gallery.do_tasks()
        assert "Lesson until 12:30" in gallery.reads()
        gallery.guest.tap("start")
        gallery.now += timedelta(minutes=2)
        gallery.step(1)
        assert "Young" in gallery.reads()  # a visit may finish
        gallery.now += timedelta(minutes=2)
        gallery.wait(2)
        assert (gallery.release.shown, gallery.host.lesson, gallery.guest.at) == ("usual", None, "attract")
    counted = Counter()
    for key, n in drained(Outbox(small, "outbox-2")).items():
        if key.measure in ("lessons", "visits"):
            counted[key.measure, key.exhibition, key.lesson] += n
    assert counted == {("lessons", "young", True): 1, ("visits", "young", True): 2}


@pytest.mark.slow
def test_a_teacher_can_only_start_and_end_lessons_and_a_technician_can_too(window, small, textures):
    with open_gallery(window, small, textures, staff=PINS) as gallery:
        guest = gallery.guest
        start_lesson(gallery, "exhibition:young")
        gallery.make_the_gesture()
        gallery.type_pin(PINS["teacher_pin"])
        assert "It ends by itself at 12:15." in gallery.reads()
        assert not {"restart", "reload", "touch-test"} & {*guest.offered()}
        guest.tap("end-lesson")
        gallery.step(0)
        assert (gallery.release.shown, guest.at, "Lesson" in gallery.reads()) == ("usual", "attract", False)
        gallery.make_the_gesture()
        assert "enter" in guest.offered()
        gallery.type_pin(PINS["pin"])
        guest.tap("lesson", "exhibition:young")
        assert guest.faults() == []
        guest.tap("start-lesson")
        assert gallery.release.shown == "young"
