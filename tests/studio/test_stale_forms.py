"""Forms that are sent twice, sent late, or sent while something is wrong. Nothing typed is lost."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from sqlalchemy import event, text

from collection.catalogue.database import URL_VARIABLE, Unavailable
from collection.fleet.enrolment import Fleet
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.studio.accounts import Register
from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in
from tests.studio.curator import Curator, new_record, pack_of, photograph, words

pytestmark = pytest.mark.slow("postgresql")

NEW = "another long phrase"
RULES = [{"id": id, "text": f"Rule {id}."} for id in "abc"]
STORY = {"id": "tale", "title": "A tale", "passages": [{"id": "one", "text": "Once."}]}
SOURCES = [{"label": "A letter"}, {"label": "A ledger"}]
HARM = "The card shows a cruel old joke. It was printed in every pack until the war."
COVER = {"id": "n", "title": "Harm", "text": "Take care.", "behaviour": "cover"}
COVERED = {
    "rules": [{"id": "a", "text": HARM}, *RULES[1:]],
    "notes": [COVER | {"targets": [{"kind": "passage", "id": "a"}]}],
}


def twice(curator, button):
    """As a double click does: the same page's form is sent again."""
    page, response = curator.page, curator.response
    curator.press(button)
    curator.page, curator.response = page, response
    return curator.press(button)


def changes(catalogue):
    with catalogue.reading() as drafts:
        return drafts.latest_change()


def test_a_form_sent_twice_acts_once_and_shows_one_success(catalogue, publisher):
    url, _ = new_record(catalogue, stories=[STORY | {"id": id, "title": id} for id in "abc"])
    for page, typed, button, notice in (
        ("/records/_new", {"Title": "Hoop"}, "Create", "Record created"),
        (f"{url}/stories/_new", {"Title": "New", "Text": "Words."}, "Save", "Saved as a draft"),
        (f"{url}/stories", {}, "Move c up", "The new order is saved"),
        (f"{url}/stories/a", {}, "Yes, remove this story", "Removed."),
        (f"{url}/history/1", {}, "Restore this version", "Version 1 is the draft again"),
        ("/games/woodland-snap/settings", {}, "Yes, remove the game", "The game is removed"),
    ):
        before = changes(catalogue)
        twice(publisher.open(page).fill(typed), button)
        assert (publisher.status, notice in publisher.text, changes(catalogue)) == (200, True, before + 1), (
            page
        )
    publisher.open(f"{url}/stories").press("Move c up").press("Move c up")
    assert catalogue.get(Record, url.rpartition("/")[2]).stories[0].id == "c"

    publisher.open("/password").fill({"Present password": "green baize table", "New password": NEW})
    publisher.fill({"The same again": NEW})
    page, response, login = publisher.page, publisher.response, publisher.client.cookies["studio-login"]
    publisher.press("Change the password").client.cookies.set("studio-login", login, "testserver.local")
    publisher.page, publisher.response = page, response
    assert "Your password has been changed" in publisher.press("Change the password").text


def test_the_same_form_sent_at_once_makes_one_kiosk_whose_token_survives_a_reload(catalogue, publisher):
    form = publisher.open("/fleet/_new").fill({"Name": "By the door"}).page.xpath("//main//form")[0]
    with ThreadPoolExecutor(3) as pool:
        sent = [
            pool.submit(publisher.client.post, "/fleet/_new", data=dict(form.form_values())) for _ in "abc"
        ]
    [url] = {str(each.result().url) for each in sent}
    [kiosk] = Fleet(catalogue).kiosks()
    [lines] = {words(publisher.open(url).page.find(".//pre")) for _ in "ab"}
    assert "token = " in lines
    assert "token = " not in Curator(publisher.client.app).sign_in("publisher").open(url).text
    publisher.open(f"/fleet/{kiosk.id}")
    assert "not shown again" in publisher.open(url).text


