"""`collection pack`, from a curator's files to a game in a release and back."""

import json
import re

import pytest
import pyvips

from collection.content_notes import cover_over
from collection.exchange.packs.folder import PackFolder
from collection.games.simulation import play_series
from collection.model import walk
from collection.model.pack import Pack
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from tests.catalogue.workshop import FILES, revise, write
from tests.games.packs import COUNTERS, EXAMPLES, FAMILIES, OLD_MAID, ONE_OF_EACH_FAMILY, RUMMY, STARTER
from tests.games.referee import check_transcript

SNAP = "seaside-snap"


@pytest.fixture
def example(tmp_path):
    """Writes one of the manual's packs, with changes, and a photograph of another shape for each picture."""

    def write(name=SNAP, changes=None):
        folder, text = tmp_path / name, EXAMPLES[name]
        folder.mkdir(exist_ok=True)
        for number, picture in enumerate(re.findall(r'"(\S+\.(?:jpg|png))"', text), 1):
            (folder / picture).parent.mkdir(exist_ok=True)
            pyvips.Image.black(20 * number, 50).write_to_file(str(folder / picture), keep="none")
        for old, new in (changes or {}).items():
            assert old in text
            text = text.replace(old, new)
        (folder / "pack.toml").write_text(text, "utf-8")
        return folder

    return write


def draft(data, kind, id):
    with open_catalogue(data) as catalogue:
        return catalogue.get(kind, id)


def history(data):
    with open_catalogue(data) as catalogue, catalogue.reading() as drafts:
        return drafts.latest_change(), sorted((data / "media").rglob("*"))


def load(command, tmp_path, name, text):
    file = tmp_path / "loaded" / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")
    assert command("load", tmp_path / "loaded").status == 0


def test_the_manual_has_an_example_of_each_family(example):
    families = {PackFolder(example(name)).pack.settings.family for name in EXAMPLES}
    assert families == {pack.settings.family for pack in ONE_OF_EACH_FAMILY}


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.sampled("goose", "seaside-snap")
def test_a_new_edition_goes_from_files_to_a_playable_release(command, data, example, name):
    folder = example(name)
    assert command("pack", "add", folder).status == 0
    assert command("publish").status == 0
    release = current_release(data)
    assert release.exhibition("en").records[-1] == name
    record = release.record(name, "en")
    assert f'title = "{record.title}"' in EXAMPLES[name]
    pack = release.pack(record.pack, "en")
    assert {release.media(picture).read_bytes() for picture in walk.media(pack).values()} == {
        file.read_bytes() for file in folder.rglob("*.[jp][pn]g")
    }
    lines = [json.dumps(event.as_json()) for event in play_series(pack, 3, ["gentle"], 2, 0)]
    assert check_transcript(lines, pack.model_dump()) == 2
    assert "Share of games" in command("simulate", name, "--players", 2, "--games", 2).out


@pytest.mark.parametrize("name", [*EXAMPLES, RUMMY.id, COUNTERS.id])
def test_export_round_trips(command, data, example, tmp_path, name):
    if name in EXAMPLES:
        command("pack", "add", example(name))
    assert command("pack", "export", name, tmp_path / "out").status == 0
    exported = PackFolder(tmp_path / "out")
    assert exported.pack == draft(data, Pack, name)  # pictures too: they are named by their content
    assert exported.title == draft(data, Record, name).title
    before = history(data)
    assert "already has the pack" in command("pack", "add", tmp_path / "out").out
    assert history(data) == before


def test_translations_and_content_notes_travel_with_a_pack(command, data, tmp_path):
    command("pack", "export", RUMMY.id, tmp_path / "out")
    file = tmp_path / "out" / "pack.toml"
    file.write_text(file.read_text("utf-8").replace(f'id = "{RUMMY.id}"', 'id = "copy"', 1), "utf-8")
    command("pack", "add", file)
    command("publish")
    release = current_release(data)
    assert release.pack("copy", "ar").cards == release.pack(RUMMY.id, "ar").cards != RUMMY.cards
    assert release.record("copy", "ar").title == release.record(RUMMY.id, "ar").title
    here, there = (release.record(id, "ar").notes for id in (RUMMY.id, "copy"))
    assert [(each.text, each.stand_in) for each in there] == [(each.text, each.stand_in) for each in here]


