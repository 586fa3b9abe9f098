"""`collection export`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from collection.commands.reporting import warn
from collection.errors import CollectionError


class Format(StrEnum):
    JSON = "json"
    CSV = "csv"
    XLSX = "xlsx"
    LIDO = "lido"
    LINKED_ART = "linked-art"


def export(
    format: Annotated[Format, typer.Option(case_sensitive=False, help="The form to write.")] = Format.JSON,
    out: Annotated[
        Path | None,
        typer.Option("--out", "--output", "-o", metavar="FILE", help="Write here, not to the output."),
    ] = None,
    pictures: Annotated[bool, typer.Option(help="Whether JSON carries the pictures themselves.")] = True,
) -> None:
    """Write every record's latest draft."""
    from collection.disk import replacing
    from collection.exchange.exporting import export_records
    from collection.opening import open_to_read

    if out is None and format is Format.XLSX and sys.stdout.isatty():
        raise CollectionError("A workbook cannot be shown here. Add --out FILE.xlsx.")
    if out and out.exists() and not out.is_file():
        raise CollectionError(f"{out} is not an ordinary file. Name a file to write, or leave out --out.")
    if out and not out.parent.is_dir():
        raise CollectionError(f"There is no folder {out.parent}. Make it, or name another.")
    with open_to_read(out and out.parent) as catalogue:
        if out is None:
            warnings = export_records(catalogue, format, sys.stdout.buffer, pictures=pictures)
            sys.stdout.buffer.flush()
        else:
            with replacing(out) as partial, partial.open("wb") as file:
                warnings = export_records(catalogue, format, file, pictures=pictures, folder=out.parent)
    warn(warnings)
