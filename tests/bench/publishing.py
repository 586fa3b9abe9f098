"""Checking, publishing and previewing one edit, in starts of a bare Kivy app. Exits with 1 on a miss.

All figures are processor time, child processes included. A start ends at the app's first frame. A check is
the whole of `collection publish --check-screens`. A preview is timed until its first picture is ready, from a
program that is already running, as the studio is. Only the caches of fonts and shaders are warm.
"""

import os
import re
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Image, Note, Record
from collection.model.translation import Translation
from collection.opening import open_catalogue
from collection.publishing.preview.proofs import preview
from tests.bench.screen import LABEL, Bench
from tests.xserver import x_display

GAMES = ("woodland-snap", "punch-and-judy", "game-of-the-goose")
STARTS, CHECK_LIMIT, PREVIEW_LIMIT = 2, 25, 3


def bare_starts(bench):
    for _ in range(STARTS):
        with bench.shown(LABEL) as (process, _):
            yield time.clock_gettime((~process.pid << 3) | 2)  # Linux's id for its CPU clock


def children():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def renumber(change, game):
    change.amend(Record, game, number=f"B.{len(game)}-2027")


def reword(change, kind, id, path):
    """In every language."""
    document = change.draft(kind, id).document
    text = f"{walk.texts(document)[path]} II"
    field = path.partition(".")[0]
    change.amend(kind, id, **{field: getattr(walk.with_texts(document, {path: text}), field)})
    translate(change, kind, id, {path: text}, like=path)


def translate(change, kind, id, texts, like):
    """Each by the translation of the text at the path `like`, so that it is in the right script."""
    for language in change.draft(Exhibition, "starter").document.languages[1:]:
        stored = change.translations(kind, id, language)
        said = f"{stored.entries[like].text} II"
        entries = {path: Translation(text=said, source=text) for path, text in texts.items()}
        change.translate(kind, id, language, entries, base=stored.revision)


def documents(change, game):
    record = change.draft(Record, game).document
    return record, change.draft(Pack, record.pack).document


def retitle(change, game):
    reword(change, Record, game, "title")


def rename_a_card(change, game):
    """Or a square."""
    _, pack = documents(change, game)
    path = next(path for path in walk.texts(pack) if re.fullmatch(r"(cards|squares)\.[^.]+\.name", path))
    reword(change, Pack, pack.id, path)


def edit_a_story(change, game):
    record, _ = documents(change, game)
    reword(change, Record, game, next(path for path in walk.texts(record) if path.startswith("stories.")))


def add_a_block(change, game):
    (first, *others), text = documents(change, game)[0].stories, "A new passage."
    longer = first.model_dump() | {"passages": [*first.model_dump()["passages"], {"id": "new", "text": text}]}
    change.amend(Record, game, stories=[longer, *others])
    translate(change, Record, game, {f"stories.{first.id}.passages.new.text": text}, like="summary")


def add_a_note(change, game, id="advice", **more):
    note = Note(id=id, title="Please note", text="Some visitors may be upset by this.", **more)
    change.amend(Record, game, notes=[*documents(change, game)[0].notes, note])
    translate(change, Record, game, {f"notes.{id}.title": note.title}, like="title")
    translate(change, Record, game, {f"notes.{id}.text": note.text}, like="summary")


def cover_a_story(change, game):
    target = {"kind": "story", "id": documents(change, game)[0].stories[0].id}
    add_a_note(change, game, "cover", behaviour="cover", targets=[target])


def add_a_picture(change, game):
    record, pack = documents(change, game)
    change.amend(Record, game, images=[Image(id="new", file=pack.backdrop, alt="Scenery"), *record.images])
    translate(change, Record, game, {"images.new.alt": "Scenery"}, like="title")


def change_copies(change, game):
    """A race has no cards, so a square loses what it does."""
    _, pack = documents(change, game)
    field = "cards" if pack.cards else "squares"
    parts = getattr(pack, field)
    first = next(each for each in parts if pack.cards or each.effects)
    new = first.model_copy(update={"copies": first.copies + 2} if pack.cards else {"effects": ()})
    change.amend(Pack, pack.id, **{field: [new if each is first else each for each in parts]})


def change_a_setting(change, game):
    _, pack = documents(change, game)
    numbers = {name: value for name, value in pack.settings if type(value) is int and value > 9}
    numbers.pop("length", None)  # a further square would have no place on the board
    name, value = next(iter(numbers.items()))
    change.amend(Pack, pack.id, settings=pack.settings.model_dump() | {name: value + 1})


EDITS = (renumber, retitle, rename_a_card, edit_a_story, add_a_block, add_a_picture)
EDITS += (change_copies, change_a_setting, add_a_note, cover_a_story)


def check(catalogue, game, options=("--check-screens",)):
    command = [Path(sys.executable).with_name("collection"), "publish", *options]
    before, environment = children(), {"PATH": os.environ["PATH"], "KIOSK_DATA": str(catalogue.folder)}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    return children() - before


class FirstPicture(Exception):
    pass


def first_picture(catalogue, game):
    def stop(proofs):
        if proofs:
            raise FirstPicture

    before = children() + time.process_time()
    try:
        preview(catalogue, game, progress=stop)
    except FirstPicture:
        return children() + time.process_time() - before
    raise AssertionError("The preview had no pictures")


def measure(catalogue, bench, game):
    """Rows of what, its seconds, those of the starts just before and after it, and its limit."""
    starts = list(bare_starts(bench))
    for what, edit, action, limit in (
        ("First picture", rename_a_card, first_picture, PREVIEW_LIMIT),
        *((edit.__name__.replace("_", " "), edit, check, CHECK_LIMIT) for edit in EDITS),
    ):
        shutil.rmtree(catalogue.folder / "cache" / "previews", ignore_errors=True)
        with catalogue.changing("bench") as change:
            edit(change, game)
        spent, earlier = action(catalogue, game), starts
        starts = list(bare_starts(bench))
        yield what, spent, statistics.median(earlier + starts), limit
        if action is first_picture:
            check(catalogue, game, ())  # so that the next check is of its own edit alone


def main():
    missed = False
    with tempfile.TemporaryDirectory() as folder, x_display() as display:
        bench = Bench(folder, display)
        with open_catalogue(Path(folder, "data")) as catalogue:
            cold = first_picture(catalogue, "old-maid")
            print(f"The first preview ever, with no caches, takes {cold:.2f} s")
            for game in sys.argv[1:] or GAMES:
                for what, spent, start, limit in measure(catalogue, bench, game):
                    missed |= spent > limit * start
                    print(
                        f"{what:23} {game:18} {spent:5.2f} {start:5.2f} {spent / start:5.1f}x, limit {limit}"
                    )
    sys.exit(missed)


if __name__ == "__main__":
    main()
