"""`collection import`."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from collection.commands.reporting import user_name, warn
from collection.commands.translator_file import import_translator_file
from collection.errors import CollectionError

if TYPE_CHECKING:
    from collection.exchange.imports.outcome import Kind, Outcome
    from collection.exchange.incoming import Source

_WARNINGS_SHOWN = 50
_ROWS_BETWEEN_LOG_LINES = 10_000
_SOME_REFUSED = 3  # the exit status
_QUESTIONS: dict["Kind", tuple[str, str, str]] = {  # what is done unasked, what else, and its option
    "conflict": ("Kept yours", "Took the file's", "--prefer-file"),
    "removal": ("Not removed", "Removed", "--remove-emptied"),
    "private": ("Kept private", "Took the file's", "--accept-extra"),
}


def import_(
    files: Annotated[
        list[Path] | None,
        typer.Argument(metavar="FILE...", help="CSV, a workbook, a ZIP, JSON, XML or a pasted record."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen, and keep nothing.")
    ] = False,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADER=FIELD", help="Correct the guess for a column. It is remembered."),
    ] = None,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="The language of text that the file does not label.")
    ] = "",
    encoding: Annotated[str, typer.Option(metavar="NAME", help="The file's encoding, such as cp1250.")] = "",
    sheet: Annotated[str, typer.Option(metavar="NAME", help="The one sheet of a workbook to read.")] = "",
    prefer_file: Annotated[
        bool,
        typer.Option(
            "--prefer-file", help="Where both a curator and the file changed something, take the file's."
        ),
    ] = False,
    accept_extra: Annotated[
        bool, typer.Option("--accept-extra", help="Put on the label what records hold only as extra.")
    ] = False,
    remove_emptied: Annotated[
        bool, typer.Option("--remove-emptied", help="Remove what the file's emptied cells used to hold.")
    ] = False,
    same_records: Annotated[
        bool | None,
        typer.Option(
            "--same-records/--new-records",
            help="Say whether rows with no museum number are the records that they resemble.",
        ),
    ] = None,
    show_log: Annotated[bool, typer.Option("--list", help="List earlier imports.")] = False,
    undo: Annotated[int | None, typer.Option(metavar="N", help="Undo the import with this number.")] = None,
) -> None:
    """Read a museum's catalogue files into drafts, or list or undo earlier imports."""
    if [bool(files), show_log, undo is not None].count(True) != 1 or (dry_run and not files):
        raise CollectionError("Name the files to import, or else give only --list or only --undo N.")
    if not files:
        return _list() if undo is None else _undo(undo)

    from collection.exchange.translator_files import is_translators_file

    if returned := next(filter(is_translators_file, files), None):
        if files[1:]:
            raise CollectionError(f"{returned.name} is a translator's file. Import it by itself.")
        raise typer.Exit(0 if import_translator_file(returned, _say, dry_run=dry_run) else _SOME_REFUSED)

    from collection.exchange.importing import import_files
    from collection.exchange.imports.outcome import Answers
    from collection.exchange.incoming import Choices
    from collection.opening import open_catalogue

    choices = Choices(dict(map(_correction, column or [])), language, encoding, sheet)
    with open_catalogue() as catalogue, _progress() as progress, _seldom_collecting():
        try:
            imported = import_files(
                catalogue,
                files,
                author=user_name(),
                choices=choices,
                dry_run=dry_run,
                answers=Answers({}, prefer_file, accept_extra, remove_emptied, same_records),
                progress=progress,
            )
        except CollectionError as error:
            raise CollectionError(f"{error}\nNothing was imported.") from error
    _show_files(imported.files)
    _show_outcome(imported.outcome, dry_run)
    if imported.outcome.refused:
        raise typer.Exit(_SOME_REFUSED)
    return None


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """Rows make many objects and no cycles, so looking for cycles at the usual rate only wastes time."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _correction(option: str) -> tuple[str, str]:
    header, _, field = option.rpartition("=")
    if not (header and field):
        raise CollectionError(f'Write --column {option} as HEADER=FIELD, such as --column "Acc No=number".')
    return header, field.strip()


@contextmanager
def _progress() -> Iterator[Callable[[int], None]]:
    if sys.stderr.isatty():
        from rich.console import Console

        with Console(stderr=True).status("Starting") as status:
            yield lambda rows: status.update(f"{rows:,} rows done")
    else:
        log = cache(lambda rows: typer.echo(f"{rows:,} rows done", err=True))  # each once
        yield lambda rows: None if rows % _ROWS_BETWEEN_LOG_LINES else log(rows)


def _say(line: str, *, err: bool = False) -> None:
    """A file's text must neither steer the terminal nor be too much for its encoding."""
    encoding = sys.stdout.encoding or "utf-8"
    shown = "".join(each if each.isprintable() else " " for each in line)
    typer.echo(shown.encode(encoding, "replace").decode(encoding), err=err)


def _brief(text: str, width: int = 60) -> str:
    return shorten(text[: 4 * width], width, placeholder="…", break_long_words=True)


def _brief_pair(one: str, other: str) -> tuple[str, str]:
    """From just before they part, or two long texts would look the same."""
    shared = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    start = one.rfind(" ", 0, max(0, (min(len(one), len(other)) if shared is None else shared) - 20)) + 1
    return ("…" * bool(start) + _brief(one[start:])), ("…" * bool(start) + _brief(other[start:]))


