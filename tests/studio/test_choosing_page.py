"""Ticks, holds and approvals in the studio. The kiosk's drawing is stood in for."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from collection.catalogue.edit import checked
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing import checks, sign_off
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from collection.studio.accounts import Register
from collection.studio.ticks import Sittings
from tests.catalogue.workshop import catalogue as small_catalogue
from tests.catalogue.workshop import folder, revise
from tests.releases.test_choosing import COVERED, SECRET, cards, titles
from tests.releases.test_departures import met, publish_both, take_out
from tests.studio.curator import AWKWARD, add_accounts, words

__all__ = ["folder", "small_catalogue"]


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def catalogue(request, monkeypatch):
    """The exhibition “Toys” is published with a, b and c."""
    if request.param == "postgresql":
        monkeypatch.setenv("KIOSK_DATABASE_URL", request.getfixturevalue("postgresql").new_database())
    made = request.getfixturevalue("small_catalogue")
    monkeypatch.setattr("collection.publishing.publish.check_screens", lambda *_: ([], []))
    monkeypatch.setattr(checks, "missing_glyphs", lambda *_: ())
    monkeypatch.setattr("collection.studio.jobs.PATIENCE_SECONDS", 600)  # however busy the machine
    add_accounts(made)
    for id in "abc":
        revise(made, Record, id, title=id)
    revise(made, Exhibition, "toys", records=list("abc"), languages=["en"])
    publish(made)
    return made


def retitle(catalogue, ids):
    for id in ids:
        revise(catalogue, Record, id, title=id.upper())


def boxes(curator):
    found = curator.page.xpath("//input[@type='checkbox']")
    return {each.get("aria-label").removeprefix("Publish "): each for each in found}


def ticks(curator):
    return {title: box.checked for title, box in boxes(curator).items()}


def tick(curator, wanted):
    for title, is_ticked in wanted.items():
        boxes(curator)[title].checked = is_ticked
    return curator


def panel(curator, id):
    return " ".join(map(words, curator.page.xpath("//*[@id=$id]", id=id)))


def test_only_what_is_ticked_goes_out_and_she_is_told_what_it_needs(catalogue, publisher):
    retitle(catalogue, "abc")
    assert ticks(publisher.open("/publish").wait()) == {"A": True, "B": True, "C": True}
    assert "is still a draft" in tick(publisher, {"B": False}).press("Publish now").text
    assert titles(catalogue) == ["A", "b", "C"]

    revise(catalogue, Record, "a", description=SECRET)
    revise(catalogue, Record, "b", **COVERED)
    revise(catalogue, Record, "c", title="Later")
    publisher.open("/publish").press("Untick all")
    assert "No change is ticked" in publisher.wait().text
    assert "Nothing is published yet" in tick(publisher, {"A": True}).press("Publish what is ticked").text
    assert "B Its changes go out too, because “A” needs it, for a note" in panel(publisher, "along")
    assert titles(catalogue) == ["A", "b", "C"]
    publisher.press("Publish now")
    assert titles(catalogue) == ["A", "B", "C"]


@pytest.mark.slow
def test_a_fault_in_one_draft_does_not_stop_another(catalogue, publisher):
    retitle(catalogue, "a")
    revise(catalogue, Record, "b", pack="missing")
    assert "Publish now" not in publisher.open("/publish").text
    tick(publisher, {"b": False}).press("Check what would go out")
    assert ticks(publisher.open("/publish").wait()) == {"A": True, "b": False}
    assert "with 1 of the 2 changes below" in publisher.text
    publisher.press("Publish now")
    assert titles(catalogue) == ["A", "b", "c"]


def test_a_held_draft_says_why_on_its_pages_and_stays_out(catalogue, editor, publisher):
    retitle(catalogue, "ab")
    editor.open("/publish").press("Hold…: A").press("Hold it")
    assert (editor.status, "Say why" in editor.text) == (422, True)
    editor.fill({"Reason": "x" * 2001}).press("Hold it")
    assert (editor.status, len(editor.value("Reason"))) == (422, 2001)
    editor.save({"Reason": AWKWARD}, "Hold it")
    for url in ("/records/a", "/records/a/pictures", "/games/a", "/records/a/history", "/publish"):
        assert "Held by The editor" in publisher.open(url).text, url
        assert AWKWARD in publisher.text
    assert ticks(publisher) == {"B": True}
    publisher.press("Publish now")
    assert titles(catalogue) == ["a", "B", "c"]
    editor.open("/records/a/sign-off").press("Release the hold")
    publisher.open("/publish").wait().press("Publish now")
    assert titles(catalogue) == ["A", "B", "c"]


def test_work_is_sent_back_then_approved_and_an_edit_needs_approving_again(catalogue, editor, publisher):
    def after_publishing_everything():
        publish(catalogue)
        return titles(catalogue)[0]

    editor.open("/records/a").save({"Title": "One"}).open("/publish").press("Mark ready: One")
    assert "One Waiting for a publisher’s approval" in panel(publisher.open("/records"), "waiting")
    assert after_publishing_everything() == "a"
    assert publisher.open("/publish").press("Hold or send back…: One").press("Send back").status == 422
    publisher.save({"Comment": "Name the maker."}, "Send back")
    assert "One Sent back: Name the maker." in panel(editor.open("/records"), "waiting")
    assert "Name the maker." in editor.open("/records/a").text
    assert after_publishing_everything() == "a"

    editor.save({"Title": "Two"}).open("/records/a/sign-off").press("Mark ready")
    for do in ("approved", "sent back"):
        asked = {"csrf": editor.token, "do": do, "comment": "Fine", "base": "1"}
        assert editor.client.post("/records/a/sign-off", data=asked).status_code == 403
    publisher.open("/publish")
    editor.open("/records/a").save({"Title": "Three"})
    assert "It was not approved: someone saved" in publisher.press("Approve: Two").text
    assert ticks(publisher.press("Approve: Three")) == {"Three": True}
    editor.open("/records/a").save({"Title": "Four"})
    assert "Needs approving again" in editor.text
    assert after_publishing_everything() == "a"
    publisher.open("/records/a/sign-off").press("Approve").open("/publish").wait().press("Publish now")
    assert titles(catalogue)[0] == "Four"

    four, three, *_ = map(words, editor.open("/records/a/history").page.xpath("//main//ol/li"))
    assert ["Approved by The publisher" in each for each in (four, three)] == [True, True]
    assert f"In release {current_release(catalogue.folder).number}." in four
    editor.open("/records/a").save({"Title": "New work"})
    assert after_publishing_everything() == "New work"


@pytest.mark.slow
def test_a_game_is_approved_with_its_record(catalogue, editor, publisher):
    revise(catalogue, Pack, "p", **cards("Hen", "Cow", "Pig"))
    revise(catalogue, Record, "a", pack="p")
    publish(catalogue)
    revise(catalogue, Pack, "p", **cards("Hen", "Cow", "Dog"))
    editor.open("/publish").press("Mark ready: a: the game")
    assert "changes to the game" in publisher.open("/records/a/sign-off").text
    assert ticks(publisher.open("/publish")) == {}
    assert ticks(publisher.press("Approve: a: the game")) == {"a: the game": True}
    revise(catalogue, Pack, "p", **cards("Hen", "Cow", "Fox"))
    assert ("Needs approving again" in editor.open("/games/a").text, publish(catalogue).is_new) == (
        True,
        False,
    )


@pytest.mark.slow
def test_one_person_is_asked_for_no_approval(catalogue, publisher):
    Register(catalogue).remove("editor")
    publisher.open("/records/a").save({"Title": "A"})
    for url in ("/records/a/sign-off", "/publish"):
        assert not {"approve", "approval", "back…"} & set(publisher.open(url).wait().text.lower().split())
    publisher.press("Publish now")
    assert titles(catalogue) == ["A", "b", "c"]


@pytest.mark.slow("Check")
@pytest.mark.parametrize("button", ["Publish now", "Check what would go out"])
def test_what_a_colleague_does_after_the_page_opened_loses_its_tick(catalogue, publisher, button):
    retitle(catalogue, "abc")
    sign_off.hold(catalogue, (Record, "c"), "Wait", author="ada")
    publisher.open("/publish").wait()
    revise(catalogue, Record, "b", title="Unseen")
    revise(catalogue, Record, "d", title="D")
    revise(catalogue, Exhibition, "toys", records=list("abcd"))
    sign_off.release(catalogue, (Record, "c"), author="ada")
    assert [title for title, is_ticked in ticks(publisher.press(button)).items() if is_ticked] == ["A"]
    assert ("Unseen" in panel(publisher, "unseen"), titles(catalogue)) == (True, ["a", "b", "c"])
    tick(publisher, {"C": True}).press("Publish now")
    assert titles(catalogue) == ["A", "b", "C"]


@pytest.mark.slow
def test_ticks_last_across_pages_and_a_restart_publishes_nothing_unticked(app, catalogue, publisher):
    toys = [Record(id=f"toy-{n}", title=f"Toy {n}") for n in range(70)]
    with catalogue.changing("ada") as change:
        change.save_all([checked(each, None, archived=False) for each in toys])
        change.amend(Exhibition, "toys", records=[*"abc", *(each.id for each in toys)])
    tick(publisher.open("/publish").wait(), {"Toy 1": False}).press("Next").wait()
    revise(catalogue, Record, "toy-2", title="Unseen")
    publisher.fill({"Find a change": "toy 69"}).press("Find").wait()
    tick(publisher, {"Toy 69": False}).press("Check the ticked changes").wait()
    assert "with 68 of the 71 changes" in publisher.text
    kept, app.state.sittings = app.state.sittings, Sittings()
    page, response = publisher.page, publisher.response
    assert (publisher.press("Publish now").status, len(titles(catalogue))) == (409, 3)
    app.state.sittings, publisher.page, publisher.response = kept, page, response
    publisher.press("Publish now")
    assert {each.title for each in toys} - set(titles(catalogue)) == {"Toy 1", "Toy 2", "Toy 69"}


def test_a_double_click_acts_once_and_what_is_put_back_is_held(catalogue, editor, publisher):
    def double_click(url, fields):
        with ThreadPoolExecutor() as pool:
            sent = [pool.submit(publisher.client.post, url, data=dict(fields)) for _ in "ab"]
        assert [each.result().status_code for each in sent] == [200, 200]
        return current_release(catalogue.folder).number

    good = current_release(catalogue.folder).number
    retitle(catalogue, "ab")
    [form] = publisher.open("/publish").wait().page.xpath("//form[@class='ticking']")
    assert double_click("/publish", form.form_values()) == good + 1
    retitle(catalogue, "c")
    [form] = publisher.open("/releases").page.xpath(f"//form[@action='/releases/{good}']")
    assert double_click(form.action, form.form_values()) == good + 2

    for url in ("/publish", "/records/a"):
        assert "Taken back by The publisher" in editor.open(url).text
    asked = {"csrf": editor.token, "do": "released", "base": "1"}
    assert editor.client.post("/records/a/sign-off", data=asked).status_code == 403
    assert ticks(publisher.open("/publish").wait()) == {"C": True}
    publisher.press("Publish now")
    assert titles(catalogue) == ["a", "b", "C"]
    publisher.open("/publish").press("Release the 2 that were taken back").wait().press("Publish now")
    assert titles(catalogue) == ["A", "B", "C"]


@pytest.mark.slow
def test_approving_all_leaves_out_what_she_has_not_seen(catalogue, publisher):
    retitle(catalogue, "abc")
    for id in "abc":
        sign_off.sign(catalogue, (Record, id), "ready", author="ada")
    publisher.open("/publish")
    revise(catalogue, Record, "b", title="Unseen")
    assert ticks(publisher.press("Approve the 3 that are ready")) == {"A": True, "C": True}


def test_a_required_language_must_be_complete_and_current(catalogue, publisher):
    revise(catalogue, Exhibition, "toys", records=["a"], languages=["en", "cy", "de"])
    publish(catalogue)
    publisher.open("/exhibitions/toys/settings").save({"Welsh": True, "German": True})
    said = publisher.open("/publish").wait().text
    assert "a Title: no up-to-date German or Welsh translation, which “Toys” requires." in said
    assert ("own words There is no German translation" in said, "Publish now" in said) == (True, False)
    publisher.open("/exhibitions/toys/settings").save({"German": False})
    for url in ("/exhibitions/toys", "/records/a"):
        publisher.open(f"{url}/translations/cy").save({"Title": "Teganau"})
    assert "Published as" in publisher.open("/publish").wait().press("Publish now").text
    retitle(catalogue, "a")
    assert "no up-to-date Welsh translation" in publisher.open("/publish").text


def test_she_decides_about_what_a_leaving_record_covered(catalogue, publisher):
    publish_both(catalogue)
    take_out(catalogue)
    assert "Publish now" not in publisher.open("/publish").wait().text
    assert "the note “Racism” covers this, but its record “Mask” is leaving" in panel(publisher, "undecided")
    publisher.press("Move the note here").wait().press("It may show").wait().press("Publish now")
    assert met(catalogue) == ("It has a slur.", False, ["Racisme"])
