"""Whatever a file holds, reading gives records or a clear refusal."""

import io
import json
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from collection.exchange import limits
from collection.exchange.incoming import Unreadable
from collection.model.record import Record
from tests.exchange.files import LIDO, LINKED_ART, PASTED, SAMPLES, VAM, Read, workbook, zipped

BOOK = workbook(Toys=[["number", "title", "date"], ["A.1", "Top", 1900]])
SHEET = "xl/worksheets/sheet1.xml"
OURS = Record(id="top", title="Top").model_dump(mode="json") | {"attached": {"pictures": {}, "pack": None}}


def repacked(change):
    with zipfile.ZipFile(io.BytesIO(BOOK)) as old, zipfile.ZipFile(out := io.BytesIO(), "w", 8) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return out.getvalue()


REFUSALS = {
    "is empty": b" \n",
    "holds no records": "number,title\n",
    "not text": bytes(range(256)),
    "password-protected, or": b"\xd0\xcf\x11\xe0 and so on",
    "neither a table": "Dear Ann,\n\nThank you for the box of toys.",
    "not valid JSON at line 2": '{"title": "Top",\n"number" 4}',
    "more than one pasted": "Title: Top\nMuseum number: T.1\n\nTitle: Hoop\nMuseum number: T.2",
    "cut short": '[{"title": "Top"}',
    "nested more than 64": "[" * 100_000,
    "levels deep, which": '{"title": "Top", "a":' * 70 + "1" + "}" * 70,
    "is nested": "<a>" * 1000,
    "not well-formed XML": LIDO[:-9],
    r"web page \(<html>\)": "<html><p>Sign in</p></html>",
    "declares XML entities": '<!DOCTYPE a [<!ENTITY b "c"><!ENTITY d "&b;&b;">]><a>&d;</a>',
    "are never read": f'<!--{"x" * 70_000}--><!DOCTYPE a [<!ENTITY b SYSTEM "toy.txt">]><a>&b;</a>',
    "which no spreadsheet": repacked(lambda xml: b'<!DOCTYPE a [<!ENTITY b "c">]>' + xml),
    "unpacks to 20 MB": repacked(lambda xml: xml + b" " * 20_000_000),
    "damaged workbook": BOOK[:-40],
    "16,384 columns": "number,title" + ",x" * 16_384 + "\n1,Top",
    "over the limit of 200 kB": "Top\nMuseum number: T.1\n\n" + "It spins. " * 21_000,
    "header in its first 200 rows": "A remark\n" * 200 + "number,title\n1,Top",
    "as far as row 1,048,576": repacked(lambda xml: xml.replace(b'"C2"', b'"XFD1048576"')),
    "server's error, not records: badVerb: No such verb": (
        '<OAI-PMH><error code="badVerb">No such verb</error></OAI-PMH>'
    ),
    "no records in it": "<answer><ok>yes</ok></answer>",
    "a line of over": "number,title\n1," + "x" * limits.LINE_CHARACTERS,
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(read, cause):
    with pytest.raises(Unreadable, match=rf"^file .*{cause}"):
        read(REFUSALS[cause])


def test_limits_of_size(read, tmp_path, monkeypatch):
    with (huge := tmp_path / "huge").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    with pytest.raises(Unreadable, match="over the limit of 500 MB"):
        Read(huge)
    monkeypatch.setattr(limits, "RECORDS", 1)
    with pytest.raises(Unreadable, match="more than 1 records"):
        read("number,title\n1,Top\n2,Hoop")


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(Unreadable, match="No such file"):
        Read(tmp_path / "absent")
    with pytest.raises(Unreadable, match="is not a file"):
        Read(tmp_path)


def check(read, content):
    try:
        file = read(content)
    except Unreadable as error:
        reasons = [str(error).removeprefix("file ")]
    else:
        assert file.records or file.refused
        assert all(Record.model_validate_json(each.model_dump_json()) == each for each in file.records)
        reasons = list(file.refused.values())
    assert all(reasons)


@st.composite
def damaged(draw, content):
    pieces = [b'"', b",", b"\n", b"\r", b"<", b"&", b"{", b"]", b"\0", b"\xff", b"\\ud800", b"-", b"9" * 30]
    for _ in range(draw(st.integers(1, 4))):
        start, length = draw(st.integers(0, len(content))), draw(st.integers(0, 12))
        content = (
            content[:start]
            + draw(st.sampled_from(pieces) | st.binary(max_size=4))
            + content[start + length :]
        )
    return content


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["title", "id", ""]), inner),
    max_leaves=4,
)


@st.composite
def reshaped(draw, value):
    """The same JSON, with something else in one place."""
    if not (value and isinstance(value, dict | list)) or draw(st.integers(0, 5)) == 0:
        return draw(JSON)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = draw(reshaped(value[key]))
    return copy


CSV = 'number,title,date,earliest,image,link,title_fr\nA.1,"Top, red",c. 1900,1890,a.png,http://a.example,Toupie\n'
with zipfile.ZipFile(SAMPLES / "libreoffice.ods") as archive:
    ODS = {name: archive.read(name) for name in archive.namelist()}
INPUTS = {
    "bytes": st.binary(max_size=200) | st.text(max_size=200).map(str.encode),
    "csv": damaged(CSV.encode() * 2),
    "utf-16": damaged(CSV.encode("utf-16")),
    "zip": damaged(BOOK),
    "worksheet": damaged(zipfile.ZipFile(io.BytesIO(BOOK)).read(SHEET)).map(
        lambda xml: repacked(lambda _: xml)
    ),
    "saved-xls": damaged((SAMPLES / "libreoffice.xls").read_bytes()),
    "saved-ods": damaged(ODS["content.xml"]).map(lambda xml: zipped(ODS | {"content.xml": xml})),
    "saved-zip": damaged(zipped({"a.csv": CSV, "a.png": "no"})),
    "xml": damaged((SAMPLES / "adlib.xml").read_bytes()),
    "lido": damaged(LIDO.encode()),
    "pasted": damaged(PASTED.encode()),
    "json": damaged(json.dumps([VAM, LINKED_ART, OURS, {"title": "Top"}]).encode()),
    "shapes": st.one_of(*map(reshaped, (VAM, LINKED_ART, OURS, {"data": [{"title": "Top"}]}))).map(
        json.dumps
    ),
}


@pytest.mark.slow("saved-")
@pytest.mark.parametrize("kind", INPUTS)
@settings(deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(data=st.data())
def test_any_bytes_give_records_or_a_refusal(read, kind, data):
    check(read, data.draw(INPUTS[kind]))
