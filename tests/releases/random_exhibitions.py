"""Exhibitions whose records share pictures, packs and words, and what each of their notes should hide.

Every name and passage holds a tag that nothing else has, so a leak is found by looking for the tag.
Nothing here uses the code that covers.
"""

import re
from functools import partial
from random import Random

from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import MediaKind
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from tests.catalogue.sounds import TONES
from tests.catalogue.workshop import FILES, SVG, write

LANGUAGES = ("en", "fr")
TAG = re.compile(r"q[npw]\d\dx|[0-9a-f]{64}\.\w+")  # of a name, a passage, other wording, or a stored file
NAMES = [f"Old qn{n:02}x" for n in range(14)]
PASSAGES = [f"Long ago qp{n:02}x came." for n in range(24)]
FILLERS = [Record(id=f"plain-{n}", title=f"Plain {n}", object_type="Toy") for n in range(10)]


def tags(text):
    return set(TAG.findall(text.lower()))


def french(text):
    """A name inside a sentence is inflected, as it would be in Polish."""
    if text in NAMES:
        return text.replace("Old", "Père")
    return re.sub(r"(qn\d\dx)", r"\1owi", text.replace("Long ago", "Jadis"), flags=re.IGNORECASE) + " (fr)"


def substance(block):
    """The prose and the pictures of a block and its parts."""
    parts = [block, *block.get("spots", ()), *block.get("events", ())]
    return " ".join(part.get(field, "") for part in parts for field in ("text", "picture"))


class Case:
    def __init__(self, seed, pictures, recordings):
        self.id, self._chance, self._pictures, self._sounds = (
            f"case-{seed}",
            Random(seed),
            pictures,
            recordings,
        )
        self.secrets = {}  # tags, by record and note
        self._about = {}  # the same, of advisory notes too
        self.packs = [self._pack(n) for n in range(2)]
        self.records = [self._record(n) for n in range(4)]
        self.exhibition = {
            "id": self.id,
            "languages": LANGUAGES,
            "records": [each["id"] for each in self.records] + [each.id for each in FILLERS],
            "logo": self._picture(),
            **self._words("title", "introduction", "credits"),
        }

    def hidden(self, lifted):
        return {tag for note, secrets in self.secrets.items() if note not in lifted for tag in secrets}

    def documents(self):
        yield Exhibition(**self.exhibition)
        yield from (Record(**each) for each in self.records)
        yield from (Pack(**each) for each in self.packs)

    def _text(self, plain, share=0.25):
        name, chance = self._chance.choice(NAMES), self._chance
        if chance.random() > share:
            return plain
        spelling = chance.choice([name, name.upper(), name.replace(" ", "-"), f"{name}s", french(name)])
        return chance.choice(
            [spelling, f"{plain}: “{spelling}”", f"这是{spelling}的", chance.choice(PASSAGES)]
        )

    def _words(self, *fields):
        return {field: self._text(field.capitalize()) for field in fields}

    def _picture(self):
        return self._chance.choice(self._pictures)

    def _passages(self, prefix):
        return [
            {"id": f"{prefix}-{n}", "text": self._chance.choice(PASSAGES), "heading": self._text("", 0.1)}
            for n in range(2)
        ]

    def _block(self, id):
        prose, picture = partial(self._chance.choice, PASSAGES), self._picture()
        part = {"id": "one", "text": prose(), **self._words("title")}
        return {"id": id, "text": prose()} | self._chance.choice(
            [
                {"kind": "hotspots", "picture": picture, "spots": [part | {"x": 0, "y": 1}]},
                {"kind": "timeline", "events": [part | {"picture": picture, "date": {"earliest": 1851}}]},
                {"kind": "document", "picture": picture, **self._words("alt", "credit")},
                {"kind": "quotation", **self._words("speaker", "source")},
            ]
        )

    def _story(self, id):
        blocks = [*self._passages(id), self._block(f"{id}-block")]
        story = {"id": id, "picture": self._picture(), "passages": blocks, **self._words("title")}
        recordings = [{"language": "en", "file": self._chance.choice(self._sounds)}]
        return story | {"sources": [self._words("label")], "recordings": recordings}

    def _pack(self, number):
        cards = [
            {"id": f"c{n}", "name": name, "picture": self._picture(), "group": f"g{n // 2}", "story": "lore"}
            | self._words("instruction")
            for n, name in enumerate(self._chance.sample(NAMES, 6))
        ]
        return {
            "id": f"{self.id}-pack-{number}",
            "settings": {"family": "happy-families"},
            "cards": cards,
            "groups": [{"id": f"g{n}", "name": self._text(f"Group {n}")} for n in range(3)],
            "stories": [self._story("lore")],
            "back": self._picture(),
            **self._words("provenance"),
        }

    def _record(self, number):
        pack = self._chance.choice([*self.packs, None])
        record = {
            "id": f"{self.id}-{number}",
            "pack": pack and pack["id"],
            "other_titles": [self._text("Also")],
            "date": self._words("text"),
            "description": self._passages("what"),
            "rules": self._passages("rule"),
            "images": [{"id": "front", "file": self._picture(), **self._words("alt", "credit")}],
            "stories": [self._story("tale")],
            "related": [
                {"id": "next", "record": f"{self.id}-{(number + 1) % 4}", **self._words("title", "text")}
            ],
            **self._words("title", "object_type", "maker", "place", "holder", "summary", "keepsake"),
        }
        return record | {
            "notes": [self._note(f"n{n}", record, pack) for n in range(self._chance.choice([0, 1, 1, 2]))]
        }

    def _note(self, id, record, pack):
        stories = [*record["stories"], *(pack["stories"] if pack else ())]
        cards = pack["cards"] if pack else []
        things = {("image", "front"): record["images"][0]["file"]}
        things |= {("passage", each["id"]): each["text"] for each in record["description"] + record["rules"]}
        for story in stories:
            sound = story["recordings"][0]["file"]
            things |= {("passage", each["id"]): f"{substance(each)} {sound}" for each in story["passages"]}
            things["story", story["id"]] = " ".join(
                [story["picture"], sound, *map(substance, story["passages"])]
            )
        whole = " ".join(
            [*things.values(), *(each["picture"] for each in cards), pack["back"] if pack else ""]
        )
        things |= {("card", each["id"]): f"{each['name']} {each['picture']}" for each in cards}
        targets = self._chance.sample(sorted(things), 2)
        if self._chance.random() < 0.1:
            targets, things = [("record", None)], {("record", None): whole}
        note = {
            "id": id,
            "targets": [{"kind": kind, "id": id} for kind, id in targets],
            **self._words("title", "text"),
        }
        can_replace = any(kind == "card" for kind, _ in targets)
        note["behaviour"] = self._chance.choice(["advise", "cover", "cover", *["replace"] * 3 * can_replace])
        if note["behaviour"] == "replace":
            note["stand_in"] = {"id": "deputy", "name": self._text("Deputy"), "picture": self._picture()}
        self._about[record["id"], id] = tags(" ".join(things[each] for each in targets))
        if note["behaviour"] != "advise":
            self.secrets[record["id"], id] = self._about[record["id"], id]
        return note


