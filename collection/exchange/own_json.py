"""Our own JSON: each record's fields, with its translations, its pack and its pictures under `attached`."""

import base64
import json
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from pydantic import Field

from collection import disk
from collection.catalogue.media import STORED_NAME, kind_of, media_name
from collection.catalogue.validation import Invalid, language_problem, validated
from collection.errors import CollectionError
from collection.exchange import limits
from collection.exchange.entry import reasons
from collection.exchange.incoming import ByLanguage, Incoming, Place, Refused, Source
from collection.exchange.outgoing import Outgoing, version
from collection.exchange.own_records import CHANGED, stored_file
from collection.model import walk
from collection.model.fields import Dating, Document, Language, MediaKind, Model
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation

_DATING = {"text", "earliest", "latest"}


class Attached(Model):
    translations: dict[Language, dict[str, Translation]] = Field(default_factory=dict)
    pack: Pack | None = None
    pack_translations: dict[Language, dict[str, Translation]] = Field(default_factory=dict)
    pictures: dict[str, str] = Field(default_factory=dict)  # base64, by stored name


def write_json(outgoing: Outgoing, out: IO[bytes]) -> None:
    size = out.write(b"[")
    for position, record in enumerate(outgoing.records()):
        data = record.model_dump(mode="json") | {"version": version(record)}
        if attached := _attached(outgoing, record):
            data["attached"] = attached
        size += out.write((b",\n" if position else b"\n") + json.dumps(data, ensure_ascii=False).encode())
    out.write(b"\n]\n")
    if size > limits.JSON_BYTES:
        outgoing.warnings.append(
            f"this is over the {limits.JSON_BYTES // 1_000_000} MB that can be imported again; "
            "export without pictures, and copy the data folder's media/ beside the file"
        )


def _attached(outgoing: Outgoing, record: Record) -> dict[str, Any]:
    draft = outgoing.drafts.find(Pack, record.pack) if record.pack else None
    pack = draft.document if draft else None
    pictures = {}
    for name in _picture_names(record, pack) if outgoing.media else ():
        if outgoing.media and outgoing.media.holds(name):
            file = outgoing.media.path(name)
            if kind_of(name) is MediaKind.PICTURE or file.stat().st_size <= limits.CARRIED_BYTES:
                pictures[name] = base64.b64encode(file.read_bytes()).decode()
            else:
                _put_beside(outgoing, record, file)
        else:
            outgoing.warnings.append(f'record "{record.id}": the stored picture {name} is missing or damaged')
    attached = Attached.model_construct(
        translations=_by_path(outgoing.translations(record)),
        pack=pack,
        pack_translations=_by_path(outgoing.translations(pack)) if pack else {},
        pictures=pictures,
    )
    return {name: value for name, value in attached.model_dump(mode="json").items() if value}


def _put_beside(outgoing: Outgoing, record: Record, stored: Path) -> None:
    path = f"media/{stored.name[:2]}/{stored.name}"
    advice = f"copy the data folder's {path} beside it, or use `collection export --out FILE`"
    if outgoing.folder:
        (copy := outgoing.folder / path).parent.mkdir(parents=True, exist_ok=True)
        with disk.replacing(copy) as partial:
            shutil.copyfile(stored, partial)
        advice = f"it is in {path}, which must stay beside it"
    outgoing.warnings.append(
        f'record "{record.id}": a {kind_of(stored.name)} is too large for the file; {advice}'
    )


def _by_path(translations: ByLanguage) -> dict[str, dict[str, Translation]]:
    return {language: dict(sorted(entries.items())) for language, entries in translations.items()}


def _picture_names(*documents: Document | None) -> Iterable[str]:
    return dict.fromkeys(name for each in documents if each for name in walk.media(each).values())


def is_ours(value: dict[str, Any]) -> bool:
    date = value.get("date")
    return {"id", "language", "title"} <= value.keys() and isinstance(date, dict) and date.keys() == _DATING


def read_ours(source: Source, place: Place, value: dict[str, Any]) -> Incoming | Refused:
    fields = {name: each for name, each in value.items() if name not in ("attached", "version")}
    try:
        attached = validated(Attached, value.get("attached") or {}, "attached")
        record = validated(Record, fields, "")
        languages = [*attached.translations, *attached.pack_translations]
        if attached.pack:
            languages.append(attached.pack.language)
        if problems := list(filter(None, map(language_problem, languages))):
            raise Invalid(problems)
        pictures = {_picture(source, name, attached): name for name in _picture_names(record, attached.pack)}
    except Invalid as error:
        return Refused(place, reasons(error))
    blanks: tuple[object, ...] = "", (), None, {}, Dating()
    given = {name for name in record.model_fields_set if getattr(record, name) not in blanks}
    return Incoming(
        place,
        record,
        frozenset(given | {"years"}),
        attached.translations,
        pictures,
        version=str(value.get("version", "")),
        complete=True,
        pack=attached.pack,
        pack_translations=attached.pack_translations,
    )


def _picture(source: Source, name: str, attached: Attached) -> Path:
    noun = kind_of(name)
    try:
        is_attached = name in attached.pictures and STORED_NAME.fullmatch(name)
        if not is_attached or (source.store and source.store.holds(name)):
            return stored_file(source, name)
        file = source.scratch / name
        if file.exists():
            return file
        unchecked = source.scratch / "unchecked"
        unchecked.write_bytes(base64.b64decode(attached.pictures[name]))
        if media_name(unchecked, noun) != name:
            raise CollectionError(CHANGED)
        return unchecked.replace(file)
    except ValueError as error:
        raise Invalid([f"the {noun} {name} is damaged; export it again"]) from error
    except CollectionError as error:
        raise Invalid([f"the {noun} {name} {error}"]) from error
