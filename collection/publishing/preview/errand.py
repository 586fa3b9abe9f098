"""What the studio asks a kiosk to look at. The kiosk imports this, so it must not import the database."""

from dataclasses import dataclass

HOME = ""  # stands for a record, on the screens that belong to none
ALL, MOMENTS, GAME = "all", "moments", "game"


@dataclass(frozen=True)
class Errand:
    """`sights` has ALL, or some of a record's screens:

    - a tab, by its key. The first is "object", and "label" is that one with only the label's own sheets;
    - a sheet that a tab lists, such as "card:hen", "square:6" or "story:makers". For a card or a square, the
      rules and the moments of a game that mention it are seen too;
    - "notes", "parts" and "pictures" for those sheets of the first tab, and "covered" for any with a cover;
    - "table" for a game's lessons and rules, "ending" for its last screen, MOMENTS for the fullest of each
      kind of moment on the way there, and GAME for all of it, by touch.

    HOME has ALL, or "objects" for only the screens that show them.
    """

    exhibition: str
    record: str
    language: str
    size: str
    sights: tuple[str, ...] = (ALL,)
