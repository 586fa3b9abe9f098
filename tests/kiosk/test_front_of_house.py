"""The attract, home, setup and end screens, and a table-top's menus."""

import shutil
import subprocess
import sys
import weakref

import pytest

from collection.design.colour import deepened
from collection.model.exhibition import Exhibition
from collection.model.fields import Colours
from collection.model.pack import Pack
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from kiosk.devices import espeak
from kiosk.devices.window import snapshot
from kiosk.tour import inspection
from kiosk.tour.players import play_to_the_end
from kiosk.widgets.scenery import Backdrop, Portrait
from tests.kiosk.guest import PUNCH, RABBIT, SNAP, collection
from tests.kiosk.toy_museum import picture, toy

PLUM = Colours(accent="#5b2a6e", ground="#efe4f2")
TITLE = ("A Century of Childhood: toys, games and pastimes from the nurseries and streets of Britain, " * 3)[
    :200
]
INTRODUCTION = "Children have always made their own amusements out of whatever lay nearby. " * 10 + "The end."


def publish_museum(data, toys, games, **changes):
    with open_catalogue(data) as catalogue:
        records = [toy(n, images=[picture(catalogue, n)] if n % 4 else []) for n in range(toys)]
        logo = picture(catalogue, 99)["file"]
        with catalogue.changing("test") as change:
            for record in records:
                change.save(record, base=0)
            pack = change.draft(Pack, SNAP)
            change.save(pack.document.model_copy(update={"colours": Colours()}), base=pack.revision)
            draft = change.draft(Exhibition, "starter")
            changes |= {"records": (*games, *(each.id for each in records)), "logo": logo, "colours": PLUM}
            change.save(draft.document.model_copy(update=changes), base=draft.revision)
        publish(catalogue)
    return data


@pytest.fixture(scope="module")
def museum(starter, tmp_path_factory):
    data = shutil.copytree(starter, tmp_path_factory.mktemp("museum") / "data")
    return publish_museum(data, 10, (SNAP, PUNCH), title=TITLE, introduction=INTRODUCTION)


def shown(guest, kind):
    return [each for each in guest.kiosk.screen.walk() if isinstance(each, kind)]


def top(guest):
    return guest.kiosk.stage.surfaces[-2]


def test_the_first_frame_needs_no_rules_or_tables():
    script = "import sys, kiosk.app; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert "kiosk.screens.invitation" in done.stdout.split()
    assert [
        name for name in done.stdout.split() if name.startswith(("collection.games.", "kiosk.tables"))
    ] == []


def test_attract_moves_from_game_to_game_with_one_backdrop_and_buttons_that_stay_put(guest):
    buttons = {key: guest.control(key).area for key in guest.offered("start")}
    backdrops = []
    for record in (PUNCH, RABBIT):
        guest.wait_until(lambda record=record: guest.kiosk.screen.showing == record)
        guest.wait(6)
        assert [each.path for each in shown(guest, Backdrop)] == [
            guest.kiosk.host.exhibit(record).backdrop(False)
        ]
        assert len(shown(guest, Portrait)) == 2
        assert {face.kind for face in guest.faces()} == {"front"}
        assert {key: guest.control(key).area for key in guest.offered("start")} == buttons
        assert guest.faults() == []
        backdrops += map(weakref.ref, shown(guest, Backdrop))
    assert backdrops[0]() is None
    assert len(buttons) == 8


@pytest.mark.parametrize(("key", "language"), [("start", "en"), ("start:cy", "cy"), (None, "en")])
def test_a_touch_starts_in_the_first_language_unless_it_is_on_another(arrive, key, language):
    guest = arrive(language=None)
    guest.wait(6)
    guest.tap(key) if key else guest.slide((960, 300), (960, 300))
    assert (guest.at, guest.visit.language) == ("home", language)


def test_thirty_languages_each_have_a_button(guest):
    host = guest.kiosk.host
    host.languages += ("de", "it", "nl", "pt", "sv", "da", "fi", "cs", "sk", "hu", "ro")
    host.languages += ("bg", "el", "tr", "uk", "ru", "et", "lv", "lt", "sl", "hr", "ga")
    host.reset()
    guest.wait(6)
    assert (len(guest.offered("start:")), guest.faults()) == (29, [])


def test_with_no_game_attract_shows_pictures_and_no_untranslated_title(arrive, data):
    guest = arrive(publish_museum(data, 14, (), introduction=INTRODUCTION), "cy")
    guest.wait(2)
    exhibit = guest.kiosk.host.exhibit("toy-1")
    assert exhibit.picture(exhibit.record.images[0].file) in guest.pictures()
    assert exhibit.record.title not in guest.reads()
    guest.tap("start")
    guest.read_in("en")
    assert {"search", "introduction"} <= set(guest.offered())
    assert guest.faults() == []


def test_twelve_objects_a_long_title_a_logo_and_a_long_introduction_fit(arrive, museum):
    guest = arrive(museum)
    assert (TITLE in guest.reads(), guest.faults()) == (True, [])
    guest.tap("start")
    assert (TITLE in guest.reads(), len(guest.offered("object:")), guest.faults()) == (True, 12, [])
    assert [guest.control(f"object:{id}").description for id in (SNAP, "toy-1")] == ["Play", ""]
    guest.tap("introduction")
    assert (INTRODUCTION in guest.reads(), guest.faults()) == (True, [])


