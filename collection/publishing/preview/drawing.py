"""Write drafts as a release in a scratch data folder, and have the kiosk draw it.

Its reports and proofs are kept under a hash of everything that went into them.
"""

import os
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import BoundedSemaphore
from typing import Annotated

from pydantic import BaseModel, StringConstraints, ValidationError

from collection import disk
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.scratch import scratch_folder
from collection.errors import CollectionError
from collection.model import walk
from collection.model.fields import Document
from collection.model.kinds import about
from collection.model.language import fallbacks
from collection.model.problems import Code, Problem, Screen
from collection.model.record import Record
from collection.paths import bundled
from collection.publishing import files
from collection.publishing.contents import Contents
from collection.publishing.preview.errand import HOME, Errand
from collection.publishing.preview.kiosk_process import run_kiosk
from collection.publishing.preview.sights import timelines
from collection.publishing.preview.staging import stage_release
from collection.releases import layout

_ENDS_SHOWN = 100  # characters
_LEAST_SHARE, _LEAST_PAGE = 0.3, 30  # of a text, and its characters, for a field to be blamed

CUT_OFF = Code("cut-off", "{message}", "{message}. Shorten it.")
SCREEN_FAULT = Code("screen-fault", "{message}")

_KIOSKS = BoundedSemaphore(3)  # that run at once

MAX_BYTES = 300_000_000
_SMALLEST = 50_000  # what an entry counts for at least, which bounds their number too
_PROOF = re.compile(r"[0-9a-f]{64}-[0-9]{1,4}\.png")


class Proof(BaseModel, frozen=True):
    file: Annotated[str, StringConstraints(pattern=r"^[^/.][^/]*\.png$")]
    name: str
    record: str
    # Where the visitor was:
    route: str
    tab: str
    sheets: tuple[tuple[str, str], ...]  # each one's kind, and the id of what it shows
    page: int

    @property
    def screen(self) -> str:
        return self.name.removeprefix(f"{self.record}-")


class Fault(BaseModel, frozen=True):
    record: str
    where: str
    kind: str
    message: str
    text: str = ""  # that is cut off

    @property
    def blocks(self) -> bool:
        return self.kind in ("cut-off", "error")

    def problem(self, contents: Contents, language: str, size: str, exhibition: str = "") -> Problem:
        """At the field that holds the text, if any does."""
        said = self.message  # it may quote a whole passage, and ends with what is wrong
        said = said if len(said) <= 2 * _ENDS_SHOWN else f"{said[:_ENDS_SHOWN]} … {said[-_ENDS_SHOWN:]}"
        screen = Screen(self.where.removeprefix(f"{self.record}-"), language, size)
        problem = replace((CUT_OFF if self.text else SCREEN_FAULT).at(message=said), screen=screen)
        shown = contents.exhibitions[exhibition] if exhibition else contents.shown
        records = [contents.records[id] for id in ([self.record] if self.record else shown.records)]
        documents = (*contents.with_packs(records), shown) if self.text else ()
        fields = (each for document in documents for each in _fields(contents, document, language))
        best = max(fields, key=lambda each: self._share_in(each[-1]), default=None)
        if best and self._share_in(best[-1]) >= _LEAST_SHARE:
            document, code, path, _ = best
            return about(document, [replace(problem, path=path, language=code)])[0]
        return about(records[0] if self.record else shown, [problem])[0]

    def _share_in(self, text: str) -> float:
        """A screen may join several fields in one line, or show one page of a long one."""
        if text in self.text:
            return len(text) / len(self.text)
        return _LEAST_SHARE if len(self.text) >= _LEAST_PAGE and self.text.removesuffix("…") in text else 0


def _fields(
    contents: Contents, document: Document, language: str
) -> Iterator[tuple[Document, str, str, str]]:
    """Each text that the language may show, after the language of its translation and its path."""
    for code in fallbacks(language, document.language):
        for path, standing in contents.translations(document)[code].items():
            yield document, code, path, standing.text
    yield from ((document, "", path, text) for path, text in walk.texts(document).items())
    if isinstance(document, Record):
        yield document, "", "number", document.number


class Report(BaseModel):
    """What the kiosk tells of one errand."""

    proofs: list[Proof]
    faults: list[Fault]


Progress = Callable[[int, Sequence[Proof]], None]  # errands done, and the proofs so far of the next


def proof_file(data: Path, file: str) -> Path:
    """The PNG that a proof's `file` names."""
    if _PROOF.fullmatch(file) and (path := _folder(data) / file.partition("-")[0] / file).is_file():
        return path
    raise CollectionError("That preview is no longer kept. Ask for the preview again.")


