"""`python -m kiosk.messages` brings `locales/` into step with the code. It never guesses a translation."""

from collections.abc import Iterable
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

import collection
from collection.interface.bundled import TEMPLATE, message_of, read_catalogue
from collection.interface.messages import Message
from collection.model.record import DETAILS
from collection.paths import bundled

_KEYWORDS = {"say": None, "_say": None, "count": (1, 2)}
_SOURCES = ("**.py", "python"), ("**.html", "jinja2")
_SPEAKERS = (
    Path(__file__).parent,
    *(Path(collection.__file__).parent / each for each in ("design", "games", "publishing", "releases")),
)
_PARTS = {
    "access": "Access and speech",
    "search": "Search",
    "staff": "Staff screens",
    "tables": "Games",
    "games": "Games",
    "publishing": "Web site and print",
}
_TEMPLATE_HEADER = """\
# Every message of the kiosk's interface. `python -m kiosk.messages` writes this file.
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"""


def extracted(folders: Iterable[Path] = _SPEAKERS) -> dict[Message, str]:
    """Each with the part of the kiosk that says it, to help a translator."""
    found: dict[Message, str] = {}
    for folder in folders:
        for file, _, id, _, _ in extract_from_dir(folder, _SOURCES, keywords=_KEYWORDS):
            found.setdefault(message_of(id), _part((folder.name, *Path(file).parent.parts)))
    return {Message(each.label): _part(()) for each in DETAILS.values()} | found


def _part(folders: tuple[str, ...]) -> str:
    """Such as “Games: happy families”."""
    for depth, folder in enumerate(folders, 1):
        if folder in _PARTS:
            within = (each.replace("_", " ") for each in folders[depth:] if each != "templates")
            return ": ".join([_PARTS[folder], *within])
    return "Around the exhibition"


def write_template(folder: Path, messages: dict[Message, str]) -> None:
    template = Catalog()
    for message, part in messages.items():
        template.add(_id(message), auto_comments=[part])
    _write(folder / TEMPLATE, _TEMPLATE_HEADER, template)


def refresh(file: Path, messages: dict[Message, str]) -> int:
    """Gives the number of messages that are still to be translated."""
    old, new = read_catalogue(file), Catalog(file.stem)
    kept = {message_of(each.id): each for each in old if each.id and not each.fuzzy}
    for message in messages:
        if entry := kept.get(message):
            new.add(entry.id, entry.string, user_comments=entry.user_comments)
        else:
            new.add(_id(message), ("",) * new.num_plurals if message.many else "")
    _write(file, file.read_text("utf-8").partition("\n\n")[0] + "\n", new)
    return sum(not all(each.string or [""]) for each in new if each.id)


def _id(message: Message) -> str | tuple[str, str]:
    return (message.one, message.many) if message.many else message.one


def _write(file: Path, header: str, catalogue: Catalog) -> None:
    body = BytesIO()
    write_po(body, catalogue, width=0, omit_header=True)
    file.write_bytes(f"{header}\n".encode() + body.getvalue().rstrip() + b"\n")


def main() -> None:
    messages = extracted()
    write_template(bundled("locales"), messages)
    for file in sorted(bundled("locales").glob("*.po")):
        print(f"{file.name}: {refresh(file, messages)} of {len(messages)} messages still to translate")


if __name__ == "__main__":
    main()
