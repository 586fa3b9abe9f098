"""Which of a record's screens a tour must see, for the sights that an `Errand` names."""

from collections.abc import Collection

from collection.content_notes import cover_over
from collection.model import walk
from collection.model.families.race import Square
from collection.model.fields import Model
from collection.model.pack import Card
from collection.publishing.preview.errand import ALL
from kiosk.tables.starting import about
from kiosk.visit.host import Host

_PARTS = ("card", "square")
_LISTED = ("story", *_PARTS)
_ON_THE_LABEL = ("label", "code")
_ON_THE_FIRST_TAB = ("note", "notes", "part", "cover", "stand-in")
_NARROW = {"label", "cards", "ending"}


class Sights:
    def __init__(self, host: Host, record: str = "", asked: Collection[str] = (ALL,)) -> None:
        self._host, self._record, self._asked = host, record, set(asked)
        self.parts = [id for kind, _, id in (each.partition(":") for each in asked) if kind in _PARTS]

    def has(self, *sights: str) -> bool:
        return not self._asked.isdisjoint((ALL, *sights))

    def has_tab(self, tab: str) -> bool:
        if not tab:
            return self.has("object", "label")
        return self.has(tab) or (tab == "rules" and self.are_in_the_rules)

    def has_sheet(self, key: str) -> bool:
        """Of those that the tabs offer."""
        kind = key.partition(":")[0]
        if kind in _LISTED:
            return self.has(key)
        if kind in _ON_THE_FIRST_TAB:
            return self.has("object")
        return kind in _ON_THE_LABEL or "label" not in self._asked or self.has("object", "details")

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
        if any(each.partition(":")[0] not in (*_NARROW, *_PARTS) for each in self._asked):
            return True
        exhibit = self._host.exhibit(self._record)
        shown: list[object] = [each for each in vars(exhibit.record).values() if not isinstance(each, tuple)]
        if self.parts:
            pack = exhibit.listed_pack
            every: list[Card | Square] = [*pack.cards, *pack.squares]
            parts = [part for part in every if part.id in self.parts]
            shown += (
                *parts,
                *(each for each in pack.stories if any(each.id == part.story for part in parts)),
            )
        return any(map(_has_a_cover, shown))


def _has_a_cover(value: object) -> bool:
    if isinstance(value, str):
        return cover_over(value) is not None
    within = vars(value).values() if isinstance(value, Model) else value if isinstance(value, tuple) else ()
    return any(map(_has_a_cover, within))