class School(Case):
    """Its exhibition has an audience, and withholds. Ids, links and the wording of others spell names too."""

    def __init__(self, seed, pictures, recordings):
        self.withheld, self.covered, self._stricter, self._worded = set(), set(), [], 0
        self._last_id = None
        super().__init__(seed, pictures, recordings)
        self.exhibition |= {"audience": "young", "stricter": self._stricter}

    def _slug(self, plain):
        return (
            self._chance.choice([plain, plain, f"{plain}-{self._chance.choice(NAMES)}"])
            .lower()
            .replace(" ", "-")
        )

    def _story(self, id):
        story = super()._story(id)
        story["sources"].insert(
            0, {"label": self._text("Book"), "link": f"https://example.org/{self._slug('a')}"}
        )
        return story | {"rights": {"holder": self._text("Lender")}}

    def _pack(self, number):
        pack = super()._pack(number)
        for card in pack["cards"]:
            card["id"] = card["name"].lower().replace(" ", "-")
        return pack | {"id": self._slug(pack["id"])}

    def _record(self, number):
        record = super()._record(number)
        id, record["related"][0]["record"] = self._slug(record["id"]), self._last_id
        self._last_id = id
        record["wordings"] = [self._wording(audience, "summary") for audience in ("young", "scholars")]
        for note in record["notes"]:
            secrets = self._about[record["id"], note["id"]]
            for each in record["description"]:
                if {"kind": "passage", "id": each["id"]} in note["targets"]:
                    path = f"description.{each['id']}.text"
                    if all(other["of"] != path for other in record["wordings"]):
                        record["wordings"].append(self._wording("young", path))
                    secrets |= tags(next(e["text"] for e in record["wordings"] if e["of"] == path))
            behaviours = [note["behaviour"], self._chance.choice(["advise", "cover", "withhold"])]
            if self._chance.random() < 0.3:
                note["behaviour"] = behaviours[0] = "withhold"
            self._stricter.append({"record": id, "note": note["id"], "behaviour": behaviours[1]})
            if "withhold" in behaviours:
                self.withheld |= secrets
            elif set(behaviours) != {"advise"}:
                self.covered |= secrets
        record["lent_until"] = self._chance.choice([None, "2090-01-01"])
        return record | {"id": id, "number": self._text(f"{self.id}.{number}", 0.2) + f" {self.id} {number}"}

    def _wording(self, audience, of):
        self._worded += 1
        return {"audience": audience, "of": of, "text": f"For {audience} qw{self._worded:02}x."}


def publish_cases(folder, seeds, kind=Case):
    """One release, with an exhibition for each seed."""
    with open_catalogue(folder / "data", starter=write(folder / "files", FILES)) as catalogue:
        drawn = write(folder / "art", {f"{n}.svg": SVG.replace('"2"', f'"{1 + n / 20}"') for n in range(30)})
        pictures = [catalogue.media.take(file) for file in sorted(drawn.iterdir())]
        sounds = [
            catalogue.media.take_played(file, MediaKind.RECORDING)
            for file in sorted(write(folder / "sounds", TONES).iterdir())
        ]
        cases = [kind(seed, pictures, sounds) for seed in seeds]
        with catalogue.changing("test") as change:
            for document in [*FILLERS, *(each for case in cases for each in case.documents())]:
                change.save(document, base=0)
                texts = walk.texts(document)
                entries = {path: Translation(text=french(text), source=text) for path, text in texts.items()}
                change.translate(type(document), document.id, "fr", entries, base=0)
        publish(catalogue)
    return folder / "data", cases
