"""Which language a row is written in, and its columns that are in others."""

from collections.abc import Mapping

from collection.exchange.cleaning import language_code, paragraphs
from collection.exchange.entry import Entry
from collection.exchange.incoming import Columns
from collection.model.language import written_language
from collection.model.record import PASSAGE_FIELDS

_PROSE = {"title", "summary", *PASSAGE_FIELDS}


def is_same(tag: str, language: str) -> bool:
    """Whether a column with this label is in that language."""
    return not tag or written_language(tag) == written_language(language)


class Languages:
    def __init__(self, columns: Columns) -> None:
        fields = [(header, *field.partition(":")[::2]) for header, field in columns.fields.items()]
        self._usual = columns.language
        self._stated_in = next((header for header, field, _ in fields if field == "language"), "")
        own = {header: field for header, field, tag in fields if is_same(tag, self._usual)}
        self._foreign_titles = {h: tag for h, field, tag in fields if field == "title" and h not in own}
        self._own_prose = (
            [h for h, field in own.items() if field in _PROSE] if "title" in own.values() else []
        )
        labelled = {field for _, field, tag in fields if tag}
        self._unlabelled = {field: self._usual for _, field, _ in fields if field not in labelled}

    def settle(self, entry: Entry, cells: Mapping[str, str]) -> None:
        """A row with only a French title is a French record."""
        entry.language = self._usual
        if self._stated_in in cells:
            entry.language = language_code(cells[self._stated_in]) or self._usual
        elif self._foreign_titles:
            stated = next((tag for header, tag in self._foreign_titles.items() if header in cells), "")
            if stated and not any(header in cells for header in self._own_prose):
                entry.language, entry.unlabelled = stated, self._unlabelled


def add_translations(entry: Entry, translated: list[tuple[str, str, str, str]]) -> None:
    """Each is a header, its field and language, and the cell's text."""
    for _, field, _, text in translated:
        # A translation goes with a passage, so the last passage takes in those that one has no match for.
        sources = entry.passages.get(field, [])
        if surplus := sources[len(paragraphs(text)) :]:
            del sources[-len(surplus) :]
            sources[-1]["text"] += "".join(f"\n\n{each['text']}" for each in surplus)
    for header, field, language, text in translated:
        if sources := entry.passages.get(field, []):
            texts, last = paragraphs(text), len(sources) - 1
            for passage, paragraph in zip(sources, [*texts[:last], "\n\n".join(texts[last:])], strict=True):
                entry.translate(f"{field}.{passage['id']}.text", language, paragraph)
        elif field in entry.texts:
            entry.translate(field, language, text)
        else:
            if field not in PASSAGE_FIELDS:
                entry.guesses.setdefault(field, text)
            entry.loose.setdefault(written_language(language), {})[field] = (
                paragraphs(text) if field in PASSAGE_FIELDS else [text]
            )
            entry.extra[header] = text
