"""Read LIDO records, with their languages."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from lxml import etree

from collection.exchange.attribution import in_role, is_address, qualified, qualifier_at
from collection.exchange.cleaning import language_code, plain
from collection.exchange.entry import Entry, finished
from collection.exchange.incoming import Incoming, Place, Refused, Source
from collection.exchange.language_tags import FOREIGN, distance, widen_languages
from collection.exchange.lido import LANG, OUR_SOURCE
from collection.exchange.own_records import finished_as_ours
from collection.model.record import DETAILS, PASSAGE_FIELDS

# Events of making, by their terms or their ids in the LIDO terminology.
_MAKING = re.compile(
    r"\b(?:production|creation|création|lido000(?:07|12)|herstellung|hergestellt|entstehung|schöpfung|"
    r"vervaardiging|productie|tillverkning|tillkomst|valmistus|produzione|creazione|producción|creación|"
    r"fabrication|manufacture|made|gemalt|gezeichnet|aufgenommen|δημιουργία|παραγωγή)\b|_creation"
)
_NEARLY_MAKING = re.compile(
    r"design|entwurf|publication|veröffentlich|herausgegeben|print|druck|execution|ausführung"
)
_INVENTORY = re.compile(r"invent|accession|object.?n|objektn|lido00113|300312355")
_FORMER = re.compile(r"former|(?<![a-z])old|previous|ehemalig|früher|ancien|\balte?\b|lido01019")
_ALTERNATIVE = re.compile(r"alternat|non.?preferred|lido00170|^false$|^no$")
_PREFERRED = re.compile(r"preferred|lido00169|^true$|^yes$")
_NOT_FOR_VISITORS = re.compile(
    r"\bintern(?:al|e[rs]?)?(?![a-z])|private|staff|confidential|vertraulich|(?:not|non).?public|"
    r"provenan|provenien|condition|zustand|conservation|restaurier|acquisition|valuation|insurance"
)
_IDENTIFICATION = "descriptiveMetadata/objectIdentificationWrap"
_KEPT = {
    "Inscriptions": f"{_IDENTIFICATION}//inscriptionTranscription",
    "Classification": "descriptiveMetadata//classification/term",
    "Subjects": "descriptiveMetadata//subjectConcept/term",
    "Images": "administrativeMetadata//linkResource",
    "Record id": "administrativeMetadata/recordWrap/recordID",
}


class _Value(NamedTuple):
    text: str
    language: str
    element: Any


def read_lido(source: Source, records: Iterable[Any]) -> Iterator[Incoming | Refused]:
    source.format = "LIDO"
    for position, lido in enumerate(records, 1):
        yield read_record(source, source.place(position), lido)


def read_record(source: Source, place: Place, lido: Any) -> Incoming | Refused:
    others = _other_languages(lido)
    reader = _Reader(lido, Entry(place, source.choices.language or source.source_language))
    if (entry := reader.read()).id:
        return finished_as_ours(source, entry, reader.our_images(), reader.note_titles)
    for other in others:
        _add_language(entry, _Reader(other, Entry(place)).read())
    widen_languages(entry)
    return finished(entry)


def _other_languages(lido: Any) -> list[Any]:
    """A record may repeat its whole description in each language. All but the first are taken out of it."""
    others: dict[str, Any] = {}
    blocks = _all(lido, "descriptiveMetadata")
    for block in blocks[1:]:
        if (language := block.get(LANG)) and language != blocks[0].get(LANG):
            others.setdefault(language, etree.Element("lido")).append(block)
    return list(others.values())


def _add_language(entry: Entry, other: Entry) -> None:
    """What both say is a translation. What only the other says is better than nothing."""
    for name, text in other.texts.items():
        if not entry.texts.get(name):
            entry.texts[name] = text
        entry.translate(name, other.language, text)
    for name, passages in other.passages.items():
        own = entry.passages.setdefault(name, passages)
        said = [each["text"] for each in passages]
        if len(own) in (1, len(said)):
            for passage, text in zip(own, said if own[1:] else ["\n\n".join(said)], strict=True):
                entry.translate(f"{name}.{passage['id']}.text", other.language, text)
        else:
            entry.keep(f"{name} ({other.language})", said)
            entry.warnings.append(
                f"its {name} has other paragraphs in {other.language}; they are kept as extra"
            )
    entry.other_titles += other.other_titles
    entry.notes += other.notes if len(other.notes) > len(entry.notes) else []
    entry.earliest, entry.latest = entry.earliest or other.earliest, entry.latest or other.latest
    for name, text in other.extra.items():
        entry.extra.setdefault(name, text)


def _preference(value: _Value) -> int:
    pref = (_attribute(value.element, "pref") or _attribute(value.element.getparent(), "pref")).lower()
    return 2 if _ALTERNATIVE.search(pref) else 0 if _PREFERRED.search(pref) else 1


def _all(element: Any, path: str) -> list[Any]:
    """In any namespace or none, as exports differ."""
    return list(element.iterfind(re.sub(r"\b(?=[a-zA-Z])", "{*}", path)))


def _attribute(element: Any, name: str) -> str:
    return next((str(value) for key, value in element.items() if key.rpartition("}")[2] == name), "")


class _Reader:
    def __init__(self, lido: Any, entry: Entry) -> None:
        self._lido = lido
        self._entry = entry
        ours = [each for each in _all(lido, "lidoRecID") if _attribute(each, "source") == OUR_SOURCE]
        entry.id = (ours[0].text or "").strip() if ours else ""
        self.note_titles: dict[str, str] = {}

    def read(self) -> Entry:
        lido, entry = self._lido, self._entry
        entry.key = " ".join(self._texts(lido, "lidoRecID", _KEPT["Record id"]))
        self._titles()
        for name, detail in DETAILS.items():
            entry.add_detail(name, [(each.language, each.text) for each in self._values(lido, detail.lido)])
        kinds = _all(lido, "descriptiveMetadata//objectWorkType")
        self._set("object_type", next(filter(None, map(self._terms, kinds)), []))
        self._repository()
        self._making()
        self._descriptions()
        links = self._texts(lido, "administrativeMetadata//recordInfoLink", "objectPublishedID")
        entry.texts["link"] = next((link for link in links if link.startswith("http")), "")
        for name, path in _KEPT.items() if not entry.id else ():
            entry.keep(name, self._texts(lido, path))
        measures = _all(lido, f"{_IDENTIFICATION}//measurementsSet")
        parts = ("measurementType", "measurementValue", "measurementUnit")
        sizes = (" ".join(self._own(each, part) for part in parts) for each in measures)
        entry.add_detail("dimensions", [("", each) for each in sizes])
        entry.version = self._own(lido, "administrativeMetadata//recordInfoID")
        return entry

    def our_images(self) -> list[dict[str, Any]]:
        images = []
        for each in _all(self._lido, "administrativeMetadata/resourceWrap/resourceSet"):
            image: dict[str, Any] = {
                "id": self._own(each, "resourceID"),
                "file": self._own(each, "resourceRepresentation/linkResource").rpartition("/")[2],
                "alt": self._own(each, "resourceDescription"),
                "credit": self._own(each, "rightsResource/creditLine"),
            }
            if uses := self._texts(each, "rightsResource/rightsType/term"):
                image["rights"] = {
                    "holder": self._own(each, "rightsResource/rightsHolder/legalBodyName/appellationValue"),
                    "uses": [use for use in uses if use != "none"],
                    "until": self._own(each, "rightsResource/rightsDate/latestDate") or None,
                }
            images.append(image)
        return images

    def _values(self, element: Any, path: str) -> list[_Value]:
        values = []
        for each in _all(element, path):
            written = "".join(each.itertext())
            text = written.strip() if self._entry.id else plain(written)
            if text or (self._entry.id and _attribute(each, "label")):  # ours may be only a heading
                tag = next((tag for above in (each, *each.iterancestors()) if (tag := above.get(LANG))), "")
                values.append(_Value(text, language_code(tag), each))
        return values

    def _texts(self, element: Any, *paths: str) -> list[str]:
        return [value.text for path in paths for value in self._values(element, path)]

    def _terms(self, concept: Any) -> list[_Value]:
        terms = self._values(concept, "Concept/prefLabel") + self._values(concept, "term")
        terms = [term for term in terms if self._entry.id or not is_address(term.text)]
        return sorted(terms, key=lambda term: _attribute(term.element, "addedSearchTerm") == "yes")

    def _best(self, values: list[_Value]) -> _Value:
        return min(values, key=lambda each: (self._is_foreign(each), _preference(each), self._distance(each)))

    def _distance(self, value: _Value) -> int:
        return distance(value.language, self._entry.language)

    def _is_foreign(self, value: _Value) -> bool:
        return self._distance(value) == FOREIGN

    def _own(self, element: Any, path: str) -> str:
        values = self._values(element, path)
        return self._best(values).text if values else ""

    def _set(self, field: str, values: list[_Value]) -> None:
        """From one text in several languages."""
        if values:
            self._entry.texts[field] = self._best(values).text
            self._translate(field, values)

    def _translate(self, path: str, values: list[_Value]) -> None:
        for value in sorted(values, key=_preference):
            self._entry.translate(path, value.language, value.text)

    def _titles(self) -> None:
        entry = self._entry
        titles = self._values(self._lido, f"{_IDENTIFICATION}/titleWrap/titleSet/appellationValue")
        titles.sort(key=_preference)
        declared = [each.get(LANG, "") for each in _all(self._lido, "descriptiveMetadata")]
        languages = [*(title.language for title in titles[:1]), *map(language_code, declared), entry.language]
        entry.language = next(filter(None, languages), "en")
        if titles:
            entry.texts["title"] = titles[0].text
            self._translate("title", titles)
            translated = {texts["title"] for texts in entry.translations.values()}
            others = (
                each
                for each in titles
                if (_preference(each) == 2 if entry.id else each.text not in translated)
            )
            entry.other_titles = [each.text for each in others]

    def _repository(self) -> None:
        sets = _all(self._lido, f"{_IDENTIFICATION}/repositoryWrap/repositorySet")
        current = [each for each in sets if not _FORMER.search(_attribute(each, "type").lower())]
        numbers = [number for each in current for number in self._values(each, "workID")]

        def doubt(number: _Value) -> tuple[bool, bool]:
            kind = f"{_attribute(number.element, 'type')} {_attribute(number.element, 'label')}".lower()
            return bool(_FORMER.search(kind)), not _INVENTORY.search(kind)

        numbers.sort(key=doubt)
        self._entry.texts["number"] = numbers[0].text if numbers else ""
        self._entry.keep("Other numbers", (number.text for number in numbers[1:]))
        for each in sorted(current, key=lambda each: not _all(each, "repositoryName"))[:1]:
            self._set("holder", self._values(each, "repositoryName/legalBodyName/appellationValue"))
            if self._entry.id:  # other museums name a city here, and we name a gallery
                self._set("location", self._values(each, "repositoryLocation/namePlaceSet/appellationValue"))

    def _making(self) -> None:
        entry = self._entry
        every = _all(self._lido, "descriptiveMetadata/eventWrap/eventSet/event")
        kinds = {event: self._kind(event) for event in every}
        events = [event for event, kind in kinds.items() if _MAKING.search(kind)]
        events = events or [event for event, kind in kinds.items() if not kind or _NEARLY_MAKING.search(kind)]
        actors = [actor for event in events for actor in _all(event, "eventActor")]
        makers = list(dict.fromkeys(filter(None, map(self._maker, actors))))
        entry.texts["maker"] = "; ".join(makers)
        if entry.id and actors:
            self._translate("maker", self._values(actors[0], "displayActorInRole"))
        for event in reversed(events):  # so that the first has the last word
            named = self._values(event, "eventPlace/place/namePlaceSet/appellationValue")
            self._set("place", self._values(event, "eventPlace/displayPlace") or named)
        terms = (term for each in events for term in self._texts(each, ".//termMaterialsTech/term"))
        entry.add_detail("materials", [("", each) for each in terms])
        dated = [event for event in events if self._texts(event, "eventDate/displayDate")]
        dated += [event for event in events if self._texts(event, "eventDate/date/*")]
        for event in dated[:1]:
            dates = self._values(event, "eventDate/displayDate")
            entry.texts["date"] = dates[0].text if dates else ""
            self._translate("date", dates)
            entry.keep("Date", (each.text for each in dates[1:] if each.language == entry.language))
            entry.earliest = self._own(event, "eventDate/date/earliestDate")
            entry.latest = self._own(event, "eventDate/date/latestDate")

    def _kind(self, event: Any) -> str:
        ids = [_attribute(concept, "about") for concept in _all(event, "eventType/Concept")]
        names = self._texts(event, "eventType/conceptID", "eventType/term", "eventType/Concept/prefLabel")
        return " ".join([*ids, *names]).lower()

    def _maker(self, actor: Any) -> str:
        name = self._own(actor, "actorInRole/actor/nameActorSet/appellationValue")
        shown = self._own(actor, "displayActorInRole")
        words, addresses = self._qualifiers(actor)
        if qualifier := (
            self._best(words).text if words else next(filter(None, map(qualifier_at, addresses)), "")
        ):
            return qualified(name, qualifier) or shown
        if addresses and name and not shown:
            self._entry.keep("Attribution", addresses)
            self._entry.warnings.append(
                f"says how {name} is credited only by an address, {addresses[0]}; check it"
            )
            return qualified(name, "qualified attribution")
        if addresses or not name or self._entry.id:
            return shown if addresses else name or shown
        roles = self._texts(actor, "actorInRole/roleActor/term", "actorInRole/roleActor/Concept/prefLabel")
        credited = [in_role(name, role) for role in roles] or [name]
        return name if name in credited else max(credited)

    def _qualifiers(self, actor: Any) -> tuple[list[_Value], list[str]]:
        """In words, and as addresses. LIDO 1.0 has a text here, and 1.1 also allows a concept."""
        path = "actorInRole/attributionQualifierActor"
        values = [each for each in self._values(actor, path) if not len(each.element)]
        values += [
            each for part in ("term", "Concept/prefLabel") for each in self._values(actor, f"{path}/{part}")
        ]
        addresses = [each.text for each in values if is_address(each.text)]
        addresses += self._texts(actor, f"{path}/conceptID")
        addresses += filter(None, (_attribute(each, "about") for each in _all(actor, f"{path}/Concept")))
        return [each for each in values if not is_address(each.text)], addresses

    def _descriptions(self) -> None:
        entry = self._entry
        for each in _all(self._lido, f"{_IDENTIFICATION}/objectDescriptionWrap/objectDescriptionSet"):
            kind, values = _attribute(each, "type").lower(), self._values(each, "descriptiveNoteValue")
            if not values:
                continue
            best = self._best(values)
            heading = _attribute(best.element, "label") if entry.id else ""
            if re.search("content.?(?:note|warning|advis)", kind):
                entry.notes.append(best.text)
                self.note_titles.setdefault(best.text, heading)
            elif _NOT_FOR_VISITORS.search(kind):
                entry.keep(_attribute(each, "type"), (value.text for value in values))
            elif entry.id and kind in ("summary", "keepsake"):
                self._set(kind, values)
            else:
                section = kind if kind in PASSAGE_FIELDS else "description"
                self._translate(entry.add_passage(section, best.text, heading), values)
                for more in values:
                    if more is not best and more.language == best.language:
                        entry.add_passage(section, more.text)
