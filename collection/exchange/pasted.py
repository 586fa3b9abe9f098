"""One record pasted as plain text, from a museum's web page or a curator's notes. English cues only."""

import re

from collection.dates.reading import Years, years
from collection.exchange.cleaning import paragraphs, plain
from collection.exchange.column_names import RESEMBLANCE, meaning
from collection.exchange.entry import Entry, finished
from collection.exchange.incoming import Incoming, Refused, Source, Unreadable
from collection.model.record import DETAILS, PASSAGE_FIELDS

_LABELLED = re.compile(r"([^\W\d][^:\t]{1,30}?) *(?::-?|\t)\s*(.*)")
_NUMBER = re.compile(
    r"(?:(?:[A-Z]++|[A-Za-z]{1,8}+)[.:\- ]{0,2}){0,3}\d(?:[\dA-Z.:&/,_\-– ]|to|[a-z](?![a-z]))*"
)
_FACT = re.compile(r"(?:no\.? |number )(?:of )?\w+|players|design|rewards|forfeits|ages?", re.IGNORECASE)
_TEXT_FIELDS = ("number", "title", "object_type", "maker", "place", "date", "holder", "link", *DETAILS)
_SENSITIVE = re.compile(
    r"\b(?:racis[mt]|racial(?:ly|ised)?|stereotyp\w+|offensive|derogatory|discriminat\w+|blackface|"
    r"anti-?semit\w+|sexist|homophobic|slurs?|(?:outdated|harmful) (?:language|terms?|views|attitudes)|"
    r"distressing|upsetting)\b",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<=[a-z)]{2}[.!?])\s+(?=[A-Z])|\n")
# How a cataloguer's own remarks begin, after the printed rules.
_REMARK = re.compile(
    r"(?:This|These) (?:\w+ ){0,3}(?:published|made|printed|dated?|produced)\b|published by", re.I
)
_KIND = re.compile(r"\b(?:games?|puzzles?|box|toys?|dolls?|pack|cards|set)$")
_ORIGIN = re.compile(r"(?:made|published|printed|manufactured) in (\D+?)[ ,]*((?:ca?\. ?|about )?\d.*)?")
_MAKER = re.compile(r"\b(?:[Pp]ublished|[Mm]ade|[Mm]anufactured) by ((?:[A-Z&][\w&.'’-]* ?|ltd\b)+)")
_DATED = re.compile(
    r"\bdate[sd] (?:to|from) (?:the )?((?:early |mid[- ]|late |about |ca?\. ?)?\d{4}(?:s|[-–]\d+)?)"
)


def has_number(text: str, *, labelled: bool) -> bool:
    lines = _lines(text)
    return len(lines) > 1 and bool(_labelled_number(lines) or (not labelled and _bare_number(lines)))


def read_pasted(source: Source, text: str) -> Incoming | Refused:
    source.format = "pasted text"
    entry = Entry(source.place(1), source.choices.language or source.source_language)
    lines = [line.strip() for line in plain(text).split("\n")]
    if not _labelled_number(lines) and (number := _bare_number(_lines(text))):
        entry.texts["number"] = number
        lines = [line for line in lines if line != number]
    labels = [label.lower() for field, label, _ in map(_labelled, lines) if field == "number"]
    if len(labels) > len(set(labels)):
        raise Unreadable("holds more than one pasted record; put each in a file of its own")
    body = []
    for line in lines:
        field, _, value = _labelled(line)
        if field in _TEXT_FIELDS and value and field not in entry.texts:
            entry.texts[field] = value
        else:
            body.append(line)
    heading, _, rest = "\n".join(body).strip().partition("\n")
    whole = f"{heading}\n{rest}"
    if "title" not in entry.texts and not _labelled(heading)[0]:
        _read_heading(entry, heading)
        whole = rest if entry.texts["title"] == heading else whole
    add_sections(entry, whole)
    entry.notes += [each.strip() for each in _SENTENCE_END.split(whole) if _SENSITIVE.search(each)]
    for field, pattern in (("maker", _MAKER), ("date", _DATED)):
        if found := pattern.search(whole):
            entry.guesses.setdefault(field, found[1].strip())
    return finished(entry)


def add_sections(entry: Entry, text: str) -> None:
    """Sort prose into description, equipment and rules, keeping every word."""
    blocks = paragraphs(text)
    remarks = len(blocks)
    while remarks and (_REMARK.match(blocks[remarks - 1]) or _SENSITIVE.search(blocks[remarks - 1])):
        remarks -= 1
    section = "description"
    for position, block in enumerate(blocks):
        if section == "parts" or position >= remarks:
            section = "description"
        section = _add_block(entry, section, [line.strip() for line in block.split("\n")])


def _add_block(entry: Entry, section: str, lines: list[str]) -> str:
    """Gives the section that the block ends in."""
    pending: list[str] = []
    heading = ""

    def flush() -> None:
        nonlocal heading
        if pending or heading:
            entry.add_passage(section, "\n".join(pending) or heading, heading if pending else "")
        heading = ""
        pending.clear()

    for line in lines:
        field, label, value = _labelled(line)
        if field in PASSAGE_FIELDS:
            flush()
            section, line = field, value
        elif field == "note":
            entry.notes.append(value)
            continue
        elif section != "rules" and value and _FACT.fullmatch(label):
            flush()
            entry.add_passage("description", line)
            continue
        if line.isupper() and len(line) < 80 and section != "parts":
            flush()
            heading = line
        elif line:
            pending.append(line)
        if section == "parts":
            flush()
    flush()
    return section


def _read_heading(entry: Entry, heading: str) -> None:
    """A brief description, such as "Board game, Ludo, made in England 1920", holds more than the title."""
    pieces = heading.split(", ")
    names = []
    for piece in pieces:
        origin = _ORIGIN.fullmatch(piece)
        if origin and len(pieces) > 1:
            entry.guesses |= {"place": origin[1], "date": origin[2] or ""}
        elif len(pieces) > 2 and len(piece) < 25 and piece is pieces[-1] and years(piece) != Years():
            entry.guesses["date"] = piece
        elif len(pieces) > 2 and "object_type" not in entry.guesses and _KIND.search(piece):
            entry.guesses["object_type"] = piece
        else:
            names.append(piece)
    entry.texts["title"] = names[0].strip("'‘’\"“”") if names and entry.guesses else heading
    entry.guesses = {field: guess for field, guess in entry.guesses.items() if guess}


def _lines(text: str) -> list[str]:
    return [each for line in plain(text).split("\n") if (each := line.strip())]


def _labelled(line: str) -> tuple[str, str, str]:
    """The field, label and value of a line such as `Maker: Jaques`."""
    found = _LABELLED.fullmatch(line)
    label, value = found.groups() if found else (line, "")
    each = meaning(label) if found or line.lower() in ("rules", "equipment") else None
    return each.field if each and each.rank < RESEMBLANCE else "", label, value


def _labelled_number(lines: list[str]) -> bool:
    return any(field == "number" and value for field, _, value in map(_labelled, lines))


def _bare_number(lines: list[str]) -> str:
    """A line that is only a number, nearest to either end. A last line may look like a date: 1166-1903."""
    candidates = [
        line
        for line in [*lines[-1:], *lines[:3], *reversed(lines)]
        if len(line) <= 40 and _NUMBER.fullmatch(line) and len(re.findall(r"\d", line)) > 2
    ]
    sure = [
        line for line in candidates if years(line) == Years() or not re.match(r"\d|ca?\b|about", line, re.I)
    ]
    return next(iter(sure or [line for line in candidates if line == lines[-1] and "-" in line]), "")
