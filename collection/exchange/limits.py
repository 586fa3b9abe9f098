"""What an import refuses to read. docs/importing.md states each of these."""

from collections.abc import Sequence
from zipfile import ZipInfo

from collection.exchange.incoming import Unreadable

FILE_BYTES = 500_000_000
JSON_BYTES = 250_000_000  # JSON is held in memory, where the others are streamed
CARRIED_BYTES = 50_000_000  # a heavier film or recording goes beside our JSON, and not in it
PASTED_BYTES = 200_000
UNPACKED_BYTES = 500_000_000
UNPACKED_RATIO = 200  # real workbooks shrink about twentyfold
_SMALL = 10_000_000  # bytes, which may unpack from any size
RECORDS = 1_000_000
COLUMNS = 16_384  # as in Excel
WORKBOOK_CELLS = 20_000_000  # a sheet is held in memory, with the empty cells among its others
ZIPPED_FILES = 20_000
HEADER_ROWS = 200  # that are not empty, among which the header must be
CELL_CHARACTERS = 1_000_000
LINE_CHARACTERS = 5_000_000
NESTING = 64
TOO_DEEP = f"is nested more than {NESTING} levels deep, which no catalogue is; export it again"


def check_count(records: int) -> None:
    if records > RECORDS:
        raise Unreadable(f"has more than {RECORDS:,} records; split it")


def check_unpacked(members: Sequence[ZipInfo], remedy: str) -> None:
    """zipfile never yields more than the size that a member declares."""
    unpacked = sum(member.file_size for member in members)
    packed = sum(member.compress_size for member in members)
    if unpacked > min(UNPACKED_BYTES, max(_SMALL, packed * UNPACKED_RATIO)):
        raise Unreadable(
            f"unpacks to {unpacked // 1_000_000:,} MB, and the limit is "
            f"{UNPACKED_BYTES // 1_000_000} MB or {UNPACKED_RATIO} times its size; {remedy}"
        )


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Unreadable(f"is over the limit of {limit / 1_000_000:g} MB for its format; split it")
