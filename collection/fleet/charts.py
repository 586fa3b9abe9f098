"""Visits as columns, over time and over the day."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import count, groupby

from collection.dates.days import day_in_words

_MOST_DAYS = 92  # beyond which a column is a month
_MOST_LABELS = 5  # fit a telephone's screen


@dataclass(frozen=True)
class Column:
    name: str
    label: str  # shorter, for the axis
    amount: int
    is_part: bool = False  # of a month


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

    @property
    def parts(self) -> list[Column]:
        return [each for each in self.columns if each.is_part]


def over_time(first: date, last: date, by_day: Mapping[str, int]) -> Chart:
    days = [first + timedelta(each) for each in range((last - first).days + 1)]
    if len(days) <= _MOST_DAYS:
        columns = [
            Column(f"{d:%A} {day_in_words(d)}", f"{d.day} {d:%b}", by_day.get(str(d), 0)) for d in days
        ]
        return Chart("day", columns)
    months = groupby(days, lambda day: (day.year, day.month))
    return Chart("month", [_month(list(within), by_day) for _, within in months])


def _month(days: list[date], by_day: Mapping[str, int]) -> Column:
    """The period may hold only part of it, or it may not be over."""
    first, last = days[0], date.today() if date.today() in days else days[-1]
    is_part = first.day > 1 or (last < date.max and (last + timedelta(1)).day > 1)
    span = f"{first.day} to {last.day} " if first < last else f"{first.day} "
    name = f"{span}{first:%B %Y}" if is_part else f"{first:%B %Y}"
    return Column(name, f"{first:%b %Y}", sum(by_day.get(str(day), 0) for day in days), is_part)


def over_the_day(by_hour: Mapping[int, int]) -> Chart:
    hours = range(min([9, *by_hour]), max([17, *by_hour]) + 1)
    columns = [Column(f"{h:02}:00 to {h + 1:02}:00", f"{h:02}:00", by_hour.get(h, 0)) for h in hours]
    return Chart("hour", columns)
