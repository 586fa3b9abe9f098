"""What a note covers is gone from the view and the index, through whichever record it is reached."""

import json
import shutil
from random import Random

import pytest

from collection.catalogue.validation import Invalid
from collection.content_notes import Cover, Covers, Phrases, cover_over, masked
from collection.model.declared import traits
from collection.model.exhibition import Exhibition
from collection.model.fields import Mark
from collection.model.pack import Pack
from collection.model.problems import line
from collection.model.record import Record
from collection.model.story import Story
from collection.opening import open_catalogue
from collection.publishing.contents import Contents
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from kiosk.visit.finder import Finder
from tests.catalogue.workshop import SVG, revise, write
from tests.fleet.gallery import in_format_1
from tests.releases.random_exhibitions import LANGUAGES, publish_cases, tags


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    return publish_cases(tmp_path_factory.mktemp("random"), range(25))


@pytest.fixture(scope="module")
def older(published, tmp_path_factory):
    """As before covers were listed, when the index left out only records that were covered whole."""
    data = shutil.copytree(published[0], tmp_path_factory.mktemp("older") / "data")
    covers = Contents.covers

    def by_place_alone(contents, exhibition):
        unreaching = {"files": (), "phrases": (), "copies": ()}
        return Covers(each.model_copy(update=unreaching) for each in covers(contents, exhibition).down)

    with pytest.MonkeyPatch.context() as patch, open_catalogue(data) as catalogue:
        patch.setattr(Contents, "covers", by_place_alone)
        shutil.rmtree(data / "ledgers")
        publish(catalogue)
    in_format_1(current_release(data), data, lambda path: "covers/" not in path)
    return data, published[1]


@pytest.fixture(params=["published", "older"])
def views(request):
    data, cases = request.getfixturevalue(request.param)
    release = current_release(data)
    return [(case, ExhibitionView(release.showing(case.id))) for case in cases]


def everything(view, case, language):
    documents = [view.exhibition(language)]
    for id in (record["id"] for record in case.records):
        documents += [view.record(id, language), view.pack(id, language), view.pack_in_play(id, language)]
        documents += view.notes(id, language).values()
    return " ".join(each.model_dump_json() for each in documents if each)


def test_nothing_covered_is_in_a_view_until_its_own_cover_is_lifted(views):
    for case, view in views:
        notes, chance = [Cover(*each) for each in case.secrets], Random(case.id)
        some = [
            chance.sample(notes, chance.randint(0, len(notes))),
            chance.sample(notes, max(0, len(notes) - 1)),
        ]
        for lifted in ([], *some):
            seen, hidden = view.lifting(lifted), case.hidden(lifted)
            for language in LANGUAGES:
                assert not tags(everything(seen, case, language)) & hidden, (case.id, lifted, language)
            assert not any(seen.media(tag) for tag in hidden if "." in tag)
    assert sum(len(case.hidden([])) for case, _ in views) > 4 * len(views)


def test_a_passage_stays_unless_a_cover_that_is_down_reaches_it_and_then_names_that_cover(views):
    kept = gone = 0
    for case, view in views:
        lifted = [Cover(*each) for each in list(case.secrets)[::2]]
        seen, hidden = view.lifting(lifted), case.hidden(lifted)
        for record in (each for each in case.records if not seen.over_record(each["id"])):
            shown = seen.record(record["id"], "en").description
            for written, passage in zip(record["description"], shown, strict=True):
                if (own := tags(written["text"] + written["heading"])).isdisjoint(hidden):
                    kept += 1
                    assert passage.text == written["text"]
                elif cover := cover_over(passage.text):
                    gone += 1
                    assert cover not in lifted
                    assert case.secrets[cover] & own
                    assert cover in seen.notes(record["id"], "en")
                else:
                    pytest.fail(f"{case.id}: {written}")
    assert min(kept, gone) > 10


def test_with_every_cover_lifted_nothing_is_missing(published):
    data, cases = published
    for case in cases:
        release = current_release(data).showing(case.id)
        view = ExhibitionView(release).lifting(Cover(*each) for each in case.secrets)
        assert view.exhibition("fr") == release.exhibition("fr")
        for record in case.records:
            assert view.record(record["id"], "fr") == release.record(record["id"], "fr")
            assert view.pack(record["id"], "fr") == (record["pack"] and release.pack(record["pack"], "fr"))


