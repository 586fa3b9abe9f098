"""Each exhibition gets its own edition: in its audience's words, and with nothing that it withholds."""

import json
from functools import partial
from types import SimpleNamespace

import pytest
from pypdf import PdfReader

from collection.catalogue.validation import Invalid
from collection.content_notes import Cover, cover_over
from collection.model import walk
from collection.model.comparison import compare
from collection.model.exhibition import Exhibition
from collection.model.fields import Model
from collection.model.pack import Pack
from collection.model.problems import line
from collection.model.record import Record
from collection.model.translation import Translation
from collection.opening import open_catalogue
from collection.publishing import format_1
from collection.publishing.preview.proofs import preview
from collection.publishing.publish import plan, publish
from collection.releases import layout
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from kiosk.visit.finder import Finder
from tests.catalogue.workshop import revise
from tests.commands import run_here
from tests.releases.random_exhibitions import LANGUAGES, School, publish_cases, tags
from tests.releases.test_covers import DEPUTY, WHY, note, view_of
from tests.releases.test_incremental import Curator


def every_byte(release):
    """With the names of its files, and its manifest."""
    contents = [(release.folder / layout.MANIFEST).read_bytes(), *map(release.read, release.hashes)]
    return " ".join([*release.hashes, *(each.decode("latin-1") for each in contents)])


def for_an_old_kiosk(data):
    """By path."""
    release = current_release(data)
    format_1.prepare(data, release)
    manifest = format_1.prepared(data, release.number)
    files = {at: format_1.file_at(data, release.number, at).read_text("latin-1") for at in manifest["files"]}
    return files | {"manifest": json.dumps(manifest)}


def words_and_files(document):
    """A cover, unlike withholding, leaves ids and links as they are."""
    return " ".join([*walk.texts(document).values(), *walk.media(document).values()])


def met_in(view, read=Model.model_dump_json):
    """All that the screens are given, or that can be searched for."""
    found = []
    for language in LANGUAGES:
        documents = [view.exhibition(language)]
        for id in documents[0].records:
            documents += [view.record(id, language), view.pack(id, language), view.pack_in_play(id, language)]
            documents += view.notes(id, language).values()
        finder = Finder(view, language)
        while not finder.read_on():
            pass
        found += [
            *(read(each) for each in documents if each),
            *finder.wording(finder.find("", [])),
        ]
    return " ".join(found)


def uncovered(release):
    return ExhibitionView(release).lifting(each.cover for each in release.materials())


@pytest.mark.sampled("[1]", "[2]")
@pytest.mark.parametrize("seed", range(40))
def test_what_is_withheld_is_in_no_byte_of_the_release_and_then_out_of_reach(tmp_path, seed):
    data, [school] = publish_cases(tmp_path, [seed], School)
    with open_catalogue(data) as catalogue:
        with catalogue.changing("ada") as change:
            change.archive(Exhibition, "toys", base=1)  # whose picture is one of the random ones
        publish(catalogue)
        release = current_release(data)
        assert not tags(every_byte(release)) & school.withheld
        assert not tags(json.dumps(for_an_old_kiosk(data))) & school.withheld
        assert "For scholars" not in every_byte(release)
        alone = met_in(uncovered(release))
        assert not tags(met_in(ExhibitionView(release), words_and_files)) & school.covered

        for record in school.records:  # now another exhibition shows all of it
            notes = [each | {"behaviour": "advise"} for each in record["notes"]]
            revise(catalogue, Record, record["id"], notes=notes)
        strict = {(e["id"], n["id"]): n["behaviour"] for e in school.records for n in e["notes"]}
        order = ["advise", "cover", "replace", "withhold"].index
        stricter = [
            each | {"behaviour": max(each["behaviour"], strict[each["record"], each["note"]], key=order)}
            for each in school.exhibition["stricter"]
        ]
        revise(catalogue, Exhibition, school.id, stricter=stricter)
        revise(catalogue, Exhibition, "all", title="All", records=school.exhibition["records"], priority=9)
        warnings = publish(catalogue).warnings
    release = current_release(data)
    assert tags(every_byte(release)) >= {each for each in school.withheld if not each.startswith("qw")}
    assert tags(met_in(uncovered(release.showing(school.id)))) == tags(alone)
    assert any(each.code.name == "shown-elsewhere" for each in warnings) == bool(school.withheld)
    old = for_an_old_kiosk(data)
    records = json.loads(old.get(f"exhibitions/{school.id}/source.json", "{}")).get("records", ())
    packs = [json.loads(old[f"records/{id}/source.json"])["pack"] for id in records]
    reached = [
        text for at, text in old.items() if at.partition("/")[2].partition("/")[0] in (*records, *packs)
    ]
    assert not tags(" ".join(reached)) & school.withheld


