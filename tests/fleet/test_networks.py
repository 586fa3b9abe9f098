"""A museum's own certificate authority, and its web proxy."""

import re
import socket
import ssl
import subprocess
from base64 import b64encode
from contextlib import contextmanager, suppress
from pathlib import Path
from select import select
from urllib.parse import urlsplit

import pytest

from collection.updates.connection import Server, Unreachable
from collection.updates.fetching import fetch_release
from kiosk.operations.doctor import setup
from kiosk.operations.settings import Studio
from tests.fleet.gallery import NEW, Static, shelve, shown, static_server

GUIDE = Path(__file__).parents[2] / "docs/technician.md"


@pytest.fixture
def strict(monkeypatch):
    """As Python 3.13 is, on any Python."""
    usual = ssl.create_default_context

    def create():
        context = usual()
        context.verify_flags |= ssl.VERIFY_X509_STRICT
        return context

    monkeypatch.setattr(ssl, "create_default_context", create)


def certify(folder, without="", name="IP:127.0.0.1"):
    """Follows the technician's guide, and gives what a server needs."""
    recipe = re.search(r"(?s)    openssl req.*?\n\n", GUIDE.read_text())[0]
    assert without in recipe
    recipe = recipe.replace(without, "").replace("DNS:studio.example.org", name)
    folder.mkdir(exist_ok=True)
    subprocess.run(["bash", "-ec", recipe], cwd=folder, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "studio.pem", folder / "studio.key")
    return tls


@pytest.fixture
def releases(tmp_path):
    return shelve(tmp_path / "server", 2, NEW).parent


def test_the_guides_certificates_pass_the_strictest_check(releases, tmp_path, strict):
    with static_server(releases, tls=certify(tmp_path)) as (address, _):
        trust = ssl.create_default_context()
        trust.load_verify_locations(tmp_path / "ca.pem")
        plain = socket.create_connection(("127.0.0.1", urlsplit(address).port))
        with trust.wrap_socket(plain, server_hostname="127.0.0.1") as connection:
            assert connection.getpeercert()["subjectAltName"] == (("IP Address", "127.0.0.1"),)


def test_a_named_authority_needs_no_key_usage_on_any_python(releases, kiosk, tmp_path, strict):
    tls = certify(tmp_path, without="-addext keyUsage=critical,keyCertSign")
    with static_server(releases, tls=tls) as (address, _):
        fetch_release(Server(address, ca_file=tmp_path / "ca.pem", timeout=300), kiosk)
    assert shown(kiosk) == NEW


@pytest.mark.parametrize(
    ("authority", "advice"),
    [("ours", "Use a host name that is in its"), ("theirs", "was not signed by the authority in")],
)
def test_a_refused_certificate_is_given_its_true_cause(releases, kiosk, tmp_path, authority, advice):
    certify(tmp_path / "theirs")
    tls = certify(tmp_path / "ours", name="DNS:other.example" if authority == "ours" else "IP:127.0.0.1")
    with static_server(releases, tls=tls) as (address, _), pytest.raises(Unreachable, match=advice):
        fetch_release(Server(address, ca_file=tmp_path / authority / "ca.pem", timeout=300), kiosk)


@contextmanager
def web_proxy(folder, only):
    """It wants a password, and reaches `only` one server."""
    port = urlsplit(only).port

    class Proxy(Static):
        def do_CONNECT(self):
            if self.headers["Proxy-Authorization"] != f"Basic {b64encode(b'me:7391/x').decode()}":
                self.send_error(407)
                return
            with socket.create_connection(("127.0.0.1", port)) as far, suppress(ConnectionError):
                if self.command == "CONNECT":
                    self.send_response(200)
                    self.end_headers()
                else:
                    self.log_message()
                    far.sendall(f"GET {urlsplit(self.path).path} HTTP/1.0\r\n\r\n".encode())
                other = {far: self.connection, self.connection: far}
                while piece := (ready := select(other, [], [])[0][0]).recv(65536):
                    other[ready].sendall(piece)

        do_GET = do_CONNECT

    with static_server(folder, Proxy) as found:
        yield found


@pytest.mark.parametrize("secure", [False, True])
def test_updates_and_the_doctor_go_through_the_proxy(releases, kiosk, tmp_path, secure):
    tls = certify(tmp_path)
    with (
        static_server(releases, tls=tls if secure else None) as (address, asked),
        web_proxy(tmp_path, address) as (proxy, relayed),
    ):

        def settings(password):
            named = proxy.replace("//", f"//me:{password}@")
            return Studio(address=address, token="secret", ca_file=tmp_path / "ca.pem", proxy=named)

        refused = setup.studio(settings("7391"), kiosk)
        assert f"through the proxy {proxy.removeprefix('http://')}: 407" in refused.found
        assert ("user name and password" in refused.found, "7391" in refused.found, asked) == (
            True,
            False,
            [],
        )
        relayed.clear()
        fetch_release(settings("7391%2Fx").server(timeout=300), kiosk)
        assert (shown(kiosk), len(relayed)) == (NEW, len(asked))
        assert not secure or {token for _, token in relayed} == {None}
