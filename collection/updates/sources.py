"""Where a kiosk gets releases: a web server or a folder, laid out like `releases/`."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Protocol

import httpx2

from collection.errors import CollectionError
from collection.releases import layout
from collection.updates import differences
from collection.updates.connection import Server, Unreachable, body, connected, raise_if_turned_away

Source = Server | Path
Pieces = Generator[bytes, None, None]


class Read(Protocol):
    def __call__(self, path: str, earlier: Path | None = None) -> Pieces:
        """The file at a path below `releases/`. `earlier` may hold another version of it."""


class Absent(CollectionError):
    """The source lacks a file."""


def name_of(source: Source) -> str:
    return source.address if isinstance(source, Server) else str(source)


@contextmanager
def opened(source: Source) -> Iterator[Read]:
    if isinstance(source, Server):
        with connected(source) as client:
            yield partial(_from_server, source, client)
    else:
        yield partial(from_folder, source)


def from_folder(folder: Path, path: str, earlier: Path | None = None) -> Pieces:
    try:
        if not (folder / path).is_file():  # opening a pipe would wait for ever
            raise Absent(f"{folder} has no {path}. Copy the whole release there again.")
        with (folder / path).open("rb") as file:
            yield from iter(partial(file.read, 1 << 18), b"")
    except OSError as error:
        raise Unreachable(
            f"Cannot read {folder / path}: {error.strerror}. Copy the release again."
        ) from error


def _from_server(server: Server, client: httpx2.Client, path: str, earlier: Path | None = None) -> Pieces:
    # A cache on the way may hold a pointer, or a number that a restored studio has used again.
    is_named_by_hash = "/media/" in path or path.startswith(layout.STORE)
    headers = {} if is_named_by_hash else {"Cache-Control": "no-cache"}
    if held := differences.usable(earlier):
        headers[differences.HEADER] = layout.digest(held)
    with client.stream("GET", f"releases/{path}", headers=headers, follow_redirects=True) as response:
        raise_if_turned_away(server, response)
        if response.status_code == differences.STATUS:
            yield differences.applied(body(response), held)
            return
        if response.status_code != 200:
            raise Absent(
                f"{server.address} does not give releases/{path} (HTTP {response.status_code}). "
                "Check the address, and that a whole release is published there."
            )
        yield from body(response)
