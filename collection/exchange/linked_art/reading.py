"""Read Linked Art objects, as museums really write them."""

import re
from typing import Any

from collection.exchange import linked_art as terms
from collection.exchange.attribution import qualified, qualifier_at
from collection.exchange.cleaning import language_code, plain
from collection.exchange.column_names import squashed
from collection.exchange.entry import Entry, finished
from collection.exchange.incoming import Incoming, Place, Refused, Source
from collection.exchange.json_values import pick, text, texts
from collection.exchange.language_tags import FOREIGN, distance, language_named, widen_languages
from collection.exchange.own_records import finished_as_ours
from collection.model.record import DETAILS, PASSAGE_FIELDS

_OBJECTS = {"humanmadeobject", "manmadeobject", "digitalobject"}
_OTHERS = {"person", "group", "place", "activity", "set", "visualitem", "linguisticobject", "type"}
_LANGUAGE_CODES = {id: code for code, id in terms.LANGUAGES.items()}
_LANGUAGE_ADDRESS = re.compile(rf"(?:{terms.OUR_LANGUAGES}|.*/iso639-[123]/)([\w-]+)")
_NUMBER_LABEL = re.compile(r"accession|inventory|object ?n|registration", re.IGNORECASE)
_CRM_NUMBER = re.compile(r"^e\d+")  # as in crm:E22_Human-Made_Object


def _kinds(node: Any) -> set[str]:
    return {_CRM_NUMBER.sub("", squashed(re.split("[:/#]", each)[-1])) for each in _written_kinds(node)}


def _written_kinds(node: Any) -> list[str]:
    return texts(node, "type") + texts(node, "@type")


def is_linked_art(value: dict[str, Any]) -> bool:
    kinds = _kinds(value)
    # A plain record may well have the type "digital object".
    is_object = kinds & _OBJECTS and not ("title" in value and "@context" not in value)
    return bool(is_object or (kinds & (_OBJECTS | _OTHERS) and value.keys() & {"_label", "identified_by"}))


def read_linked_art(source: Source, place: Place, node: dict[str, Any]) -> Incoming | Refused:
    if not _OBJECTS & _kinds(node):
        return Refused(place, f"describes a {_written_kinds(node)[0]}, not an object")
    if not node.keys() & {"_label", "identified_by"}:
        return Refused(
            place, "only points to an object, and nothing is fetched; save the object's own record"
        )
    reader = _Reader(node, Entry(place, source.choices.language or source.source_language))
    if (entry := reader.read()).id:
        return finished_as_ours(source, entry, reader.our_images(), reader.note_titles)
    widen_languages(entry)
    return finished(entry)


def _classes(node: Any) -> set[str]:
    """AAT numbers, however the museum spells their addresses, or reaches them through its own terms."""
    paths = (), ("id",), ("equivalent", "id")
    return {id[-9:] for path in paths for id in texts(node, "classified_as", *path)}


def _qualifier(node: Any) -> str:
    return next(filter(None, map(qualifier_at, sorted(_classes(node)))), "")


def _language(node: Any) -> str:
    ids = texts(node, "language", "id") + texts(node, "language", "equivalent", "id")
    tags = [*texts(node, "language", "notation"), *texts(node, "language")]
    tags += [found[1] for id in ids if (found := _LANGUAGE_ADDRESS.fullmatch(id))]
    tags += [_LANGUAGE_CODES.get(id[-9:], "") for id in ids]
    tags += [language_named(each) for each in texts(node, "language", "_label")]
    return next(filter(None, map(language_code, tags)), "")


