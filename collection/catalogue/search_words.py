"""The words under which a record is found, and those that a search asks for.

A search matches the start of a word. Where a script leaves no spaces, or joins articles and prepositions to
a word, every tail of the word is a word too, so that a search matches anywhere inside it.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import filterfalse
from typing import NamedTuple

from collection.model.folding import folded

MAX_SEARCH = 200  # characters
# No word has these signs, so they can mark what is not an ordinary word.
IN_TITLE, ARCHIVED, HAS_GAME, HAS_NOTES = "†", "§archived", "§game", "§notes"
_SIGNS = "†§№"
_LONGEST = 24
_LONGEST_TAIL = 6
_SHORTEST_START = 2  # one letter starts too many words to be worth finding
_JOINED = (
    "\u05d0-\u05ea\u0620-\u065f\u066e-\u06d3\u06fa-\u06ff\u0750-\u077f"  # Hebrew, Arabic
    "\u0e01-\u0e4e\u0e81-\u0ecd\u0f40-\u0fbc\u1000-\u103f\u1780-\u17d3"  # Thai to Khmer
    "\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U000323af"  # CJK
)
_INDIC = "\u0900-\u0963\u0971-\u0dff"  # with their vowel signs, which \w leaves out
_ASCII_WORD = re.compile(r"[a-z]+|[0-9]+")
_ONLY_LETTERS = bytes(code if bytes([code]).isalpha() else 32 for code in range(256)).lower()
_ONLY_DIGITS = bytes(code if bytes([code]).isdigit() else 32 for code in range(256))
_SHAPE = bytes(32 if code == 32 else ord("x") for code in range(256))
_TOO_LONG = "x" * (_LONGEST + 1)
_SELDOM_REPEATS = 1000  # characters: in fewer, dropping repeated words costs more than it saves
_WORD = re.compile(rf"([{_JOINED}]+)|([0-9]+|(?:[^\W\d_{_JOINED}]|[{_INDIC}])+)")


class Wanted(NamedTuple):
    word: str
    is_start: bool  # a longer word will do


def words_of(number: str, title: str, texts: Iterable[str]) -> str:
    """With spaces between."""
    parts = _parts(number)
    numbers = [_run_together(parts[start:]) for start in range(min(len(parts), 3))]
    words = _words([number, *texts])
    if len(words) > _SELDOM_REPEATS:
        words = " ".join(dict.fromkeys(words.split()))
    return " ".join([words, f" {IN_TITLE}".join(["", *_words([title]).split()]), *numbers])


def within(words: str, most: int) -> str:
    """As many as fit in that many bytes: those of the number, title and state, and then the earliest."""
    if 4 * len(words) <= most:
        return words
    kept = " ".join(sorted(words.split(), key=lambda word: word[0] not in _SIGNS)).encode()
    return (kept if len(kept) <= most else kept[:most].rpartition(b" ")[0]).decode()


def wanted_words(search: str) -> list[Wanted]:
    words = []
    for joined, spaced in _WORD.findall(folded(search)):
        if spaced:
            words.append(Wanted(spaced[:_LONGEST], len(spaced) >= _SHORTEST_START and not spaced.isdigit()))
        else:
            starts = range(max(1, len(joined) - _LONGEST_TAIL + 1))
            words += [Wanted(joined[at : at + _LONGEST_TAIL], True) for at in starts]
    return list(dict.fromkeys(words))


def wanted_number(search: str) -> Wanted:
    number = _run_together(_parts(search))
    return Wanted(number, len(number) > 1 + _SHORTEST_START and any(map(str.isdigit, number)))


def _words(texts: list[str]) -> str:
    """With one or more spaces between."""
    if (whole := " ".join(texts)).isascii():
        return _ascii_words(whole)
    words = [_ascii_words(" ".join(filter(str.isascii, texts)))]
    for joined, spaced in _WORD.findall(folded(" ".join(filterfalse(str.isascii, texts)))):
        words += (
            [spaced[:_LONGEST]] if spaced else (joined[at : at + _LONGEST_TAIL] for at in range(len(joined)))
        )
    return " ".join(words)


def _ascii_words(text: str) -> str:
    """What _ASCII_WORD finds, in another order and many times sooner."""
    plain = text.encode()
    apart = b" ".join([plain.translate(_ONLY_LETTERS), *plain.translate(_ONLY_DIGITS).split()])
    if _TOO_LONG in apart.translate(_SHAPE).decode():
        apart = b" ".join(word[:_LONGEST] for word in apart.split())
    return apart.decode()


def title_order(title: str) -> str:
    return folded(title[:100]).lstrip("\"'“‘«[( ")


def number_order(number: str) -> str:
    """B.9 comes before B.10, and a record with no number after both."""
    parts = [_by_length(part) if "0" <= part[0] <= "9" else part for part in _parts(number)]
    return " ".join(parts)[:200] or "\U0010ffff"


def _by_length(digits: str) -> str:
    digits = digits.lstrip("0") or "0"
    return f"{len(digits):03}{digits}"


@lru_cache(1)  # indexing asks twice
def _parts(number: str) -> list[str]:
    if number.isascii():
        return _ASCII_WORD.findall(number.lower())
    return [joined or spaced for joined, spaced in _WORD.findall(folded(number))]


def _run_together(parts: list[str]) -> str:
    """A museum number without its punctuation, marked so that no word is taken for one."""
    return "№" + "".join(parts)[:_LONGEST]
