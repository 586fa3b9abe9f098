"""The check before a publish draws nothing and skips screens. It must find what a whole, drawn tour finds."""

import re
from collections import ChainMap

import pytest

from collection.catalogue import edit
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Note, Record
from collection.opening import open_catalogue
from collection.publishing.contents import Contents
from collection.publishing.preview import sights as edits
from collection.publishing.preview.errand import ALL, HOME
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from kiosk.app import Kiosk
from kiosk.render.typeset import fit
from kiosk.tables.table import Table
from kiosk.tour import inspection
from kiosk.tour.route import Tour
from kiosk.tour.unseen import Unseen
from kiosk.widgets import text as text_widget
from tests.catalogue.workshop import FILES, SVG, revise, write
from tests.kiosk.guest import GAMES


def toured(window, data, record, sights=(ALL,), *, textures=None, size=None):
    """Drawn, unless it is given the store that draws nothing."""
    kiosk = Kiosk(window, current_release(data), "en", size=size, textures=textures)
    tour = Tour(kiosk, None if textures else lambda _: None, brief=True)
    try:
        tour.run_errand(record, sights)
    finally:
        kiosk.close()
    return [fault for _, fault in tour.found]


@pytest.mark.slow
def test_every_kind_of_fault_is_found_without_drawing(window, tmp_path, monkeypatch):
    monkeypatch.setattr(edit, "too_long", lambda *_: [])
    monkeypatch.setattr(text_widget, "shorten", lambda setting, height: ("", *fit(setting, height)))
    wordy = "A very long name indeed " * 12 + "!"
    cards = [{"id": "a", "name": wordy, "copies": 4}, {"id": "b", "name": "B \U0010fffd", "copies": 4}]
    with open_catalogue(tmp_path / "data", starter=write(tmp_path / "files", FILES)) as catalogue:
        revise(catalogue, Pack, "animals", settings={"family": "snap"}, cards=cards)
        revise(catalogue, Record, "top", title="A very long title " * 20 + "!")
        publish(catalogue)
        picture = catalogue.get(Record, "top").images[0].file
    damaged = current_release(catalogue.folder).media(picture)

    still = ["object", "cards", "card:a", "card:b"]
    drawn = set(toured(window, catalogue.folder, "top", still))
    assert {fault.kind for fault in drawn} >= {"cut-off", "glyph"}
    said = {fault.message.rpartition("” ")[2] for fault in drawn if fault.text}
    assert said == {"is cut off", "is too long for its card"}
    assert set(toured(window, catalogue.folder, "top", still, textures=Unseen())) == drawn

    small = toured(window, catalogue.folder, "top", ["label"], textures=Unseen(), size=(1920, 400))
    assert any("too small to touch" in fault.message for fault in small)
    damaged.chmod(0o600)
    damaged.write_text(SVG[:20])
    for _ in range(2):  # each record that has it is told
        faults = toured(window, catalogue.folder, "top", ["label"], textures=Unseen())
        assert any(fault.kind == "error" and picture in fault.message for fault in faults)


def marked_edits(record, pack):
    """By a mark that it leaves, each kind of edit for which only some screens are checked."""
    words = (
        "title",
        "number",
        "holder",
        "location",
        "summary",
        "maker",
        "place",
        "object_type",
        "keepsake",
        "question",
    )
    for field in (*words, "materials", "dimensions", "credit_line"):
        yield field, record, {field: f"<{field}>"}
    yield "date", record, {"date": record.date.model_copy(update={"text": "<date>"})}
    yield "other_titles", record, {"other_titles": ("<other_titles>",)}
    yield "provenance", pack, {"provenance": "<provenance>"}
    yield "note", record, {"notes": (Note(id="new", title="<note>", text="<note> says"), *record.notes)}
    for mark, document, field, name in (
        ("credit", record, "images", "credit"),
        *((field, record, field, "text") for field in ("description", "parts", "rules", "related")),
        ("story", record, "stories", "title"),
        ("fact", pack, "stories", "fact"),
        ("card", pack, "cards", "name"),
        ("square", pack, "squares", "text"),
    ):
        items = getattr(document, field)
        # Every one of them, since which a game meets is chance.
        changed = [each.model_copy(update={name: f"<{mark}> {n}"}) for n, each in enumerate(items)]
        if items:
            yield mark, document, {field: tuple(changed)}


@pytest.mark.parametrize("id", GAMES)
@pytest.mark.slow
def test_the_screens_chosen_for_an_edit_are_all_that_show_it(window, data, id, monkeypatch):
    sights, live = {}, current_release(data)
    with open_catalogue(data) as catalogue:
        record = catalogue.get(Record, id)
        made = list(marked_edits(record, catalogue.get(Pack, record.pack)))
        shown = catalogue.get(Exhibition, "starter").model_copy(update={"languages": ("en",)})
        with catalogue.reading() as drafts:
            for mark, document, fields in made:
                contents = Contents(drafts, [shown])
                held, edited = (
                    "records" if document is record else "packs",
                    document.model_copy(update=fields),
                )
                setattr(contents, held, ChainMap({document.id: edited}, getattr(contents, held)))
                sights[mark] = frozenset(edits.sights_of_edit(contents, live, id, "en"))
        with catalogue.changing("test") as change:
            for _, document, fields in made:
                change.amend(type(document), document.id, **fields)
        publish(catalogue)
    assert not any(ALL in each for each in sights.values())

    def texts(record, sights):
        """Each that has a mark, with the room that it took."""
        seen = set()

        def note(stage):
            for text in inspection.texts(stage.surfaces[-2]):
                if isinstance(stage.surfaces[-2], Table):  # no two games meet the same cards
                    seen.add((re.sub(r"> \d+", ">", text.text), round(text.box.h)))
                else:
                    seen.add((str(text.text), round(text.box.w), round(text.box.h)))
            return []

        monkeypatch.setattr(inspection, "faults", note)
        assert toured(window, data, record, sights, textures=textures) == []
        return seen

    textures = Unseen()
    everywhere, at_home, tiles = texts(id, [ALL]), texts(HOME, [ALL]), texts(HOME, ["objects"])
    assert all(each in tiles for each in at_home for mark in sights if f"<{mark}>" in each[0])
    checked = {each: texts(id, each - {HOME}) for each in set(sights.values())}
    for mark, chosen in sights.items():
        assert {each for each in everywhere if f"<{mark}>" in each[0]} <= checked[chosen], mark
        assert HOME in chosen or not any(f"<{mark}>" in each[0] for each in at_home), mark
    assert {"number", "keepsake", "rules", "title", "note", "provenance"} <= {
        m for m in sights for each in everywhere if f"<{m}>" in each[0]
    }
