"""A museum with a block of every kind, covers, files with and without rights, and awkward words."""

import pyvips
import tomli_w

from tests.catalogue.reels import SRT, reel
from tests.catalogue.sounds import TONES
from tests.catalogue.workshop import po

AWKWARD = '<b>A</b> &amp; "{{ 7 * 7 }}" <img src="file:///nowhere">'
COVERED = "Grim Rascal"
ADDRESS = "https://museum.example/toys"
EVERYWHERE = {"uses": ["gallery", "web", "print"], "holder": "Ada Lovell"}
LONG = "Llanfairpwllgwyngyllgogerychwyrndrobwllllantysiliogogogoch"


def photograph(shade, size=(400, 300)):
    across, down = pyvips.Image.xyz(*size).bandsplit()
    return (across / 3).bandjoin([down / 3, across * 0 + shade]).cast("uchar").write_to_buffer(".jpg")


def passages(*texts):
    return [{"id": f"p{n}", "text": text} for n, text in enumerate(texts)]


def cover(id, *targets, **more):
    ticked = [dict(zip(("kind", "id"), each.split(":"), strict=False)) for each in targets]
    return {"id": id, "title": f"Note {id}", "text": "Why.", "behaviour": "cover", "targets": ticked} | more


SUBTITLES = [{"language": "en", "file": "en.srt"}, {"language": "ar", "file": "ar.srt"}]
SPOTS = [{"id": "tip", "title": "The tip", "text": "It is iron.", "x": 0.25, "y": 0.5}]
SPOTS += [{"id": "rim", "title": "The rim", "text": AWKWARD, "x": 0.8, "y": 0.2}]
BLOCKS = [
    {"id": "film", "kind": "film", "heading": "At play", "file": "film.mp4", "subtitles": SUBTITLES},
    {"id": "voice", "kind": "recording", "speaker": "Mrs Adler", "file": "voice.mp3", "subtitles": SUBTITLES},
    {"id": "spots", "kind": "hotspots", "picture": "open.jpg", "alt": "A top", "spots": SPOTS},
    {
        "id": "letter",
        "kind": "document",
        "text": "Dear Sir,\nIt spins.",
        "picture": "open.jpg",
        "alt": "A letter",
    },
]
NAMED = [{"language": "en", "file": "named.srt"}]
BLOCKS += [{"id": "named", "kind": "recording", "file": "named.wav", "subtitles": NAMED}]
BLOCKS = [each | {"rights": EVERYWHERE} for each in BLOCKS]
BLOCKS += [
    {
        "id": "years",
        "kind": "timeline",
        "events": [{"id": "e", "title": "A fair", "date": {"earliest": -50}}],
    },
    {
        "id": "said",
        "kind": "quotation",
        "text": "It never stopped.",
        "speaker": "A child",
        "source": "A diary",
    },
    {"id": "plain", "text": AWKWARD},
    {"id": "lent", "kind": "document", "text": "A lent letter.", "picture": "lent.jpg"},
]
CARDS = [
    {"id": f"c{n}", "name": name, "copies": 2} for n, name in enumerate([LONG, "Hen", "<b>Cow</b>", "Dog"])
]
CARDS[1] |= {"picture": "scan.jpg", "rights": EVERYWHERE, "story": "hen"}
CARDS[3] |= {"picture": "lent-scan.jpg"}
CARDS += [{"id": "grim-rascal", "name": COVERED, "copies": 2, "picture": "grim.jpg", "rights": EVERYWHERE}]
DOCUMENTS = {
    "exhibitions/toys": {
        "title": "Toys & <games>",
        "records": ["top", "grim-rascal-mask", "doll", "index", "race"],
        "languages": ["en", "ar", "bn"],
        "typeface": "</style><b>'; }",
        "logo": "logo.jpg",
        "site_address": f"{ADDRESS}/index.html",
    },
    "records/top": {
        "title": "Spinning top",
        "number": "B.1-1990",
        "summary": AWKWARD,
        "date": {"text": "1930", "earliest": 1930, "latest": 1930},
        "pack": "animals",
        "images": [
            {
                "id": "open",
                "file": "open.jpg",
                "alt": AWKWARD,
                "rights": EVERYWHERE | {"until": "2999-03-31"},
            },
            {"id": "lent", "file": "lent.jpg", "alt": "Lent"},
        ],
        "stories": [{"id": "all", "title": "Every kind", "passages": BLOCKS}],
        "rules": passages("Call snap.", f"{COVERED} beats all.", "A second secret."),
        "related": [{"id": "doll", "record": "doll"}, {"id": "mask", "record": "grim-rascal-mask"}],
        "notes": [
            cover(
                "card", "card:grim-rascal", behaviour="replace", stand_in={"id": "deputy", "name": "Deputy"}
            ),
            cover("rule", "passage:p2", sources=[{"label": "More", "link": "https://a.example/grim-rascal"}]),
        ],
    },
    "records/grim-rascal-mask": {"title": f"Mask of {COVERED}"},
    "records/doll": {"title": "Hidden doll", "summary": "Made of rags.", "notes": [cover("doll", "record")]},
    "records/index": {"title": "Card index"},
    "records/race": {"title": "A race", "pack": "race"},
    "packs/animals": {
        "settings": {"family": "snap"},
        "cards": CARDS,
        "stories": [{"id": "hen", "title": "About hens", "passages": passages("They cluck.")}],
    },
    "packs/race": {
        "settings": {"family": "race", "length": 12, "dice": [2], "counters": 2},
        "squares": [{"number": 4, "picture": "open.jpg", "effects": [{"do": "move", "by": 3}]}],
    },
}
FILES = {f"{name}.toml": tomli_w.dumps(each) for name, each in DOCUMENTS.items()}
FILES |= {f"{name}.jpg": photograph(40 * n) for n, name in enumerate(["open", "lent", "logo", "grim"])}
FILES |= {f"{name}.jpg": photograph(90 * n, (270, 420)) for n, name in enumerate(["scan", "lent-scan"])}
FILES |= {
    "film.mp4": reel(),
    "voice.mp3": TONES["mp3"],
    "en.srt": SRT.replace("I always", "Tom & <co>"),
    "named.srt": SRT.replace("I always", COVERED),
    "named.wav": TONES["wav"],
    "ar.srt": SRT.replace("We played every Sunday.", "كنا نلعب"),
    "translations/ar.po": po({"Spinning top": "بلبل", "Hen": "دجاجة"}),
}