def test_nothing_covered_can_be_searched_for_or_is_offered_as_a_filter(views):
    findable = set()
    for case, view in views:
        for language in LANGUAGES:
            finder = Finder(view, language)
            offered = json.dumps(finder.head.choices)
            while not finder.read_on():
                pass
            words = tags(
                " ".join([offered, *finder.head.choices.values(), *finder.wording(finder.find("", []))])
            )
            assert not words & case.hidden([]), (case.id, language)
            findable |= words
    assert len(findable) > 10


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("Red Fox", "The RED-FOX’s den, and two red foxes.", "The […]’s den, and two […]."),
        ("Red Fox", "RedFox, but no red foxglove", "[…], but no red foxglove"),
        ("Père Noël", "Le pere noel", "Le […]"),
        ("狐狸", "这是狐狸的牌", "这是[…]的牌"),
        ("ثعلب", "والثَعلب هنا", "وال[…] هنا"),
    ],
)
def test_a_name_is_found_however_it_is_written(name, text, left):
    assert masked(text, Phrases([(name, None)])) == left


def note(*targets, **fields):
    ticked = [{"kind": kind, "id": id or None} for kind, _, id in (each.partition(":") for each in targets)]
    return {"id": "why", "title": "A note", "text": "Why.", "behaviour": "cover", "targets": ticked} | fields


def story(picture):
    return {"id": "tale", "title": "A tale", "picture": picture, "passages": [{"id": "a", "text": "Once."}]}


def with_hoop(catalogue, **fields):
    revise(catalogue, Record, "hoop", **{"title": "Hoop"} | fields)
    revise(catalogue, Exhibition, "toys", records=["top", "hoop"])


def view_of(catalogue):
    publish(catalogue)
    return ExhibitionView(current_release(catalogue.folder))


WHY = Cover("top", "why")
DEPUTY = {"behaviour": "replace", "stand_in": {"id": "deputy", "name": "Deputy"}}


def test_a_replaced_card_stays_replaced_through_any_record_that_plays_the_pack(catalogue):
    revise(catalogue, Record, "top", notes=[note("card:fox", **DEPUTY)])
    with_hoop(catalogue, pack="animals")
    view = view_of(catalogue)
    assert cover_over(view.pack("hoop", "fr").card("fox").name) == WHY
    assert view.lifting([WHY]).pack("hoop", "fr").card("fox").name == "Renard roux"
    for each in (view, view.lifting([WHY])):
        played = each.pack_in_play("hoop", "en").card("fox")
        assert (played.name, played.copies, cover_over(played.name)) == ("Deputy", 4, WHY)


@pytest.mark.parametrize("target", ["card:fox", "record"])
def test_a_pack_is_not_published_without_its_note_until_a_curator_decides(catalogue, target):
    revise(catalogue, Record, "top", notes=[note(target)])
    revise(catalogue, Record, "hoop", title="Hoop", pack="animals")
    revise(catalogue, Exhibition, "toys", records=["hoop"])
    with pytest.raises(Invalid, match="“A note” covers part of this game, but its record “Café top” is not"):
        publish(catalogue)
    with catalogue.changing("ada") as change:
        change.archive(Record, "top", base=2)
    with pytest.raises(Invalid, match="“A note” covers part"):
        publish(catalogue)
    revise(catalogue, Record, "hoop", notes=[note("card:fox", behaviour="advise")])
    assert view_of(catalogue).pack("hoop", "en").card("fox").name == "Red Fox"


@pytest.mark.parametrize("target", ["image:front", "story:tale"])
def test_a_covered_picture_is_covered_in_every_record_and_the_curator_is_told(catalogue, target):
    [front] = catalogue.get(Record, "top").images
    revise(catalogue, Record, "top", notes=[note(target)], stories=[story(front.file)])
    with_hoop(catalogue, images=[front])
    assert any(
        '"hoop": images.front.file: the note “A note”' in line(each) for each in publish(catalogue).warnings
    )
    view = view_of(catalogue)
    for id in ("top", "hoop"):
        [image] = view.record(id, "en").images
        assert (image.file, image.alt, cover_over(image.file)) == ("", "", WHY)


