"""A ZIP of one or more sheets with their pictures."""

import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from lzma import LZMAError
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile, ZipInfo

from collection.exchange import limits
from collection.exchange.incoming import Source, Unreadable
from collection.exchange.picture_files import PictureFolder, is_clutter, named_as_picture
from collection.model.problems import shortened

_CATALOGUES = {".csv", ".tsv", ".tab", ".xlsx", ".xlsm", ".xls", ".ods", ".json", ".jsonl", ".jsonld", ".xml"}
_OFFICE_PARTS = {"[Content_Types].xml", "mimetype"}
_UTF8, _ENCRYPTED = 0x800, 0x1  # flags


def unpacked(source: Source) -> list[Source]:
    """Each catalogue file in it, which finds its pictures anywhere in the ZIP."""
    folder = Path(tempfile.mkdtemp(dir=source.scratch))
    with _explained(), ZipFile(source.path) as archive:
        members = [each for each in archive.infolist() if not each.is_dir()]
        if _OFFICE_PARTS & {each.filename for each in members}:
            raise Unreadable(
                "is an office document but not a workbook that can be read; save it as XLSX or CSV"
            )
        if len(members) > limits.ZIPPED_FILES:
            raise Unreadable(f"holds more than {limits.ZIPPED_FILES:,} files; split it")
        if any(each.flag_bits & _ENCRYPTED for each in members):
            raise Unreadable("is password-protected; zip the files again without one")
        limits.check_unpacked(members, "unpack it, and import the sheet")
        files = sorted(filter(None, (_unpack(archive, each, folder) for each in members)))
    others = [file for file in files if not named_as_picture(file)]
    sheets = [file for file in others if file.suffix.lower() in _CATALOGUES]
    if not (sheets := sheets or [file for file in others if file.suffix.lower() == ".txt"]):
        raise Unreadable("is a ZIP with no sheet in it; add the CSV or workbook that names its pictures")
    if passed := [file.name for file in others if file not in sheets and file.suffix.lower() != ".pdf"]:
        source.warnings.append(f"holds files that were not read: {shortened(passed, most=20)}")
    source.pictures = PictureFolder(folder)
    remedies = replace(source.choices.remedies, picture=f"is not in {_escaped(source.path.name)}; add it")
    choices = replace(source.choices, remedies=remedies)
    return [replace(source, path=file, choices=choices, warnings=[]) for file in sheets]


def _escaped(name: str) -> str:
    return name.replace("{", "{{").replace("}", "}}")


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, LZMAError, EOFError, NotImplementedError, ValueError) as error:
        raise Unreadable("is a damaged workbook or ZIP; save it again") from error


def _unpack(archive: ZipFile, member: ZipInfo, folder: Path) -> Path | None:
    name = member.filename
    if not member.flag_bits & _UTF8:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name.encode("cp437").decode()
    written = PureWindowsPath(name)
    steps = [step for step in written.parts[bool(written.anchor) :] if step != ".."]
    if not steps or is_clutter(written):
        return None
    if len(steps) > limits.NESTING:
        raise Unreadable(limits.TOO_DEEP)
    file = folder.joinpath(*steps)
    file.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(member) as packed, file.open("xb") as out:
        shutil.copyfileobj(packed, out)
    return file