def test_home_marks_what_has_a_recording(arrive, data, tmp_path):
    files = tmp_path / "files"
    for folder in ("records", "exhibitions"):
        (files / folder).mkdir(parents=True)
    (files / "told.wav").write_bytes(espeak.synthesise("Once upon a time.", "en", 160))
    (files / "exhibitions/own.toml").write_text(f'id = "own"\ntitle = "Own"\nrecords = ["told", "{SNAP}"]')
    (files / "records/told.toml").write_text(
        'id = "told"\ntitle = "Told"\n[[stories]]\nid = "tale"\ntitle = "Tale"\n'
        'recordings = [{ language = "en", file = "told.wav" }]\npassages = [{ id = "one", text = "Once." }]'
    )
    collection(data, "load", files)
    collection(data, "publish")
    guest = arrive(data)
    guest.tap("start")
    assert [guest.control(key).description for key in guest.offered("object:")] == ["Listen", "Play"]


def test_a_museums_colours_and_logo_reach_every_screen(arrive, museum):
    guest = arrive(museum)
    host = guest.kiosk.host
    logo = host.view.media(host.exhibition.logo)
    for key in ("start", f"object:{SNAP}", "setup", "start", "access"):
        assert logo in guest.pictures()
        assert top(guest).accent == deepened(PLUM.accent)
        guest.tap(key)
    bar = bytes(map(round, snapshot(guest.kiosk.window)(4, 1076)[:3]))
    assert f"#{bar.hex()}" == deepened(PLUM.accent, 12)
    assert host.exhibit(PUNCH).accent != deepened(PLUM.accent)


def test_seats_show_who_would_sit_there_and_people_choose_open_hands(guest):
    guest.open(PUNCH)
    guest.tap("setup", "players:3")
    assert [guest.control(key).name for key in guest.offered("seat:")] == ["You", "Mr Punch", "Judy"]
    assert guest.offered("hands:") == []
    guest.tap("seat:1", "hands:open", "start")
    assert not guest.table.match.keeps_secrets


@pytest.mark.parametrize("language", ["en", "ar"])
def test_each_seat_at_a_table_top_has_a_menu_whose_sheets_face_it(arrive, language):
    guest = arrive(language=language, table_top=True)
    table = guest.sit_down(PUNCH, "PPPP")
    for seat in range(4):
        guest.tap(f"menu:{seat}")
        for sheet in ("rules", "access", "languages"):
            guest.tap(f"menu:{sheet}")
            assert (guest.at, top(guest).place.turns) == (sheet, table.place_of(seat).turns)
            guest.tap("close")
        guest.tap("close")
    guest.tap("menu:1", "menu:languages", "language:ar" if language == "en" else "language:en")
    assert (guest.at, top(guest).place.turns) == ("menu", guest.table.place_of(1).turns)
    guest.tap("menu:sound", "menu:home")
    assert (guest.at, guest.visit.sound) == ("home", False)


@pytest.mark.slow
def test_the_end_faces_the_winner_and_turns_to_each_person(arrive):
    guest = arrive(table_top=True)
    table = guest.sit_down(RABBIT, "PPP")
    play_to_the_end(guest, lambda _: None)
    winner = table.game.winners[0]
    assert top(guest).place.turns == table.place_of(winner).turns
    for seat in {0, 1, 2} - {winner}:
        guest.tap(f"turn:{seat}", guest.offered("met:")[0])
        assert (guest.at, top(guest).place.turns) == ("card", table.place_of(seat).turns)
        guest.tap("close")
        assert guest.faults() == []


@pytest.mark.sampled("needs0")
@pytest.mark.parametrize("needs", [(), ("need:less-motion", "need:high-contrast")])
def test_the_end_celebrates_and_gives_something_to_talk_about(guest, needs):
    guest.ask_for(*needs)
    table = guest.sit_down(RABBIT)
    play_to_the_end(guest, lambda _: None)
    guest.wait(1)
    assert guest.kiosk.screen.confetti.is_falling == (not needs)
    line = table.cast[0].lines["winning" if 1 in table.game.winners else "losing"]
    assert all(text in guest.reads() for text in (table.record.keepsake, table.record.question, line))
    assert guest.faults() == []
    guest.key("next")
    assert {table.record.keepsake, table.record.question} <= set(guest.hears())
    assert guest.kiosk.focus.control.key == "again"
    guest.key("choose")
    assert guest.table.match is not table.match


@pytest.mark.parametrize(
    ("winners", "headline"), [((), "Nobody wins"), ((3,), "Joey wins!"), (tuple(range(7)), "A shared win!")]
)
def test_the_end_holds_eight_players_however_it_went(guest, monkeypatch, winners, headline):
    table = guest.sit_down(PUNCH, "PCCCCCCC")
    monkeypatch.setattr(type(table.game), "winners", property(lambda _: winners), raising=False)
    guest.kiosk.host.replace(guest.visit.route._replace(name="end"))
    guest.wait(1)
    assert headline in guest.reads()
    assert (len(guest.offered("met:")) > 0, guest.faults()) == (True, [])
    assert len([text for text in inspection.texts(top(guest)) if "point" in text.text]) >= 8
