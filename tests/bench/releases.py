"""One word's cost with 5,000 objects shown and 100,000 catalogued, against 50. Exits with 1 past a limit.

.venv/bin/python -m tests.bench.releases [--objects N] [--catalogued N] [--keep FOLDER]

Both exhibitions are made-up toys each with a picture and five texts in eight languages, and ten games.
Times are medians of processor time, over edits to different toys. The kiosk's drawing is left out: see
`publishing.py`. The first publish takes a minute, so --keep holds the data folders for another run
of the same code.
"""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from os import environ
from pathlib import Path
from unittest.mock import patch
from uuid import uuid4

from collection.catalogue.database import insert_rows
from collection.catalogue.drafts import translations_adapter
from collection.catalogue.edit import checked
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.model.translation import Translation
from collection.opening import open_catalogue
from collection.publishing import sign_off
from collection.publishing.publish import publish
from collection.releases import layout
from collection.releases.signatures import studio_key
from collection.studio.app import create_app
from collection.updates import fetching, sources
from tests.catalogue.workshop import SVG, write
from tests.kiosk.toy_museum import LANGUAGES, toy
from tests.studio.curator import Curator, add_accounts

EDITS, GAMES, MB, KB = 7, 10, 1_000_000, 1000
RATIOS = {
    "Publish page, no change, ms": 3,
    "Publish page, one word, ms": 3,
    "Publish page, one word and one held, ms": 3,
    "Releases page, ms": 3,
    "publish(), one word, ms": 2,
    "`collection publish`, one word, ms": 2,
}
MOST = {
    "Largest page, kB": 500,
    "Most added to the data folder, kB": 2000,
    "Most fetched by a kiosk, kB": 2000,
}


def build(data, objects, catalogued):
    with open_catalogue(data) as catalogue:
        add_accounts(catalogue)
        toys = [toy(n, images=[picture(catalogue, n)]) for n in range(objects - GAMES)]
        with catalogue.changing("test") as change:
            change.save_all([checked(each, None, archived=False) for each in toys])
            rows = [
                ("record", each.id, code, 1, change.id, translated(each, code))
                for each in toys
                for code in LANGUAGES[1:]
            ]
            insert_rows(
                change.connection, "translation", "kind, id, language, revision, change_id, content", rows
            )
            games = change.draft(Exhibition, "starter").document.records
            change.amend(Exhibition, "starter", records=(*(each.id for each in toys), *games))
        publish(catalogue)
        for start in range(objects, catalogued, 5000):  # since the release, which is the harder case
            stored = (
                Record(id=f"stored-{n}", title=f"Toy {n}")
                for n in range(start, min(start + 5000, catalogued))
            )
            with catalogue.changing("test") as change:
                change.save_all([checked(each, None, archived=False) for each in stored])


def picture(catalogue, n):
    content = f"{SVG}<!-- {n} -->"
    name = f"{layout.digest(content.encode())}.svg"
    write(catalogue.media.path(name).parent, {name: content})
    return {"id": "front", "file": name, "alt": "A square"}


def translated(record, code):
    texts = {at: text for at, text in walk.texts(record).items() if at not in ("maker", "date.text")}
    entries = {at: Translation(text=f"{text} ({code})", source=text) for at, text in texts.items()}
    return translations_adapter().dump_json(entries).decode()


def size(data):
    return sum(file.stat().st_size for each in ("releases", "ledgers") for file in (data / each).rglob("*.*"))


