"""A file in another language than the record's translates it, unless the two only disagree on the name."""

from collections.abc import Iterable
from dataclasses import replace

from collection.exchange.incoming import ByLanguage, Incoming
from collection.interface.locales import language_name
from collection.model import places, walk
from collection.model.fields import LONGEST_TEXT
from collection.model.language import written_language
from collection.model.record import Record
from collection.model.translation import Translation

_ONLY_ADDED = ("other_titles", "images", "notes")  # a content warning is wanted in any language


def is_mislabelled(incoming: Incoming, revisions: Iterable[Record]) -> bool:
    """Whether the file has the record's own words, under another language."""
    said = set(walk.all_texts(incoming.record))
    for record in revisions:
        held = set(walk.all_texts(record))
        if 2 * _length(said & held) > max(_length(said), _length(held)):
            return True
    return False


def _length(texts: set[str]) -> int:
    return sum(len(text) for text in texts if any(map(str.isalpha, text)))


def in_language_of(held: Record, incoming: Incoming) -> Incoming:
    """What the file says, as it would be said of a record that is written in the language of `held`.

    A text in another language than the record's translates the record's text, and never replaces it.
    """
    loose = {language: dict(fields) for language, fields in incoming.loose.items()}
    if not _alike(written := incoming.record.language, held.language):
        own = next((each for each in incoming.translations if _alike(each, held.language)), "")
        turned = incoming.translations.get(own, {})
        versions = {written: walk.texts(incoming.record)} | {
            language: {path: each.text for path, each in entries.items()}
            for language, entries in incoming.translations.items()
            if language != own
        }
        foreign = set()
        for name in incoming.given.difference(_ONLY_ADDED):
            texts = _of_field(versions[written], name)
            if _alike(incoming.unlabelled.get(name, written), held.language) or texts.keys() <= turned.keys():
                continue
            if any(map(str.isalpha, "".join(texts.values()))):  # 1905 is in no language
                foreign.add(name)
                for language, wording in versions.items():
                    loose.setdefault(language, {})[name] = list(_of_field(wording, name).values())
        incoming = replace(_turned(incoming, own), given=incoming.given - foreign, complete=False)
    return _attached(held, incoming, loose) if loose else incoming


def _alike(one: str, other: str) -> bool:
    return written_language(one) == written_language(other)


def _of_field(texts: dict[str, str], name: str) -> dict[str, str]:
    return {
        path: text
        for path, text in texts.items()
        if path.partition(".")[0] == name and not path.endswith(".heading")
    }


def _turned(incoming: Incoming, language: str) -> Incoming:
    """The same record written in `language`, as far as the file translates it."""
    record, entries = incoming.record, incoming.translations.get(language, {})
    texts = {path: entry.text for path, entry in entries.items()}
    originals = {path: entry.model_copy(update={"text": entry.source}) for path, entry in entries.items()}
    translations: ByLanguage = {
        other: {
            path: entry.model_copy(update={"source": texts.get(path, entry.source)})
            for path, entry in entries.items()
        }
        for other, entries in {**incoming.translations, record.language: originals}.items()
        if other != language
    }
    return replace(incoming, record=walk.with_texts(record, texts), translations=translations)


def _attached(held: Record, incoming: Incoming, loose: dict[str, dict[str, list[str]]]) -> Incoming:
    """Each text that has no original in the file goes with the catalogue's."""
    translations = {language: dict(entries) for language, entries in incoming.translations.items()}
    warnings, originals = list(incoming.warnings), walk.texts(held)
    for language, fields in loose.items():
        for name, texts in sorted(fields.items()):
            sources = _of_field(originals, name)
            if not texts or set(texts) <= set(sources.values()):
                continue
            if sources and len(texts) > len(sources):  # the last passage takes all that are left
                texts = [*texts[: len(sources) - 1], "\n\n".join(texts[len(sources) - 1 :])]
            if not sources or language == held.language or max(map(len, texts)) > LONGEST_TEXT:
                warnings.append(
                    f"its {language_name(language)} text for {places.place(held, name)} was left, as the "
                    f"record is in {language_name(held.language)} and has no original to match it"
                )
                continue
            if len(texts) < len(sources):
                warnings.append(
                    f"its {language_name(language)} text for {places.place(held, name)} has fewer paragraphs "
                    "than the record's, so the last are still untranslated"
                )
            for (path, source), text in zip(sources.items(), texts, strict=False):
                translations.setdefault(language, {})[path] = Translation(
                    text=text,
                    source=source,
                    status="reviewed" if incoming.version is None else "model-translated",
                )
    return replace(incoming, translations=translations, warnings=tuple(warnings))


def applicable(incoming: Incoming, record: Record) -> ByLanguage:
    """The translations of texts that `record` has, each at its text's path. Our own JSON's may be stale."""
    texts = walk.texts(record)
    homes = {(path.partition(".")[0], text): path for path, text in reversed(texts.items())}
    found: dict[str, dict[str, Translation]] = {}
    for language, entries in incoming.translations.items():
        for path, entry in entries.items() if language != record.language else ():
            stays = path in texts and (incoming.complete or texts[path] == entry.source)
            if home := path if stays else homes.get((path.partition(".")[0], entry.source)):
                found.setdefault(language, {})[home] = entry
            elif all(
                split := [homes.get((path.partition(".")[0], e), "") for e in entry.source.split("\n\n")]
            ):
                # It translates several of her own passages at once, and goes with the first.
                found.setdefault(language, {})[split[0]] = entry.model_copy(
                    update={"source": texts[split[0]]}
                )
    return found
