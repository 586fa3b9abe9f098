"""Plays any game, by touch or unwatched, taking the steps that a hint would."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from kiosk.tables.table import Table
from kiosk.tour.visitor import Lost, Visitor

_MOST_TRIES = (
    60  # at one move: several people may each have a part in it, or a race may have to be waited out
)
_MOST_STEPS, _STEP = 50_000, 0.25
Moment = Callable[[str], None]  # told of each kind of moment that is worth a look


def play_to_the_end(visitor: Visitor, moment: Moment) -> None:
    tries, made = 0, -1
    while table := _awaited(visitor, moment):
        tries, made = tries + 1 if table.game.move_number == made else 0, table.game.move_number
        if tries > _MOST_TRIES:
            raise Lost(f"Touches made no move in “{table.pack.id}”. The table says: {table.line}")
        if "uncover" in visitor.offered():
            moment("cover")
            visitor.tap("uncover")
        with _looking(visitor, table.active):
            _move(visitor, table, moment)


def _awaited(visitor: Visitor, moment: Moment) -> Table[Any] | None:
    """The table once it is a person's turn, or None once the game is over."""
    while True:
        visitor.wait_until(lambda: not (table := visitor.table) or not table.is_busy or table.is_overlaid)
        if not (visitor.table and visitor.table.is_overlaid):
            return visitor.table
        moment("held-up")
        visitor.wait_until(lambda: not (visitor.table and visitor.table.is_overlaid))


def _move(visitor: Visitor, table: Table[Any], moment: Moment) -> None:
    before = table.game.move_number
    if table.turn and table.turn.chosen:
        visitor.tap(table.turn.keys[0])  # to start afresh
    keys = _keys_to_touch(table)
    for key, following in zip(keys, [*keys[1:], ""], strict=False):
        moment(key.partition(":")[0])
        if following == keys[-1] and before % 3 == 2 and visitor.can_drag(key, following):
            visitor.drag(key, following)
            break
        visitor.tap(key)
    if visitor.table and table.game.move_number == before:
        visitor.wait(0.25)
    elif visitor.table and table.is_busy:
        visitor.wait(1)
        moment("watching")


@contextmanager
def _looking(visitor: Visitor, seat: int) -> Iterator[None]:
    """On a table-top, keep another finger on the seat's button."""
    point = visitor.press(f"hold:{seat}", finger=9) if f"hold:{seat}" in visitor.offered() else None
    try:
        yield
    finally:
        if point:
            visitor.lift(point, finger=9)


def skim_to_the_end(
    visitor: Visitor, words: Collection[str], parts: Collection[str], moment: Moment, *, fullest: bool
) -> None:
    """Play unwatched, with no waiting. Each different moment that has these words or parts is laid out.

    So, with `fullest`, is each that has longer words or more choices than any of its kind before it.
    """
    table, seen = visitor.table, set[object]()
    assert table
    most: dict[str, tuple[int, ...]] = {}

    def notice(kind: str) -> None:
        labels = [choice.label for choice in table.turn.step.choices] if table.turn else []
        said = {line for line in (table.line, *labels) if any(word in line for word in words)}
        if table.is_overlaid:
            said.update(part for part in table.match.met[-1:] if part in parts)
        elif table.turn and any(
            word in line for line in table.wording.describe(table.view) for word in words
        ):
            said.add("on the table")
        if fullest:
            sizes = len(table.line), len(labels), max(map(len, labels), default=0)
            most[kind] = tuple(map(max, sizes, most.get(kind, sizes)))
            said.add(str(most[kind]))
        is_first_turn = table.turn and not seen
        if (said or is_first_turn) and (sight := (kind, frozenset(said))) not in seen:
            seen.add(sight)
            table.refresh()
            moment(kind)

    table.is_watched = False
    for _ in range(_MOST_STEPS):
        if table.is_finished:
            visitor.kiosk.step(0)
            return
        before = table.game.move_number
        if table.is_busy:
            notice("held-up" if table.is_overlaid else "watching")
        else:
            if words and (turn := table.turn):
                table.hint()
                if any(word in table.line for word in words):
                    notice("hint")
                turn.back_to(0)
                table.point_out("")
            for key in _keys_to_touch(table):
                notice(key.partition(":")[0])
                table.touch(key)
        if table.game.move_number == before:
            table.advance(max(table.pause, _STEP))
    raise Lost(f"The game of “{table.pack.id}” does not end. The table says: {table.line}")


def _keys_to_touch(table: Table[Any]) -> list[str]:
    move = table.match.pace.hint(table.active)
    return [step.key for step in table.wording.steps_to(move, table.game.view(table.active))] if move else []
