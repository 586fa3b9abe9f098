"""What an import did, or would do."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from collection.exchange.incoming import Place, Refused
from collection.model.comparison import Difference

MAX_SHOWN = 200  # records of each verdict
MAX_LISTED = 10_000  # refusals, warnings and conflicts

Verdict = Literal["new", "changed", "unchanged"]
Kind = Literal[
    "conflict",  # both she and the file have changed it
    "removal",  # the file's cell has been emptied
    "private",  # the record has it as an extra field, and visitors would now read it
    "same",  # a row with no number may be this record, edited
    "kept",  # no question: she has changed it, and the file has not
]


@dataclass(frozen=True)
class Shown:
    place: Place
    verdict: Verdict
    id: str
    number: str
    title: str
    differences: list[Difference]  # of a new record, only its translations


@dataclass(frozen=True)
class Question:
    place: str  # in the record
    yours: str  # empty if she removed it
    files: str
    kind: Kind = "conflict"
    path: str = field(default="", compare=False)  # which, unlike the place, outlasts a change of order


@dataclass(frozen=True)
class Conflict:
    """A question, with the row and the record that it is about."""

    key: str  # the same in the dry run and the import, while neither value changes
    row: Place
    id: str
    title: str
    question: Question
    taken: bool  # the file's


@dataclass
class Outcome:
    """The counts are complete. The lists stop at their limits."""

    id: int | None = None  # in the log; None after a dry run, or when nothing changed
    as_of: int = 0  # the catalogue's latest change when it began
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    refused: int = 0
    languages: Counter[str] = field(default_factory=Counter)  # rows, by the language that they were read in
    asked: Counter[Kind] = field(default_factory=Counter)
    conflicts: list[Conflict] = field(default_factory=list)  # of every kind but "kept"
    kept: list[Conflict] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    refusals: list[Refused] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    @property
    def total(self) -> int:
        return self.new + self.changed + self.unchanged + self.refused

    def count(self, verdict: Verdict) -> bool:
        """Whether there is room to show it."""
        counted: int = getattr(self, verdict) + 1
        setattr(self, verdict, counted)
        return counted <= MAX_SHOWN

    def note(self, conflict: Conflict) -> None:
        kind = conflict.question.kind
        self.asked[kind] += 1
        if self.asked[kind] <= MAX_LISTED:
            (self.kept if kind == "kept" else self.conflicts).append(conflict)

    def of_kind(self, kind: Kind) -> list[Conflict]:
        return [each for each in (*self.conflicts, *self.kept) if each.question.kind == kind]

    def refuse(self, refusal: Refused) -> None:
        self.refused += 1
        if len(self.refusals) < MAX_LISTED:
            self.refusals.append(refusal)

    def warn(self, place: Place, warning: str) -> None:
        if len(self.warnings) < MAX_LISTED:
            self.warnings.append(f"{place}: {warning}")


@dataclass(frozen=True)
class Answers:
    """What a curator made of a dry run. A conflict with no answer stays hers, and is raised again."""

    take: Mapping[str, bool] = field(default_factory=dict)  # whether the file's, by the conflict's key
    take_all: bool = False
    accept_all: bool = False  # of what is private
    remove_all: bool = False
    same: bool | None = (
        None  # whether rows with no number are the records that they resemble; None refuses them
    )
    checked: Outcome | None = None  # that dry run: the import stops if it no longer holds

    def to(self, key: str, kind: Kind) -> bool | None:
        if kind == "same":
            return self.take.get(key, self.same)
        to_all = {"conflict": self.take_all, "private": self.accept_all, "removal": self.remove_all}
        return to_all[kind] or self.take.get(key)
