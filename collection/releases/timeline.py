"""A timeline: the exhibition's dated objects and a curator's own events, in order."""

from dataclasses import dataclass

from collection.model.blocks import Event, TimelineBlock
from collection.model.fields import Dating
from collection.releases.view import ExhibitionView


@dataclass(frozen=True)
class Moment:
    """An object or an event. An object's words are read only when asked for, since there may be thousands."""

    year: int  # the middle of its span; BC is negative
    record: str  # empty for an event
    event: Event | None
    _view: ExhibitionView
    _language: str

    @property
    def title(self) -> str:
        return (self.event or self._view.record(self.record, self._language)).title

    @property
    def date(self) -> Dating:
        return (self.event or self._view.record(self.record, self._language)).date

    @property
    def text(self) -> str:
        return self.event.text if self.event else ""


def moments(view: ExhibitionView, block: TimelineBlock, language: str) -> list[Moment]:
    """Oldest first. An object with no year, or under a cover, has no place."""
    dated: list[tuple[Dating, str, Event | None]] = [(each.date, "", each) for each in block.events]
    dated += [(date, id, None) for id, date in view.years().items()]
    found = [
        Moment(year, id, event, view, language)
        for date, id, event in dated
        if (year := _middle(date)) is not None
    ]
    return sorted(found, key=lambda each: each.year)


def _middle(date: Dating) -> int | None:
    known = [year for year in (date.earliest, date.latest) if year is not None]
    return sum(known) // len(known) if known else None
