"""Jinja, with every value escaped, and the filters and menus that pages share."""

import subprocess
from datetime import UTC, datetime, timedelta
from functools import cache
from hashlib import sha256
from urllib.parse import parse_qsl, urlsplit

from babel import Locale, UnknownLocaleError, localedata
from babel.dates import format_timedelta
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup
from pydantic import BaseModel

from collection.catalogue.media import kind_of
from collection.catalogue.pictures.formats import MAX_PIXELS, MAX_SVG_BYTES
from collection.dates.days import day_in_words
from collection.exchange import translator_files
from collection.exchange.limits import JSON_BYTES
from collection.interface.locales import language_name
from collection.paths import bundled
from collection.studio.accounts import SHORTEST_PASSWORD
from collection.studio.web import posted


def fingerprint(shown: BaseModel) -> str:
    """For a button that should act only on what its page showed. A revision's number can be used again."""
    return sha256(shown.model_dump_json().encode()).hexdigest()[:16]


def when(moment: datetime) -> str:
    """In the time zone of the studio's computer."""
    local = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).astimezone()
    return f"{local.day} {local:%B %Y, %H:%M}"


def ago(moment: datetime) -> str:
    elapsed = datetime.now(UTC) - moment
    return "just now" if elapsed < timedelta(minutes=1) else f"{format_timedelta(elapsed, locale='en')} ago"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


@cache
def written_in(language: str) -> Markup:
    try:
        direction = Locale.parse(language).text_direction
    except (UnknownLocaleError, ValueError):
        direction = "ltr"
    return Markup('lang="{}" dir="{}"').format(language.replace("_", "-"), direction)


@cache
def icon(name: str) -> Markup:
    """One of the kiosk's own, in the colour of the text."""
    drawing = (bundled("assets") / "icons" / f"{name}.svg").read_text().strip()
    return Markup(
        drawing.replace("#000", "currentColor").replace("<svg", '<svg class="icon" aria-hidden="true"')
    )


templates = Environment(
    loader=PackageLoader("collection.studio"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters |= {
    "fingerprint": fingerprint,
    "when": when,
    "ago": ago,
    "day": day_in_words,
    "counted": counted,
    "query": lambda url: parse_qsl(urlsplit(url).query),
    "written_in": written_in,
    "language": language_name,
    "label": posted.label_from,
    "author": lambda name: "The starter exhibition" if name == "starter" else name,
}
templates.globals |= {
    "icon": icon,
    "kind_of": kind_of,
    "is_password": posted.is_password,
    "shortest_password": SHORTEST_PASSWORD,
    "limits": {
        "megabytes": posted.MAX_FILE_BYTES // 1_000_000,
        "megapixels": MAX_PIXELS // 1_000_000,
        "svg": MAX_SVG_BYTES // 1_000_000,
        "json": JSON_BYTES // 1_000_000,
        "translator": translator_files.MAX_BYTES // 1_000_000,
        "files": posted.MAX_FILES,
        "gigabytes": posted.MAX_TOTAL_BYTES // 10**9,
    },
}


@cache
def language_menu(*, regions: bool) -> dict[str, str]:
    """Plain languages first, so that typing a name in the menu finds the usual one."""
    named = Locale("en").languages
    codes = [c for c in localedata.locale_identifiers() if c.partition("_")[0] in named and c.count("_") < 2]
    ordered = sorted(codes, key=lambda code: ("_" in code, language_name(code)))
    return {code: language_name(code) for code in ordered if regions or "_" not in code}


@cache
def typefaces() -> list[str]:
    """Those on this computer that could set a title."""
    # With an empty environment, since checking pictures points ours at a configuration with no cache.
    command = ["fc-list", "--format", "%{family[0]}\n", ":lang=en:scalable=true"]
    try:
        listed = subprocess.run(command, capture_output=True, text=True, timeout=30, env={}).stdout
    except (OSError, subprocess.TimeoutExpired):
        return []
    return sorted(set(listed.splitlines()))
