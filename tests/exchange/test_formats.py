"""JSON of every shape, LIDO and pasted text."""

import json

import pytest

from tests.exchange.files import LIDO, LINKED_ART, PASTED, VAM

TOP = {"id": 1, "accession_number": "T.1", "title": "Top", "date": "1900"}
HOOP = {"id": 2, "accession_number": "T.2", "title": "Hoop", "date": None}
LINES = f"{json.dumps(TOP)}\n{json.dumps(HOOP)}\n"
ENVELOPES = {
    "array": [TOP, HOOP],
    "lines": LINES,
    "copied from a page": f"```json\n// toys\n{LINES}```\n",
    "one after another": json.dumps(TOP, indent=1) + json.dumps(HOOP, indent=1),
    "data": {"info": {"total": 2}, "data": [TOP, HOOP], "config": {"url": "x"}},
    "titled": {"title": "Our toys", "date": "2024", "items": [TOP, HOOP]},
    "search engine": {"hits": {"hits": [{"_id": 1, "_source": TOP}, {"_id": 2, "_source": HOOP}]}},
    "by id": {"1": TOP, "2": HOOP},
    "one to an envelope": [{"object": TOP, "stat": "ok"}, {"object": HOOP, "stat": "ok"}],
    "not indented": f'{{"data": [\n{json.dumps(TOP)}\n,\n{json.dumps(HOOP)}\n]}}',
    "UTF-16": LINES.encode("utf-16"),
}


@pytest.mark.parametrize("way", ENVELOPES)
def test_flat_json_in_any_envelope(read, way):
    file = read(ENVELOPES[way])
    assert (file.labels, file.refused) == ([("T.1", "Top", "1900"), ("T.2", "Hoop", "")], {})


def test_nested_values_are_columns_and_numbers_stay_as_written(read):
    record = read(
        '{"object_number": 1984.980, "titles": [{"title": "Top"}, {"title": "Spinner"}], "year": 1932.0,'
        '"creators": [{"name": "Ann", "born": 1850}, {"name": "Bo"}], "size": {"cm": 4}}'
    ).record
    assert (record.number, record.title, record.other_titles) == ("1984.980", "Top", ("Spinner",))
    assert (record.maker, record.date.text) == ("Ann; Bo", "1932")
    assert record.extra == {"creators.born": "1850", "size.cm": "4"}


def test_labelled_values_as_the_smithsonian_gives_them(read):
    labelled = {
        "identifier": [{"label": "Accession Number", "content": "1970.4"}],
        "date": [{"label": "Date", "content": "ca. 1900"}],
        "name": [{"label": "Artist", "content": "Ann"}],
    }
    rows = [{"id": "x-1", "title": "Top", "content": {"freetext": labelled}}]
    file = read({"status": 200, "response": {"rows": rows}})
    assert (file.labels, file.record.maker) == ([("1970.4", "Top", "ca. 1900")], "Ann")


def test_a_broken_line_of_json_lines_is_refused_alone(read):
    file = read('{"title": "Cut\n' + LINES + "[3]\n")
    assert len(file.records) == 2
    assert list(file.refused) == [1, 4]


def test_a_whole_v_and_a_record(read):
    record = read({"meta": {"images": None}, "record": VAM}).record
    assert (record.number, record.title, record.maker) == (
        "B.5:1 to 3-2001",
        "Board game",
        "Hill & Sons (publisher)",
    )
    assert (record.date.earliest, record.date.latest, record.notes) == (1870, 1879, ())
    assert [each.text for each in record.description] == [
        "A race for four.",
        "On linen.",
        "No. of Players: 4",
    ]
    assert [each.text for each in record.parts + record.rules] == ["board", "die", "Throw a six."]
    assert (record.link, record.credit_line) == ("https://collections.vam.ac.uk/item/O77/", "A gift")


def test_an_early_v_and_a_record_with_a_warning(read):
    early = {"title": [{"title": "Race"}], "contentWarning": [{"apprise": "", "note": "Shows a hunt."}]}
    record = read({"meta": {}, "record": VAM | early | {"productionDates": []}}).record
    assert (record.title, record.date.text) == ("Race", "")
    assert [(note.text, note.behaviour) for note in record.notes] == [("Shows a hunt.", "advise")]


