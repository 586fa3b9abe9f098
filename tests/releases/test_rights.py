"""A view holds no file that is not permitted for its use on its day, wherever the file is used."""

import io
from datetime import date

import pytest

from collection.catalogue.starter import STARTER
from collection.content_notes import Cover, cover_over
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.publish import publish
from collection.releases import layout
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from tests.catalogue.workshop import ANIMALS, SVG, revise

EVERYWHERE = {"uses": ["gallery", "web", "print"]}


@pytest.fixture
def picture(catalogue):
    return lambda name: catalogue.media.take(io.BytesIO(f"{SVG}<!-- {name} -->".encode()))


def released(catalogue):
    publish(catalogue)
    return current_release(catalogue.folder)


def image(id, file, **rights):
    return {"id": id, "file": file, "alt": id, "rights": rights or None}


def shown(view, record="top"):
    return [each.id for each in view.record(record, "en").images]


def test_nothing_stated_means_the_gallery_alone_but_for_our_drawings_and_the_logo(catalogue, picture):
    ours = catalogue.media.take(next(STARTER.rglob("*.svg")))
    revise(catalogue, Record, "top", images=[image("theirs", picture("a")), image("ours", ours)])
    revise(catalogue, Exhibition, "toys", logo=picture("logo"))
    release = released(catalogue)
    assert layout.RIGHTS not in release.hashes
    assert shown(ExhibitionView(release)) == ["theirs", "ours"]
    for use in ("web", "print"):
        view = ExhibitionView(release, use)
        assert shown(view) == ["ours"]
        assert view.media(picture("a")) is None
        assert view.media(view.exhibition("en").logo).is_file()
        assert view.left_out("top") == [("images.theirs.file", picture("a"))]


def test_a_file_has_only_the_uses_and_days_that_every_statement_about_it_allows(catalogue, picture):
    file, last = picture("a"), date(2999, 3, 31)
    revise(catalogue, Record, "top", images=[image("a", file, **EVERYWHERE, until=last), image("b", file)])
    narrower = image("c", file, uses=["gallery", "web"], until=date(2999, 12, 1), holder="Ada")
    revise(catalogue, Record, "hoop", title="Hoop", images=[narrower])
    revise(catalogue, Exhibition, "toys", records=["top", "hoop"])
    release = released(catalogue)
    assert shown(ExhibitionView(release, "print", last)) == []
    for use in ("gallery", "web"):
        view = ExhibitionView(release, use, last)
        assert (shown(view), view.rights_in(file).holder) == (["a", "b"], "Ada")
        assert view.on(date(2999, 1, 1)) is view
        after = view.on(date(2999, 4, 1))
        assert (shown(after), shown(after, "hoop"), after.media(file)) == ([], [], None)


def test_a_block_goes_with_its_file_and_a_card_without_its_scan_still_plays(catalogue, picture):
    letter = {"id": "letter", "kind": "document", "text": "Dear Sir", "picture": picture("letter")}
    stories = [
        {"id": "short", "title": "Short", "passages": [letter]},
        {
            "id": "long",
            "title": "Long",
            "picture": picture("b"),
            "passages": [letter, {"id": "p", "text": "P"}],
        },
    ]
    cards = [{"id": name[-3:].lower(), "name": name, "copies": 4} for name in ANIMALS]
    cards[0] |= {"picture": picture("scan"), "rights": {"uses": ["gallery"]}, "story": "short"}
    cards[1] |= {"picture": picture("hen"), "story": "long"}
    revise(catalogue, Pack, "animals", cards=cards, stories=stories, rights=EVERYWHERE)
    pack = ExhibitionView(released(catalogue), "web").pack_in_play("top", "fr")
    assert [(story.id, [each.id for each in story.passages]) for story in pack.stories] == [("long", ["p"])]
    assert [(each.name, each.story) for each in pack.cards[:2]] == [("Renard roux", None), ("Poule", "long")]
    assert walk.media(pack) == {"cards.hen.picture": picture("hen")}


def test_no_cover_is_offered_over_a_picture_that_lifting_it_could_not_show(catalogue, picture):
    targets = [{"kind": "image", "id": each} for each in "ab"]
    note = {"id": "why", "title": "A note", "text": "Why.", "behaviour": "cover", "targets": targets}
    images = [image("a", picture("a")), image("b", picture("b"), **EVERYWHERE)]
    revise(catalogue, Record, "top", images=images, notes=[note])
    view = ExhibitionView(released(catalogue), "web")
    assert [cover_over(each.file) for each in view.record("top", "en").images] == [Cover("top", "why")]
    assert shown(view.lifting([Cover("top", "why")])) == ["b"]
