import pytest
import tomli_w

from tests.catalogue.workshop import SVG
from tests.kiosk.guest import PUNCH, publish
from tests.kiosk.toy_museum import publish_toys, toy

GOOSE = "game-of-the-goose"
LETTER = """
title = "A letter"
[[notes]]
id = "n"
title = "Rude"
text = "It is rude."
behaviour = "cover"
targets = [{ kind = "passage", id = "rude" }]
[[stories]]
id = "post"
title = "In the post"
[[stories.passages]]
id = "said"
kind = "quotation"
text = "<b>Write</b> soon & often."
speaker = "A postcard"
[[stories.passages]]
id = "page"
kind = "document"
picture = "page.svg"
text = "Dear Sir, the top has come."
[[stories.passages]]
id = "rude"
kind = "timeline"
events = [{ id = "e", title = "Secret event", date = { earliest = -50 } }]
"""


def open_block(guest, record, story, block):
    guest.open(record)
    guest.tap("tab:stories", f"story:{story}", f"block:{block}")


def hotspots(guest):
    return guest.control("picture")


def test_a_touch_on_a_hotspot_goes_close_to_it_and_tells_its_words(guest):
    open_block(guest, PUNCH, "show", "show-scene")
    assert "real dog" not in guest.reads()
    toby = hotspots(guest).in_view()[4].centre
    guest.finger("down", toby)
    guest.lift(toby)
    guest.wait(1)
    assert "real dog" in guest.reads()
    assert hotspots(guest).zoom > 2
    assert 4 in hotspots(guest).in_view()
    assert 6 not in hotspots(guest).in_view()
    guest.read_in("ar")
    assert guest.control("spot:toby").is_chosen
    guest.tap("spots")
    guest.wait(1)
    discs = hotspots(guest).in_view()
    assert len(discs) == 6
    assert discs[4].x < discs[6].x  # boxes count from the right in Arabic, and the picture is not mirrored
    assert guest.faults() == []


def test_dragging_the_picture_chooses_nothing(guest):
    open_block(guest, PUNCH, "show", "show-scene")
    discs = hotspots(guest).in_view()
    guest.slide(discs[1].centre, discs[4].centre)
    assert guest.visit.sheets[-1].detail == "show/show-scene/"


def test_hotspots_are_reached_and_heard_by_keypad(guest):
    open_block(guest, PUNCH, "show", "show-scene")
    guest.key("next")
    while guest.kiosk.focus.control.key != "spot:toby":
        guest.key("next")
    guest.hears()
    guest.key("choose")
    assert any("real dog" in line for line in guest.hears())
    assert guest.kiosk.focus.control.key == "spot:toby"


def test_the_timeline_has_every_dated_object_in_order_among_its_events(guest):
    open_block(guest, GOOSE, "years", "years-line")
    assert guest.reads().index("Mr Punch in London") < guest.reads().rindex("about 1750")
    met = guest.offered("moment:")
    while guest.offered("later"):
        guest.tap("later")
        assert guest.faults() == []
        met += [key for key in guest.offered("moment:") if key not in met]
    assert (len(met), met[0], met[-1]) == (9, f"moment:{GOOSE}", "moment:old-maid")
    start = guest.control("years").place_of(1597)
    guest.finger("down", start)
    guest.lift(start)
    guest.tap("moment:jaques-happy-families")
    assert (guest.at, guest.visit.route.record) == ("object", "jaques-happy-families")


def test_a_long_timeline_leaves_out_what_is_covered(arrive, data):
    note = {"id": "n", "title": "Hidden", "text": "Why.", "behaviour": "cover"}
    old = {"text": "300 BC", "earliest": -300, "latest": -300}
    more = [toy(100, date=old), toy(101, date=old, notes=[note])]
    publish_toys(data, 20, more=more, languages=("en",))
    guest = arrive(data)
    open_block(guest, GOOSE, "years", "years-line")
    assert guest.offered("moment:")[0] == "moment:toy-100"
    assert "moment:toy-101" not in guest.offered()
    assert guest.faults() == []


@pytest.mark.parametrize("needs", [(), ("text:2", "need:low-reach")])
def test_a_document_and_a_quotation_are_read_and_a_covered_block_is_not(arrive, data, tmp_path, needs):
    exhibition = 'title = "Post"\npriority = 9\nrecords = ["letter"]'
    files = {"records/letter.toml": LETTER, "page.svg": SVG, "exhibitions/post.toml": exhibition}
    publish(data, tmp_path / "files", files)
    guest = arrive(data)
    guest.tap("start")
    guest.ask_for(*needs)
    guest.tap("tab:stories", "story:post")
    assert "<b>Write</b> soon & often." in guest.reads()
    assert (guest.anywhere("block:"), guest.anywhere("cover:")) == (["block:page"], ["cover:rude"])
    guest.tap("block:page")
    guest.let_pictures_arrive()
    assert "Dear Sir" in guest.reads()
    assert any(path.suffix == ".svg" for path in guest.pictures())
    assert guest.faults() == []


def test_blocks_at_their_limits_still_fit(arrive, data, tmp_path):
    long, longer = ("Wide words " * 100)[:300], ("Wide words " * 100)[:1000]
    words = {"title": long, "text": longer}
    spots = [{"id": f"s{n}", "x": n / 29, "y": n % 2, **words} for n in range(30)]
    events = [
        {
            "id": f"e{n}",
            "date": {"text": longer, "earliest": -9_000_000 * n},
            "picture": "page.svg" * n,
            **words,
        }
        for n in range(2)
    ]
    common = {"heading": longer, "text": longer * 4}
    blocks = [
        {
            "id": "spots",
            "kind": "hotspots",
            "picture": "page.svg",
            "credit": longer,
            "spots": spots,
            **common,
        },
        {"id": "years", "kind": "timeline", "events": events, **common},
        {"id": "page", "kind": "document", "picture": "page.svg", "credit": longer, **common},
    ]
    record = {"title": "Long", "stories": [{"id": "all", "title": "All", "passages": blocks}]}
    exhibition = 'title = "Long"\npriority = 9\nrecords = ["long"]'
    files = {"records/long.toml": tomli_w.dumps(record), "page.svg": SVG, "exhibitions/long.toml": exhibition}
    publish(data, tmp_path / "files", files)
    guest = arrive(data)
    guest.tap("start", "tab:stories", "story:all")
    for block, *touches in (("spots", "spot:s29"), ("years",), ("page",)):
        assert guest.faults() == []
        guest.tap(f"block:{block}", *touches)
        assert guest.faults() == []
        guest.tap("close")
