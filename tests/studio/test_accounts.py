from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import delete, select

from collection.catalogue import database
from collection.catalogue.logins import LOGIN, login_tables
from collection.catalogue.tables import AccountRow
from collection.studio import accounts
from collection.studio.accounts import Register
from tests.studio.curator import AWKWARD, PASSWORD, Curator, new_record, photograph

pytestmark = pytest.mark.slow("postgresql")

NEW = "another long phrase"


@pytest.fixture
def pass_time(monkeypatch):
    now = [datetime.now(UTC)]
    monkeypatch.setattr(accounts, "_now", lambda: now[0])
    return lambda **span: now.__setitem__(0, now[0] + timedelta(**span))


def signed_in(curator):
    return curator.open("/records").response.url.path == "/records"


def test_the_first_link_works_once_and_only_with_its_key(app, catalogue, stranger):
    with catalogue.connection(write=True) as connection:
        connection.execute(delete(AccountRow))
    assert "no accounts yet" in stranger.open("/").text
    assert [stranger.open(url).status for url in ("/set-up", "/set-up?key=wrong")] == [403, 403]
    late = Curator(app).open(f"/set-up?key={app.state.key}")
    details = {"Your name": "First", "Username": "First", "Password": PASSWORD, "The same again": PASSWORD}
    assert signed_in(stranger.open(f"/set-up?key={app.state.key}").save(details, "Make the account"))
    assert not signed_in(late.fill(details | {"Username": "second"}).press("Make the account"))
    assert [(each.username, each.role) for each in Register(catalogue).everyone()] == [
        ("first", "administrator")
    ]


def test_a_publisher_can_neither_erase_nor_become_an_administrator(app, catalogue, publisher):
    register = Register(catalogue)
    register.add("keeper", "The keeper", "administrator", PASSWORD)
    before = register.everyone()
    details = {"csrf": publisher.token, "name": "Me", "username": "me", "role": "administrator"}
    for url in ("/accounts", "/accounts/publisher"):
        sent = details | {"password": NEW, "password_again": NEW}
        assert "Only an administrator" in publisher.client.post(url, data=sent).text
    assert (
        "Only an administrator" in publisher.open("/accounts/keeper").press("Yes, remove this account").text
    )
    assert (register.everyone(), publisher.open("/records/punch-and-judy/erase").status) == (before, 403)
    keeper = Curator(app).sign_in("keeper")
    assert (
        "the only administrator" in keeper.open("/accounts/keeper").fill({"Editor": True}).press("Save").text
    )
    assert "Others name it in their own words" in keeper.open("/records/little-grey-rabbit/erase").text
    assert "Nothing was erased" in keeper.open("/records/punch-and-judy/erase").press("Erase for good").text


def test_only_hashes_are_stored(catalogue, editor):
    with catalogue.connection(write=False) as connection:
        assert all(
            each.startswith("$argon2id$") for each in connection.scalars(select(AccountRow.password_hash))
        )
    with login_tables(catalogue.folder, write=False) as connection:
        [stored] = connection.scalars(select(LOGIN.c.token_hash))
    assert editor.client.cookies["studio-login"] not in stored


def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(stranger):
    answers = {stranger.sign_in(*each).text for each in (("editor", NEW), ("nobody", NEW), ("a b", NEW))}
    assert len(answers) == 1
    assert "do not match" in answers.pop()
    assert signed_in(stranger.sign_in(" EDITOR "))


def test_guessing_is_throttled_without_locking_out_another_desk(app, stranger, pass_time):
    assert [stranger.sign_in("editor", NEW).status for _ in range(6)] == [401] * 5 + [429]
    assert "Wait 15 minutes" in stranger.sign_in("editor").text
    assert Curator(app, "192.0.2.2").sign_in("publisher").status == 200
    pass_time(minutes=16)
    assert signed_in(stranger.sign_in("editor"))


def test_guessing_from_many_addresses_is_throttled_until_a_reset(app, catalogue):
    statuses = [Curator(app, f"192.0.2.{n}").sign_in("editor", NEW).status for n in range(21)]
    assert statuses == [401] * 20 + [429]
    Register(catalogue).set_password("editor", NEW)
    assert signed_in(Curator(app).sign_in("editor", NEW))


