"""Read a curator's folder of TOML documents, pictures and PO translations, changing nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from collection.catalogue.media import kind_of, media_name, split_page
from collection.catalogue.po import read_translations
from collection.catalogue.validation import Invalid, language_problem, validated
from collection.errors import CollectionError
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Document, MediaKind
from collection.model.kinds import folder_name
from collection.model.pack import Pack
from collection.model.problems import Problem
from collection.model.record import Record
from collection.model.translation import Translation
from collection.text_files import decoded, is_a_guess, read_toml

MAX_TOML_BYTES = 1_000_000
MAX_PO_BYTES = 10_000_000


class Folder:
    """Raises Invalid with every problem found, so that one run shows them all."""

    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise CollectionError(
                f"{root} is not a folder. Name the folder that holds records/ and the rest."
            )
        self.documents: dict[Path, Document] = {}  # their Media values are the names in `pictures`
        self.pictures: dict[Path, str] = {}  # and recordings
        self.translations: dict[str, dict[str, Translation]] = {}  # by language, then source text
        self.warnings: list[str] = []
        self._root = root
        self._problems: list[Problem | str] = []
        for kind in (Exhibition, Record, Pack):
            for file in self._files(folder_name(kind), ".toml"):
                with self._noting(str(file)):
                    self.documents[file] = self._document(kind, file)
        for file in self._files("translations", ".po"):
            with self._noting(str(file)):
                self.translations[file.stem] = self._translations(file)
        if self._problems:
            raise Invalid(self._problems)
        if not self.documents:
            raise CollectionError(
                f"{root} has nothing to load. Put ID.toml files in its exhibitions/, records/ or packs/."
            )

    def _files(self, name: str, suffix: str) -> list[Path]:
        files = []
        with self._noting(str(self._root / name)):
            folders = [each for each in self._root.iterdir() if each.name.lower() == name]
            # Editors and macOS leave hidden files beside the real ones.
            files = sorted(
                file for each in folders for file in each.iterdir() if not file.name.startswith(".")
            )
        wanted = [file for file in files if file.suffix.lower() == suffix]
        self.warnings += [
            f"{file}: was not read; only {suffix} files directly in {name}/ are"
            for file in files
            if file.suffix.lower() != suffix and (suffix in file.name.lower() or file.is_dir())
        ]
        return wanted

    @contextmanager
    def _noting(self, place: str) -> Iterator[None]:
        try:
            yield
        except Invalid as error:
            self._problems.extend(error.problems)
        except CollectionError as error:
            self._problems.append(f"{place}: {error}")
        except OSError as error:
            self._problems.append(f"{place}: {error.strerror}; check its name and permissions")

    def _inside(self, file: Path) -> Path:
        try:
            real = file.resolve()
        except RuntimeError as error:
            raise CollectionError("is a link to itself; put the real file there") from error
        if not real.is_relative_to(self._root.resolve()):
            raise CollectionError("is outside the folder; copy it in and give its path from the folder's top")
        if not real.is_file():
            raise CollectionError("there is no such file; give its path from the folder's top")
        return real

    def _text(self, file: Path, limit: int) -> str:
        if self._inside(file).stat().st_size > limit:
            raise CollectionError(f"is over the limit of {limit // 1_000_000} MB; shorten it")
        text, encoding = decoded(file.read_bytes())
        if is_a_guess(encoding):
            self.warnings.append(
                f"{file}: was read as {encoding}; if its letters look wrong, save it as UTF-8"
            )
        return text

    def _document(self, kind: type[Document], file: Path) -> Document:
        data = read_toml(self._text(file, MAX_TOML_BYTES))
        document = validated(kind, {"id": file.stem} | data, str(file))
        if document.id != file.stem:
            raise CollectionError(f'id: is "{document.id}", so name the file {document.id}.toml')
        names = {}
        for path, (written, wanted, _) in walk.attachments(document).items():
            with self._noting(f"{file}: {path}: {written}"):
                names[path] = self._media_name(written, wanted)
        return walk.with_media(document, names)

    def _media_name(self, written: str, wanted: MediaKind) -> str:
        written, page = split_page(written)
        file = self._inside(self._root / written.replace("\\", "/"))
        if file not in self.pictures or kind_of(self.pictures[file]) is not wanted:
            self.pictures[file] = media_name(file, wanted)
        return self.pictures[file] + ("" if page is None else f"#page={page}")

    def _translations(self, file: Path) -> dict[str, Translation]:
        if problem := language_problem(file.stem):
            raise CollectionError(f"{problem}, as the file's name")
        return read_translations(self._text(file, MAX_PO_BYTES), str(file), file.stem)
