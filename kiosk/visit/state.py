"""All that one visitor has changed. A reset drops it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from collection.content_notes import Cover
from kiosk.visit.routes import ATTRACT, Route
from kiosk.visit.search import Search
from kiosk.widgets.needs import Needs
from kiosk.widgets.pager import Bookmark

if TYPE_CHECKING:  # the rules are not needed for the first frame
    from kiosk.visit.match import Plan, Sitting


@dataclass
class Visit:
    language: str
    sound: bool = True
    subtitles: bool = True
    needs: Needs = field(default_factory=Needs)
    trail: list[Route] = field(default_factory=lambda: [ATTRACT])
    facing: int = 0  # quarter turns towards the person who is playing on a table-top
    edges: dict[int, int] = field(default_factory=dict)  # the same for each person's seat, before mirroring
    sheets: list[Route] = field(default_factory=list)
    bookmarks: defaultdict[Route, Bookmark] = field(default_factory=lambda: defaultdict(Bookmark))
    opened: set[str] = field(default_factory=set)  # records whose box has been seen to open
    lifted: frozenset[Cover] = frozenset()
    plans: dict[str, "Plan"] = field(default_factory=dict)
    search: Search = field(default_factory=Search)
    matches: dict[str, "Sitting"] = field(default_factory=dict)
    taught: set[str] = field(default_factory=set)  # records whose game has been explained
    stories: dict[Route, str] = field(default_factory=dict)  # the story that each sheet has told
    answers: dict[str, str] = field(default_factory=dict)  # by a question's key, that of the answer given

    @property
    def route(self) -> Route:
        return self.trail[-1]
