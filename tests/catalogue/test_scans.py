"""Files of several pages, phones' and Photoshop's files, and the originals that are kept of them."""

import zlib
from io import BytesIO

import pytest
import pyvips

from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.catalogue.loading import load_folder
from collection.catalogue.media import MediaStore
from collection.catalogue.pictures.logos import is_lost_on_white
from collection.catalogue.validation import Invalid
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.checks import PALE_LOGO
from collection.publishing.publish import publish
from tests.catalogue.scans import COLOURS, heic, paged, red, tiff
from tests.catalogue.workshop import FILES, PACK, RECORD, SVG, revise, write


@pytest.fixture
def store(tmp_path):
    return MediaStore(tmp_path / "store" / "media")


def opened(store, name):
    return pyvips.Image.new_from_file(store.path(name))


@pytest.mark.sampled("PDF")
@pytest.mark.parametrize(
    ("format", "options"), [("PDF", {"resolution": 600}), ("TIFF", {}), ("TIFF", {"big_tiff": True})]
)
def test_each_page_is_a_picture_with_the_scans_own_pixels(store, format, options):
    content = paged(format, **options)
    names = store.take_pages(BytesIO(content))
    pages = [opened(store, name) for name in names]
    assert [(page.width, page.height) for page in pages] == [(61, 90), (62, 90), (63, 90)]
    assert [page(30, 30) for page in pages] == [pytest.approx(each, abs=4) for each in COLOURS]
    assert [store.original(name).read_bytes() for name in names] == [content] * 3
    store.originals.erase(names[1])
    assert (store.originals.files(), store.original(names[0])) == ([], store.path(names[0]))


def test_a_phones_photograph_is_stored_upright_without_its_metadata(store):
    stored = opened(store, name := store.take(BytesIO(content := heic())))
    assert (stored.width, stored.height) == (80, 122)
    assert [stored(40, 20), stored(40, 100)] == [pytest.approx(each, abs=8) for each in COLOURS[::2]]
    assert b"donor" in content
    assert b"donor" not in store.path(name).read_bytes()


def test_photoshops_layers_and_preview_are_passed_over(store):
    content = tiff((8, 8, red(8, 8), {37724: bytes(60_000_000)}), (2, 2, red(2, 2), {254: 1}))
    assert opened(store, store.take(BytesIO(content)))(4, 4) == pytest.approx(COLOURS[0], abs=1)


@pytest.mark.slow
def test_twelve_megapixels_of_16_bits_in_one_strip_are_read(store):
    content = tiff((4000, 3000, zlib.compress(red(4000, 3000), 1), {259: 8}))
    assert opened(store, store.take(BytesIO(content)))(9, 2990) == pytest.approx(COLOURS[0], abs=4)


def test_pages_load_under_their_note_and_their_original_is_backed_up_but_not_published(catalogue, tmp_path):
    note = '[[notes]]\nid = "n"\ntitle = "T"\ntext = "T"\ntargets = [{ kind = "image", id = "front" }]'
    files = FILES | {
        "art/top.tif": (content := paged("TIFF")),
        "records/top.toml": RECORD.replace("top.svg", "top.tif") + note,
        "packs/animals.toml": f'back = "art/top.tif#page=2"\n{PACK}',
    }
    load_folder(catalogue, write(tmp_path / "paged", files), author="ada")
    record = catalogue.get(Record, "top")
    ids = ["front", "front-page-2", "front-page-3"]
    assert [each.id for each in record.images] == [each.id for each in record.notes[0].targets] == ids
    assert catalogue.get(Pack, "animals").back == record.images[1].file
    publish(catalogue)
    holders = [each for each in catalogue.folder.rglob("*.tif") if each.read_bytes() == content]
    assert holders == [catalogue.media.original(record.images[0].file)]
    file, warnings = back_up(catalogue)
    (elsewhere := tmp_path / "restored").mkdir()
    restore(file, elsewhere)
    assert warnings == []
    assert MediaStore(elsewhere / "media").original(record.images[2].file).read_bytes() == content


def test_pages_are_never_dropped_where_one_picture_goes(store, tmp_path):
    (file := tmp_path / "cards").write_bytes(paged("TIFF"))
    with store.staging() as staging:
        staging.prepare_all({file: "cards.tif"})
        for written in ("cards.tif", "cards.tif#page=4"):
            with pytest.raises(Invalid, match="add one of #page=1 to #page=3"):
                staging.with_stored_names(Exhibition(id="e", title="E", logo=written))
    with pytest.raises(Invalid, match="has 3 pages, and one picture goes here"):
        store.take(file)


@pytest.mark.parametrize(
    ("shapes", "is_lost"),
    [
        ('<rect width="2" height="2" fill="#fdfbf0"/>', True),
        ('<rect width="3" height="3" fill="white"/><rect width=".5" height=".5" fill="red"/>', True),
        ('<rect width="4" height="4" fill="white"/><rect width="4" height=".2"/>', False),
        ('<rect width="2" height="2" fill="gold"/>', False),
        ('<rect width="3" height="3"/><rect x="1" y="1" width="1" height="1" fill="white"/>', False),
    ],
)
def test_a_logo_is_judged_as_it_looks_on_white(store, shapes, is_lost):
    name = store.take(BytesIO(SVG.replace('<rect width="2" height="2"/>', shapes).encode()))
    assert is_lost_on_white(store.path(name)) == is_lost


def test_publishing_warns_of_a_white_logo(catalogue):
    logo = catalogue.media.take(BytesIO(SVG.replace("<rect", '<rect fill="white"').encode()))
    revise(catalogue, Exhibition, "toys", logo=logo)
    assert PALE_LOGO in [each.code for each in publish(catalogue).warnings]
