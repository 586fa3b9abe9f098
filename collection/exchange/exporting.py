"""Write every record's latest draft in one of the exchange formats."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import IO, NamedTuple

from collection.catalogue.catalogue import Catalogue
from collection.exchange.lido.writing import write_lido
from collection.exchange.linked_art.writing import write_linked_art
from collection.exchange.outgoing import Outgoing
from collection.exchange.own_json import write_json
from collection.exchange.sheets.writing import write_csv, write_xlsx


class Format(NamedTuple):
    write: Callable[[Outgoing, IO[bytes]], None]
    suffix: str
    media_type: str


FORMATS = {
    "json": Format(write_json, ".json", "application/json"),
    "csv": Format(write_csv, ".csv", "text/csv"),
    "xlsx": Format(write_xlsx, ".xlsx", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    "lido": Format(write_lido, ".xml", "application/xml"),
    "linked-art": Format(write_linked_art, ".jsonld", "application/ld+json"),
}


def export_records(
    catalogue: Catalogue,
    format: str,
    out: IO[bytes],
    *,
    pictures: bool = True,
    folder: Path | None = None,
    only: Sequence[str] | None = None,
) -> list[str]:
    """Gives warnings. Only JSON carries `pictures`. With `only`, just the records that have those ids."""
    with catalogue.reading() as drafts:
        outgoing = Outgoing(drafts, catalogue.media if pictures else None, folder, only)
        FORMATS[format].write(outgoing, out)
    return outgoing.warnings
