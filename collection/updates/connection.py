"""HTTP from a kiosk to its studio, or to a static server."""

import re
import ssl
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import httpx2

from collection.errors import CollectionError
from collection.releases import layout
from collection.updates.protocol import CHALLENGE, READS

_LONGEST_ANSWER_SECONDS = 900  # or a server that drips bytes would hold a kiosk for ever
_SLOWEST_BYTES_A_SECOND = 100_000  # what arrives earns more time, so that a long film can come


class Unreachable(CollectionError):
    """No answer, or one that means "not now". Try again later."""


class TokenRefused(CollectionError):
    """The studio does not know the token: it was revoked, mistyped or never given."""


@dataclass(frozen=True)
class Server:
    """A studio, or a static server with a copy of `releases/`. Making one opens nothing."""

    address: str
    token: str = field(default="", repr=False)
    ca_file: Path | None = None  # a private certificate authority, trusted beside the system's
    timeout: float = 20  # seconds of silence
    proxy: str = field(default="", repr=False)  # a web proxy's address, which may hold a password


@contextmanager
def connected(server: Server) -> Iterator[httpx2.Client]:
    """The client drops the token when a redirect leads to another host or port."""
    if not server.address.lower().startswith(("http://", "https://")):
        raise CollectionError(
            f'The studio\'s address "{server.address}" must start with https:// or http://.'
        )
    if not (server.token.isascii() and server.token.isprintable()) or " " in server.token:
        raise TokenRefused("The token has characters that no token has. Copy it from the studio again.")
    headers = {"Accept-Encoding": "gzip", "User-Agent": "gallery-kiosk", READS: str(layout.FORMAT)}
    if server.token:
        headers["Authorization"] = f"Bearer {server.token}"
    try:
        with httpx2.Client(
            base_url=server.address,
            headers=headers,
            verify=_trust(server.ca_file),
            proxy=server.proxy or None,
            timeout=server.timeout,
            max_redirects=5,
            trust_env=False,
        ) as client:
            yield client
    except (httpx2.InvalidURL, UnicodeError) as error:
        raise CollectionError(f'"{server.address}" is not a web address. Check the settings.') from error
    except httpx2.HTTPError as error:
        raise _unreachable(server, str(error)) from error


def _unreachable(server: Server, cause: str) -> Unreachable:
    """Curators read this, under Fleet."""
    why = re.sub(r"\[(Errno -?\d+|SSL: \w+)\] | \(_ssl\.c:\d+\)", "", cause).rstrip(".")
    through = f" through the proxy {urlsplit(server.proxy).netloc.rpartition('@')[2]}" if server.proxy else ""
    if "CERTIFICATE_VERIFY_FAILED" in cause:
        advice = _certificate_advice(server, why)
    elif server.proxy and why.startswith("407"):
        advice = "Check the user name and password in studio.proxy."
    else:
        advice = f"Check the address, the {'proxy' if through else 'network'} and that the studio is running."
    return Unreachable(f"Cannot reach {server.address}{through}: {why}. {advice}")


def _certificate_advice(server: Server, why: str) -> str:
    """By OpenSSL's words for what is wrong."""
    if re.search("has expired|not yet valid", why):
        return "Check the kiosk's clock. If that is right, renew the certificate."
    if "mismatch" in why:
        return "Use a host name that is in its certificate's subjectAltName."
    if not server.ca_file:
        return "Name the museum's certificate authority in the settings, as studio.ca_file."
    if re.search("self.signed|issuer certificate|signature failure", why):
        return f"Its certificate was not signed by the authority in {server.ca_file}."
    return "Make the certificates again, as the technician's guide shows."


def raise_if_turned_away(server: Server, response: httpx2.Response) -> None:
    status = response.status_code
    if status == 401 and response.headers.get("WWW-Authenticate") == CHALLENGE:
        raise TokenRefused(
            f"The studio at {server.address} does not accept this kiosk's token. "
            "Make a new one on its Fleet page, and put it in the settings."
        )
    if status == 407 and server.proxy:
        raise _unreachable(server, "407 Proxy Authentication Required")
    if status in (408, 429) or (status >= 500 and status != 501):
        raise Unreachable(
            f"{server.address} is busy or out of order (HTTP {status}). It will be tried again."
        )


def body(response: httpx2.Response) -> Iterator[bytes]:
    deadline = time.monotonic() + _LONGEST_ANSWER_SECONDS
    for chunk in response.iter_bytes():
        deadline += len(chunk) / _SLOWEST_BYTES_A_SECOND
        if time.monotonic() > deadline:
            raise httpx2.ReadTimeout("it answers too slowly")
        yield chunk


@cache
def _trust(ca_file: Path | None) -> ssl.SSLContext:
    context = ssl.create_default_context()
    if ca_file:
        # Python 3.13 would refuse an authority from plain `openssl req -x509`, which has no keyUsage.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        try:
            context.load_verify_locations(ca_file)
        except OSError as error:
            raise CollectionError(
                f"Cannot read a certificate from {ca_file}: {error.strerror}. Name a file in PEM format."
            ) from error
    return context