class _Reader:
    def __init__(self, node: dict[str, Any], entry: Entry) -> None:
        self._node = node
        self._entry = entry
        self.note_titles: dict[str, str] = {}
        entry.key = text(node, "id") or text(node, "@id")
        entry.id = (
            entry.key.removeprefix(terms.OUR_RECORDS) if entry.key.startswith(terms.OUR_RECORDS) else ""
        )

    def read(self) -> Entry:
        node, entry = self._node, self._entry
        self._titles()
        self._numbers()
        self._production()
        self._statements()
        kinds = [each for each in pick(node, "classified_as") if terms.ARTWORK not in text(each, "id")]
        kinds.sort(key=lambda kind: terms.TYPE_OF_WORK not in _classes(kind))
        pages = pick(node, "subject_of") + pick(node, "subject_of", "digitally_carried_by")
        pages = [
            page for page in pages if terms.WEB_PAGE in _classes(page) or text(page, "format") == "text/html"
        ]
        links = [self._exact(each, "id") for each in pick(pages, "access_point") + pages]
        entry.texts |= {
            "object_type": next(filter(None, map(self._label, kinds)), ""),
            "holder": self._labels(pick(node, "current_owner")),
            "location": self._labels(pick(node, "current_location")),
            "link": next(filter(None, links), ""),
        }
        entry.add_detail("materials", [("", self._label(each)) for each in pick(node, "made_of")])
        if not entry.id:
            files = texts(node, "representation", "digitally_shown_by", "access_point", "id")
            entry.keep("Images", texts(node, "representation", "id") + files)
            entry.keep("Record id", [entry.key])
        return entry

    def our_images(self) -> list[dict[str, Any]]:
        images = []
        for each in pick(self._node, "representation"):
            said = {text(one, "_label"): self._exact(one, "content") for one in pick(each, "referred_to_by")}
            file = text(each, "digitally_shown_by", "access_point", "id").removeprefix(terms.OUR_FILES)
            image: dict[str, Any] = {name: said.get(name, "") for name in ("alt", "credit")}
            if "rights uses" in said:
                uses = [use for use in re.findall(r"\w+", said["rights uses"]) if use != "none"]
                holder, until = said.get("rights holder", ""), said.get("rights until")
                image["rights"] = {"holder": holder, "uses": uses, "until": until}
            images.append(image | {"id": self._exact(each, "_label"), "file": file})
        return images

    def _identifiers(self, node: Any, kind: str) -> list[Any]:
        return [each for each in self._with_content(node, "identified_by") if kind in _kinds(each)]

    def _with_content(self, node: Any, key: str) -> list[Any]:
        """Our own passage may be only a heading."""
        return [
            each
            for each in pick(node, key)
            if self._exact(each, "content") or (self._entry.id and pick(each, "identified_by"))
        ]

    def _exact(self, node: Any, key: str) -> str:
        """Our own text is already plain, and may hold a literal <b> or be N/A."""
        clean = str.strip if self._entry.id else plain
        return next((clean(str(each)) for each in pick(node, key) if isinstance(each, str | int)), "")

    def _in_own_language(self, nodes: list[Any]) -> list[Any]:
        return [each for each in nodes if distance(_language(each), self._entry.language) < FOREIGN] or nodes

    def _label(self, node: Any) -> str:
        names = self._in_own_language(self._identifiers(node, "name"))
        notations = pick(node, "notation")
        notations.sort(key=lambda each: text(each, "@language") != self._entry.language)
        return self._exact(node, "_label") or self._exact(names, "content") or text(notations, "@value")

    def _labels(self, nodes: list[Any]) -> str:
        return "; ".join(dict.fromkeys(filter(None, map(self._label, nodes))))

    def _titles(self) -> None:
        entry = self._entry
        names = sorted(
            self._identifiers(self._node, "name"), key=lambda name: terms.PRIMARY_NAME not in _classes(name)
        )
        entry.texts["title"] = self._exact(names, "content") or self._exact(self._node, "_label")
        entry.language = _language(names[:1]) or entry.language
        for name in names[1:]:
            language, title = _language(name), self._exact(name, "content")
            if language in ("", entry.language, *entry.translations):
                entry.other_titles.append(title)
            else:
                entry.translate("title", language, title)

    def _numbers(self) -> None:
        def doubt(identifier: Any) -> int:
            labels = texts(identifier, "_label") + texts(identifier, "classified_as", "_label")
            if terms.ACCESSION_NUMBER in _classes(identifier):
                return 0
            if _NUMBER_LABEL.search(" ".join(labels)):
                return 1
            if terms.REPOSITORY_NUMBER in _classes(identifier) or not labels:
                return 3 if text(identifier, "content").isdecimal() else 2
            return 4

        ranked = sorted(self._identifiers(self._node, "identifier"), key=doubt)
        if self._entry.id:
            versions = [each for each in ranked if text(each, "_label") == terms.VERSION]
            self._entry.version = text(versions, "content")
            ranked = [each for each in ranked if each not in versions]
        if ranked and doubt(ranked[0]) < 4:
            self._entry.texts["number"] = self._exact(ranked.pop(0), "content")
        self._entry.keep("Other numbers", texts(ranked, "content"))

    def _production(self) -> None:
        entry = self._entry
        whole = pick(self._node, "produced_by") + pick(self._node, "created_by")
        steps = whole + pick(whole, "part") + pick(whole, "consists_of")
        said = self._in_own_language(pick(steps, "referred_to_by"))
        makers = [maker for step in steps for maker in self._makers(step) if maker]
        entry.texts["maker"] = "; ".join(dict.fromkeys(makers)) or self._exact(said, "content")
        entry.texts["place"] = self._labels(pick(steps, "took_place_at"))
        for span in pick(steps, "timespan")[:1]:
            names = self._identifiers(span, "name")
            own = self._exact(self._in_own_language(names), "content")
            entry.texts["date"] = own or self._exact(span, "_label")
            for name in names:
                entry.translate("date", _language(name), self._exact(name, "content"))
            entry.earliest = self._year(text(span, "begin_of_the_begin"), "12-31", +1)
            entry.latest = self._year(text(span, "end_of_the_end"), "01-01", -1)

    def _year(self, instant: str, day: str, step: int) -> str:
        """A span may end at the first instant after it, or have been moved to another time zone.

        Others write any year as its 1 January, so the date's own words decide.
        """
        written = self._entry.texts["date"]
        if (found := re.match(rf"(\d{{4}})-{day}", instant)) and found[1] not in written:
            year = str(int(found[1]) + step)
            return year if year in written else instant
        return instant

    def _makers(self, step: Any) -> list[str]:
        """A doubt may be stated of the step, or of an assignment to it. A model is only an influence."""
        named = [(step, "carried_out_by")]
        named += [(step, "influenced_by")] if _qualifier(step) else []
        for each in pick(step, "assigned_by") + pick(step, "attributed_by"):
            if text(each, "assigned_property") in ("", "carried_out_by") and _qualifier(each):
                named.append((each, "assigned"))
        return [
            qualified(self._label(actor), _qualifier(node))
            for node, key in named
            for assigned in pick(node, key)
            for actor in pick(assigned, "carried_out_by") or [assigned]  # a whole production may be assigned
        ]

    def _statements(self) -> None:
        entry = self._entry
        stated = self._with_content(self._node, "referred_to_by")
        for name, detail in DETAILS.items():
            found = [each for each in stated if _classes(each).intersection(detail.aat)]
            entry.add_detail(name, [(_language(each), self._exact(each, "content")) for each in found])
            stated = [each for each in stated if each not in found]
        described = [each for each in stated if _classes(each) & terms.DESCRIPTIONS]
        descriptions = self._in_own_language(described)
        by_language: dict[str, list[Any]] = {}
        for each in described:
            if each not in descriptions:
                by_language.setdefault(_language(each), []).append(each)
        for each in stated:
            content = self._exact(each, "content")
            label = text(each, "_label") or text(each, "classified_as", "_label")
            heading = self._exact(self._identifiers(each, "name"), "content") if entry.id else ""
            if re.search("content (?:note|warning|advis)", label, re.IGNORECASE):
                entry.notes.append(content)
                self.note_titles.setdefault(content, heading)
            elif entry.id and label in ("summary", "keepsake"):
                entry.texts[label] = content
            elif each in descriptions:
                path = entry.add_passage(
                    label if label in PASSAGE_FIELDS else "description", content, heading
                )
                for language, alike in by_language.items():
                    if len(alike) == len(descriptions):
                        entry.translate(
                            path, language, self._exact(alike[descriptions.index(each)], "content")
                        )
            else:
                known = sorted(terms.STATEMENTS[id] for id in _classes(each) if id in terms.STATEMENTS)
                entry.offer(known[0] if known else label or "Notes", [content])
