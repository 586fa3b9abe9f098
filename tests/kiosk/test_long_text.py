"""No text within the stated limits is cut off: it fits, is paged, or is shortened where a touch opens it."""

import shutil
from itertools import cycle
from random import Random

import pytest

from collection.catalogue import edit
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import ROOM_TO_GROW, Translation
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from kiosk.render.typeset import fit
from kiosk.tour import inspection
from kiosk.tour.route import Tour
from kiosk.tour.unseen import Unseen
from kiosk.widgets import text as text_widget
from tests.kiosk.guest import GAMES, JAQUES, PUNCH, RABBIT, SNAP, plain

SYLLABLES = {
    "fr": ["ma", "Wo", "ré", "ill", "ç", "MW"],
    "ar": ["مَ", "كت", "ب", "لا", "ش", "ين"],
    "bn": ["ক্ষ", "মা", "ন্ত্র", "কি", "র", "শ্রী"],
    "zh": ["游", "戏", "博物馆", "牌", "儿童", "的"],
}
TOURED = {"fr": PUNCH, "ar": JAQUES, "bn": RABBIT, "zh": SNAP}
SEVERAL_PAGES = 2000  # characters: more would only add pages


def wording(chance, language, limit):
    if limit > SEVERAL_PAGES:  # running text, which is slow to set
        limit = SEVERAL_PAGES if chance.random() < 0.1 else 200
    length, text = chance.choice([limit, limit, chance.randint(1, limit), chance.randint(1, 40)]), ""
    longest_word = chance.choice([4, 4, 4, 4, 12, 40])
    while len(text) < limit:
        text += "".join(chance.choices(SYLLABLES[language], k=chance.randint(1, longest_word)))
        text += chance.choice(" " * 15 + "\n")
    return text[: min(length, limit)].strip()


def publish_long_texts(data, seed, toured=TOURED):
    """Translations have the most room, so the starter is translated afresh."""
    chance = Random(seed)
    with open_catalogue(data) as catalogue:
        with catalogue.changing("test") as change, change.translating_many():
            for language, id in toured.items():
                record = change.draft(Record, id).document
                pack = change.draft(Pack, record.pack).document
                for document in (change.draft(Exhibition, "starter").document, record, pack):
                    entries = {
                        path: Translation(text=wording(chance, language, limit * ROOM_TO_GROW), source=text)
                        for path, text, limit in walk.limited_texts(document)
                    }
                    key = type(document), document.id, language
                    change.translate(*key, entries, base=change.translations(*key).revision)
        publish(catalogue)
    return data


class Skim(Tour):
    """Sees two pages of everything and opens one sheet of each kind. It touches text that is shortened."""

    def __init__(self, guest, **options):
        super().__init__(guest.kiosk, self._read_on, brief=True, **options)
        self._visitor, self._opened, self.read_whole = guest, set(), set()

    def _read_on(self, _):
        guest = self._visitor
        surface, route = guest.kiosk.stage.surfaces[-2], guest.at
        shortened = [each for each in inspection.texts(surface) if each.handle]
        if shortened and route != "attract" and route not in self.read_whole:
            self.read_whole.add(route)
            guest.kiosk.step(0.4)
            guest.slide(*[shortened[-1].on_screen(shortened[-1].handle).centre] * 2)
            assert (guest.at, guest.visit.sheets[-1].detail) == ("whole", shortened[-1].text)
            assert plain(shortened[-1].text).split()[0][:20] in guest.reads()
            self._see(f"{route}-whole", proof=False)
            guest.tap("close")

    def _pages(self, name, on_each=None, proof=True):
        self._visitor.rewind()
        for page in (name, f"{name}-2"):
            self._see(page)
            if on_each:
                on_each()
            if "next" not in self._visitor.offered():
                return
            self._visitor.tap("next")

    def _sheet(self, key, name, proof=True):
        if (kind := key.partition(":")[0]) not in self._opened:
            self._opened.add(kind)
            super()._sheet(key, name, proof)

    def _lift_covers(self, record):
        pass

    def _games(self, record):
        self._visitor.tap("setup")
        self._see("setup")
        self._visitor.tap("start")
        self._see("lessons")
        self._play("game")


@pytest.fixture(scope="module")
def wordy(starter, tmp_path_factory):
    return publish_long_texts(shutil.copytree(starter, tmp_path_factory.mktemp("wordy") / "data"), seed=1)


@pytest.mark.parametrize(
    ("language", "part"), [("fr", "home"), ("bn", "object"), ("ar", "game"), ("zh", "game")]
)
@pytest.mark.sampled("fr-home")
def test_no_text_within_the_limits_is_cut_off(arrive, wordy, language, part):
    """Each script takes a share of the tour, to keep this quick."""
    guest = arrive(wordy, language)
    tour, record = Skim(guest), TOURED[language]
    if part == "home":
        tour._front_of_house()
        assert "home" in tour.read_whole
    elif part == "object":
        tour._games = lambda _: None
        tour._object(record)
    else:
        guest.open(record)
        tour._games(record)
    assert tour.faults == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("id", "language", "size"),
    list(zip(GAMES, cycle(SYLLABLES), cycle([(1920, 1080), (1080, 1920), (1080, 1920)]))),
)
def test_no_text_within_the_limits_is_cut_off_in_any_game(arrive, data, id, language, size):
    """On every screen, and so in objects that nobody checks before publishing."""
    publish_long_texts(data, GAMES.index(id), {language: id})
    kiosk = arrive(data, language, afresh=True, size=size, textures=Unseen()).kiosk
    tour = Tour(kiosk, None, brief=True)
    tour.run([id])
    assert [fault.message for _, fault in tour.found if fault.kind in ("cut-off", "error")] == []


def test_without_shortening_the_same_texts_are_cut_off(arrive, wordy, monkeypatch):
    monkeypatch.setattr(text_widget, "shorten", lambda setting, height: ("", *fit(setting, height)))
    guest = arrive(wordy, "fr", afresh=True)
    guest.tap("home")
    assert any(fault.endswith("is cut off") for fault in guest.faults())


@pytest.mark.slow
def test_a_title_stored_before_the_limits_is_shown_and_spoken_whole(arrive, data, monkeypatch):
    title = ("A very long title indeed " * 800).strip()
    monkeypatch.setattr(edit, "too_long", lambda *_: [])
    with open_catalogue(data) as catalogue:
        with catalogue.changing("test") as change:
            change.amend(Record, SNAP, title=title)
        publish(catalogue)
    guest = arrive(data)
    guest.open(SNAP)
    assert guest.faults() == []
    assert title in guest.kiosk.screen.spoken()
    guest.tap("label")
    assert "next" in guest.offered()
    assert guest.faults() == []
