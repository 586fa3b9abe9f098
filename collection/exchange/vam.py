"""The V&A's Collections API, version 2: whole records and search results. Its CSV is an ordinary sheet."""

import re
from typing import Any

from collection.exchange.attribution import associated, qualified
from collection.exchange.cleaning import plain
from collection.exchange.entry import UNSPECIFIED_NOTE, Entry, finished
from collection.exchange.incoming import Incoming, Place, Refused, Source
from collection.exchange.json_values import flattened, pick, text, texts
from collection.exchange.pasted import add_sections

_DATING = ("text", "earliest", "latest")
_DESCRIPTIONS = ("briefDescription", "physicalDescription", "objectHistory")
_MAKERS = ("artistMakerPerson", "artistMakerPeople", "artistMakerOrganisations", "artistMakerOrganisation")
# Associations that a label's Place made and Date already imply. Any other is shown with its place or date.
_MADE = re.compile(r"$|.*\b(?:made|making|manufactured|produced|printed|published)\b", re.IGNORECASE)
_DOUBT = re.compile(r"possibl|probabl|\?", re.IGNORECASE)
_READ = {
    *_DESCRIPTIONS,
    *("accessionNumber", "objectType", "summaryDescription", "historicalContext", "title", "titles"),
    *("_primaryTitle", "_primaryDate", "_primaryPlace", "contentWarning", "contentWarnings", "dimensions"),
}


def is_vam(value: dict[str, Any]) -> bool:
    return "systemNumber" in value and "accessionNumber" in value


def read_vam(source: Source, place: Place, record: dict[str, Any]) -> Incoming | Refused:
    def either(*names: str) -> list[Any]:  # early responses use singular keys
        return pick([record.get(name) for name in names])

    titles = texts(either("titles", "title"), "title") or texts(either("title", "_primaryTitle"))
    makers = [(text(each, "name", "text"), _association(each)) for each in either(*_MAKERS)]
    if not any(name for name, _ in makers):
        makers = [(text(each, "name"), _association(each)) for each in either("_primaryMaker")]
    places = [_of_making(each, "place") for each in pick(record, "placesOfOrigin")]
    dates = [each for each in pick(record, "productionDates") if any(texts(each, "date", k) for k in _DATING)]
    dating = sorted(dates, key=lambda each: not _MADE.match(_association(each)))[:1]
    date = pick(dating, "date")
    system_number = text(record, "systemNumber")
    entry = Entry(place, "en", key=system_number, other_titles=titles[1:])
    entry.texts = {
        "number": text(record, "accessionNumber"),
        "title": text(titles),
        "object_type": text(record, "objectType"),
        "maker": _listed([associated(name, role) for name, role in makers]),
        "place": _listed(places) or text(record, "_primaryPlace"),
        "date": _of_making(dating, "date") or text(record, "_primaryDate"),
        "location": text(record, "galleryLocations", "current", "text")
        or text(record, "_currentLocation", "displayName"),
        "summary": text(record, "summaryDescription"),
        "holder": "Victoria and Albert Museum",
        "link": system_number and f"https://collections.vam.ac.uk/item/{system_number}/",
    }
    if not (entry.texts["number"] or system_number):
        return Refused(place, "has neither a museum number nor a system number")
    entry.earliest, entry.latest = text(date, "earliest"), text(date, "latest")
    for name in _DESCRIPTIONS:
        entry.add_prose("description", text(record, name))
    add_sections(entry, text(record, "historicalContext"))
    for warning in either("contentWarnings", "contentWarning"):
        entry.notes.append("\n".join(dict.fromkeys(texts(warning, "apprise") + texts(warning, "note"))))
    if texts(record, "_warningTypes"):
        entry.notes.append(UNSPECIFIED_NOTE)
    entry.offer("dimensions", map(_dimension, either("dimensions")))
    for path, value in flattened({name: each for name, each in record.items() if name not in _READ}).items():
        entry.offer(path, [plain(value)])
    return finished(entry)


def _association(named: Any) -> str:
    return text(named, "association", "text") or text(named, "association")


def _of_making(stated: Any, key: str) -> str:
    association = _association(stated)
    is_implied = _MADE.match(association) and not _DOUBT.search(association)
    return qualified(text(stated, key, "text"), "" if is_implied else association)


def _listed(names: list[str]) -> str:
    return "; ".join(dict.fromkeys(filter(None, names)))


def _dimension(dimension: Any) -> str:
    parts = (text(dimension, name) for name in ("part", "dimension", "qualifier", "value", "unit"))
    return " ".join(filter(None, parts))
