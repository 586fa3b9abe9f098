"""Whether this computer has a font for each language. It runs before the first frame, so answers are kept."""

import json
import os
import subprocess
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from collection import disk
from collection.design.typefaces import EAST_ASIAN
from collection.interface.locales import known_locale, own_name, script_of
from collection.model.interface import SOURCE
from collection.releases.reader import Release

FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts")  # all that the kiosk's fontconfig is told of


def missing_fonts(release: Release) -> dict[str, str]:
    """The exhibition's languages that no installed font can show, each with what to install."""
    kept = release.folder.parent.parent / "cache" / "scripts.json"
    return {code: _advice(code) for code in _unset(release.exhibition(SOURCE).languages, FOLDERS, kept)}


def offered_languages(release: Release) -> tuple[str, ...]:
    """Those that have a font. If none has, empty boxes are still better than no kiosk."""
    listed, missing = release.exhibition(SOURCE).languages, missing_fonts(release)
    return tuple(code for code in listed if code not in missing) or listed


def _advice(language: str) -> str:
    package = "fonts-noto-cjk" if script_of(language) in EAST_ASIAN else "fonts-noto-core"
    return f"Install the Debian package {package}, then restart the kiosk."


@lru_cache(16)
def _unset(languages: tuple[str, ...], folders: tuple[str, ...], kept: Path) -> list[str]:
    # Adding or removing a font changes its folder's time.
    fonts = {name: Path(name).stat().st_mtime_ns for each in folders for name, _, _ in os.walk(each)}
    known: dict[str, bool] = {}
    with suppress(OSError, ValueError, LookupError, TypeError):
        stored = json.loads(kept.read_bytes())
        known = dict(stored["languages"]) if stored["fonts"] == fonts else {}
    if new := [code for code in languages if code not in known]:
        # With no fontconfig to ask, nothing is withheld; with nowhere to write, it is asked at each start.
        with suppress(OSError, subprocess.SubprocessError):
            known |= {code: _has_font(code, folders) for code in new}
            kept.parent.mkdir(exist_ok=True)
            with disk.replacing(kept) as partial:
                partial.write_text(json.dumps({"fonts": fonts, "languages": known}))
    return [code for code in languages if not known.get(code, True)]


def _has_font(language: str, folders: tuple[str, ...]) -> bool:
    """Judged by the language's words for itself and for English, which tell Simplified from Traditional."""
    locale = None if language == SOURCE else known_locale(language)
    sample = own_name(language) + locale.languages.get(SOURCE, "") if locale else ""
    letters = " ".join(f"{ord(each):x}" for each in set(sample) if each.isalpha() and not each.isascii())
    if not letters:
        return True
    # With the system's settings, whose cache is ready before the kiosk has made its own.
    command = ["fc-list", "--format", "%{file}\n", f":charset={letters}"]
    listed = subprocess.run(command, capture_output=True, env={}, timeout=30, check=True).stdout
    return any(os.fsdecode(file).startswith(folders) for file in listed.splitlines())