def test_v_and_a_search_results(read):
    found = {"objectType": "Doll", "_primaryTitle": "", "_primaryDate": "1920s", "_primaryMaker": {}}
    records = [
        found | {"systemNumber": f"O{n}", "accessionNumber": f"B.{n}", "_warningTypes": warnings}
        for n, warnings in enumerate([[], ["image"]])
    ]
    file = read({"info": {"record_count": 2}, "records": records, "clusters": {}})
    assert file.labels == [("B.0", "Doll", "1920s"), ("B.1", "Doll", "1920s")]
    assert [len(record.notes) for record in file.records] == [0, 1]


LIDO_FILES = {
    "bare": LIDO,
    "wrapped": f'<lidoWrap xmlns="http://www.lido-schema.org">{LIDO}</lidoWrap>',
    "OAI-PMH": f'<OAI-PMH><record><header status="deleted"/></record><record>{LIDO}</record></OAI-PMH>',
    "declared": f'<?xml version="1.0" encoding="ISO-8859-1"?>{LIDO}'.encode("latin-1"),
    "wrongly declared": f'\n<?xml version="1.0" encoding="UTF-8"?>{LIDO}'.encode("utf-16"),
}


@pytest.mark.parametrize("way", LIDO_FILES)
def test_lido(read, way):
    file = read(LIDO_FILES[way])
    record = file.record
    assert file.labels == [("007.10", "Grüner Kreisel", "um 1900")]
    assert (record.language, record.object_type, record.maker) == ("de", "Kreisel", "Anna Dreher")
    assert (record.date.earliest, record.date.latest, record.other_titles) == (1890, 1910, ("Dilldopp",))
    assert file.translations("title") == {"en": "Green top"}
    assert record.description[0].text == "Aus Holz."
    assert file.translations(f"description.{record.description[0].id}.text") == {"fr": "En bois."}


@pytest.mark.parametrize("content", [LINKED_ART, [LINKED_ART], {"@graph": [LINKED_ART]}, {"5": LINKED_ART}])
def test_linked_art(read, content):
    file = read(content)
    record = file.record
    assert file.labels == [("BK-12", "Groene tol", "1650-1659")]
    assert (record.language, record.object_type, record.maker) == ("nl", "tol", "Anna Draaier")
    assert (record.date.earliest, record.date.latest) == (1650, 1659)
    assert (record.description[0].text, record.materials) == ("Van hout.", "beuk")
    assert file.translations("title") == {"en": "Green top"}


def test_linked_art_that_is_not_an_objects_record_is_refused(read):
    file = read(
        [{"type": "Person", "_label": "Ann"}, {"type": "HumanMadeObject", "id": "https://x.example/1"}]
    )
    assert "not an object" in file.refused[1]
    assert "nothing is fetched" in file.refused[2]


def test_a_pasted_record(read):
    file = read(PASTED)
    record = file.record
    assert file.labels == [("T.12:1-1950", "Goose Chase", "about 1910")]
    assert (record.object_type, record.place) == ("Board game", "Wales")
    assert [each.text for each in record.description[2:]] == [
        "No. of Players: 2 to 6",
        "This game was published for Christmas.",
    ]
    assert [each.text for each in record.parts] == ["a board", "six geese"]
    assert [(each.heading, each.text) for each in record.rules] == [
        ("THE START", "Throw a six."),
        ("THE END", "Reach the pond."),
    ]
    assert [note.text for note in record.notes] == ["Two squares show racist caricatures."]


@pytest.mark.parametrize("mark", [": ", "\t"])
def test_a_pasted_record_with_labels(read, mark):
    text = "Title: Ludo\nMuseum number: 1984.980\nDate: 1920s\nMaker: Hill, J.\n".replace(": ", mark)
    file = read(text)
    assert (file.labels, file.record.maker) == ([("1984.980", "Ludo", "1920s")], "Hill, J.")
