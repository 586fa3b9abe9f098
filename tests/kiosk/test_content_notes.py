"""Nothing covered reaches a screen before the visitor asks, or after a reset."""

import re
from pathlib import Path

import pytest
import pyvips

from collection.releases.reader import Release, current_release
from kiosk.render import lettering, typeset
from kiosk.tour.players import play_to_the_end
from kiosk.tour.route import Tour
from kiosk.visit.watcher import Watcher
from kiosk.widgets import text
from tests.kiosk.guest import PUNCH, plain, publish
from tests.releases.random_exhibitions import publish_cases, tags

NAME = {"en": "Jim Crow", "ar": "جيم كرو"}


@pytest.fixture
def typeset_words(monkeypatch):
    """Every string that reaches Pango, which is the only way for text to reach the screen."""
    words = []

    def fit(setting, height):
        words.append(plain(setting.text))
        return typeset.fit(setting, height)

    def on_a_card(setting):
        words.append(plain(setting.text))
        return typeset.typeset(setting)

    monkeypatch.setattr(text, "fit", fit)
    monkeypatch.setattr(lettering, "typeset", on_a_card)
    return words


def look_everywhere(guest, record):
    """Yields at every page and sheet of an object, and every move of its game, lifting no cover."""

    def pages():
        while "previous" in guest.offered():
            guest.tap("previous")
        yield
        while "next" in guest.offered():
            guest.tap("next")
            yield

    guest.tap("home")
    yield
    guest.open(record)
    for tab in guest.offered("tab:"):
        guest.tap(tab)
        for _ in pages():
            yield
            for key in guest.offered():
                if key.startswith(("zoom:", "story:", "card:", "cover:", "note:", "stand-in:", "part:")):
                    guest.tap(key)
                    yield from pages()
                    guest.tap("close")
    guest.tap("play")
    guest.wait_for_turn()
    for sheet in ("rules", "cards"):
        guest.tap(sheet)
        yield from pages()
        guest.tap("close")


def everything_seen(guest, record):
    words, pictures = [], set()

    def look(_=None):
        guest.let_pictures_arrive()
        words.append(guest.reads())
        pictures.update(guest.pictures())

    for _ in range(12):
        guest.wait(2)
        look()
    for _ in look_everywhere(guest, record):
        look()
    play_to_the_end(guest, look)
    look()
    return "\n".join(words), pictures


def walk_away(guest):
    while guest.at != "attract":
        guest.wait(5)


@pytest.mark.parametrize("language", NAME)
@pytest.mark.sampled("[en]")
def test_the_racist_name_shows_only_between_asking_and_the_reset(arrive, typeset_words, language):
    guest, name = arrive(language=language, afresh=True), NAME[language]
    assert name not in everything_seen(guest, PUNCH)[0]
    assert name not in "\n".join(typeset_words)

    guest.open(PUNCH)
    guest.tap("tab:cards", "card:jim-crow", "reveal")
    assert name in guest.reads()
    guest.tap("tab:rules")
    assert name in "\n".join(typeset_words)

    walk_away(guest)
    assert name not in everything_seen(guest, PUNCH)[0]


def test_the_stand_in_plays_even_once_the_cover_is_lifted(guest):
    guest.open(PUNCH)
    guest.tap("note:racist-character", "reveal")
    table, seen = guest.sit_down(PUNCH), []
    guest.tap("stack")
    stand_in = f"hand:{table.game.view(0).hand.index('jim-crow')}"
    guest.tap(stand_in, "story")
    assert "The original pack has a racist character" in guest.reads()
    guest.tap("close", stand_in)
    play_to_the_end(guest, lambda _: seen.append(guest.reads()))
    assert "The Doctor\nStand-in" in "".join(seen)
    assert NAME["en"] not in "".join(seen)


def test_a_cover_can_be_put_back(guest):
    guest.open(PUNCH)
    guest.tap("note:racist-character", "reveal")
    assert NAME["en"] in guest.reads()
    guest.tap("close", "note:racist-character", "conceal", "tab:cards")
    assert NAME["en"] not in guest.reads()


