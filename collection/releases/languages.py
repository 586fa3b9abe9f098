"""The languages of a release, as a visitor meets them."""

from collection.interface import bundled
from collection.interface.words import SOURCE, Words
from collection.model.language import fallbacks
from collection.releases.view import ExhibitionView


def words_for(view: ExhibitionView, language: str) -> Words:
    return Words(language, view.interface)


def is_model_translated(view: ExhibitionView, language: str) -> bool:
    """Whether a visitor can meet text in this language that no person has reviewed."""
    if language in view.unreviewed():
        return True
    met: set[str] = set()
    for code in fallbacks(language, SOURCE):
        texts = {**bundled.translations(code), **view.interface(code)}
        if any(texts[path].status != "reviewed" for path in (texts.keys() & bundled.wordings(code)) - met):
            return True
        met.update(texts)
    return False
