"""Export records as one Linked Art graph, each of whose objects is valid by itself."""

import json
from hashlib import blake2s
from typing import IO, Any

from collection.exchange import linked_art as terms
from collection.exchange.outgoing import Outgoing, statements
from collection.model.record import DETAILS, Image, Record

_CONTEXT = "https://linked.art/ns/v1/linked-art.json"

Node = dict[str, Any]


def write_linked_art(outgoing: Outgoing, out: IO[bytes]) -> None:
    out.write(f'{{"@context": "{_CONTEXT}", "@graph": ['.encode())
    for position, (record, version) in enumerate(outgoing.without_covered()):
        node = {"@context": _CONTEXT, **_object(record, version, outgoing.current_translations(record))}
        out.write((b",\n " if position else b"\n ") + json.dumps(node, ensure_ascii=False).encode())
    out.write(b"\n]}\n")


def _node(type: str, **properties: Any) -> Node:
    return {"type": type, **{name: value for name, value in properties.items() if value}}


def _term(number: str, label: str, **properties: Any) -> list[Node]:
    return [_node("Type", id=terms.AAT + number, _label=label, **properties)]


def _statement_of(number: str, label: str) -> list[Node]:
    return _term(number, label, classified_as=_term(terms.BRIEF_TEXT, "Brief Text"))


def _named(type: str, label: str, **properties: Any) -> list[Node]:
    """A reference needs an id, and a name is all that the catalogue knows."""
    id = f"{terms.OURS}{type.lower()}:{blake2s(label.encode(), digest_size=8).hexdigest()}"
    return [_node(type, id=id, _label=label, **properties)] if label else []


def _text(type: str, content: str, language: str, **properties: Any) -> Node:
    number, tag = terms.LANGUAGES.get(language), language.replace("_", "-")
    spoken = _node("Language", id=terms.AAT + number if number else terms.OUR_LANGUAGES + tag, _label=tag)
    return _node(type, language=[spoken], **properties) | {"content": content}


def _object(record: Record, version: str, translations: dict[str, dict[str, str]]) -> Node:
    def names(path: str, text: str, type: str = "Name", **properties: Any) -> list[Node]:
        versions = {record.language: text} | translations.get(path, {}) if text else {}
        return [_text(type, each, language, **properties) for language, each in versions.items()]

    identifiers = names("title", record.title, classified_as=_term(terms.PRIMARY_NAME, "Primary Name"))
    identifiers += [_text("Name", title, record.language) for title in record.other_titles]
    if record.number:
        kind = _term(terms.ACCESSION_NUMBER, "Accession Number")
        identifiers.append(_node("Identifier", content=record.number, classified_as=kind))
    identifiers.append(_node("Identifier", _label=terms.VERSION, content=version))
    said = []
    for label, _, heading, words in statements(record, "content note"):
        about = {"_label": label, "classified_as": _statement_of(terms.DESCRIPTION, "Description")}
        named = heading and [_node("Name", content=heading)]
        said.append(_text("LinguisticObject", words, record.language, **about, identified_by=named))
    for name, detail in DETAILS.items():
        kind = _statement_of(detail.aat[0], detail.label)
        said += names(name, getattr(record, name), "LinguisticObject", classified_as=kind)
    span = _node(
        "TimeSpan",
        identified_by=names("date.text", record.date.text),
        begin_of_the_begin=_instant(record.date.earliest, "01-01T00:00:00Z"),
        end_of_the_end=_instant(record.date.latest, "12-31T23:59:59Z"),
    )
    page = _node(
        "DigitalObject",
        classified_as=_term(terms.WEB_PAGE, "Web Page"),
        format="text/html",
        access_point=[_node("DigitalObject", id=record.link)],
    )
    work = _term(terms.TYPE_OF_WORK, "Type of Work")
    return _node(
        "HumanMadeObject",
        id=terms.OUR_RECORDS + record.id,
        _label=record.title,
        classified_as=_named("Type", record.object_type, classified_as=work),
        identified_by=identifiers,
        referred_to_by=said,
        produced_by=_node(
            "Production",
            timespan=len(span) > 1 and span,
            # The schema has no plain actor, and the one line may name a firm or several people.
            carried_out_by=_named("Group", record.maker),
            took_place_at=_named("Place", record.place),
        ),
        current_owner=_named("Group", record.holder),
        current_location=record.location and _named("Place", record.location)[0],
        subject_of=record.link and [_node("LinguisticObject", digitally_carried_by=[page])],
        representation=[_picture(image) for image in record.images],
    )


def _picture(image: Image) -> Node:
    """A picture that is part of an object's record can have statements, but no `subject_to`."""
    said = [
        ("alt", terms.DESCRIPTION, "Description", image.alt),
        ("credit", terms.CREDIT, "Credit", image.credit),
    ]
    if rights := image.rights:
        parts = {
            "holder": rights.holder,
            "uses": ", ".join(rights.uses) or "none",
            "until": rights.until or "",
        }
        said += [(f"rights {name}", terms.RIGHTS, "Rights", str(value)) for name, value in parts.items()]
    file = _node("DigitalObject", access_point=[_node("DigitalObject", id=terms.OUR_FILES + image.file)])
    return _node(
        "VisualItem",
        _label=image.id,
        digitally_shown_by=[file],
        referred_to_by=[
            _node("LinguisticObject", _label=label, content=words, classified_as=_statement_of(number, kind))
            for label, number, kind, words in said
            if words
        ],
    )


def _instant(year: int | None, rest: str) -> str:
    return "" if year is None else f"{year:0{5 if year < 0 else 4}}-{rest}"