def wording(of, text, audience="young"):
    return {"audience": audience, "of": of, "text": text}


def with_a_school(catalogue, **fields):
    revise(catalogue, Exhibition, "toys", priority=1)
    revise(catalogue, Exhibition, "school", title="School", records=["top"], languages=["en", "fr"], **fields)


def test_an_audience_reads_its_own_words_translated_and_otherwise_the_usual_ones(catalogue):
    with_a_school(catalogue, audience="young")
    publish(catalogue)
    before = catalogue.get(Record, "top")
    revise(
        catalogue, Record, "top", wordings=[wording("title", "A spinner"), wording("rules.lost.text", "Hm")]
    )
    difference = compare(before, catalogue.get(Record, "top"))[0]
    assert (difference.place, difference.after) == ("For “Young” › Title", "A spinner")
    [change] = plan(catalogue).changes
    assert [(each.place, each.after) for each in change.differences] == [("In “School” › Title", "A spinner")]
    with catalogue.changing("ada") as change:
        entry = Translation(text="Ça tourne", source="A spinner")
        change.translate(Record, "top", "fr", {"wordings.young:title.text": entry}, base=1)
    assert "stray-wording" in [each.code.name for each in publish(catalogue).warnings]
    release = current_release(catalogue.folder)
    usual, young = (release.showing(id).record("top", "fr") for id in ("toys", "school"))
    assert (young.title, young.number, young.images) == ("Ça tourne", usual.number, usual.images)
    assert release.showing("school").record("top", "en").title == "A spinner"
    assert release.record("top", "en").title == "Café top"


def test_wording_is_no_longer_than_its_field_allows():
    with pytest.raises(ValueError, match="the wording of title has 1,001 characters"):
        Record(id="top", title="Top", wordings=[wording("title", "x" * 1001)])


def test_an_exhibition_makes_a_note_stricter_and_never_laxer(catalogue):
    revise(
        catalogue, Record, "top", notes=[note("card:fox"), note("image:front", id="b", behaviour="advise")]
    )
    stricter = [("why", "advise"), ("b", "replace")]
    with_a_school(catalogue, stricter=[{"record": "top", "note": n, "behaviour": b} for n, b in stricter])
    toys = view_of(catalogue)
    school = ExhibitionView(current_release(catalogue.folder).showing("school"))
    assert [each.behaviour for each in school.record("top", "en").notes] == ["cover", "cover"]
    assert [bool(view.record("top", "en").images[0].file) for view in (toys, school)] == [True, False]
    revise(catalogue, Record, "top", notes=[note("card:fox")])
    with pytest.raises(Invalid, match='has no note "b" to make stricter'):
        publish(catalogue)


@pytest.mark.parametrize(("fields", "face"), [({}, ""), (DEPUTY, "Deputy")])
def test_a_game_plays_without_its_withheld_card(catalogue, fields, face):
    revise(catalogue, Record, "top", notes=[note("card:fox", **fields | {"behaviour": "withhold"})])
    view = view_of(catalogue).lifting([WHY])
    pack = view.pack_in_play("top", "fr")
    [card] = [each for each in pack.cards if cover_over(each.name)]
    assert (card.name, card.copies, cover_over(card.name)) == (face, 4, Cover("top", "why"))
    assert [each.copies for each in pack.cards] == [e.copies for e in catalogue.get(Pack, "animals").cards]
    assert not any(
        each in every_byte(current_release(catalogue.folder)).lower() for each in ("fox", "renard")
    )


def test_a_record_that_becomes_withheld_leaves_no_name_in_the_list_of_changes(catalogue):
    revise(catalogue, Record, "cruel-doll", title="Cruel doll")
    revise(catalogue, Exhibition, "toys", records=["top", "cruel-doll"])
    publish(catalogue)
    revise(catalogue, Record, "cruel-doll", notes=[note("record", behaviour="withhold")])
    assert "cruel-doll" in [each.id for each in plan(catalogue).changes]
    view = view_of(catalogue)
    assert "cruel" not in every_byte(current_release(catalogue.folder)).lower()
    assert view.record(view.exhibition("en").records[1], "en").title == "A note"
    revise(catalogue, Exhibition, "toys", records=["top"])
    assert not any("Cruel" in line(each) for each in publish(catalogue).warnings)
    assert (
        len([path for path in current_release(catalogue.folder).hashes if path.endswith("source.json")]) == 3
    )


