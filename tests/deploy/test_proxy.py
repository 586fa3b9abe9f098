"""deploy/nginx.conf, in real nginx before a real studio, and the doctor's view of both."""

import shutil
import socket
import ssl
from types import SimpleNamespace

import httpx2
import pytest
from lxml import html
from sqlalchemy import select

from collection.catalogue.logins import ATTEMPT, login_tables
from collection.fleet.enrolment import Fleet
from collection.opening import open_catalogue
from collection.studio.accounts import Register
from collection.studio.web.posted import MAX_TEXT_BYTES, MAX_TOTAL_BYTES
from collection.updates.connection import TokenRefused
from collection.updates.trust import Untrusted
from kiosk.operations.doctor import setup
from kiosk.operations.settings import Studio
from tests.deploy.nginx import behind_nginx
from tests.fleet.gallery import studio_process
from tests.studio.curator import PASSWORD
from tests.xserver import PATIENCE


@pytest.fixture(scope="module")
def site(small_museum, tmp_path_factory):
    folder = tmp_path_factory.mktemp("proxy")
    data = shutil.copytree(small_museum, folder / "data")
    with open_catalogue(data) as catalogue:
        Register(catalogue).add("keeper", "Keeper", "publisher", PASSWORD)
        with studio_process(data) as (_, address), behind_nginx(folder, address) as proxy:
            yield SimpleNamespace(**vars(proxy), catalogue=catalogue)


@pytest.fixture
def browser(site):
    trust = ssl.create_default_context(cafile=site.ca)
    transport = httpx2.HTTPTransport(verify=trust, local_address="127.0.0.2")
    with httpx2.Client(
        base_url=site.address, transport=transport, trust_env=False, timeout=PATIENCE
    ) as client:
        yield client


def sign_in(browser, password, **options):
    token = html.fromstring(browser.get("/sign-in").text).xpath("//input[@name='csrf']/@value")[0]
    return browser.post(
        "/sign-in", data={"csrf": token, "username": "keeper", "password": password}, **options
    )


def test_a_curator_signs_in_with_secure_cookies_and_sends_more_than_nginx_usually_allows(browser):
    answer = sign_in(browser, PASSWORD, files={"scan": ("scan.tif", bytes(5_000_000))}, follow_redirects=True)
    assert (answer.status_code, answer.url.scheme) == (200, "https")
    assert "Sign out" in answer.text
    assert "__Host-studio-login" in browser.cookies


def test_wrong_passwords_are_counted_against_the_true_address(site, browser):
    sign_in(browser, "not the password", headers={"X-Forwarded-For": "192.0.2.9"})
    with login_tables(site.catalogue.folder, write=False) as connection:
        assert set(connection.scalars(select(ATTEMPT.c.address))) == {"127.0.0.2"}


@pytest.mark.parametrize(
    ("size", "status"), [(MAX_TOTAL_BYTES + MAX_TEXT_BYTES, b"100"), (7 * 2**30 + 1, b"413")]
)
def test_nginx_agrees_to_the_largest_form_that_the_studio_takes(site, size, status):
    request = (
        f"POST /sign-in HTTP/1.1\r\nHost: studio\r\nContent-Length: {size}\r\nExpect: 100-continue\r\n\r\n"
    )
    trust = ssl.create_default_context(cafile=site.ca)
    plain = socket.create_connection(("127.0.0.1", site.port), PATIENCE)
    with trust.wrap_socket(plain, server_hostname="127.0.0.1") as connection:
        connection.sendall(request.encode())
        assert connection.recv(100).split()[1] == status


def test_plain_http_leads_to_https(site, browser):
    answer = browser.get(f"http://127.0.0.1:{site.plain}/records?q=1")
    assert answer.headers["location"] == "https://studio.example.org/records?q=1"


def test_the_doctor_tells_a_good_token_from_a_bad_one_and_from_an_untrusted_certificate(site, tmp_path):
    _, token = Fleet(site.catalogue).enrol("Hall")
    good = setup.studio(Studio(address=site.address, token=token, ca_file=site.ca), tmp_path)
    assert (good.level, good.found) == ("ok", f"{site.address} offers release 1 to this kiosk.")
    with pytest.raises(TokenRefused):
        setup.studio(Studio(address=site.address, token="revoked", ca_file=site.ca), tmp_path)
    with pytest.raises(Untrusted, match="another studio's key"):
        setup.studio(Studio(address=site.address, token=token, ca_file=site.ca, key="0" * 64), tmp_path)
    untrusted = setup.studio(Studio(address=site.address, token=token), tmp_path)
    assert untrusted.level == "warning"
    assert "certificate authority" in untrusted.found
