"""Small files of our own, and ways to read them."""

import io
import json
import tempfile
import zipfile
from pathlib import Path

import openpyxl
import pytest

from collection.exchange.importing import read
from collection.exchange.incoming import Choices, Incoming, Refused, Source

SHARED = Path(__file__).parents[3] / "shared"
needs_shared = pytest.mark.skipif(
    not (SHARED / "museum-files").is_dir(), reason="real museums' files are not in ../shared"
)


SAMPLES = Path(__file__).with_name("samples")


class Read:
    def __init__(self, path, **choices):
        with tempfile.TemporaryDirectory() as scratch:
            self.source = Source(path, Path(scratch), Choices(**choices))
            items = list(read(self.source))
        self.incoming = [each for each in items if isinstance(each, Incoming)]
        self.warnings = {each.place.row: " ".join(each.warnings) for each in self.incoming if each.warnings}
        self.records = [each.record for each in self.incoming]
        self.refused = {each.place.row: each.reason for each in items if isinstance(each, Refused)}

    @property
    def record(self):
        assert (len(self.records), self.refused) == (1, {})
        return self.records[0]

    @property
    def labels(self):
        return [(record.number, record.title, record.date.text) for record in self.records]

    def translations(self, path, position=0):
        found = self.incoming[position].translations
        return {language: entries[path].text for language, entries in found.items() if path in entries}


def saved(folder, content, name="file"):
    """With no extension, since formats are told by content."""
    if isinstance(content, dict | list):
        content = json.dumps(content)
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def workbook(formats=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cell, number_format in (formats or {}).items():
        book.worksheets[0][cell].number_format = number_format
    book.save(out := io.BytesIO())
    return out.getvalue()


def zipped(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


LIDO = """<l:lido xmlns:l="http://www.lido-schema.org"><l:lidoRecID>rec-7</l:lidoRecID>
<l:descriptiveMetadata xml:lang="ger">
<l:objectClassificationWrap><l:objectWorkTypeWrap><l:objectWorkType>
  <l:term xml:lang="en">top</l:term><l:term>Kreisel</l:term>
</l:objectWorkType></l:objectWorkTypeWrap></l:objectClassificationWrap>
<l:objectIdentificationWrap>
<l:titleWrap><l:titleSet><l:appellationValue l:pref="alternate">Dilldopp</l:appellationValue>
  <l:appellationValue>Grüner Kreisel</l:appellationValue>
  <l:appellationValue xml:lang="en-GB">Green top</l:appellationValue></l:titleSet></l:titleWrap>
<l:repositoryWrap>
  <l:repositorySet l:type="former"><l:workID l:type="inventory number">X 1</l:workID></l:repositorySet>
  <l:repositorySet><l:workID l:type="database">99</l:workID>
  <l:workID l:type="Inventarnummer">007.10</l:workID></l:repositorySet></l:repositoryWrap>
<l:objectDescriptionWrap><l:objectDescriptionSet>
  <l:descriptiveNoteValue xml:lang="fr">En bois.</l:descriptiveNoteValue>
  <l:descriptiveNoteValue>Aus &lt;i&gt;Holz&lt;/i&gt;.</l:descriptiveNoteValue>
</l:objectDescriptionSet></l:objectDescriptionWrap></l:objectIdentificationWrap>
<l:eventWrap>
<l:eventSet><l:event><l:eventType><l:term>Erwerb</l:term></l:eventType>
  <l:eventDate><l:displayDate>1999</l:displayDate></l:eventDate></l:event></l:eventSet>
<l:eventSet><l:event><l:eventType><l:term>Herstellung</l:term></l:eventType>
  <l:eventActor><l:displayActorInRole>Anna Dreher</l:displayActorInRole></l:eventActor>
  <l:eventDate><l:displayDate>um 1900</l:displayDate>
  <l:date><l:earliestDate>1890-01-01</l:earliestDate><l:latestDate>1910</l:latestDate></l:date></l:eventDate>
</l:event></l:eventSet></l:eventWrap>
</l:descriptiveMetadata></l:lido>"""


def aat(number):
    return [{"id": f"http://vocab.getty.edu/aat/{number}"}]


LINKED_ART = {
    "@context": "https://linked.art/ns/v1/linked-art.json",
    "id": "https://museum.example/object/5",
    "type": "HumanMadeObject",
    "classified_as": [
        {"notation": [{"@language": "en", "@value": "top"}, {"@language": "nl", "@value": "tol"}]}
    ],
    "identified_by": [
        {"type": "Identifier", "content": 5, "classified_as": aat(300404621)},
        {"type": "Identifier", "content": "BK-12", "classified_as": [{"equivalent": aat(300312355)}]},
        {"type": "Name", "content": "Tolletje", "language": aat(300388256)},
        {
            "type": "Name",
            "content": "Groene tol",
            "language": aat(300388256),
            "classified_as": aat(300404670),
        },
        {"type": "Name", "content": "Green top", "language": aat(300388277)},
    ],
    "produced_by": {
        "part": [{"carried_out_by": [{"_label": "Anna Draaier"}]}],
        "timespan": {
            "identified_by": [{"type": "Name", "content": "1650-1659"}],
            "begin_of_the_begin": "1650-01-01T00:00:00Z",
            "end_of_the_end": "1660-01-01T00:00:00Z",
        },
    },
    "referred_to_by": [
        {"content": "Van hout.", "classified_as": aat(300435416)},
        {"content": "beuk", "classified_as": aat(300435429)},
    ],
}

VAM = {
    "systemNumber": "O77",
    "accessionNumber": "B.5:1 to 3-2001",
    "objectType": "Board game",
    "titles": [],
    "briefDescription": "A race for <i>four</i>.\r\n\r\nOn linen.",
    "historicalContext": "No. of Players: 4\r\nEquipment required: board\ndie\n\nRules:\nThrow a six.",
    "artistMakerOrganisations": [{"name": {"text": "Hill & Sons"}, "association": {"text": "publisher"}}],
    "placesOfOrigin": [{"place": {"text": "Leeds"}}],
    "productionDates": [{"date": {"text": "ca. 1875", "earliest": "1870-01-01", "latest": "1879-12-31"}}],
    "contentWarnings": [{"apprise": "", "note": ""}],
    "creditLine": "A gift",
}

PASTED = """Board game, Goose Chase, Hill & Sons, made in Wales about 1910

A race round a farm. Two squares show racist caricatures. The board folds.

No. of Players: 2 to 6
Equipment required: a board
six geese

Rules:
THE START
Throw a six.
THE END
Reach the pond.

This game was published for Christmas.

T.12:1-1950
"""