def test_a_note_is_one_line_that_opens_to_the_whole_note_and_its_sources(guest):
    racism, violence = guest.kiosk.host.exhibit(PUNCH).record.notes
    guest.open(PUNCH)
    assert guest.at == "object"
    for note in (racism, violence):
        assert guest.reads().count(note.title) == 2  # drawn whole, and as its control's name
        assert note.text not in guest.reads()
    guest.tap("note:violence")
    assert racism.text not in guest.reads()
    for told in (violence.text, *(source.label for source in violence.sources)):
        assert told in guest.reads()


CARDS = {
    "rummy": ("deal = { 2 = 4 }", "copies = 4", "copies = 4", "copies = 4"),
    "snap": ("turns = 14", "copies = 2", "copies = 2", "copies = 2"),
    "happy-families": ("", 'group = "first"', 'group = "first"', 'group = "second"'),
    "counters": (
        "owl_cards = 0",
        'kind = "give"\namount = 1\nopposite = "two"\ninstruction = "Secret pays."',
        'kind = "receive"\namount = 1\nopposite = "secret"\ninstruction = "Secret pays Two."',
        'kind = "receive_owl"\namount = 1',
    ),
}


def secretive_exhibition(folder, family, behaviour):
    folder.mkdir()
    for shade, name in enumerate(("secret", "hidden-photo", "open")):
        (pyvips.Image.black(90, 120, bands=3) + 60 * shade).cast("uchar").write_to_file(
            folder / f"{name}.png"
        )
    settings, *fields = CARDS[family]
    names = ("Secret", "Two", "Three", "Four", "Five")
    cards = "".join(
        f'[[cards]]\nid = "{name.lower()}"\nname = "{name}"\n{fields[min(n, 2)]}\n'
        f'picture = "{"secret" if n == 0 else "open"}.png"\n'
        for n, name in enumerate(names)
    )
    if family == "counters":
        cards += '[[cards]]\nid = "owl"\nname = "Owl"\nkind = "owl"\n'
    if family == "happy-families":
        cards += (
            '[[groups]]\nid = "first"\nname = "The Secrets"\n[[groups]]\nid = "second"\nname = "Others"\n'
        )
    stand_in = 'stand_in = { id = "deputy", name = "Deputy" }' if behaviour == "replace" else ""
    return {
        "packs/old.toml": f'id = "old"\n[settings]\nfamily = "{family}"\n{settings}\n{cards}',
        "records/old.toml": f"""
            id = "old"
            title = "Old Game"
            pack = "old"
            images = [{{ id = "photo", file = "hidden-photo.png", alt = "A Secret photograph" }}]
            [[stories]]
            id = "tale"
            title = "A tale"
            picture = "secret.png"
            passages = [{{ id = "told", text = "Nothing to hide." }}]
            [[notes]]
            id = "note"
            title = "A note"
            text = "Something is covered."
            behaviour = "{behaviour}"
            targets = [{{ kind = "card", id = "secret" }}, {{ kind = "image", id = "photo" }}]
            {stand_in}
        """,
        "exhibitions/one.toml": 'id = "one"\ntitle = "One"\nrecords = ["old"]\nlanguages = ["en", "ar"]',
    }


@pytest.mark.parametrize("behaviour", ["cover", "replace"])
@pytest.mark.parametrize("family", CARDS)
@pytest.mark.sampled("counters-cover")
def test_a_note_hides_any_card_and_picture_in_any_family(
    arrive, data, tmp_path, typeset_words, family, behaviour
):
    publish(data, tmp_path / "files", secretive_exhibition(tmp_path / "files", family, behaviour))
    release = current_release(data)
    hidden = {release.media(release.pack("old", "en").card("secret").picture)}
    hidden.add(release.media(release.record("old", "en").images[0].file))
    guest = arrive(data, afresh=True)

    words, pictures = everything_seen(guest, "old")
    assert "Secret" not in words + "".join(typeset_words)
    assert ("Deputy" if behaviour == "replace" else "Covered card") in words
    assert pictures
    assert not pictures & hidden

    guest.open("old")
    guest.tap("note:note", "reveal", "close")
    guest.rewind()
    shown = guest.pictures()
    guest.tap("tab:cards")
    assert hidden <= shown | guest.pictures()

    walk_away(guest)
    guest.open("old")
    shown = guest.pictures()
    guest.tap("tab:cards")
    assert not hidden & (shown | guest.pictures())