def reports(
    catalogue: Catalogue, contents: Contents, errands: Sequence[Errand], progress: Progress, *, pictures: bool
) -> dict[Errand, Report]:
    """Only what is new is drawn. `progress` is called several times a second, and may raise to stop it."""
    subject_key = cache(lambda *subject: _key(contents, *subject))
    folders = {}
    for each in errands:
        key = subject_key(each.exhibition, each.record, each.language), each, pictures
        folders[each] = _folder(catalogue.folder) / layout.digest(repr(key).encode())
    found = {each: report for each, folder in folders.items() if (report := _kept(folder))}
    if missing := [each for each in errands if each not in found]:
        first, *others = {each.language for each in missing}
        with _stage(catalogue.folder.absolute(), lambda: progress(len(found), ())) as stage:
            stage_release(stage, contents, catalogue.media, None if others else first)
            proofs: list[Proof] = []
            with closing(run_kiosk(stage, missing, stage if pictures else None)) as told:
                for news in told:
                    if "proof" in news:
                        proofs.append(_keep(Proof(**news["proof"]), stage, folders[missing[0]], len(proofs)))
                    elif "faults" in news:
                        done, report = missing.pop(0), Report(proofs=proofs, faults=news["faults"])
                        folders[done].mkdir(parents=True, exist_ok=True)
                        with disk.replacing(folders[done] / "report.json") as partial:
                            partial.write_text(report.model_dump_json(), "utf-8")
                        found[done], proofs = report, []
                    progress(len(found), proofs)
        _prune(_folder(catalogue.folder))
    return {each: found[each] for each in errands}


@contextmanager
def _stage(data: Path, waiting: Callable[[], None]) -> Iterator[Path]:
    """A data folder for one kiosk, so that a preview need not wait for a check. They share a font cache."""
    waiting()
    while not _KIOSKS.acquire(timeout=0.2):
        waiting()
    try:
        with scratch_folder(data) as stage:
            shared = data / "cache" / "stage" / "cache"
            shared.mkdir(parents=True, exist_ok=True)
            (stage / "cache").symlink_to(shared)
            yield stage
    finally:
        _KIOSKS.release()


def _keep(proof: Proof, stage: Path, folder: Path, number: int) -> Proof:
    name = f"{folder.name}-{number}.png"
    folder.mkdir(parents=True, exist_ok=True)
    (stage / proof.file).replace(folder / name)
    return proof.model_copy(update={"file": name})


def _folder(data: Path) -> Path:
    return data / "cache" / "previews"


def _kept(folder: Path) -> Report | None:
    with suppress(OSError, ValidationError):
        report = Report.model_validate_json((folder / "report.json").read_bytes())
        if all((folder / proof.file).is_file() for proof in report.proofs):
            os.utime(folder)
            return report
    return None


def _key(contents: Contents, exhibition: str, subject: str, language: str) -> str:
    shown = contents.exhibitions[exhibition]
    if subject == HOME and contents.built:  # which spares reading every record
        return layout.digest(repr((contents.built.contents, _program())).encode())
    records = [contents.records[id] for id in (shown.records if subject == HOME else [subject])]
    covers = files.covers_file(contents, shown)  # any record's note can reach any screen
    if subject != HOME:
        linked = [each.record for each in records[0].related]
        linked += shown.records if any(map(timelines, contents.with_packs(records))) else ()
        records += [contents.records[id] for id in linked if id and id in contents.records]
        shown = shown.model_copy(update={"records": ()})  # adding an object changes no other's screens
    documents = [shown, *contents.with_packs(records), contents.interface]
    content = files.fingerprint(contents, documents, language)
    return layout.digest(repr((content, covers, _program())).encode())


@cache
def _program() -> str:
    """Changes when the kiosk is upgraded or a font is installed."""
    kiosk = find_spec("kiosk")
    roots = [bundled("locales"), Path("/usr/share/fonts"), Path("/usr/local/share/fonts")]
    roots += map(Path, kiosk.submodule_search_locations or () if kiosk else ())
    found = (file for root in roots for file in root.rglob("*") if file.is_file() and file.suffix != ".pyc")
    return layout.digest(repr(sorted((str(file), file.stat().st_mtime_ns) for file in found)).encode())


def _prune(parent: Path) -> None:
    """The least recently used go first."""
    total = 0
    with suppress(FileNotFoundError):  # another kiosk's run is pruning too
        for folder in sorted(parent.glob("*"), key=lambda each: -each.stat().st_mtime):
            total += max(_SMALLEST, sum(file.stat().st_size for file in folder.iterdir()))
            if total > MAX_BYTES:
                shutil.rmtree(folder, ignore_errors=True)