@pytest.mark.parametrize("through", ["card", "image"])
def test_a_covered_card_is_covered_in_the_museum_that_adds_its_pack(
    command, data, tmp_path, monkeypatch, through
):
    owl = next(card for card in COUNTERS.cards if card.kind == "owl").id
    with open_catalogue(data) as catalogue:
        photo = {"id": owl, "file": catalogue.get(Pack, COUNTERS.id).card(owl).picture}
        note = {
            "id": "n",
            "title": "Why",
            "text": "So.",
            "behaviour": "cover",
            "targets": [{"kind": through, "id": owl}],
        }
        revise(
            catalogue,
            Record,
            COUNTERS.id if through == "card" else "woodland-snap",
            images=[photo],
            notes=[note],
        )
    for game in (COUNTERS.id, RUMMY.id):
        command("pack", "export", game, tmp_path / game)
    with open_catalogue(tmp_path / "elsewhere", starter=write(tmp_path / "theirs", FILES)):
        monkeypatch.setenv("KIOSK_DATA", str(tmp_path / "elsewhere"))
    for game in (COUNTERS.id, RUMMY.id):
        command("pack", "add", tmp_path / game)
    assert command("publish").status == 0
    view = ExhibitionView(current_release(tmp_path / "elsewhere"))
    assert cover_over(view.pack_in_play(COUNTERS.id, "en").card(owl).name) == (COUNTERS.id, "n")
    assert view.pack_in_play(RUMMY.id, "en").card("jim-crow").name == "The Doctor"
    assert "Jim Crow" not in view.pack(RUMMY.id, "en").model_dump_json()


def test_a_note_about_a_card_that_the_pack_lacks_is_refused(command, example):
    file = example() / "pack.toml"
    note = '[[notes]]\nid = "n"\ntitle = "T"\ntext = "T"\ntargets = [{ kind = "card", id = "gone" }]'
    file.write_text(f"{file.read_text('utf-8')}\n{note}", "utf-8")
    assert 'notes.n.targets: there is no card "gone" in the pack' in command("pack", "add", file).err


def test_a_reviewed_translation_stays_reviewed_and_a_stray_one_is_warned_of(command, example, tmp_path):
    folder = example()
    (folder / "translations").mkdir()
    entries = (
        'msgid ""\nmsgstr "X-Status: reviewed\\n"\nmsgid "Crab"\nmsgstr "سلطعون"\nmsgid "Eel"\nmsgstr "x"\n'
    )
    (folder / "translations" / "ar.po").write_text(entries, "utf-8")
    assert 'the pack has no text "Eel"' in command("pack", "add", folder).err
    command("pack", "export", SNAP, tmp_path / "out")
    (entry,) = PackFolder(tmp_path / "out").translations["ar"].values()
    assert (entry.text, entry.status) == ("سلطعون", "reviewed")


def test_export_overwrites_nothing(command, example):
    folder = example()
    assert "Name a new or empty folder" in command("pack", "export", RUMMY.id, folder).err
    assert (folder / "pack.toml").read_text("utf-8") == EXAMPLES[SNAP]


def test_check_reports_and_playtests_without_a_data_folder(command, example, tmp_path, monkeypatch):
    monkeypatch.setenv("KIOSK_DATA", str(tmp_path / "unused"))
    status, out, err = command("pack", "check", example(), "--games", 5)
    assert status == 0
    assert f'The pack "{SNAP}" can be played: snap, for 2 to 4 players.\nCards: 15.' in out
    assert "Advantage" in out
    assert 'shown by name alone: "gull"' in err
    assert not (tmp_path / "unused").exists()


def test_check_reads_a_pack_in_an_exhibitions_folder(command):
    status, out, _ = command("pack", "check", STARTER / "packs" / f"{COUNTERS.id}.toml", "--games", 0)
    assert (status, "Cards: 44." in out, "Advantage" in out) == (0, True, False)


def test_a_pack_saved_on_windows_is_the_same_pack(example):
    folder = example()
    expected = PackFolder(folder).pack
    text = EXAMPLES[SNAP].replace("scans/", "scans\\\\").replace("\n", "\r\n")
    (folder / "pack.toml").unlink()
    (folder / "Seaside Snap.TOML").write_bytes(text.encode("utf-8-sig"))
    assert PackFolder(folder).pack == expected


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"format = 1": "format = 3\nsuits = 4"}, "made for a newer version of the kiosk"),
        ({"format = 1": 'format = "1"'}, "format: must be a whole number, without quotes"),
        ({'"snap"': '"whist"'}, "family must be one of"),
        ({"copies = 3": "copys = 3"}, "cards.gull.copys: is not a known field"),
        ({"copies = 3": "copies = three"}, "is not valid TOML"),
        ({"copies = 3": "", "copies = 4": ""}, "nobody could ever call Snap"),
        ({"crab.jpg": "lobster.jpg"}, "lobster.jpg: there is no such file"),
        ({"scans/crab.jpg": "pack.toml"}, "is not an SVG, PNG, JPEG"),
        ({"scans/crab.jpg": "../crab.jpg"}, "is outside the folder"),
    ],
)
def test_a_faulty_pack_is_refused_in_plain_words_and_leaves_no_trace(command, data, example, changes, words):
    folder, before = example(changes=changes), history(data)
    for verb in ("check", "add"):
        status, out, err = command("pack", verb, folder)
        problem, _ = err.splitlines()
        assert (status, out) == (1, "")
        assert words in problem
    assert history(data) == before


