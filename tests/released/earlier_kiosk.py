"""Run as a program, by a released version: take a studio's release, report, and print what visitors can meet.

It uses only that version's own reader, rules and covers.
"""

import json
import sys
from pathlib import Path

from collection.curtain import Curtain
from collection.fleet.client import Server, send_report
from collection.fleet.protocol import Report
from collection.releases.fetching import fetch_release

from collection.games.families import pack_problems
from collection.model import walk
from collection.model.record import Target


def met(release, id, language):
    """The texts and files of a record and its pack, with every cover down."""
    record = release.record(id, language)
    pack = release.pack(record.pack, language) if record.pack else None
    curtain, hidden = Curtain(record, pack), []
    assert not (pack and list(pack_problems(pack))), id

    def over(kind, id):
        return curtain.over(Target(kind=kind, id=id))

    for document in filter(None, (record, pack)):
        cards = getattr(document, "cards", ())
        hidden = [f"cards.{each.id}." for each in cards if curtain.over_card(each)]
        hidden += [f"images.{each.id}." for each in getattr(document, "images", ()) if over("image", each.id)]
        behind = {each.story for each in cards} - {
            each.story for each in cards if not curtain.over_card(each)
        }
        hidden += [f"stories.{each}." for each in behind]
        hidden += [f"stories.{each.id}.passages." for each in document.stories if over("story", each.id)]
        for path, value in (walk.texts(document) | walk.media(document)).items():
            *_, item, field = ["", *path.split(".")]
            is_under = (
                field == "text"
                and not path.startswith(("notes", "related", "date"))
                and over("passage", item)
            )
            is_in_story = (
                path.startswith("stories.") and field != "title" and over("story", path.split(".")[1])
            )
            if not (path.startswith(tuple(hidden)) or is_under or is_in_story):
                yield value
        for name in walk.media(document).values():
            release.media(name)


def main(address, token, data):
    server, told = Server(address, token, timeout=300), {}
    fetched = fetch_release(server, Path(data))
    (release := fetched.release).verify()
    send_report(server, Report(state="idle", release=release.number, manifest=release.manifest_hash))
    for id in release.exhibitions:
        shown = release.exhibition("en", id)
        words = [
            each.decode()
            for path in release.hashes
            if f"index/{id}/" in path
            for each in [release.read(path)]
        ]
        for language in shown.languages:
            own = release.exhibition(language, id)
            words += [*walk.texts(own).values(), own.logo]
            words += [value for record in shown.records for value in met(release, record, language)]
        games = {record: release.record(record, "en").pack for record in shown.records}
        told[id] = {"games": games, "words": "\n".join(words)}
    print(json.dumps({"downloaded": fetched.downloaded, "exhibitions": told}))


if __name__ == "__main__":
    main(*sys.argv[1:])