def _show_files(files: list["Source"]) -> None:
    shown = []
    for file in files:
        _say(f"{file.path.name}: read as {file.format}.")
        for columns in file.columns:
            used = {header: field for header, field in columns.fields.items() if field != "extra"}
            if used not in shown:
                shown.append(used)
                how = (
                    "as corrected"
                    if columns.corrected
                    else "as remembered"
                    if columns.remembered
                    else "guessed"
                )
                _say(f"  Columns, {how} (to correct one, add --column HEADER=FIELD):")
                width = max(map(len, used))
                for header, field in used.items():
                    _say(f"    {header:{width}}  {field:12}  {_brief(columns.examples[header])}".rstrip())
                if kept := [header for header in columns.fields if header not in used]:
                    _say(f"  Kept as extra: {_brief(', '.join(kept), 1000)}")
        for warning in file.warnings:
            _say(f"Warning: {file.path.name} {warning}", err=True)


def _show_outcome(outcome: "Outcome", dry_run: bool) -> None:
    from collection.interface.locales import language_name

    if outcome.languages:
        names = ", ".join(language_name(code) for code, _ in outcome.languages.most_common())
        _say(f"The text is taken to be in {names} (if it is not, add --language CODE).")
    for each in outcome.shown if dry_run else ():
        _say(f"{each.verdict:9}  {each.number or '(no number)'}  {_brief(each.title)}")
        for difference in each.differences:
            words = " → ".join(_brief_pair(difference.before, difference.after))
            _say(f"{'':11}{difference.place}: {difference.verb}  {words.strip(' →')}")
    if dry_run and (unlisted := outcome.total - outcome.refused - len(outcome.shown)):
        _say(f"… and {unlisted:,} more.")
    for warning in outcome.warnings[:_WARNINGS_SHOWN]:
        _say(f"Warning: {warning}", err=True)
    if len(outcome.warnings) > _WARNINGS_SHOWN:
        warn([f"only the first {_WARNINGS_SHOWN} warnings are shown"])
    _show_questions(outcome, dry_run)
    for refusal in outcome.refusals:
        _say(f"Refused: {refusal}", err=True)
    if outcome.refused == outcome.total and not outcome.asked["same"]:
        raise CollectionError(
            "Every record was refused, so nothing was imported. Mend the above and try again."
        )
    _say(
        f"Records: {outcome.new} new, {outcome.changed} changed, {outcome.unchanged} unchanged, "
        f"{outcome.refused} refused."
    )
    if dry_run:
        _say("This was a dry run: nothing was kept.")
    elif outcome.id:
        _say(f"They are drafts. To take them back, run `collection import --undo {outcome.id}`.")


def _show_questions(outcome: "Outcome", dry_run: bool) -> None:
    for each in outcome.kept[:_WARNINGS_SHOWN] if dry_run else ():
        yours = f'"{_brief(each.question.yours)}"' if each.question.yours else "removed"
        _say(f"Edited here, and kept: {_brief(each.title)}: {each.question.place}: {yours}")
    if kept := outcome.asked["kept"]:
        _say(f"Edits made here that the file has nothing new for, and that stay: {kept:,}.")
    for kind, (unasked, asked, option) in _QUESTIONS.items():
        conflicts = outcome.of_kind(kind)
        for each in conflicts[:_WARNINGS_SHOWN]:
            yours, files = _brief_pair(each.question.yours, each.question.files)
            words = {
                "conflict": f'yours is "{yours}", and the file\'s is "{files}"',
                "removal": f'the file no longer has "{yours}"',
                "private": f'the file\'s is "{files}"',
            }[kind]
            _say(f"{asked if each.taken else unasked}: {each.row}: {each.question.place}: {words}", err=True)
        if conflicts and not conflicts[0].taken:
            _say(f"{unasked}: {outcome.asked[kind]} in all. Choose in the studio, or add {option}.")
    for each in (alike := outcome.of_kind("same"))[:_WARNINGS_SHOWN]:
        done = "Taken as the same record" if each.taken else "May be the same record"
        _say(f'{done}: {each.row}: "{_brief(each.question.files)}" and "{_brief(each.question.yours)}"')
    if alike and outcome.refused and not alike[0].taken:
        _say("Choose for each in the studio, or add --same-records or --new-records.")


def _list() -> None:
    from collection.exchange.imports.log import imports
    from collection.opening import open_catalogue

    with open_catalogue() as catalogue, catalogue.reading() as drafts:
        logged = imports(drafts)
    for each in logged:
        undone = f"; undone by {each.undone_by}" if each.undone_at else ""
        undone += f", except for {each.kept}" if each.kept else ""
        _say(
            f"{each.id:4}  {each.made_at.astimezone():%Y-%m-%d %H:%M}  {each.author}  {each.source}: "
            f"{each.new} new, {each.changed} changed{undone}"
        )
    if not logged:
        _say("Nothing has been imported.")


def _undo(id: int) -> None:
    from collection.exchange.imports.log import undo_import
    from collection.opening import open_catalogue

    with open_catalogue() as catalogue, _progress() as progress:
        undone = undo_import(catalogue, id, author=user_name(), progress=progress)
    for each in undone.kept:
        _say(f"Warning: {each}", err=True)
    _say(
        f"{'Partly undid' if undone.kept else 'Undid'} import {id}: {undone.archived} new records archived, "
        f"{undone.reverted} put back as they were{f', {len(undone.kept)} kept' * bool(undone.kept)}."
    )