@contextmanager
def outage(catalogue, request):
    """Gives words that only the log should have."""
    engine = catalogue._engine
    if engine.dialect.name == "postgresql":
        cluster, name = request.getfixturevalue("postgresql"), engine.url.database
        cluster.run(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cluster.run(f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'")
        yield "127.0.0.1"
        cluster.run(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
        return

    def fail(*_):
        raise engine.dialect.loaded_dbapi.OperationalError("disk I/O error")

    event.listen(engine, "before_cursor_execute", fail)
    yield str(catalogue.folder)
    event.remove(engine, "before_cursor_execute", fail)


def test_typing_survives_an_outage_which_names_no_internals(catalogue, editor, stranger, caplog, request):
    url, latest = new_record(catalogue)
    editor.open(f"{url}/stories/_new").fill({"Title": "Kept", "Text": "An afternoon’s work"})
    editor.fill({"Picture": {"top.jpg": photograph()}})
    with outage(catalogue, request) as internal:
        for curator in (editor.press("Save").press("Try again"), stranger.open("/sign-in")):
            assert (curator.status, "cannot use its catalogue" in curator.text) == (503, True)
            assert internal not in curator.response.text
    assert ("An afternoon’s work" in editor.text, internal in caplog.text) == (True, True)
    editor.press("Try again")
    assert latest().stories[0].passages[0].text == "An afternoon’s work"


@pytest.mark.parametrize("catalogue", ["postgresql"], indirect=True)
@pytest.mark.parametrize("password", ["s3cr@t-w0rd", "s3cr@t/w0rd", "s3cr@t?w0rd=@", "s3cr%40t-w0rd"])
def test_a_database_password_may_hold_any_sign_and_is_never_shown(catalogue, password, monkeypatch, tmp_path):
    address = catalogue._engine.url
    monkeypatch.setenv(URL_VARIABLE, f"postgresql://nobody:{password}@{address.host}:{address.port}/none")
    with pytest.raises(Unavailable) as refused, open_catalogue(tmp_path / "data"):
        pass
    assert "password authentication failed" in str(refused.value)
    assert not any(each in str(refused.value) for each in ("s3cr", "w0rd"))


def test_a_conflict_stays_until_it_is_settled_and_names_who_caused_it(catalogue, editor, publisher):
    url, latest = new_record(catalogue, rules=RULES)
    editor.open(f"{url}/rules").fill({"Text": "Mine."}, 0)
    publisher.open(f"{url}/rules").fill({"Text": "Theirs."}, 0).save()
    with catalogue.changing("A bystander") as change:
        change.amend(Record, latest().id, maker="Someone")
    assert "The publisher changed this" in editor.press("Save").text
    assert "Theirs." in editor.press("Add a rule").text
    assert "Theirs." in editor.fill({"Heading": "x" * 30_000}).press("Save").text
    editor.fill({"Heading": "Last"}).press("Take theirs for Rule 1, Text").save()
    assert (latest().rules[0].text, latest().rules[-1].heading) == ("Theirs.", "Last")


def test_ticks_and_the_parts_of_a_source_merge(catalogue, editor, publisher):
    note = COVER | {"targets": [{"kind": "passage", "id": "a"}], "sources": SOURCES}
    url, latest = new_record(catalogue, rules=RULES, notes=[note])
    editor.open(f"{url}/notes/n").fill({"Rule b.": True, "Web page": "https://museum.example"}, 0)
    publisher.open(f"{url}/notes/n").fill({"Rule c.": True, "Rule a.": False, "Source": "Her note"}, 0).save()
    editor.press("Save").save()
    [note] = latest().notes
    assert {each.id for each in note.targets} == {"b", "c"}
    assert [(each.label, each.link) for each in note.sources] == [
        ("Her note", "https://museum.example"),
        ("A ledger", ""),
    ]


def test_a_form_that_outlives_a_restored_backup_meets_the_conflict_page(catalogue, editor, publisher):
    url, latest = new_record(catalogue)
    late = Curator(editor.client.app).sign_in("editor")
    editor.open(url).save({"Maker": "Lost with the disk"}).fill({"Summary": "Mine."})
    late.open(url).fill({"Place made": "Paris"})
    with catalogue.connection(write=True) as connection:  # as the backup had it
        connection.execute(text("UPDATE document SET revision = 1 WHERE id = :id"), {"id": latest().id})
        connection.execute(text("DELETE FROM revision WHERE id = :id AND revision = 2"), {"id": latest().id})
    assert late.press("Save").status == 409
    publisher.open(url).save({"Held by": "Theirs"})
    assert editor.press("Save").status == 409
    editor.save()
    assert (latest().summary, latest().holder) == ("Mine.", "Theirs")
    assert late.press("Save").value("Place made") == "Paris"


def test_typing_is_kept_when_its_control_or_its_game_has_gone(catalogue, editor, publisher):
    url, latest = new_record(catalogue, maker="A turner")
    editor.open(f"{url}/translations/fr").fill({"Maker": "Un tourneur", "Title": "Toupie"})
    publisher.open(url).save({"Maker": ""})
    assert (editor.press("Save").status, "Un tourneur" in editor.text) == (409, True)
    assert editor.save().value("Title") == "Toupie"

    game = url.replace("records", "games")
    editor.open(game).fill(
        {"Names of the cards": "Owl\nFox\nHen", "Add scans": {"owl.jpg": photograph()}}
    ).save()
    owl = pack_of(catalogue, latest()).cards[0]
    editor.open(f"{game}/cards").fill({"Name": "Wise Owl"}, 0)
    publisher.open(f"{game}/cards/{owl.id}").press("Yes, remove this card")
    editor.press("Save").save()
    assert owl.picture
    assert pack_of(catalogue, latest()).cards[0] == owl.model_copy(update={"name": "Wise Owl"})

    editor.open(f"{game}/stories/_new").fill({"Title": "Owls", "Text": "They hunt by night."})
    publisher.open(f"{game}/settings").press("Yes, remove the game")
    assert "They hunt by night." in editor.press("Save").text
    publisher.open(f"{url}/history").follow("Removed the game").press("Undo this save")
    editor.press("Try again")
    assert [each.title for each in pack_of(catalogue, latest()).stories] == ["Owls"]


def test_accounts_and_kiosks_change_only_what_their_curator_changed(app, catalogue, publisher):
    register, fleet = Register(catalogue), Fleet(catalogue)
    register.change("editor", role="publisher")
    publisher.open("/accounts/editor")
    register.change("editor", role="editor", name="Theirs")
    assert "changed this to “Theirs”" in publisher.fill({"Name": "Mine"}).press("Save").text
    publisher.save({"New password": NEW, "The same again": NEW})
    assert (register.get("editor").name, register.get("editor").role) == ("Mine", "editor")
    assert Curator(app).sign_in("editor", NEW).status == 200

    id, _ = fleet.enrol("Door")
    publisher.open(f"/fleet/{id}")
    fleet.assign([id], "starter")
    publisher.save({"Name": "Window"})
    assert [(each.name, each.assigned) for each in fleet.kiosks()] == [("Window", "starter")]

    details = {"Name": "Maeve", "First password": NEW, "The same again": NEW}
    assert (
        publisher.open("/accounts").fill(details | {"Username": "."}).press("Add the account").status == 422
    )
    publisher.save(details | {"Username": "m.o’brien"}, "Add the account")
    assert "Signs in as m.o'brien" in publisher.follow("Maeve").text


def test_a_typed_date_gives_years_and_words_line_breaks_are_taken(catalogue, editor):
    url, latest = new_record(catalogue)
    editor.open(url)
    for typed, years in (
        ({"Date": "1950s"}, (1950, 1959)),
        ({"Date": "1850"}, (1850, 1850)),
        ({"Date": "unknown"}, (None, None)),
        ({"Date": "1930s", "Earliest year": "1932", "Latest year": "1934"}, (1932, 1934)),
        ({"Date": "the 1930s"}, (1932, 1934)),
        ({"Date": "1905"}, (1905, 1905)),
    ):
        editor.save(typed)
        assert (latest().date.earliest, latest().date.latest) == years, typed
    fields = dict(editor.page.xpath("//form[@class='editor']")[0].form_values())
    editor.client.post(url, data=fields | {"summary": "One\vTwo"})
    assert latest().summary == "One\nTwo"


def test_one_part_or_one_save_comes_back_and_later_edits_stay(catalogue, editor):
    url, latest = new_record(catalogue, stories=[STORY | {"id": id, "title": id} for id in "abc"])
    editor.open(f"{url}/stories/b").press("Yes, remove this story")
    editor.open(url).save({"Maker": "Wrong", "Summary": "First"}).save({"Summary": "Second"})
    assert "Changed: Maker, Summary" in editor.open(f"{url}/history").text
    editor.open(f"{url}/history/1").press("Restore only this: Story “b”")
    assert ([each.id for each in latest().stories], latest().maker) == (["a", "b", "c"], "Wrong")
    editor.open(f"{url}/history/3").press("Undo this save")
    assert (len(latest().stories), latest().maker, latest().summary) == (3, "", "Second")
    editor.open(f"{url}/translations/fr").save({"Title": "Faux"}).save({"Summary": "Deuxième"})
    editor.open(f"{url}/history/1?language=fr").press("Undo this save").open(f"{url}/translations/fr")
    assert (editor.value("Title"), editor.value("Summary")) == ("", "Deuxième")


def test_the_archive_and_the_history_keep_places_and_the_chosen_exhibition(catalogue, editor):
    def listed():
        return catalogue.get(Exhibition, "starter").records

    order = listed()
    one, other = (f"/records/{id}" for id in order[2:4])
    for url in (one, other):
        editor.open(url).press("Yes, archive this record")
    editor.open("/exhibitions/starter/settings").save({"Title": "Renamed"})
    editor.open("/exhibitions/_new").save({"Title": "Hoops"}, "Create")
    with catalogue.changing("A test") as change:
        change.amend(Exhibition, "starter", priority=7)
    editor.open("/exhibitions/starter/history/1").press("Restore this version")
    assert (len(listed()), catalogue.get(Exhibition, "starter").priority) == (len(order) - 2, 7)
    assert "Order of exhibitions" in editor.text
    editor.open(one).press("Restore from the archive")
    editor.open(f"{other}/history/1").press("Restore this version")
    assert listed() == order
    editor.open(one).save({"Maker": "Later"}).open(f"{one}/history/2").press("Restore this version")
    assert (order[2] in catalogue.ids(Record), listed()) == (True, order)


def test_covered_text_is_marked_and_never_let_out_unasked(catalogue, editor):
    url, latest = new_record(catalogue, rules=COVERED["rules"], stories=[STORY])
    with catalogue.changing("A colleague") as change:
        change.amend(Record, latest().id, notes=COVERED["notes"])
    first, second = HARM.split(". ")
    assert editor.open(f"{url}/rules").text.count("Covered by the note “Harm”") == 1
    assert "Covered by the note" in editor.open(f"{url}/translations/fr").text
    editor.open(f"{url}/rules").fill({"Text": first}, 0).save()
    editor.open(f"{url}/description").press("Add a paragraph").fill({"Text": second}).press("Save")
    assert ("Paragraph 1 holds what the note “Harm” covers" in editor.text, latest().description) == (
        True,
        (),
    )
    editor.press("Save, and cover it too")
    assert [each.id for each in latest().notes[0].targets] == ["a", latest().description[0].id]
    editor.open(url).fill({"Summary": second[:40]}).press("Save").press("Save, and let it show")
    assert latest().summary == second[:40].strip()

    editor.open(f"{url}/history/1").press("Restore this version")
    assert ("would lift a cover" in editor.text, len(latest().notes)) == (True, 1)
    editor.press("Go on, and keep it covered")
    assert (latest().rules[0].text, len(latest().notes)) == (HARM, 1)

    editor.open(f"{url}/notes/n")
    assert ("A tale › Once." in editor.text, "Replace in play" in editor.text) == (True, False)
    assert f"The passage “{second}” has been removed" in editor.press("Save").text
    editor.fill({"The passage “It was": False, "The whole record": True}).press("Save")
    assert "would uncover the rest too" in editor.text
    editor.save({"The whole record": False})


@pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 6))])
def test_of_two_curators_at_random_no_word_goes_unless_someone_saw_it_and_removed_it(
    catalogue, editor, publisher, seed
):
    chance, (url, latest) = random.Random(seed), new_record(catalogue, stories=[STORY | {"sources": SOURCES}])
    url, curators = f"{url}/stories/tale", (editor, publisher)
    unsaved, given_up, saved = {each: set() for each in curators}, set(), set()
    for curator in curators:
        curator.open(url)

    def marks(text):
        return {each.partition("»")[0] for each in text.split("«")[1:]}

    for turn in range(70):
        curator, action = chance.choice(curators), chance.choice("tttaamrsss")
        lists = {"Text": "Passage", "Source": "Source"}
        label = chance.choice([*lists])
        count = len(curator.page.xpath("//fieldset[starts-with(@aria-label, $it)]", it=lists[label]))
        row = chance.randrange(count)
        if action == "a":
            curator.press(f"Add a {lists[label].lower()}")
            row = count
        if action in "ta":
            curator.fill({label: f"{curator.value(label, row)} «{turn}»"}, row)
            unsaved[curator].add(str(turn))
        elif action == "m":
            curator.press(f"Move {lists[label]} {row + 1} up")
        elif action == "r" and count > 2:
            given_up |= marks(curator.value(label, row))
            curator.press(f"Remove {lists[label]} {row + 1}")
        elif action == "s":
            clashes = curator.page.xpath(
                "//*[contains(@class, 'conflict')]//tr[contains(., 'You both')]/td[1]"
            )
            if curator.press("Save").status == 200:
                given_up |= marks(" ".join(map(words, clashes)))  # she was shown theirs, and kept hers
                saved |= unsaved[curator]
                assert saved - given_up <= marks(latest().model_dump_json()), turn
                curator.open(url)
            assert curator.status in (200, 409), curator.text
            boxes = " ".join(curator.page.xpath("//main//textarea/text() | //main//input/@value"))
            assert unsaved[curator] - saved - given_up <= marks(boxes), turn
    assert len(saved - given_up) > 10


