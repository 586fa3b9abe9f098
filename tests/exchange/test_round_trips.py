"""Whatever a record holds, our own structured exports are valid and come back unchanged."""

import io
import json
import shutil
from datetime import date
from random import Random

import pytest
from jsonschema import Draft202012Validator
from lxml import etree
from referencing import Registry, Resource

from collection.exchange.exporting import export_records
from collection.model import walk
from collection.model.fields import MediaKind
from collection.model.record import DETAILS, PASSAGE_FIELDS, Record
from collection.model.rights import USES
from collection.opening import open_catalogue
from tests.catalogue.reels import SRT, reel
from tests.catalogue.sounds import TONES
from tests.catalogue.workshop import write
from tests.exchange.files import SHARED, needs_shared

AWKWARD = [
    *("N/A", "NULL", "True", "0", "1932.0", "_x000D_", "<b>R&amp;D</b>", "]]>", "=1", "a; b", "a|b", "\\N"),
    *(
        "e\u0301",
        "a\u2028b",
        "a\ufeffb",
        "a\tb",
        "a\n\nb",
        "陀螺",
        "لعبة",
        "🎲",
        '"',
        "https://example.org/a",
    ),
    *("Content note", "summary", "Untitled", "none"),
]
LINES = ("object_type", "maker", "place", "holder", "location", "summary", "keepsake", *DETAILS)


def a_record(random, number, picture, sound, film, subtitles):
    def words():
        return " ".join(random.choices(AWKWARD, k=random.choice([1, 1, 3])))

    def maybe():
        return random.choice(["", words(), words()])

    def some(make):
        return [{"id": f"i{n}"} | make() for n in range(random.randrange(3))]

    def rights():
        uses, until = random.sample([*USES], random.randrange(4)), random.choice([None, date(2031, 3, 31)])
        return random.choice([None, {"holder": maybe(), "uses": uses, "until": until}])

    def block():
        licensed = {"credit": maybe(), "rights": rights()}
        timed = [{"language": code, "file": subtitles} for code in ("en", "cy")[: random.randrange(3)]]
        spot, event = (
            {"id": "s", "title": words(), "x": random.random(), "y": 1},
            {"id": "e", "title": words()},
        )
        return {"text": words()} | random.choice(
            [
                {},
                {"kind": "quotation", "speaker": maybe(), "source": maybe()},
                {"kind": "timeline", "events": [event | {"date": {"earliest": 1900}}]},
                {"kind": "document", "picture": picture, **licensed},
                {"kind": "hotspots", "picture": picture, "spots": [spot], **licensed},
                {"kind": "recording", "file": sound, "speaker": maybe(), "subtitles": timed, **licensed},
                {"kind": "film", "file": film, "transcript": maybe(), "subtitles": timed, **licensed},
            ]
        )

    years = sorted(random.choices([-20_000, -50, 0, 7, 1900, 2999, 9999], k=2))
    ends = {end: random.choice([None, year]) for end, year in zip(("earliest", "latest"), years, strict=True)}
    return Record(
        id=f"r{number}",
        number=random.choice(["", f"{words()} {number}"]),
        language=random.choice(["en", "cy", "fr_CA", "zh_Hant"]),
        title=words(),
        other_titles=list(dict.fromkeys(words() for _ in range(random.randrange(3)))),
        link=random.choice(["", "https://example.org/?a=1&b=2", f"https://example.org/{'a' * 480}"]),
        date={"text": maybe(), **ends},
        images=some(lambda: {"file": picture, "alt": maybe(), "credit": maybe(), "rights": rights()}),
        notes=some(lambda: {"title": words(), "text": words()})[:1],
        stories=[{"id": "s", "title": words(), "passages": [{"id": f"b{n}"} | block() for n in range(3)]}],
        **{name: maybe() for name in LINES},
        **{name: some(lambda: {"heading": words(), "text": maybe()}) for name in PASSAGE_FIELDS},
    )


@pytest.fixture
def records(catalogue, tmp_path):
    files = {MediaKind.RECORDING: TONES["ogg"], MediaKind.FILM: reel(), MediaKind.SUBTITLES: SRT}
    played = [catalogue.media.take_played(write(tmp_path, files) / kind, kind) for kind in files]
    picture, random = catalogue.get(Record, "top").images[0].file, Random(1)
    made = [a_record(random, number, picture, *played) for number in range(60)]
    with catalogue.changing("ada") as change:
        for each in made:
            change.save(each, base=0)
    return made


def exported(catalogue, format):
    export_records(catalogue, format, out := io.BytesIO())
    return out.getvalue()


def carried(record):
    """LIDO and Linked Art have no place for stories, or for the ids of passages and notes."""
    without_ids = {name: {"__all__": {"id"}} for name in (*PASSAGE_FIELDS, "notes")}
    return record.model_dump(exclude={"stories": True} | without_ids)


@pytest.mark.parametrize("format", ["json", "lido", "linked-art"])
def test_any_record_comes_back_unchanged(catalogue, records, bring, tmp_path, format):
    content = exported(catalogue, format)
    outcome = bring(content)
    assert (outcome.unchanged, outcome.refusals, outcome.warnings) == (len(records) + 1, [], [])
    if format != "json":
        shutil.copytree(catalogue.folder / "media", tmp_path / "media")
    files = {"exhibitions/own.toml": 'title = "Own"\nrecords = ["own"]', "records/own.toml": 'title = "Own"'}
    with open_catalogue(tmp_path / "elsewhere", starter=write(tmp_path / "own", files)) as elsewhere:
        bring(content, into=elsewhere)
        for here in records:
            there = elsewhere.get(Record, here.id)
            assert there == here if format == "json" else carried(there) == carried(here)
            assert all(map(elsewhere.media.holds, walk.media(there).values()))


@needs_shared
def test_any_record_is_valid_lido_and_linked_art(catalogue, records):
    lido = etree.XMLSchema(etree.parse(SHARED / "museum-files/lido/schema/lido-v1.1.xsd"))
    assert lido.validate(etree.fromstring(exported(catalogue, "lido"))), lido.error_log
    schemas = [
        json.loads(each.read_bytes()) for each in sorted(SHARED.glob("museum-files/linkedart/schema/*"))
    ]
    registry = Registry().with_resources((each["$id"], Resource.from_contents(each)) for each in schemas)
    validator = Draft202012Validator(schemas[-1], registry=registry)
    assert not validator.is_valid({"type": "HumanMadeObject"})
    for each in json.loads(exported(catalogue, "linked-art"))["@graph"][::4]:
        validator.validate(each)