def test_a_path_that_names_no_one_pack_is_explained(command, tmp_path):
    folder = tmp_path / "cards"
    assert "There is no" in command("pack", "check", folder).err
    folder.mkdir()
    assert "has no TOML file" in command("pack", "check", folder).err
    for name in ("a.toml", "b.toml"):
        (folder / name).touch()
    assert "several TOML files: a.toml, b.toml" in command("pack", "check", folder).err


@pytest.mark.parametrize(
    ("changes", "options", "words"),
    [
        ({'title = "Seaside Snap"': ""}, [], "give --title"),
        ({}, ["--record", "nothing"], 'There is no record "nothing"'),
        ({}, ["--exhibition", "nothing"], 'There is no exhibition "nothing"'),
        ({}, ["--title", " "], "title: must not be blank"),
    ],
)
def test_a_pack_with_nowhere_to_go_is_not_added(command, data, example, changes, options, words):
    before = history(data)
    status, _, err = command("pack", "add", example(changes=changes), *options)
    assert (status, history(data)) == (1, before)
    assert words in err


def test_adding_again_updates_the_pack_and_keeps_the_record(command, data, example):
    command("pack", "add", example(), "--title", "At the Sea")
    _, out, _ = command("pack", "add", example(changes={"turns = 40": "turns = 30"}))
    assert out.splitlines()[:-1] == [f'Updated the pack "{SNAP}".']
    assert (draft(data, Pack, SNAP).settings.turns, draft(data, Record, SNAP).title) == (30, "At the Sea")
    assert "keeps its title" in command("pack", "add", example(), "--title", "Another").err


def test_adding_again_keeps_what_was_edited_unless_told_to_replace_it(command, data, example):
    command("pack", "add", example())
    with open_catalogue(data) as catalogue:
        revise(catalogue, Pack, SNAP, provenance="Hers.")
    changed = example(changes={"turns = 40": "turns = 30"})
    assert "kept edits" in command("pack", "add", changed).err
    assert (draft(data, Pack, SNAP).settings.turns, draft(data, Pack, SNAP).provenance) == (30, "Hers.")
    command("pack", "add", changed, "--replace")
    assert draft(data, Pack, SNAP).provenance.startswith("Photographed")


def test_another_pack_with_the_same_id_replaces_it_only_when_asked(command, data, example):
    command("pack", "add", example())
    other = example(changes={'title = "Seaside Snap"': 'title = "Harbour Snap"', "turns = 40": "turns = 9"})
    status, _, err = command("pack", "add", other)
    assert (status, draft(data, Pack, SNAP).settings.turns) == (1, 40)
    assert 'belongs to another pack, "Seaside Snap"' in err
    assert (command("pack", "add", other, "--replace").status, draft(data, Pack, SNAP).settings.turns) == (
        0,
        9,
    )
    assert command("pack", "add", other).status == 0


def test_a_pack_is_attached_to_an_existing_record(command, data, example, tmp_path):
    load(command, tmp_path, "records/box.toml", 'title = "A box"\nnumber = "T.1"')
    command("pack", "add", example(), "--record", "box")
    command("publish")
    release = current_release(data)
    assert release.record("box", "en") == Record(id="box", title="A box", number="T.1", pack=SNAP)
    assert SNAP not in release.exhibition("en").records


def test_a_records_other_pack_is_replaced_only_when_asked(command, data, example, tmp_path):
    load(command, tmp_path, f"records/{SNAP}.toml", f'title = "A box"\npack = "{RUMMY.id}"')
    assert "already plays the pack" in command("pack", "add", example()).err
    assert "no longer plays the pack" in command("pack", "add", example(), "--record", SNAP).err
    assert draft(data, Record, SNAP).pack == SNAP


def test_an_update_does_not_bring_back_a_record_that_was_taken_off_show(command, data, example, tmp_path):
    command("pack", "add", example())
    load(command, tmp_path, "exhibitions/new.toml", f'title = "New"\nrecords = ["{RUMMY.id}"]')
    assert "--exhibition new" in command("pack", "add", example()).err
    command("pack", "add", example(), "--exhibition", "new")
    command("publish")
    assert current_release(data).exhibition("en").records == (RUMMY.id, SNAP)


def test_an_archived_pack_is_not_updated_unseen(command, data, example):
    command("pack", "add", example())
    with open_catalogue(data) as catalogue, catalogue.changing("test") as change:
        change.archive(Pack, SNAP, base=1)
    assert "is archived" in command("pack", "add", example()).err


def test_the_model_itself_refuses_a_newer_format():
    with pytest.raises(ValueError, match="update the kiosk software"):
        Pack.model_validate(RUMMY.model_dump() | {"format": 3})


def test_a_pack_stays_in_format_1_until_it_uses_something_newer():
    plain = FAMILIES.model_dump(mode="json")
    assert plain["format"] == 1
    assert not {"backdrop", "characters", "odd", "subtitle", "board", "squares", "clue", "question"} & {
        *plain,
        *plain["cards"][0],
    }
    assert OLD_MAID.format == Pack.model_validate(plain | {"backdrop": "wood.png"}).format == 2
