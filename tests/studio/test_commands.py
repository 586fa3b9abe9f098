"""`collection studio` and `collection user`, as real processes where that matters."""

import re
import signal
import subprocess
import sys

import httpx2
import pytest
from starlette.testclient import TestClient
from typer.testing import CliRunner
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from collection.cli import app
from collection.errors import CollectionError
from collection.opening import open_catalogue
from collection.studio.accounts import Logins
from collection.studio.app import fresh_state, proxy_addresses
from tests.catalogue.workshop import FILES, write
from tests.studio.curator import PASSWORD


@pytest.fixture
def catalogue(tmp_path, monkeypatch):
    monkeypatch.setenv("KIOSK_DATA", str(tmp_path / "data"))
    with open_catalogue(starter=write(tmp_path / "files", FILES)) as opened:
        yield opened


def run(*arguments, password=PASSWORD):
    return CliRunner().invoke(app, arguments, input=f"{password}\n", catch_exceptions=False).stdout


def test_the_studio_prints_a_first_link_that_works_behind_a_tls_proxy(catalogue):
    command = [sys.executable, "-m", "collection", "studio", "--port", "0", "--proxy", "localhost"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as studio:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", studio.stdout.readline())[1]
            link = studio.stdout.readline().split()[-1]
            page = httpx2.get(link, headers={"X-Forwarded-Proto": "https"}, trust_env=False, timeout=None)
            with pytest.raises(CollectionError, match=r"Address already in use.*another --port"):
                run("studio", "--port", port)
        finally:
            studio.send_signal(signal.SIGINT)
        assert (studio.stderr.read(), studio.wait()) == ("", 0)
    assert "Make the first account" in page.text
    assert page.headers["set-cookie"].startswith("__Host-")


@pytest.mark.parametrize(
    ("proxy", "host", "peer", "is_believed"),
    [
        ("localhost", "127.0.0.1", "127.0.0.1", True),
        ("127.0.0.1", "::1", "::1", True),
        ("127.0.0.1", "192.0.2.5", "192.0.2.5", True),
        ("192.0.2.8, 192.0.2.65/26", "192.0.2.5", "192.0.2.70", True),
        ("127.0.0.1", "192.0.2.5", "192.0.2.6", False),
        ("192.0.2.8", "192.0.2.5", "127.0.0.1", False),
    ],
)
def test_cookies_stay_secure_however_the_proxy_is_named(
    routed_app, catalogue, proxy, host, peer, is_believed
):
    routed_app.state = fresh_state(catalogue)
    browser = TestClient(ProxyHeadersMiddleware(routed_app, proxy_addresses(proxy, host)), client=(peer, 1))
    page = browser.get("/sign-in", headers={"X-Forwarded-Proto": "https"})
    assert ("Secure" in page.headers["set-cookie"]) == is_believed


def test_accounts_are_managed_from_the_command_line(catalogue):
    run("user", "add", "keeper", "--name", "Keeper of Toys")
    run("user", "add", "helper")
    assert run("user", "list") == "helper\teditor\thelper\nkeeper\tadministrator\tKeeper of Toys\n"
    run("user", "password", "helper", password="another long phrase")
    assert Logins(catalogue).sign_in("helper", "another long phrase", "")
    for arguments, complaint in {
        ("add", "Helper"): "is taken",
        ("add", "two words"): "no spaces",
        ("password", "nobody"): "no account called",
        ("role", "helper", "king"): "editor, publisher or administrator",
        ("remove", "keeper"): "only administrator",
    }.items():
        with pytest.raises(CollectionError, match=complaint):
            run("user", *arguments)
    run("user", "role", "helper", "publisher")
    run("user", "remove", "keeper")
    assert run("user", "list") == "helper\tadministrator\thelper\n"
