"""IIIF, and what LIDO, Linked Art and the V&A's JSON say of names, languages and attributions."""

import pytest

from collection.model.record import Record
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from tests.catalogue.scans import paged
from tests.exchange.files import LINKED_ART, VAM, aat

IIIF_3 = {
    "@context": "http://iiif.io/api/presentation/3/context.json",
    "id": "https://example.org/1/manifest",
    "type": "Manifest",
    "label": {"fr-FR": ["Toupie"], "en": ["Spinning top"]},
    "summary": {"en": ["<p>It <b>spins</b>.</p>"], "fr-FR": ["Elle tourne."]},
    "homepage": [{"id": "https://example.org/1", "type": "Text"}],
    "metadata": [
        {"label": {"cy": ["Rhif"], "en": ["Accession number"]}, "value": {"none": ["II.1-1990"]}},
        {"label": {"en": ["Date"]}, "value": {"en": ["about 1880"]}},
        {"label": {"en": ["Creator"]}, "value": {"none": ["Alder Press", "Birch Works"]}},
        {"label": {"en": ["Donor"]}, "value": {"none": ["A. Smith"]}},
    ],
    "items": [{"type": "Canvas", "items": [{"items": [{"type": "Annotation", "body": {"id": "1.jpg"}}]}]}],
}
IIIF_2 = {
    "@context": "http://iiif.io/api/presentation/2/context.json",
    "@id": "https://example.org/1/manifest",
    "@type": "sc:Manifest",
    "label": [{"@value": "Spinning top", "@language": "en-GB"}, {"@value": "Toupie", "@language": "fr"}],
    "description": ["It spins.", {"@value": "Elle tourne.", "@language": "fr"}],
    "related": "https://example.org/1",
    "metadata": [
        {"label": "Shelfmark", "value": "II.1-1990"},
        {"label": "Date:", "value": "about 1880"},
        {"label": "Creator", "value": "<a href='https://example.org'>Alder Press</a>"},
        {"label": "creator.", "value": ["Birch Works"]},
        {"label": "Donor", "value": "A. Smith"},
    ],
    "sequences": [{"canvases": [{"label": "Front", "images": [{"resource": {"@id": "1.jpg"}}]}]}],
}


@pytest.mark.parametrize("content", [IIIF_3, IIIF_2, IIIF_3 | {"type": "Collection", "items": [IIIF_3]}])
def test_a_iiif_manifest_is_one_record(read, content):
    file = read(content)
    record = file.record
    assert file.labels == [("II.1-1990", "Spinning top", "about 1880")]
    assert (record.language, record.maker, record.other_titles) == ("en", "Alder Press; Birch Works", ())
    assert ([each.text for each in record.description], record.link) == (
        ["It spins."],
        "https://example.org/1",
    )
    assert (record.extra["Donor"], record.extra["Images"]) == ("A. Smith", "1.jpg")
    assert file.translations("title") == {"fr": "Toupie"}
    assert file.translations(f"description.{record.description[0].id}.text") == {"fr": "Elle tourne."}


def test_iiif_manifests_come_in_once(bring):
    other = IIIF_3 | {"id": "https://example.org/2", "metadata": [], "label": {"none": ["Hoop"]}}
    assert (bring([IIIF_3, other]).new, bring([IIIF_3, other]).unchanged) == (2, 2)


def test_a_iiif_collection_of_addresses_is_refused(read):
    listed = {name: IIIF_3[name] for name in ("id", "type", "label")}
    file = read(IIIF_3 | {"type": "Collection", "items": [listed]})
    assert (file.records, "https://example.org/1/manifest), and nothing" in file.refused[1]) == ([], True)


def block(language, title, actor="", said="", kind="current holder"):
    return f"""<descriptiveMetadata xml:lang="{language}"><objectIdentificationWrap>
    <titleWrap><titleSet><appellationValue>{title}</appellationValue></titleSet></titleWrap>
    <repositoryWrap><repositorySet type="{kind}"><workID>B.1-1990</workID></repositorySet></repositoryWrap>
    <objectDescriptionWrap><objectDescriptionSet><descriptiveNoteValue>{said}</descriptiveNoteValue>
    </objectDescriptionSet></objectDescriptionWrap></objectIdentificationWrap>
    <eventWrap><eventSet><event><eventType><term>Production</term></eventType>
    <eventActor><actorInRole>{actor}</actorInRole></eventActor></event></eventSet></eventWrap>
    </descriptiveMetadata>"""


def lido(*blocks):
    return f'<lido xmlns="http://www.lido-schema.org"><lidoRecID>1</lidoRecID>{"".join(blocks)}</lido>'


def named(name):
    return f"""<actor><nameActorSet><appellationValue pref="alternate">A.P.</appellationValue></nameActorSet>
    <nameActorSet><appellationValue pref="preferred">{name}</appellationValue></nameActorSet></actor>"""


def test_lido_described_once_in_each_language(read):
    english = block("en-GB", "Goose game", named("Alder Press"), "A race.")
    file = read(lido(english, block("fr-FR", "Jeu de l’oie", named("Presses Alder"), "Une course.")))
    record = file.record
    assert (record.number, record.language, record.maker) == ("B.1-1990", "en", "Alder Press")
    assert ([each.text for each in record.description], "Other numbers" in record.extra) == (
        ["A race."],
        False,
    )
    assert file.translations("maker") == {"fr": "Presses Alder"}
    assert file.translations(f"description.{record.description[0].id}.text") == {"fr": "Une course."}


