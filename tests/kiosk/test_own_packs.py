"""A new edition needs no code: the manual's example packs are added, published and played."""

import re

import pytest
import pyvips

from collection.model.pack import FAMILIES
from kiosk.tour.players import play_to_the_end
from kiosk.tour.route import Tour
from tests.games.packs import EXAMPLES
from tests.kiosk.guest import collection, publish

SHAPES = [(900, 200), (200, 900), (31, 33), (1500, 1400)]


def test_there_is_an_example_of_each_family():
    families = {re.search(r'family = "(.*)"', example)[1] for example in EXAMPLES.values()}
    assert families == set(FAMILIES)


@pytest.mark.parametrize("name", EXAMPLES)
@pytest.mark.sampled("toy-box", "farmyard-questions")
def test_a_pack_from_files_alone_is_played_by_touch(arrive, data, tmp_path, name):
    folder = tmp_path / name
    (folder / "scans").mkdir(parents=True)
    (folder / "pack.toml").write_text(EXAMPLES[name])
    for picture, shape in zip(re.findall(r'"(\S+\.(?:png|jpg))"', EXAMPLES[name]), SHAPES, strict=False):
        pyvips.Image.xyz(*shape)[0].cast("uchar").write_to_file(folder / picture)
    collection(data, "pack", "add", folder)
    collection(data, "publish")

    for table_top in (False, True):
        guest, faults = arrive(data, table_top=table_top), []
        table = guest.sit_down(name)
        assert sum(card.copies for card in table.pack.cards) not in (34, 36, 44)
        play_to_the_end(guest, lambda _, guest=guest, faults=faults: faults.extend(guest.faults()))
        assert guest.at == "end"
        assert faults == guest.faults() == []
        guest.kiosk.close()


def test_cards_with_no_picture_differ_in_more_than_their_names(arrive, data, tmp_path):
    (tmp_path / "farm.toml").write_text(EXAMPLES["farm-rummy"])
    collection(data, "pack", "add", tmp_path / "farm.toml")
    collection(data, "publish")
    guest = arrive(data)
    guest.open("farm")
    guest.tap("tab:cards")
    assert len({face.motif for face in guest.faces()}) == len({face.colour for face in guest.faces()}) == 6


@pytest.mark.slow
def test_a_curators_awkward_text_shows_as_typed_and_is_paged(arrive, data, tmp_path):
    typed = "<b>Tom</b> & [b]Jerry[/b] {name} &amp; 100%"
    long = " ".join(f"word{n}" for n in range(900))
    notes = "".join(f'[[notes]]\nid = "n{n}"\ntitle = "Note {n}"\ntext = "{typed}"\n' for n in range(3))
    records = {f"records/r{n}.toml": f'id = "r{n}"\ntitle = "Object {n}"' for n in range(1, 8)}
    records["records/r0.toml"] = (
        f'id = "r0"\ntitle = "{typed}"\nnumber = "{{n}}<1>"\nlocation = "Room 2"\n'
        f'description = [{{ id = "long", text = "{long}" }}]\n{notes}'
    )
    listed = ", ".join(f'"r{n}"' for n in range(8))
    exhibition = f'id = "own"\ntitle = "Own"\nrecords = [{listed}]\nlanguages = ["en", "ar", "fr"]'
    publish(data, tmp_path / "files", {**records, "exhibitions/own.toml": exhibition})
    guest = arrive(data)
    guest.open("r0")
    assert guest.at == "object"
    for text in (typed, "Museum number {n}<1>", "Find it: Room 2"):
        assert text in guest.reads()

    guest.tap("tab:details")
    words = re.findall(r"word\d+", guest.reads())
    while "next" in guest.offered():
        guest.tap("next")
        words += re.findall(r"word\d+", guest.reads())
    assert words == long.split()

    guest.tap("languages", "language:ar")
    assert guest.visit.language == "ar"
    tour = Tour(guest.kiosk, lambda *_: None)
    tour.run()
    assert tour.faults == []