def test_a_login_expires_when_idle_and_at_the_end_of_a_day(pass_time, editor):
    pass_time(hours=2, minutes=1)
    assert not signed_in(editor)
    editor.sign_in("editor")
    lasted = []
    for _ in range(8):
        pass_time(minutes=100)
        lasted.append(signed_in(editor))
    assert lasted == [True] * 7 + [False]


def test_nobody_waits_to_sign_in_or_read_while_something_else_is_writing(
    app, catalogue, pass_time, editor, monkeypatch
):
    monkeypatch.setattr(database, "_WAIT_SECONDS", 1)
    pass_time(minutes=10)
    with catalogue.connection(write=True):
        assert signed_in(editor)
        assert not signed_in(editor.press("Sign out"))
        assert signed_in(editor.sign_in("editor"))
        guesser = Curator(app, "192.0.2.3")
        assert [guesser.sign_in("publisher", NEW).status for _ in range(6)] == [401] * 5 + [429]


def test_a_form_that_outlives_its_login_keeps_what_was_typed(catalogue, pass_time, editor):
    url, latest = new_record(catalogue)
    editor.open(f"{url}/stories/_new")
    editor.fill({"Title": AWKWARD, "Text": 'Two\n"lines" عربي', "Picture": {"top.jpg": photograph()}})
    pass_time(hours=3)
    assert "what you typed is safe" in editor.press("Save").text
    editor.fill({"Username": "editor", "Password": "a slip of the hand"}).press("Sign in")
    editor.fill({"Password": PASSWORD}).press("Sign in")
    assert "choose these again: top.jpg" in editor.text
    assert latest().stories == ()
    editor.press("Carry on where I was")
    [story] = latest().stories
    assert (story.title, story.passages[0].text, story.picture) == (AWKWARD, 'Two\n"lines" عربي', "")


def test_signing_out_ends_the_login_on_the_server(editor):
    token = editor.client.cookies["studio-login"]
    editor.press("Sign out").client.cookies.set("studio-login", token)
    assert not signed_in(editor)


@pytest.mark.parametrize(
    "onward", ["//elsewhere.invalid", "/\\elsewhere.invalid", "https://elsewhere.invalid"]
)
def test_signing_in_leads_only_to_the_studios_own_pages(editor, onward):
    assert (
        editor.client.get("/sign-in", params={"next": onward}, follow_redirects=False).headers["location"]
        == "/"
    )


def test_cookies_are_secure_over_https(app, catalogue):
    curator = Curator(app, scheme="https").sign_in("editor")
    cookie = curator.response.history[0].headers["set-cookie"]
    assert cookie.startswith("__Host-studio-login=")
    assert {"Secure", "HttpOnly", "SameSite=lax"} <= set(cookie.split("; "))
    assert signed_in(curator)


def test_a_publisher_adds_resets_and_removes_an_account(app, publisher):
    details = {"Name": "Translator", "Username": "words@museum.example", "First password": "short"}
    publisher.open("/accounts").fill(details | {"The same again": "short"}).press("Add the account")
    assert ("at least 12" in publisher.text, publisher.value("Name")) == (True, "Translator")
    publisher.save({"First password": PASSWORD, "The same again": PASSWORD}, "Add the account")
    added = Curator(app).sign_in("words@museum.example")
    assert added.open("/accounts").status == 403
    publisher.follow("Translator").save({"New password": NEW, "The same again": NEW})
    assert not signed_in(added)
    assert signed_in(added.sign_in("words@museum.example", NEW))
    publisher.follow("Translator").press("Yes, remove this account")
    assert not signed_in(added)


def test_the_last_publisher_cannot_step_down_or_be_removed(publisher):
    publisher.open("/accounts/publisher")
    assert "the only publisher" in publisher.fill({"Editor": True}).press("Save").text
    assert "the only publisher" in publisher.press("Yes, remove this account").text
    assert publisher.open("/accounts").status == 200


def test_changing_ones_password_needs_the_old_one_and_ends_other_logins(app, editor):
    elsewhere, new = Curator(app).sign_in("editor"), {"New password": NEW, "The same again": NEW}
    editor.open("/password").fill(new | {"Present password": NEW}).press("Change the password")
    assert "not your present password" in editor.text
    editor.save(new | {"Present password": PASSWORD}, "Change the password")
    assert (signed_in(editor), signed_in(elsewhere)) == (True, False)
