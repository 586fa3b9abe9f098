"""XML and JSON of repeated records, as collection systems write them."""

import json

import pytest

from collection.exchange.incoming import Unreadable
from collection.exchange.sheets.columns import UnknownColumns
from tests.exchange.files import SAMPLES, VAM, Read

MODES = """<Interchange><Object elementtype="toy">
<ObjectIdentity><Number>T.1</Number></ObjectIdentity>
<Identification><ObjectName elementtype="simple name"><Keyword>game</Keyword></ObjectName>
  <Title>Top</Title><BriefDescription>It <emph>spins</emph>.</BriefDescription></Identification>
<Production><Person><Role>designer</Role><PersonIdentity>Ann</PersonIdentity></Person>
  <Organisation><OrganisationName>Alder Press</OrganisationName></Organisation>
  <Date><DateBegin>1900</DateBegin></Date><Place><PlaceName>Leeds</PlaceName></Place></Production>
<Description><Material><Keyword>tin</Keyword></Material></Description>
<Acquisition><Person><PersonIdentity>A donor</PersonIdentity></Person><Date>1980</Date></Acquisition>
</Object></Interchange>"""
ADLIB = """<adlibXML><recordList><record priref="5"><object_number tag="IN">T.1</object_number>
<Title><title><value lang="nl-NL">Tol</value><value lang="en-GB">Top</value></title></Title>
<Production><creator><name>Ann</name></creator><creator.qualifier>after</creator.qualifier></Production>
<Production_date><production.date.start>1900</production.date.start></Production_date>
<Object_name><object_name><term>game</term></object_name></Object_name>
<Exhibition><exhibition><title>Toys!</title></exhibition></Exhibition><acquisition.date>1980</acquisition.date>
</record></recordList><diagnostic><hits>40</hits></diagnostic></adlibXML>"""
OAI = """<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><ListRecords>
<record><header><identifier>oai:a.example:1</identifier><datestamp>2020-01-01</datestamp></header><metadata>
<oai_dc:dc xmlns:oai_dc="urn:oai_dc" xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title>Top</dc:title>
<dc:identifier>https://a.example/1</dc:identifier><dc:identifier>T.1</dc:identifier><dc:date>1900</dc:date>
</oai_dc:dc></metadata></record><resumptionToken>more</resumptionToken></ListRecords></OAI-PMH>"""
SHAPES = {
    "Modes": MODES,
    "Adlib, grouped": ADLIB,
    "Dublin Core in OAI-PMH": OAI,
    "attributes": '<toys><toy number="T.1" title="Top" date="1900"/></toys>',
    "named fields": '<d><row><field name="number">T.1</field><field name="title">Top</field>'
    '<field name="date">1900</field></row></d>',
    "under a heading": "<list><title>Toys</title><date>2024</date><description>All</description><toys><toy>"
    '<number>T.1</number><title>Top</title><date type="acquired">1980</date><date>1900</date>'
    "</toy></toys></list>",
    "alone": "<toy><number>T.1</number><title>Top</title><date>1900</date></toy>",
    "Omeka Classic": [
        {
            "id": 7,
            "public": True,
            "element_texts": [
                {"html": False, "text": text, "element": {"id": 50, "name": name}}
                for name, text in {"Identifier": "T.1", "Title": "Top", "Date": "1900"}.items()
            ],
        }
    ],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_records_are_found(read, shape):
    assert read(SHAPES[shape]).labels == [("T.1", "Top", "1900")]


def test_flat_adlib_and_dublin_core():
    assert Read(SAMPLES / "adlib.xml").labels == [("AD.1", "Ganzenbord", "1850"), ("AD.2", "Kwartet", "")]
    assert Read(SAMPLES / "dublin-core.xml").labels == [("DC.1", "Tiddlywinks", "1900")]


def test_modes_gives_the_makers_and_not_the_donor(read):
    record = read(MODES).record
    assert (record.maker, record.place, record.materials) == ("Ann; Alder Press", "Leeds", "tin")
    assert (record.object_type, record.description[0].text) == ("game", "It spins.")
    assert "A donor" in record.extra.values()


def test_adlib_gives_its_languages_its_qualifier_and_its_total(read):
    file = read(ADLIB)
    assert (file.record.maker, file.record.object_type) == ("Ann (after)", "game")
    assert (file.record.language, file.translations("title")) == ("en", {"nl": "Tol"})
    assert "1 of 40" in file.source.warnings[0]
    before = "<production.date.start.prec>before</production.date.start.prec></Production_date>"
    date = read(ADLIB.replace("</Production_date>", before)).record.date
    assert (date.text, date.earliest, date.latest) == ("before 1900", None, 1900)


def test_records_of_several_kinds_and_of_unknown_fields(read):
    toy = "<{0}><number>{0}.1</number><title>A {0}</title></{0}>".format
    assert len(read(f"<a>{toy('game')}{toy('doll')}{toy('game')}<b>{toy('game')}</b></a>").records) == 4
    unknown = "<a><b><tag>1</tag><wotsit>Top</wotsit></b><b><tag>2</tag><wotsit>Hoop</wotsit></b></a>"
    with pytest.raises(UnknownColumns, match='"tag", "wotsit"'):
        read(unknown)
    assert read(unknown, columns={"tag": "number", "wotsit": "title"}).labels[1] == ("2", "Hoop", "")


def test_a_page_says_how_much_is_missing_and_what_was_deleted(read):
    deleted, page = Read(SAMPLES / "oai-first-page.xml").source.warnings
    assert ("deleted oai:example.org:2" in deleted, "1 of 350" in page) == (True, True)
    assert "only some of the records" in read(OAI).source.warnings[0]
    assert read(OAI.replace(">more<", ' completeListSize="1"><')).source.warnings == []
    assert "1 of 90" in read({"info": {"record_count": 90}, "records": [VAM]}).source.warnings[0]
    gone = '<record><header status="deleted"><identifier>oai:a:2</identifier></header></record>'
    with pytest.raises(Unreadable, match="deleted oai:a:2"):
        read(f"<OAI-PMH><ListRecords>{gone}</ListRecords></OAI-PMH>")


def test_a_record_with_only_an_address_has_no_number_and_is_still_known_again(read):
    first, edited = (read(OAI.replace("T.1", "").replace("Top", title)).record for title in ("Top", "Hoop"))
    assert (first.number, first.id) == ("", edited.id)


def test_omeka_s(read):
    items = json.loads((SAMPLES / "omeka-s-items.json").read_text())
    items[0]["dcterms:description"] = [{"property_id": 4, "is_public": False, "@value": "Paid £40"}]
    items[1]["dcterms:title"][0]["@language"] = "de"
    items[1]["dcterms:creator"] = [{"type": "resource", "property_id": 2, "display_title": "Birch Works"}]
    file = read(items)
    assert file.labels == [("OS.1", "Goose game", "1880"), ("OS.2", "Halma", "1900")]
    assert [(each.language, each.maker) for each in file.records] == [
        ("en", "Alder Press"),
        ("de", "Birch Works"),
    ]
    assert (file.translations("title"), file.records[0].description) == ({"fr": "Jeu de l'oie"}, ())