@pytest.mark.parametrize(
    ("tags", "stored"),
    [
        ("fr-BE", {"fr": "fr-BE"}),
        ("fr-CA fr-FR", {"fr": "fr-FR", "fr_CA": "fr-CA"}),
        ("zh-TW zh-CN", {"zh_Hant": "zh-TW", "zh": "zh-CN"}),
        ("zh-hk", {"zh_Hant": "zh-hk"}),
        ("zh-Hant zh-Hans", {"zh_Hant": "zh-Hant", "zh": "zh-Hans"}),
    ],
)
def test_a_tag_is_stored_as_the_language_that_visitors_choose(read, tags, stored):
    file = read(lido(block("en", "Top"), *(block(tag, tag) for tag in tags.split())))
    assert file.translations("title") == stored


def test_a_french_visitor_sees_a_title_tagged_fr_fr(catalogue, bring):
    bring(lido(block("en-GB", "Humming top"), block("fr-FR", "Toupie ronflante")))
    publish(catalogue)
    assert current_release(catalogue.folder).record("top", "fr").title == "Toupie ronflante"


def test_traditional_chinese_translates_a_record_in_simplified(catalogue, bring):
    with catalogue.changing("ada") as change:
        change.amend(Record, "top", language="zh", title="赛鹅图")
    bring(lido(block("zh-TW", "賽鵝圖")))
    with catalogue.reading() as drafts:
        assert drafts.draft(Record, "top").document.title == "赛鹅图"
        assert drafts.translations(Record, "top", "zh_Hant").entries["title"].text == "賽鵝圖"


@pytest.mark.parametrize(
    ("qualifier", "words"),
    [
        ("http://vocab.getty.edu/aat/300404269", "attributed to"),
        ("<conceptID>http://vocab.getty.edu/aat/300404286</conceptID>", "after"),
        ("<conceptID>https://example.org/7</conceptID><term>workshop of</term>", "workshop of"),
        ("https://example.org/7", "qualified attribution"),
    ],
)
def test_a_lido_qualifier_is_put_in_words(read, qualifier, words):
    actor = f"{named('Hogarth')}<attributionQualifierActor>{qualifier}</attributionQualifierActor>"
    assert read(lido(block("en", "Top", actor))).record.maker == f"Hogarth ({words})"


@pytest.mark.parametrize("kind", ["humanmadeobject", "crm:E22_Human-Made_Object"])
def test_linked_art_with_loosely_written_types_and_a_qualified_maker(read, kind):
    names = [each | {"type": each["type"].lower()} for each in LINKED_ART["identified_by"]]
    names.append({"type": "name", "content": "Top gwyrdd", "language": [{"_label": "Welsh"}]})
    making = {"part": [{"classified_as": aat(300404286), "influenced_by": [{"_label": "Hogarth"}]}]}
    file = read(LINKED_ART | {"type": kind, "identified_by": names, "produced_by": making})
    assert (file.labels, file.record.maker) == ([("BK-12", "Groene tol", "")], "Hogarth (after)")
    assert file.translations("title") == {"en": "Green top", "cy": "Top gwyrdd"}


def test_a_linked_art_span_in_another_time_zone_keeps_its_years(read):
    moved = {"begin_of_the_begin": "1649-12-31T23:00:00Z", "end_of_the_end": "1660-01-01T05:30:00+05:30"}
    date = read(LINKED_ART | {"produced_by": {"timespan": moved | {"_label": "1650-1659"}}}).record.date
    assert (date.earliest, date.latest) == (1650, 1659)


def associated(key, **associations):
    return [{key: {"text": name}, "association": {"text": each}} for name, each in associations.items()]


def test_the_v_and_a_s_associations_are_kept(read):
    designed, made = associated("date", **{"1840": "designed", "1875": "made"})
    record = VAM | {
        "artistMakerPerson": associated("name", Hogarth="after", Hill="maker"),
        "artistMakerPeople": associated("name", Inuit=""),
        "artistMakerOrganisations": associated("name", Hamleys="retailer"),
        "placesOfOrigin": associated("place", Paris="designed", Leeds="made"),
    }
    both, one = (read(record | {"productionDates": dates}).record for dates in ([designed, made], [designed]))
    assert both.maker == "Hogarth (after); Hill; Inuit; Hamleys (retailer)"
    assert (both.place, both.date.text, one.date.text) == (
        "Paris (designed); Leeds",
        "1875",
        "1840 (designed)",
    )
    found = {"systemNumber": "O1", "accessionNumber": "B.1", "objectType": "Print"}
    found["_primaryMaker"] = {"name": "Hogarth", "association": "after"}
    page = read({"info": {"record_count": 350, "page": 1}, "records": [found]})
    assert (page.record.maker, "1 of 350" in page.source.warnings[0]) == ("Hogarth (after)", True)
    sheet = (
        "accessionNumber,objectType,_primaryMaker__name,_primaryMaker__association\nB.1,Print,Hogarth,after"
    )
    assert read(sheet).record.maker == "Hogarth (after)"


def test_each_page_of_a_rows_picture_is_imported_once(catalogue, bring, tmp_path):
    (tmp_path / "bill.pdf").write_bytes(paged("PDF", resolution=9, quality=9))
    (tmp_path / "rules.pdf").write_bytes(paged("PDF"))
    sheet = "Museum number,Title,Picture,Valuer\nB.1-1990,Café top,rules.pdf,bill.pdf\n"
    first, second = bring(sheet), bring(sheet)
    assert (first.changed, second.unchanged) == (1, 1)
    assert len({each.file for each in catalogue.get(Record, "top").images}) == 4
