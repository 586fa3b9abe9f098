"""Columns for the charts of visits, which templates/parts/charts.html draws."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count

_MOST_DAYS = 92  # beyond which a column is a month
_MOST_LABELS = 5  # fit a telephone's screen


@dataclass(frozen=True)
class Column:
    name: str
    label: str  # shorter, for the axis
    amount: int


@dataclass(frozen=True)
class Chart:
    unit: str  # what one column stands for
    columns: list[Column]

    @property
    def highest(self) -> Column:
        return max(self.columns, key=lambda column: column.amount)

    @property
    def ceiling(self) -> int:
        """A round number, whose half is round too."""
        rounds: Iterator[int] = (step * 10**power for power in count() for step in (2, 4, 6, 8, 10, 12, 16))
        return next(each for each in rounds if each >= self.highest.amount)

    @property
    def labelled(self) -> range:
        every = -(-len(self.columns) // _MOST_LABELS)
        return range(every // 2, len(self.columns), every)


def over_time(first: date, last: date, by_day: Mapping[str, int]) -> Chart:
    days = [first + timedelta(each) for each in range((last - first).days + 1)]
    if len(days) <= _MOST_DAYS:
        return Chart(
            "day",
            [
                Column(f"{d:%A} {d.day} {d:%B %Y}", f"{d.day} {d:%b}", by_day.get(d.isoformat(), 0))
                for d in days
            ],
        )
    months = Counter[date]()
    for day in days:
        months[day.replace(day=1)] += by_day.get(day.isoformat(), 0)
    return Chart("month", [Column(f"{m:%B %Y}", f"{m:%b %Y}", amount) for m, amount in months.items()])


def over_the_day(by_hour: Mapping[int, int]) -> Chart:
    hours = range(min([9, *by_hour]), max([17, *by_hour]) + 1)
    return Chart(
        "hour", [Column(f"{h:02}:00 to {h + 1:02}:00", f"{h:02}:00", by_hour.get(h, 0)) for h in hours]
    )
