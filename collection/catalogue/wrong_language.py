"""Tell when translations are plainly not in the language that they are meant to be in."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from textwrap import wrap

from collection.interface.locales import known_locale, language_name, own_name

_WORD = re.compile(r"\w+")
_FEWEST_LETTERS = 4  # to judge a script by
_OWN_SCRIPT = 0.1  # of the letters, at least
_PIECE, _SHORTEST_PIECE, _MOST_PIECES = 300, 50, 40  # characters, of which each piece has a vote
_PLAINLY = 0.3  # of log-likelihood, for each character. Spanish and French are about 1 apart
_SENTENCE, _MOST_COPIED = 12, 2  # words; and such texts that may be left in the original, as citations are
_ONE_SCRIPT = dict.fromkeys(("HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA", "IDEOGRAPHIC"), "CJK")
_LABELS = {"nb": "no", "fil": "tl", "ckb": "ku"}  # the identifier's, where they are not ours


def found_instead(pairs: Iterable[tuple[str, str]], language: str) -> str:
    """Such as “Spanish” or “the Arabic script”, for pairs of an original and its translation.

    Empty if they are in `language`, or if there is too little to tell.
    """
    pairs = list(pairs)
    # Names, citations and placeholders are carried over from the original, and say nothing.
    text = " ".join(filter(None, (_without_words_of(source, each) for source, each in pairs)))
    copied = [each for source, each in pairs if each == source and len(each.split()) >= _SENTENCE]
    if len(copied) > _MOST_COPIED:
        text = " ".join([text, *copied])
    return _other_language(text, language) or _other_script(text, language)


def _without_words_of(source: str, text: str) -> str:
    words = {each for each in _WORD.findall(source.casefold()) if len(each) > 1}
    return " ".join(_WORD.sub(lambda word: "" if word[0].casefold() in words else word[0], text).split())


def _scripts(text: str) -> Counter[str]:
    found = Counter[str]()
    for letter, count in Counter(filter(str.isalpha, text)).items():
        name = unicodedata.name(letter, "").partition(" ")[0]
        found[_ONE_SCRIPT.get(name, name)] += count
    return found


def _other_script(text: str, language: str) -> str:
    found = _scripts(text)
    if not known_locale(language) or found.total() < _FEWEST_LETTERS:
        return ""
    if sum(found[each] for each in _scripts(own_name(language))) >= _OWN_SCRIPT * found.total():
        return ""
    script = found.most_common(1)[0][0]
    return "Chinese characters" if script == "CJK" else f"the {script.title()} script"


def _other_language(text: str, language: str) -> str:
    pieces = [each for each in wrap(text[:200_000], _PIECE) if len(each) >= _SHORTEST_PIECE]
    if not pieces:
        return ""
    import py3langid  # its model takes most of a second to load

    base = language.partition("_")[0]
    label, votes = _LABELS.get(base, base), Counter[str]()
    pieces = pieces[:: len(pieces) // _MOST_PIECES + 1]
    for piece in pieces:
        ranked = py3langid.rank(piece)
        (best, score), own = ranked[0], dict(ranked).get(label)
        if own is not None and best != "zxx" and score - own > _PLAINLY * len(piece):  # zxx is no language
            votes[best] += 1
    return language_name(votes.most_common(1)[0][0]) if votes.total() > len(pieces) / 2 else ""
