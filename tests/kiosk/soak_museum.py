"""The starter's ten games, an object whose stories have the other kinds of block, and some toys."""

import sys
from pathlib import Path

from collection.catalogue.loading import load_folder
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.subtitles import Cue, webvtt
from tests.catalogue.reels import reel
from tests.catalogue.sounds import wav
from tests.catalogue.workshop import SVG, write
from tests.kiosk.toy_museum import publish_toys

TOP = """
title = "Spinning top"
[[stories]]
id = "film"
title = "At home"
passages = [{ id = "it", kind = "film", file = "film.mp4", subtitles = [{ language = "en", file = "en.vtt" }] }]
[[stories]]
id = "recording"
title = "Sundays"
passages = [{ id = "it", kind = "recording", file = "voice.wav", subtitles = [{ language = "en", file = "en.vtt" }] }]
[[stories]]
id = "document"
title = "In the post"
passages = [{ id = "it", kind = "document", picture = "page.svg", text = "Dear Sir, the top has come." }]
[[stories]]
id = "quotation"
title = "A postcard"
passages = [{ id = "it", kind = "quotation", text = "Write soon.", speaker = "A postcard" }]
"""  # noqa: E501


def publish_museum(data, toys):
    files = {
        "records/top.toml": TOP,
        "film.mp4": reel(size=(320, 180), times=tuple(range(0, 12_000, 200))),
        "voice.wav": wav(12),
        "en.vtt": webvtt([Cue(n, n + 1, f"The top spins for the {n}th time.") for n in range(4, 12)]),
        "page.svg": SVG,
    }
    publish_toys(data, toys, pictured=toys)
    with open_catalogue(data) as catalogue:
        load_folder(catalogue, write(data.with_name(f"{data.name}-files"), files), author="curator")
        with catalogue.changing("curator") as change:
            draft = change.draft(Exhibition, "starter")
            records = sorted(("top", *draft.document.records), key=lambda id: id.startswith("toy-"))
            change.save(draft.document.model_copy(update={"records": tuple(records)}), base=draft.revision)
        publish(catalogue)


def publish_an_edit(data):
    with open_catalogue(data) as catalogue:
        with catalogue.changing("curator") as change:
            draft = change.draft(Record, "top")
            edited = draft.document.model_copy(update={"number": f"TOP.{draft.revision}"})
            change.save(edited, base=draft.revision)
        publish(catalogue)


if __name__ == "__main__":  # so that the database never weighs on a kiosk that is being measured
    data, *toys = Path(sys.argv[1]), *map(int, sys.argv[2:])
    publish_museum(data, *toys) if toys else publish_an_edit(data)