def measure(data, objects):
    found, kiosk = defaultdict(list), data.with_name(f"{data.name}-kiosk")

    def timed(what, work):
        started = time.process_time()
        result = work()
        found[what].append(1000 * (time.process_time() - started))
        return result

    def page(what, url):
        response = timed(what, lambda: curator.client.get(url))
        assert response.status_code == 200, url
        assert "data-progress" not in response.text, url
        found["Largest page, kB"].append(len(response.content) / KB)

    def edit(n):
        with catalogue.changing("test") as change:
            change.amend(
                Record, f"toy-{n * (objects - GAMES) // (2 * EDITS)}", title=f"Toy {uuid4().hex[:8]}"
            )

    def counted(folder, path, earlier=None, read=sources.from_folder):
        found["Most fetched by a kiosk, kB"][-1] += (folder / path).stat().st_size / KB
        return read(folder, path)

    with open_catalogue(data) as catalogue:
        curator = Curator(create_app(catalogue)).sign_in("publisher")
        curator.open("/publish").wait()
        for _ in range(EDITS):
            page("Publish page, no change, ms", "/publish")
        edit(0)
        publish(catalogue)
        shutil.rmtree(kiosk, ignore_errors=True)
        shutil.copytree(
            data / "releases", kiosk / "releases", copy_function=lambda a, b: Path(b).hardlink_to(a)
        )
        for n in range(EDITS):
            edit(2 * n)
            page("Publish page, one word, ms", "/publish")
            before = size(data)
            assert timed("publish(), one word, ms", lambda: publish(catalogue)).is_new
            found["Most added to the data folder, kB"].append((size(data) - before) / KB)
            page("Releases page, ms", "/releases")
            found["Most fetched by a kiosk, kB"].append(0)
            with patch.object(sources, "from_folder", counted):  # whole files, as from a static server
                assert (
                    fetching.fetch_release(data / "releases", kiosk, key=studio_key(data)).outcome
                    == "switched"
                )
        edit(1)
        sign_off.hold(
            catalogue, held := (Record, f"toy-{(objects - GAMES) // (2 * EDITS)}"), "Wait", author="test"
        )
        for n in range(EDITS):
            edit(2 * n)
            page("Publish page, one word and one held, ms", "/publish")
        sign_off.release(catalogue, held, author="test")
        for n in range(3):
            edit(2 * n + 1)
            before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
            command = [sys.executable, "-m", "collection", "publish"]
            subprocess.run(command, env=environ | {"KIOSK_DATA": str(data)}, check=True, capture_output=True)
            spent = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
            found["`collection publish`, one word, ms"].append(1000 * spent)
    return {what: (max if what in MOST else statistics.median)(each) for what, each in found.items()}


def choose_one_of_all(data, objects):
    """With every toy changed, on a copy. These have no limit but the size of a page, which is returned."""
    copy, sizes = shutil.copytree(data, data.with_name(f"{data.name}-changed")), []

    def step(what, work):
        started = time.process_time()
        sizes.append(len(work().response.content) / KB)
        assert curator.status == 200, curator.text[:300]
        print(
            f"All changed: {what:27} {time.process_time() - started:8.2f} s {sizes[-1]:6.0f} kB", flush=True
        )

    def tick_one():
        curator.page.xpath("//input[@type='checkbox']")[0].checked = True
        return curator.press("Check the ticked changes").wait()

    with open_catalogue(copy) as catalogue:
        with catalogue.changing("test") as change:
            for n in range(objects - GAMES):
                change.amend(Record, f"toy-{n}", number=f"N.{n}")
        curator = Curator(create_app(catalogue)).sign_in("publisher")
        step("first showing", lambda: curator.open("/publish").wait())
        step("the next page", lambda: curator.press("Next"))
        step("untick all", lambda: curator.press("Untick all"))
        step("check one", tick_one)
        assert " 1 of the " in curator.text
        step("publish it", lambda: curator.press("Publish now"))
    shutil.rmtree(copy)
    return max(sizes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--objects", type=int, default=5000)
    parser.add_argument("--catalogued", type=int, default=100_000)
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    options, results, missed = parser.parse_args(), [], False
    with (
        tempfile.TemporaryDirectory() as scratch,
        patch("collection.publishing.publish.check_screens", lambda *_: ([], [])),
        patch("collection.studio.jobs.PATIENCE_SECONDS", 600),  # so that a busy machine's page is whole too
    ):
        for objects, catalogued in ((50, 50), (options.objects, options.catalogued)):
            if not (data := (options.keep or Path(scratch)).absolute() / str(objects)).exists():
                build(data, objects, catalogued)
            results.append(measure(data, objects))
        largest = max(results[-1]["Largest page, kB"], choose_one_of_all(data, objects))
        results[-1]["Largest page, kB"] = largest
    for what in (*RATIOS, *MOST):
        small, large = (each[what] for each in results)
        missed |= large > (MOST.get(what) or RATIOS[what] * small)
        verdict = f"limit {MOST[what]}" if what in MOST else f"{large / small:5.2f}x, limit {RATIOS[what]}"
        print(f"{what:40} {small:8.1f} {large:8.1f}  {verdict}", flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