@pytest.mark.parametrize("target", ["image:front", "card:fox"])
def test_replacing_a_covered_picture_leaves_the_old_one_covered(catalogue, tmp_path, target):
    def use(file):
        if target == "image:front":
            return revise(catalogue, Record, "top", images=[{"id": "front", "file": file}])
        fox, *others = catalogue.get(Pack, "animals").cards
        return revise(catalogue, Pack, "animals", cards=[fox.model_copy(update={"picture": file}), *others])

    art = write(tmp_path / "art", {f"{n}.svg": SVG.replace('"2"', f'"1.{n}"') for n in range(3)})
    harmless, old, new = (catalogue.media.take(art / f"{n}.svg") for n in range(3))
    use(harmless)
    use(old)
    revise(catalogue, Record, "top", notes=[note(target)], stories=[story(old)])
    with_hoop(catalogue, stories=[story(harmless)])
    use(new)
    view = view_of(catalogue)
    assert [view.record(id, "en").stories[0].picture for id in ("top", "hoop")] == ["", harmless]


def test_a_covered_name_goes_from_titles_headings_and_the_note_itself(catalogue):
    passage = {"id": "a", "heading": "Renard roux", "text": "Harmless."}
    revise(catalogue, Record, "top", title="Red Fox", notes=[note("card:fox", text="Red Fox is cruel.")])
    with_hoop(catalogue, title="A hoop with red foxes", description=[passage], maker="Red Fox Ltd")
    view = view_of(catalogue)
    top, hoop = view.record("top", "en"), view.record("hoop", "en")
    assert (top.title, top.notes[0].text) == ("A note", "[…] is cruel.")
    assert (hoop.title, hoop.maker, hoop.description[0].heading) == ("A hoop with […]", "", "")
    assert list(view.notes("hoop", "en")) == list(view.lifting([WHY]).notes("hoop", "en")) == [WHY]


@pytest.mark.parametrize("behaviour", ["cover", "withhold"])
def test_the_titles_of_a_record_that_is_covered_whole_go_from_other_texts(catalogue, behaviour):
    whole = note("record", behaviour=behaviour)
    revise(catalogue, Record, "top", object_type="Toy", other_titles=["Whirler", "Toy"], notes=[whole])
    with_hoop(catalogue, title="Hoop and café top", summary="Sold with whirlers.", maker="A toy firm")
    assert any('"hoop": summary' in line(each) for each in publish(catalogue).warnings)
    view = view_of(catalogue)
    hoop = view.record("hoop", "en")
    assert (hoop.title, hoop.summary, hoop.maker) == ("Hoop and […]", "", "A toy firm")
    if behaviour == "cover":
        assert view.lifting([WHY]).record("hoop", "en").title == "Hoop and café top"
    else:
        stored = (each.read_bytes() for each in (catalogue.folder / "releases").rglob("*") if each.is_file())
        assert not any(b"whirler" in each.lower() for each in stored)


def test_a_covered_card_keeps_its_old_name_covered_and_a_cover_that_goes_is_told(catalogue):
    revise(catalogue, Record, "top", notes=[note("card:fox")])
    with_hoop(catalogue, summary="Sold with Red Fox.")
    fox, *others = catalogue.get(Pack, "animals").cards
    revise(catalogue, Pack, "animals", cards=[fox.model_copy(update={"name": "Figure"}), *others])
    assert view_of(catalogue).record("hoop", "en").summary == ""
    revise(catalogue, Exhibition, "toys", records=["hoop"])
    with pytest.raises(Invalid, match="summary: the note “A note” covers this"):
        publish(catalogue)
    revise(catalogue, Record, "top", notes=[])
    [told] = [line(each) for each in publish(catalogue).warnings if "no longer" in line(each)]
    assert '"hoop": summary: a note on “Café top” covered this' in told


def test_every_text_and_picture_field_is_covered_by_its_mark_alone(catalogue):
    [front] = catalogue.get(Record, "top").images

    def filled(model):
        plain = [name for name, field in model.model_fields.items() if field.annotation is str]
        values = {Mark.TRANSLATABLE: "A Red Fox", Mark.MEDIA: front.file}
        return {name: values[mark] for name in plain for mark in values if mark in traits(model, name)}

    revise(catalogue, Record, "top", notes=[note("card:fox", "image:front")])
    with_hoop(catalogue, **filled(Record), stories=[story("") | filled(Story) | {"title": "A tale"}])
    revise(catalogue, Pack, "animals", **filled(Pack))
    revise(catalogue, Exhibition, "toys", **filled(Exhibition))
    covered = view_of(catalogue)
    for view, is_lifted in ((covered, False), (covered.lifting([WHY]), True)):
        for document in (view.exhibition("en"), view.record("hoop", "en"), view.pack("top", "en")):
            assert [each in document.model_dump_json() for each in ("A Red Fox", front.file)] == [
                is_lifted
            ] * 2
