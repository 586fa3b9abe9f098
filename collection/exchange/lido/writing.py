"""Export records as LIDO 1.1, in the order of elements that its schema sets."""

from typing import IO, Any

from lxml import etree

from collection.errors import CollectionError
from collection.exchange.lido import LANG, NAMESPACE, OUR_SOURCE
from collection.exchange.outgoing import Outgoing, statements
from collection.model import walk
from collection.model.record import DETAILS, Image, Record

_TERMS = "http://terminology.lido-schema.org/lido"
_LOCAL, _URI, _PREFERRED, _ALTERNATIVE = (f"{_TERMS}00{code}" for code in ("100", "099", "169", "170"))
_PRODUCTION, _ITEM, _INVENTORY_NUMBER = (f"{_TERMS}00{code}" for code in ("007", "141", "113"))


def write_lido(outgoing: Outgoing, out: IO[bytes]) -> None:
    if next(outgoing.records(), None) is None:
        raise CollectionError("There are no records to export, and a LIDO file needs at least one.")
    out.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<lido:lidoWrap xmlns:lido="{NAMESPACE}">\n'.encode())
    for record, version in outgoing.without_covered():
        lido = _Writer(record, outgoing.current_translations(record)).element(version)
        out.write(etree.tostring(lido, encoding="UTF-8", pretty_print=True, xml_declaration=False))
    out.write(b"</lido:lidoWrap>\n")


def _add(parent: Any, path: str, text: str | None = None, language: str = "", **attributes: str) -> Any:
    for name in path.split("/"):
        parent = etree.SubElement(parent, f"{{{NAMESPACE}}}{name}")
    parent.text = text
    for name, value in attributes.items():
        if value:
            parent.set(f"{{{NAMESPACE}}}{name}", value)
    if language:
        parent.set(LANG, language.replace("_", "-"))
    return parent


class _Writer:
    def __init__(self, record: Record, translations: dict[str, dict[str, str]]) -> None:
        self._record = record
        self._texts = walk.texts(record)
        self._translations = translations

    def element(self, version: str) -> Any:
        record = self._record
        lido = etree.Element(f"{{{NAMESPACE}}}lido", nsmap={"lido": NAMESPACE})
        _add(lido, "lidoRecID", record.id, type=_LOCAL, source=OUR_SOURCE)
        descriptive = _add(lido, "descriptiveMetadata", language=record.language)
        kind = _add(descriptive, "objectClassificationWrap/objectWorkTypeWrap/objectWorkType")
        self._say(kind, "term", "object_type")
        identification = _add(descriptive, "objectIdentificationWrap")
        titles = _add(identification, "titleWrap")
        self._say(titles, "titleSet/appellationValue", "title", pref=_PREFERRED)
        for title in record.other_titles:
            _add(titles, "titleSet/appellationValue", title, pref=_ALTERNATIVE)
        repository = _add(identification, "repositoryWrap/repositorySet")
        self._say(repository, "repositoryName/legalBodyName/appellationValue", "holder")
        if record.number:
            _add(repository, "workID", record.number, type=_INVENTORY_NUMBER)
        self._say(repository, "repositoryLocation/namePlaceSet/appellationValue", "location")
        sets = _add(identification, "objectDescriptionWrap")
        for name, path, label, words in statements(record, "content-note"):
            description = _add(sets, "objectDescriptionSet", type=name)
            if not words:
                _add(description, "descriptiveNoteValue", label=label)
            self._say(description, "descriptiveNoteValue", path, label=label)
        self._production(_add(descriptive, "eventWrap/eventSet/event"))
        administrative = _add(lido, "administrativeMetadata", language=record.language)
        for name, detail in DETAILS.items():
            parent, steps = lido, detail.lido.split("/")
            while steps[1:] and (child := parent.find(f"{{{NAMESPACE}}}{steps[0]}")) is not None:
                parent, steps = child, steps[1:]
            self._say(parent, "/".join(steps), name)
        about = _add(administrative, "recordWrap")
        _add(about, "recordID", record.id, type=_LOCAL)
        _concept(_add(about, "recordType"), _ITEM, "Item-level record")
        self._say(_add(about, "recordSource"), "legalBodyName/appellationValue", "holder")
        info = _add(about, "recordInfoSet")
        _add(info, "recordInfoID", version, type=_LOCAL, label="Kiosk version")
        if record.link:
            _add(info, "recordInfoLink", record.link)
        resources = _add(administrative, "resourceWrap") if record.images else None
        for image in record.images:
            self._picture(_add(resources, "resourceSet"), image)
        return lido

    def _picture(self, resource: Any, image: Image) -> None:
        _add(resource, "resourceID", image.id, type=_LOCAL)
        _add(resource, "resourceRepresentation/linkResource", f"media/{image.file[:2]}/{image.file}")
        if image.alt:
            _add(resource, "resourceDescription", image.alt)
        terms = _add(resource, "rightsResource") if image.rights or image.credit else None
        if rights := image.rights:
            for use in rights.uses or ["none"]:
                _add(terms, "rightsType/term", use, "en", label="Permitted use")
            if rights.until:
                _add(terms, "rightsDate/latestDate", rights.until.isoformat())
            if rights.holder:
                _add(terms, "rightsHolder/legalBodyName/appellationValue", rights.holder)
        if image.credit:
            _add(terms, "creditLine", image.credit)

    def _say(self, parent: Any, elements: str, path: str, **attributes: str) -> None:
        """Add the record's text at `path`, if it has one, and its translations beside it."""
        if path not in self._texts:
            return
        first = _add(parent, elements, self._texts[path], **attributes)
        attributes.pop("label", None)  # which is in the source language
        for language, text in self._translations.get(path, {}).items():
            _add(first.getparent(), elements.rpartition("/")[2], text, language, **attributes)

    def _production(self, event: Any) -> None:
        record = self._record
        _concept(_add(event, "eventType"), _PRODUCTION, "Production")
        if record.maker:
            actor = _add(event, "eventActor")
            self._say(actor, "displayActorInRole", "maker")
            _add(actor, "actorInRole/actor/nameActorSet/appellationValue", record.maker)
        years = {"earliestDate": record.date.earliest, "latestDate": record.date.latest}
        known = {name: year for name, year in years.items() if year is not None}
        if known or record.date.text:
            when = _add(event, "eventDate")
            self._say(when, "displayDate", "date.text")
            span = _add(when, "date") if known else None
            for name, year in known.items():
                _add(span, name, f"{year:05}" if year < 0 else f"{year:04}")
        self._say(event, "eventPlace/displayPlace", "place")


def _concept(parent: Any, id: str, term: str) -> None:
    _add(parent, "conceptID", id, type=_URI)
    _add(parent, "term", term, "en")
