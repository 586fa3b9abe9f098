"""A catalogue of any size with something on every page, and the address of every page in the routes."""

import re
from itertools import count

from fastapi.routing import iter_route_contexts

from collection.catalogue import bulk, indexing
from collection.catalogue.edit import Edit
from collection.fleet.enrolment import Fleet
from collection.fleet.receiving import receive
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation
from tests.fleet.gallery import a_visit, report
from tests.kiosk.toy_museum import LANGUAGES, picture, toy
from tests.studio.curator import add_accounts, photograph

SHOWN = "/exhibitions/starter"
# Files and data, which no curator reads as a page.
NOT_PAGES = {
    *("/visits/report.pdf", "/visits/report.xlsx"),
    *("/pictures/{name}", "/pictures/{name}/original", "/proofs/{name}", "/played/{name}", "/conversions"),
    *("/progress/{job}", "/exports/{export}/file", "/take-home/{making}/file", "/visits/counts.csv"),
    *("/fleet/{kiosk}/screen.jpg", "/fleet/_stick/release.zip", "/games/{id}/photograph/picture", "/metrics"),
    *("/withdrawals/{entry}", "/records/{id}/erase"),  # only for what has been withdrawn
}
_NOT_PAGES = re.compile(r"/releases/.*|.*/for-translator")
VARIANTS = [
    *(
        f"/records?{each}"
        for each in ("q=toy", "q=kite", "q=T.7-1957", "q=1850", "page=999999", "order=year")
    ),
    *(f"/records?show={each}" for each in ("unshown", "in-starter", "out-starter", "archived", "no-game")),
    *("/records?since=1800&until=1900", "/records?show=in-starter&q=kite"),
    *(f"{SHOWN}{each}" for each in ("?page=999999", "?find=kite", "?q=kite", "/history/2", "/rights?page=2")),
    *(f"{SHOWN}/coverage?{each}" for each in ("show=missing", "q=kite")),
]
_edits = count()


def stock(catalogue, shown, records):
    """The starter exhibition grows to `shown` objects in eight languages, among `records` in all."""
    add_accounts(catalogue)
    with catalogue.changing("A test") as change:
        games = change.draft(Exhibition, "starter").document.records
        toys, image = shown - len(games), picture(catalogue, 0)
        for start in range(0, records - len(games), 1000):
            batch = {n: toy(n, images=[image]) for n in range(start, min(start + 1000, records - len(games)))}
            edits = [Edit(each, each.model_dump_json(), None, False) for each in batch.values()]
            texts = [
                bulk.Retranslation(each, False, code, _translated(each, code), 1)
                for n, each in batch.items()
                for code in (LANGUAGES[1:] if n < toys else ())
            ]
            bulk.write(change.connection, change.id, bulk.rows_for(change, edits, texts))
            indexing.analyse_keys(change.connection)
        listed = [*(f"toy-{n}" for n in range(toys)), *games]
        change.amend(Exhibition, "starter", records=tuple(listed), sensitive_terms=("kite", "doll", "boat"))
        indexing.analyse(change.connection)
    for _ in range(26):  # a page of history, of moves from one end to the other
        listed.insert(toys - 1, listed.pop(0))
        with catalogue.changing("A test", "Moved an object") as change:
            change.amend(Exhibition, "starter", records=tuple(listed))
    kiosk, _ = Fleet(catalogue).enrol("By the door")
    receive(catalogue, kiosk, report(screenshot=photograph(), batches=[a_visit()]))


def _translated(record, code):
    texts = {name: getattr(record, name) for name in ("title", "object_type", "summary")}
    return {path: Translation(text=f"{text} ({code})", source=text) for path, text in texts.items()}


def edit_privately(catalogue):
    """So that nothing the studio remembers is quite up to date, yet there is nothing to publish."""
    with catalogue.changing("A test") as change:
        change.amend(Record, "toy-3", extra={"shelf": f"{change.latest_change()}-{next(_edits)}"})


def addresses(app, curator):
    """By name. A route with a new kind of parameter raises KeyError, until it is given a value here."""
    catalogue = app.state.catalogue
    record, pack = catalogue.get(Record, "punch-and-judy"), catalogue.get(Pack, "punch-and-judy")
    sheet = {"a.csv": b"Object number,Title\nT.7-1957,Hoop\n"}
    curator.open("/imports").fill({"Catalogue files": sheet}).press("Check the files").wait()
    upload = curator.response.url.path
    curator.open("/imports").fill({"Catalogue files": {"b.csv": b"Object number,Title\nZ.1,Hoop\n"}})
    if (
        curator.press("Check the files")
        .wait()
        .page.xpath("//button[@value='import'][contains(., '1 record')]")
    ):
        curator.press("Import 1 record").wait()
    imported = curator.open("/imports").page.xpath(
        "//main//a/@href[not(contains(., 'uploads'))][starts-with(., '/imports/')]"
    )
    one = {"csrf": curator.token, "records": "toy-1", "format": "csv"}
    export = curator.client.post("/exports", data=one, follow_redirects=False).headers["location"]
    sent = {"csrf": one["csrf"], "ids": "toy-1", "language": "fr", "format": "po"}
    corrected = curator.client.post("/translations/send", data=sent).content.replace(b"(fr)", b"(bis)")
    returned = curator.client.post("/translations/returned", data=sent, files={"file": ("fr.po", corrected)})
    made = {
        "/translations/returned/{upload}": returned.url.path,
        "/imports/uploads/{upload}": upload,
        "/imports/{number}": imported[0],
        "/exports/{export}": export,
        "/games/{id}/board": "/games/game-of-the-goose/board",
        "/games/{id}/stories/{story}": f"/games/{record.id}/stories/{pack.stories[0].id}",
        "/exhibitions/{id}/history/{number}": f"{SHOWN}/history/20",
    }
    values = {
        "note": record.notes[0].id,
        "story": record.stories[0].id,
        "card": pack.cards[0].id,
        "kiosk": Fleet(catalogue).kiosks()[0].id,
        "username": "editor",
        "language": "ar",
        "number": 1,
        "audience": "children",
        "token": "finished",
        "making": "expired",  # making one is too slow for a test, so only the benchmark does
    }
    found = {}
    for route in iter_route_contexts(app.routes):
        path = route.path
        if "GET" in (route.methods or ()) and path not in NOT_PAGES and not _NOT_PAGES.fullmatch(path):
            id = "starter" if path.startswith("/exhibitions") else record.id
            found[path] = made.get(path) or path.format(id=id, **values)
    return found | {each: each for each in VARIANTS}
