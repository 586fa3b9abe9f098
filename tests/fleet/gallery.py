"""Small releases, reports and servers for the fleet's tests."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from datetime import date
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from collection.releases import layout, seals, signatures
from collection.releases.listing import empty_listing
from collection.releases.reader import current_release
from collection.releases.store import Store
from collection.updates.protocol import Batch, Count, Report

OLD = {"records/top/source.json": b"old top", "media/a.svg": b"picture", "media/b.svg": b"picture"}
NEW = OLD | {"records/top/source.json": b"new top", "records/hoop/source.json": b"hoop" * 500}


PEM = signatures.new_key()
KEY = signatures.public_half(PEM)


def shelve(data, number, files, /, *, day=1, turn=None, signed=True, **changes):
    """Make it the current release in `data`, and give the folder that a kiosk would fetch from.

    It is signed with `KEY`, unless the folder has another.
    """
    folder, hashes = layout.release_folder(data, number), {}
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
        hashes[path] = layout.digest(content)
    manifest = {"format": 1, "number": number, "published": f"2020-01-{day:02}T00:00:00+00:00"}
    content = json.dumps(manifest | {"exhibitions": ["toys"], "files": hashes} | changes).encode()
    (folder / layout.MANIFEST).write_bytes(content)
    pointer = {"format": 2 if "lists" in changes else 1, "number": number, "manifest": layout.digest(content)}
    if signed:
        if not (data / signatures.PRIVATE_KEY).exists():
            signatures.keep_key(data, PEM)
        pointer |= seals.sealed(data, pointer["manifest"], *(turn or (day, number))).model_dump()
    layout.pointer_file(data).write_text(json.dumps(pointer))
    return folder.parent


def shelve_in_store(data, number, files, /, *, day=1, **changes):
    """As `shelve`, in format 2."""
    store = Store(layout.releases_folder(data))
    hashes = empty_listing().updated({path: layout.digest(content) for path, content in files.items()})
    stored = {layout.stored_name(path, hashes[path]): content for path, content in files.items()}
    for name, content in (stored | hashes.unwritten).items():
        store.put(name, content)
    store.flush()
    layout.release_folder(data, number).mkdir(exist_ok=True)
    fields = {"format": 2, "lists": hashes.parts, "count": len(hashes)}
    return shelve(data, number, {}, day=day, **fields | changes)


def in_format_1(release, data, keep=lambda path: True):
    """A copy of the release, with the files to `keep`, becomes the current one in `data`."""
    files = {path: release.read(path) for path in release.hashes if keep(path)}
    shelve(data, release.number, files, exhibitions=release.exhibitions)
    return current_release(data)


def shown(data):
    """Every file of the current release, each checked against its hash."""
    release = current_release(data)
    return {path: release.read(path) for path in release.hashes}


def report(**fields):
    return Report(**{"state": "idle", "release": 1, "exhibition": "toys", "version": "1.0"} | fields)


def a_visit(day=None, hour=11, record="top"):
    happened = [("visits", "", 1), ("seconds", "", 95), ("languages", "fr", 1), ("objects_opened", record, 2)]
    happened += [
        ("games_started", "animals", 2),
        ("games_finished", "animals", 1),
        ("notes_opened", record, 1),
    ]
    when = {"day": day or date.today(), "hour": hour}
    return Batch(counts=[Count(**when, measure=m, subject=s, amount=n) for m, s, n in happened])


class Static(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.asked.append((self.path, self.headers["Authorization"]))


@contextmanager
def static_server(folder, handler=Static, tls=None):
    """Gives its address, and the list of each request's path and token."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        server.asked = []
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        thread = Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield f"http{'s' if tls else ''}://127.0.0.1:{server.server_port}", server.asked
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def studio_process(data):
    """The real command. Gives the process and its address."""
    command = [sys.executable, "-m", "collection", "studio", "--port", "0"]
    environment = os.environ | {"KIOSK_DATA": str(data)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as studio:
        try:
            yield studio, re.search(r"http://[\d.:]+", studio.stdout.readline())[0]
        finally:
            studio.kill()
