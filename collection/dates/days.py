"""One day of the calendar, as a curator types it."""

import re
from datetime import date, datetime

_IN_WORDS = ("%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y", "%d %b %y")
_UNNEEDED = re.compile(
    r"(?<=\d)(?:st|nd|rd|th)\b(?: of)?|^\w{3,6}day,? |(?<=sep)t\b|[ T]00:00(?::00)?$", re.I
)
_EXAMPLE = "Write it like 31 March 2027."


def today() -> date:
    """In this computer's time zone. Call it as `days.today()`, so that a test can replace it."""
    return date.today()


def read_day(text: str) -> date:
    """Raises ValueError, saying why. It never guesses which of two figures is the month."""
    words = " ".join(re.split(r"[\s,./-]+", _UNNEEDED.sub("", text.strip(" ."))))
    forms = (*_IN_WORDS, "%Y %m %d", "%d %m %Y", "%m %d %Y")
    found = set()
    for form in forms:
        try:
            found.add(datetime.strptime(words, form).date())
        except ValueError:
            continue
    if len(found) > 1:
        raise ValueError(f"That could be {' or '.join(map(day_in_words, sorted(found)))}. {_EXAMPLE}")
    if not found or min(found).year < 1000:
        raise ValueError(f"That is not a day of the calendar. {_EXAMPLE}")
    return found.pop()


def day_in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