@pytest.mark.slow
def test_in_a_browser_double_clicks_back_and_signing_out_lose_and_show_nothing(chromium, catalogue):
    url, latest = new_record(catalogue, stories=[STORY])
    with serving(catalogue) as (_, address):
        first = sign_in(new_page(chromium, address), "publisher")
        second = sign_in(new_page(chromium, address), "editor")
        for page, words_typed in ((first, "Theirs."), (second, "Mine.")):
            page.goto(f"{url}/stories/tale")
            page.get_by_label("Text", exact=True).fill(words_typed)
        press(first, "Save")
        press(second, "Save")
        press(second, "Add a source")
        second.reload()
        assert "Theirs." in second.get_by_role("alert").inner_text()
        assert serious_faults(second) == []
        second.get_by_label("Source", exact=True).fill("A letter")
        press(second, "Take theirs for Passage 1, Text")
        press(second, "Save")
        second.go_back()
        press(second, "Save")
        assert (latest().stories[0].passages[0].text, len(latest().stories[0].sources)) == ("Theirs.", 1)

        first.goto(f"{url}/history/1")
        before = changes(catalogue)
        first.get_by_role("button", name="Restore this version").evaluate(
            "button => { button.click(); setTimeout(() => button.click(), 15) }"
        )
        first.get_by_text("Version 1 is the draft again").wait_for()
        assert changes(catalogue) == before + 1

        first.goto(url)
        press(first, "Sign out")
        first.go_back()
        first.get_by_label("Username").wait_for()
        assert "Spinning top" not in first.content()
        assert first.complaints + second.complaints == []
