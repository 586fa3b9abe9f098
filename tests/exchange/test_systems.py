import pytest

from tests.exchange.systems import SYSTEMS


def said(incoming):
    """What a visitor could be shown, by the names that `SYSTEMS` uses."""
    record = incoming.record
    french = incoming.translations.get("fr", {}).get("title")
    return record.model_dump(exclude={"extra"}) | {
        "date": record.date.text,
        "years": (record.date.earliest, record.date.latest),
        "text": " ".join(each.text for each in record.description),
        "fr": french and french.text,
    }


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_systems_export_is_read_with_no_corrections(read, system):
    content, *expected = SYSTEMS[system]
    found = [said(each) for each in read(content).incoming]
    assert [
        {name: record.get(name, "") for name in wanted}
        for record, wanted in zip(found, expected, strict=True)
    ] == expected
    assert "SECRET" not in str(found)


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        ("Number,Title,public\nT.1,Top,0\n", 'is not public, by its "public"'),
        ("Number,Title,Maker\nT.1,Top,Ann\nT.1,Top,Bo\n", "has a maker in each of rows 2 to 3"),
        ("Number,Title,Maker,Role\nT.1,Top,Ann|Bo,retailer\n", 'which of its makers is "retailer"'),
        ("Number,Title\nT.1,Loď\n".encode("cp1250"), "if its letters look wrong"),
    ],
)
def test_a_doubt_is_put_to_the_curator(read, content, warning):
    sheet = read(content)
    assert warning in " ".join([*sheet.warnings.values(), *sheet.source.warnings])


@pytest.mark.parametrize(
    ("beside", "is_partial"),
    [
        ({"offset": "itr1/rec2"}, True),
        ({"has_more": True}, True),
        ({"links": {"next": "https://museum.example/?page=2"}}, True),
        ({"offset": 20, "next": None}, False),
        ({"has_more": False}, False),
    ],
)
def test_an_answer_that_leads_to_another_page_says_so(read, beside, is_partial):
    sheet = read({"records": [{"Number": "T.1", "Title": "Top"}], **beside})
    assert ("is one page" in " ".join(sheet.source.warnings)) == is_partial


def test_the_name_that_a_record_is_listed_under_is_kept(read):
    sheet = read({"T.1": {"title": "Top", "date": "1880"}, "T.2": {"title": "Hoop", "date": "1790"}})
    assert [each.record.extra for each in sheet.incoming] == [{"Listed under": f"T.{n}"} for n in (1, 2)]
