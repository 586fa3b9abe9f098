"""The languages of a release, as a visitor meets them."""

from collection.releases.reader import Release
from kiosk.words import SOURCE, Words, words_in


def offered(release: Release) -> tuple[str, ...]:
    return release.exhibition(SOURCE).languages


def words_for(release: Release, language: str) -> Words:
    return words_in(language)


def is_model_translated(release: Release, language: str) -> bool:
    """Whether a visitor can meet text in this language that no person has reviewed."""
    return language != SOURCE
