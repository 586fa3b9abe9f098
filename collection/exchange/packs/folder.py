"""Read and check a pack's files, changing nothing, and write a catalogued pack as files that read back.

Content notes belong to records, but those about a pack travel with it.
"""

import re
import shutil
from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path
from textwrap import shorten

import tomli_w
from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import Drafts
from collection.catalogue.folder import MAX_TOML_BYTES, Folder
from collection.catalogue.media import kind_of, split_page
from collection.catalogue.text_limits import too_long
from collection.catalogue.validation import validated
from collection.content_notes import Covers, materials, targets_in
from collection.errors import CollectionError
from collection.games.families import pack_advice, pack_problems
from collection.games.look_alikes import like_stand_ins, look_alikes
from collection.model import walk
from collection.model.blocks import RichBlock
from collection.model.exhibition import Exhibition
from collection.model.fields import Document, MediaKind, Text
from collection.model.kinds import folder_name, label
from collection.model.language import fallbacks
from collection.model.pack import Pack, readable_format
from collection.model.problems import Code, line
from collection.model.record import Note, Record, Target
from collection.model.translation import Standing, standings
from collection.text_files import read_toml

PACK_FILE = "pack.toml"
NO_TARGET = Code("no-target-in-pack", 'there is no {kind} "{id}" in the pack; correct the id, or remove it')

_WHOLE = Target(kind="record")


class PackFile(Pack):
    """With what goes to the record that plays it."""

    title: Text = ""
    notes: tuple[Note, ...] = ()


class PackFolder(Folder):
    """A playable pack, from its TOML file or the folder that holds it. Raises Invalid with every problem."""

    pack: Pack  # its Media values are stored names
    title: str
    notes: tuple[Note, ...]

    def __init__(self, path: Path) -> None:
        self.file = _toml_file(path)
        super().__init__(self.file.parent)
        self.warnings += map(line, pack_advice(self.pack))
        if self._root == self.file.parent:  # an exhibition's translations serve other documents too
            sources = set(walk.all_texts(self._whole))
            self.warnings += [
                f'translations/{language}.po: the pack has no text "{shorten(source, 60)}"; '
                "make the msgid match it exactly"
                for language, by_source in self.translations.items()
                for source in by_source
                if source not in sources
            ]

    def _files(self, name: str, suffix: str) -> list[Path]:
        if suffix == ".toml":
            return [self.file] if name == folder_name(Pack) else []
        return super()._files(name, suffix)

    def _document(self, kind: type[Document], file: Path) -> Pack:
        data = read_toml(self._text(file, MAX_TOML_BYTES))
        try:
            # First and alone: a newer format's fields would all be called misspelt.
            readable_format(data.get("format"))
        except ValueError as error:
            raise CollectionError(f"format: {error}") from error
        whole = validated(PackFile, {"id": _default_id(file)} | data, str(file))
        known = targets_in(whole)
        problems = [
            NO_TARGET.at(f"notes.{note.id}.targets", kind=target.kind, id=target.id)
            for note in whole.notes
            for target in note.targets
            if target.id and target not in known
        ]
        problems += [*too_long(whole), *look_alikes(whole), *like_stand_ins(whole, whole.notes)]
        self._problems += [problem.read_from(file) for problem in (*pack_problems(whole), *problems)]
        self._whole = walk.with_media(whole, self._stored_names(walk.attachments(whole)))
        fields = dict(self._whole)
        self.title, self.notes = fields.pop("title"), fields.pop("notes")
        self.pack = Pack(**fields)
        return self.pack

    def _stored_names(self, files: dict[str, walk.Attachment]) -> dict[str, str]:
        written = {path: each.name.replace("\\", "/") for path, each in files.items()}
        beside = any((self._root / split_page(picture)[0]).exists() for picture in written.values())
        if written and not beside and self._root.resolve().name == folder_name(Pack):
            # In a folder made for `collection load`, paths start one level up.
            self._root = self._root.resolve().parent
        names = {}
        for path, picture in written.items():
            with self._noting(f"{self.file}: {path}: {files[path].name}"):
                names[path] = self._media_name(picture, files[path].kind)
        return names


