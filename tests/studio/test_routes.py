"""Walks the app's own route table, so that a page added later is tested too."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount

from collection.studio.accounts import Register
from collection.studio.web.context import HEADERS

# The guard's few queries run on PostgreSQL in every other file.
pytestmark = pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)

OPEN = {"/sign-in", "/set-up"}
FOR_PROGRAMS = {"/releases/current.json", "/releases/{number}/{path:path}", "/api/report", "/metrics"}
FOR_PROGRAMS |= {"/releases/withdrawn.json"}
FOR_PUBLISHERS = {
    ("GET", "/records/{id}/withdraw"),
    ("POST", "/records/{id}/withdraw"),
    ("POST", "/withdrawals/{entry}/uncover"),
    ("GET", "/records/{id}/erase"),
    ("POST", "/records/{id}/erase"),
    ("POST", "/fleet"),
    ("GET", "/fleet/_new"),
    ("POST", "/fleet/_new"),
    ("POST", "/fleet/{kiosk}"),
    ("POST", "/publish"),
    ("POST", "/backups"),
    ("POST", "/releases/{number}"),
    ("GET", "/accounts"),
    ("POST", "/accounts"),
    ("GET", "/accounts/{username}"),
    ("POST", "/accounts/{username}"),
}
VALUES = {"card": "punch", "note": "violence", "language": "ar", "username": "editor", "number": "1"}


@pytest.fixture
def routes(app):
    """Each method and pattern, with an address that leads to something real where it can."""
    table = [each for each in iter_route_contexts(app.routes) if not isinstance(each.route, Mount)]

    def address(pattern):
        id = "starter" if pattern.startswith("/exhibitions") else "punch-and-judy"
        return re.sub(r"{(\w+)}", lambda found: (VALUES | {"id": id}).get(found[1], "1"), pattern)

    found = [(method, each.path, address(each.path)) for each in table for method in each.methods]
    assert len(found) > 80
    return [each for each in found if each[1] not in FOR_PROGRAMS]


@pytest.fixture
def nothing_changes(catalogue):
    def state():
        with catalogue.reading() as drafts:
            pointer = (catalogue.folder / "releases/current.json").read_bytes()
            return drafts.latest_change(), Register(catalogue).everyone(), pointer

    before = state()
    yield
    assert state() == before


def send(curator, method, url, headers=None, **fields):
    data = {"base": "1", "title": "Changed", "do": "remove", **fields} if method != "GET" else None
    return curator.client.request(method, url, data=data, headers=headers, follow_redirects=False)


def test_only_static_files_are_mounted(app):
    assert [each.path for each in app.routes if isinstance(each, Mount)] == ["/static"]


def test_every_route_but_the_open_ones_sends_a_stranger_to_sign_in(routes, stranger, nothing_changes):
    token = stranger.open("/sign-in").token
    for method, pattern, url in routes:
        if pattern not in OPEN:
            response = send(stranger, method, url, csrf=token)
            asked = response.status_code == 401 and 'action="/sign-in"' in response.text
            assert asked or response.headers.get("location", "").startswith("/sign-in"), (method, pattern)
            assert "Punch and Judy" not in response.text


def test_no_login_opens_the_routes_for_programs(stranger, publisher):
    for curator in (stranger, publisher):
        for pattern in FOR_PROGRAMS:
            url = pattern.replace("{number}/{path:path}", "1/manifest.json")
            response = send(curator, "POST" if pattern == "/api/report" else "GET", url)
            assert (response.status_code, response.text[:20]) == (401, "The token is missing"), pattern


def test_every_write_needs_this_browsers_own_token(routes, publisher, editor, nothing_changes):
    ways = [
        {},
        {"csrf": editor.token},
        {"csrf": publisher.token, "headers": {"Sec-Fetch-Site": "same-site"}},
    ]
    for method, pattern, url in routes:
        for way in ways if method != "GET" else ():
            response = send(publisher, method, url, **way)
            assert (response.status_code, "did not come from" in response.text) == (403, True), pattern


def test_an_editor_is_refused_exactly_what_is_for_publishers(routes, editor, monkeypatch, nothing_changes):
    def refuse(*_):
        raise LookupError("the guard let it through")

    # Every page that gets past the guard is stopped at its first look at the drafts.
    monkeypatch.setattr("collection.catalogue.catalogue.Catalogue.reading", refuse)
    monkeypatch.setattr("collection.catalogue.catalogue.Catalogue.changing", refuse)
    refused = set()
    for method, pattern, url in routes:
        try:
            if pattern != "/sign-out" and send(editor, method, url, csrf=editor.token).status_code == 403:
                refused.add((method, pattern))
        except LookupError:
            pass
    monkeypatch.undo()
    assert refused == FOR_PUBLISHERS


@pytest.mark.parametrize("url", ["/records", "/sign-in", "/nowhere", "/static/studio.js"])
def test_every_kind_of_response_carries_the_strict_policy(editor, url):
    policy = editor.client.get(url, follow_redirects=False).headers["Content-Security-Policy"]
    assert policy == HEADERS["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


def test_addresses_that_lead_nowhere_say_so(editor):
    record = "/records/punch-and-judy"
    nowhere = [
        "/docs",
        "/openapi.json",
        "/records/none",
        "/records/%00",
        "/records?page=x",
        "/pictures/x.svg",
    ]
    nowhere += [
        f"{record}/{end}" for end in ("history/99", "history?language=%00", "translations/zz", "notes/x")
    ]
    assert {url: editor.open(url).status for url in nowhere} == dict.fromkeys(nowhere, 404)
    assert "There is no such page" in editor.text
