"""Which of a record's screens a tour must see, for the sights that an `Errand` names."""

from collections.abc import Collection

from collection.content_notes import cover_over
from collection.model import walk
from collection.model.families.race import Square
from collection.model.fields import Model
from collection.model.pack import Card
from collection.publishing.preview.errand import ALL, GAME, MOMENTS
from kiosk.tables.starting import about
from kiosk.visit.host import Host

_PARTS = ("card", "square")
_LISTED = {"story": "stories", **dict.fromkeys(_PARTS, "cards")}  # each with the tab that lists it
_ON_THE_LABEL = ("label", "code")
_NOTES = ("note", "notes", "cover", "stand-in")
_NARROW = {
    "label",
    "cards",
    "table",
    "ending",
    "stories",
    "rules",
    "parts",
    "pictures",
    MOMENTS,
    GAME,
    *_LISTED,
}


class Sights:
    def __init__(self, host: Host, record: str = "", asked: Collection[str] = (ALL,)) -> None:
        self._host, self._record, self._asked = host, record, set(asked)
        self.parts = [id for kind, _, id in (each.partition(":") for each in asked) if kind in _PARTS]

    def has(self, *sights: str) -> bool:
        return not self._asked.isdisjoint((ALL, *sights))

    def has_tab(self, tab: str) -> bool:
        if not tab:
            return self.has("object", "label", "notes", "parts", "pictures")
        leads_to_one = any(_LISTED.get(each.partition(":")[0]) == tab for each in self._asked)
        return self.has(tab) or leads_to_one or (tab == "rules" and self.are_in_the_rules)

    def has_sheet(self, key: str) -> bool:
        """Of those that the tabs offer."""
        kind, _, id = key.partition(":")
        if kind in _LISTED:
            return self.has(key) or (self.has("covered") and _has_a_cover(self._shown_by(kind, id)))
        if kind in _NOTES:
            return self.has("object", "notes")
        if kind == "part":
            return self.has("object", "parts", "covered")
        return (
            self.has("object", "label")
            if kind in _ON_THE_LABEL
            else self.has("object", "details", "pictures")
        )

    @property
    def words(self) -> set[str]:
        """All that is written on the cards and squares."""
        exhibit = self._host.exhibit(self._record)
        parts = [id for id in self.parts if id in exhibit.parts] if exhibit.playable else []
        written = (text for id in parts for text in walk.all_texts(exhibit.part(id)))
        return {*written, *map(exhibit.name_in_play, parts)}

    @property
    def are_in_the_rules(self) -> bool:
        if not (words := self.words):
            return False
        told = about(self._host.words, self._host.exhibit(self._record).pack)
        lines = (told.goal, told.outline, *told.rulings, *(lesson.line for lesson in told.lessons))
        return any(word in line for word in words for line in lines)

    @property
    def may_be_covered(self) -> bool:
        """Whether lifting a cover could change any of these screens."""
        asked = [each.partition(":") for each in self._asked]
        if any(kind not in _NARROW for kind, _, _ in asked):
            return True
        record = self._host.exhibit(self._record).record
        shown: list[object] = [each for each in vars(record).values() if not isinstance(each, tuple)]
        shown += (self._shown_by(kind, id) for kind, _, id in asked if kind in _LISTED)
        shown += [story.title for story in record.stories] if self.has("stories") else ()
        shown += record.images if self.has("pictures") else ()
        shown += (*record.parts, *record.rules) if self.has("parts", "rules") else ()
        return any(map(_has_a_cover, shown))

    def _shown_by(self, kind: str, id: str) -> tuple[Model, ...]:
        """What is on the sheet of a story, a card or a square."""
        exhibit = self._host.exhibit(self._record)
        if kind == "story":
            return tuple(each for each in exhibit.record.stories if each.id == id)
        pack = exhibit.listed_pack
        every: list[Card | Square] = [*pack.cards, *pack.squares]
        parts = [part for part in every if part.id == id]
        return *parts, *(each for each in pack.stories if any(each.id == part.story for part in parts))


def _has_a_cover(value: object) -> bool:
    if isinstance(value, str):
        return cover_over(value) is not None
    within = vars(value).values() if isinstance(value, Model) else value if isinstance(value, tuple) else ()
    return any(map(_has_a_cover, within))