def _toml_file(path: Path) -> Path:
    if path.is_file():
        return path
    if not path.is_dir():
        raise CollectionError(f"There is no {path}. Name a pack's TOML file, or the folder that holds it.")
    files = sorted(f for f in path.iterdir() if f.suffix.lower() == ".toml" and not f.name.startswith("."))
    files = [file for file in files if file.name.lower() == PACK_FILE] or files
    if not files:
        raise CollectionError(f"{path} has no TOML file. Describe the pack in {path / PACK_FILE}.")
    if len(files) > 1:
        names = ", ".join(file.name for file in files)
        raise CollectionError(f"{path} has several TOML files: {names}. Name the one that you mean.")
    return files[0]


def _default_id(file: Path) -> str:
    name = file.resolve().parent.name if file.name.lower() == PACK_FILE else file.stem
    return re.sub(r"[\s_]+", "-", name.lower())


def export_pack(catalogue: Catalogue, id: str, folder: Path) -> None:
    """Write the latest draft, and the content notes about it, to a new or empty folder."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise CollectionError(f"{folder} is already in use. Name a new or empty folder.")
    with catalogue.reading() as drafts:
        pack = drafts.draft(Pack, id).document
        records = _records_round(drafts, id)
        packs = {each.id: each for each in drafts.documents(Pack)}
        noted = list(notes_about(pack, records, packs))
        playing = [each for each in records if each.pack == id][:1]
        notes = with_notes(Record(id=id, title=id), [note for _, note in noted]).notes
        whole = PackFile(**dict(pack), title="".join(each.title for each in playing), notes=notes)
        translations = _translations(drafts, whole, [*playing, pack, *(record for record, _ in noted)])
    pictures = _picture_files(whole)
    if not all(map(catalogue.media.holds, pictures)):
        raise CollectionError(
            f"A picture or recording of the {label(pack)} is missing or damaged. Add the pack again."
        )
    for name, file in pictures.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(catalogue.media.path(name), folder / file)
    for language, entries in translations.items():
        (folder / "translations").mkdir(parents=True, exist_ok=True)
        (folder / "translations" / f"{language}.po").write_bytes(_po(entries))
    # Last, so that an export that was cut short is not mistaken for a pack.
    folder.mkdir(parents=True, exist_ok=True)
    (folder / PACK_FILE).write_text(_toml(whole, pictures), "utf-8")


def _records_round(drafts: Drafts, pack: str) -> list[Record]:
    """Those that play the pack, then those with notes that are shown beside one."""
    records = [each for each in drafts.documents(Record) if each.pack == pack or each.notes]
    playing = {each.id for each in records if each.pack == pack}
    beside = {id for each in drafts.documents(Exhibition) if playing & {*each.records} for id in each.records}
    return sorted(
        (each for each in records if each.id in playing | beside), key=lambda each: each.pack != pack
    )


def _picture_files(pack: Pack) -> dict[str, str]:
    """By stored name. Each is called after its first use: cards.fox.picture is pictures/cards/fox.svg."""
    files: dict[str, str] = {}
    for story in pack.stories:
        for each in story.recordings:
            files.setdefault(each.file, f"recordings/{story.id}-{each.language}{Path(each.file).suffix}")
    for path, name in walk.media(pack).items():
        stem = path.removesuffix(".picture").replace(".", "/")
        folder = "pictures" if kind_of(name) is MediaKind.PICTURE else "media"
        files.setdefault(name, f"{folder}/{stem}{Path(name).suffix}")
    return files


def _toml(pack: PackFile, pictures: dict[str, str]) -> str:
    pack = walk.with_media(pack, {path: pictures[name] for path, name in walk.media(pack).items()})
    head = {"format": pack.format, "id": pack.id, "language": pack.language}
    title = {"title": pack.title} if pack.title else {}
    # Settings are written in full, so that the game does not change if a default ever does.
    settings = {"settings": pack.settings.model_dump(mode="json")}
    fields = pack.model_dump(mode="json", exclude_defaults=True)
    for story, written in zip(pack.stories, fields.get("stories", ()), strict=True):
        written["passages"] = [  # a block's kind is a default too, but it cannot be left out
            ({"kind": block.kind} if isinstance(block, RichBlock) else {}) | each
            for block, each in zip(story.passages, written["passages"], strict=True)
        ]
    return tomli_w.dumps(head | title | fields | settings)


def _translations(
    drafts: Drafts, pack: PackFile, origins: list[Record | Pack]
) -> dict[str, dict[str, Standing]]:
    """By language, then source text: what is up to date, in the languages of any exhibition."""
    shown = {language for exhibition in drafts.documents(Exhibition) for language in exhibition.languages}
    wanted = set(walk.all_texts(pack))
    found: dict[str, dict[str, Standing]] = {}
    for language in sorted({each for code in shown for each in fallbacks(code, pack.language)}):
        for document in origins:
            texts = walk.texts(document)
            stored = drafts.translations(type(document), document.id, language).entries
            for path, standing in standings(document, stored).items():
                if standing.status not in ("stale", "missing") and texts[path] in wanted:
                    found.setdefault(language, {}).setdefault(texts[path], standing)
    return found


def _po(entries: dict[str, Standing]) -> bytes:
    catalog = Catalog()
    for source, standing in entries.items():
        catalog.add(source, standing.text)
    # A file has one status, so it claims a review only if every text has had one.
    reviewed = all(standing.status == "reviewed" for standing in entries.values())
    header = "Content-Type: text/plain; charset=UTF-8\\n" + "X-Status: reviewed\\n" * reviewed
    body = BytesIO()
    write_po(body, catalog, width=0, omit_header=True)
    return f'msgid ""\nmsgstr "{header}"\n\n'.encode() + body.getvalue()


def notes_about(
    pack: Pack, records: Sequence[Record], packs: dict[str, Pack]
) -> Iterator[tuple[Record, Note]]:
    """Each with only such targets as the pack has, and the record that it is from."""
    known = targets_in(pack)
    for record in records:
        bare = Record(id=record.id, title=record.title, pack=pack.id)
        for note in record.notes:
            ticked = [each for each in note.targets if each in known or each == _WHOLE]
            own = note.model_copy(update={"targets": tuple(ticked if record.pack == pack.id else ())})
            if own.behaviour == "replace" and not any(each.kind == "card" for each in own.targets):
                own = own.model_copy(update={"behaviour": "cover", "stand_in": None})
            if own.targets:
                yield record, own
            # What it reaches through a picture or a passage that is staying behind.
            left = _reach(note, record, packs.get(record.pack or ""), pack) - _reach(own, bare, pack, pack)
            if more := tuple(target for target, path in known.items() if path in left):
                covering = {
                    "behaviour": "cover" if note.can_be_lifted else note.behaviour,
                    "stand_in": None,
                    "targets": more,
                }
                yield record, note.model_copy(update=covering)


def _reach(note: Note, record: Record, played: Pack | None, pack: Pack) -> set[str]:
    covers = Covers(materials(record.model_copy(update={"notes": (note,)}), played, lambda _: {}))
    return set(covers.gone(pack, pack))


def with_notes(record: Record, notes: Sequence[Note]) -> Record:
    """The record keeps its own wording of any that it has already."""
    kept = list(record.notes)
    for note in notes:
        alike = (each for each in kept if each.id == note.id or each.title == note.title)
        if not any(each.behaviour == note.behaviour and {*each.targets} >= {*note.targets} for each in alike):
            taken = {each.id for each in kept}
            ids = (note.id, *(f"{note.id[:70]}-{n}" for n in range(2, len(kept) + 2)))
            kept.append(note.model_copy(update={"id": next(id for id in ids if id not in taken)}))
    return record.model_copy(update={"notes": tuple(kept)})