@pytest.mark.slow
def test_a_note_can_cover_a_whole_record_and_shows_untranslated(arrive, data, tmp_path):
    files = secretive_exhibition(tmp_path / "files", "snap", "cover")
    files["records/old.toml"] = files["records/old.toml"].replace(
        'kind = "card", id = "secret"', 'kind = "record"'
    )
    publish(data, tmp_path / "files", files)
    guest = arrive(data, "ar")
    guest.wait(10)
    seen = guest.reads()
    guest.tap("start")
    assert "Old Game" not in seen + guest.reads()
    assert "Something is covered." in guest.reads()
    assert not guest.pictures()
    guest.tap("reveal")
    assert "Old Game" in guest.reads()

    tour = Tour(guest.kiosk, lambda *_: None)
    tour.run()
    assert tour.faults == []


@pytest.mark.slow
def test_another_record_with_the_pack_covers_the_card_and_opens_the_note(
    arrive, data, tmp_path, typeset_words
):
    files = {
        "records/twin.toml": f'title = "With Jim Crow"\npack = "{PUNCH}"\nsummary = "Jim Crow again."',
        "exhibitions/two.toml": f'title = "Jim Crow and others"\nrecords = ["twin", "{PUNCH}"]',
    }
    publish(data, tmp_path / "files", files)
    guest = arrive(data, afresh=True)
    words = everything_seen(guest, "twin")[0]
    assert NAME["en"] not in words + "".join(typeset_words)
    assert "The Doctor" in words

    guest.open("twin")
    guest.tap("tab:cards", "card:jim-crow")
    assert "The original pack has a racist character" in guest.reads()
    guest.tap("reveal")
    assert "With Jim Crow" in guest.reads()
    guest.tap("tab:", f"note:{PUNCH}:racist-character", "conceal")
    assert NAME["en"] not in guest.reads()


@pytest.mark.parametrize(("seed", "language"), [(6, "en"), (17, "fr")])
@pytest.mark.sampled("6-en")
def test_nothing_covered_in_a_random_exhibition_is_drawn_or_spoken(arrive, tmp_path, seed, language):
    data, [case] = publish_cases(tmp_path, [seed])
    guest, met, leaks = arrive(data, language), set(), set()

    def meet(*things):
        found = tags(" ".join(map(str, things)))
        met.update(found)
        leaks.update(found & case.hidden(guest.visit.lifted))

    def look(*_):
        meet(guest.reads(), *guest.pictures())

    def hear(lines):
        spoken.extend(lines)
        meet(*lines)

    watcher, tour = Watcher(), Tour(guest.kiosk, look, brief=True, access=["need:read-aloud"])
    watcher.shown, spoken = look, []
    guest.kiosk.watchers.append(watcher)
    guest.kiosk.host.voice.speak = lambda lines, *_: hear(list(lines))
    noted = {record for record, _ in case.secrets}
    tour.run(sorted((record["id"] for record in case.records), key=lambda id: id not in noted)[:2])
    assert leaks == set()
    assert [fault.message for _, fault in tour.found if fault.kind == "error"] == []
    assert tags(" ".join(spoken))
    assert met & case.hidden([])  # once its cover was lifted


def test_a_screen_has_no_way_to_the_release(guest):
    host = guest.kiosk.host
    for given in (host, host.view, host.exhibit(PUNCH)):
        assert [
            name for name in dir(given) if name[0] != "_" and isinstance(getattr(given, name), Release)
        ] == []
    package = Path(text.__file__).parents[1]
    assert [file for file in package.rglob("*.py") if re.search(r"view\._", file.read_text())] == []