def test_a_film_that_says_a_withheld_name_goes_with_its_subtitles(catalogue, tmp_path):
    store = partial(Curator.store, SimpleNamespace(catalogue=catalogue))
    film, subtitles = store("A film", "mp4"), store("WEBVTT\n\n00:00.000 --> 00:02.000\nA red fox.\n", "vtt")
    block = {"id": "film", "kind": "film", "file": film, "subtitles": [{"language": "en", "file": subtitles}]}
    story = {"id": "tale", "title": "A tale", "passages": [block, {"id": "a", "text": "Once."}]}
    revise(catalogue, Record, "top", stories=[story], notes=[note("card:fox", behaviour="withhold")])
    assert [each.id for each in view_of(catalogue).record("top", "en").stories[0].passages] == ["a"]
    assert not {film, subtitles} & tags(every_byte(current_release(catalogue.folder)))


@pytest.mark.slow
def test_the_site_and_print_have_nothing_that_is_withheld(catalogue, tmp_path):
    revise(catalogue, Record, "top", notes=[note("card:fox", **DEPUTY)])
    with_a_school(catalogue, stricter=[{"record": "top", "note": "why", "behaviour": "withhold"}])
    publish(catalogue)
    for exhibition, is_there in (("toys", True), ("school", False)):
        run_here(catalogue.folder, "site", site := tmp_path / exhibition, "--exhibition", exhibition)
        written = " ".join(
            f"{each} {each.read_text('latin-1')}" for each in site.rglob("*") if each.is_file()
        )
        assert ("fox" in written.lower(), "Renard" in written, "Deputy" in written) == (
            is_there,
            is_there,
            True,
        )
    run_here(catalogue.folder, "print", "pack", "top", "--out", tmp_path / "a.pdf", "--exhibition", "school")
    printed = " ".join(page.extract_text() for page in PdfReader(tmp_path / "a.pdf").pages)
    assert ("Deputy" in printed, "Fox" in printed) == (True, False)


@pytest.mark.slow
def test_the_screens_of_an_edition_are_checked_and_previewed(catalogue):
    revise(catalogue, Record, "red-fox-hoop", title="A hoop", pack="animals")
    revise(catalogue, Record, "doll", title="Doll", notes=[note("record", behaviour="withhold")])
    revise(catalogue, Record, "top", notes=[note("card:fox", behaviour="withhold")])
    revise(catalogue, Exhibition, "toys", records=["top", "red-fox-hoop", "doll"], languages=["en"])
    assert plan(catalogue, screens=True).problems == []
    drawn = preview(catalogue, "red-fox-hoop", size="1280x800")
    assert (len(drawn.proofs) > 3, drawn.faults) == (True, [])


def test_a_question_for_visitors_is_reworded_and_goes_whole_with_a_withheld_name(catalogue):
    def poll(id, *answers):
        return {
            "id": id,
            "text": "Which?",
            "answers": [{"id": f"a{n}", "text": e} for n, e in enumerate(answers)],
        }

    polls = [poll("best", "Red Fox", "Two red foxes", "Hen"), poll("fun", "Yes", "No")]
    fields = {"polls": polls, "notes": [note("card:fox", behaviour="withhold")]}
    with pytest.raises(ValueError, match='has "no" twice'):
        Record(id="top", title="Top", polls=polls, wordings=[wording("polls.fun.answers.a0.text", "No")])
    revise(catalogue, Record, "top", wordings=[wording("polls.fun.answers.a0.text", "Yay")], **fields)
    revise(catalogue, Exhibition, "toys", audience="young")
    [asked] = view_of(catalogue).record("top", "en").polls
    assert [each.text for each in asked.answers] == ["Yay", "No"]
    known = catalogue.get(Record, "top").polls_as_asked()
    assert asked.answer_keys("top") in [each.answer_keys("top") for each in known]


def test_wording_goes_out_and_comes_back_in_our_own_json(catalogue, tmp_path):
    wordings = [wording("title", "A spinner"), wording("title", "Trochus", "scholars")]
    revise(catalogue, Record, "top", wordings=wordings)
    run_here(catalogue.folder, "export", "--format", "json", "--out", file := tmp_path / "all.json")
    file.write_text(file.read_text("utf-8").replace("A spinner", "A whirler"), "utf-8")
    run_here(catalogue.folder, "import", file)
    back = catalogue.get(Record, "top")
    assert ([each.text for each in back.wordings], back.title) == (["A whirler", "Trochus"], "Café top")
