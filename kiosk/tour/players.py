"""Plays each family of games by touch. One call makes one move."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from collection.games import happy_families, rummy
from kiosk.tables.table import Table
from kiosk.tour.visitor import Lost, Visitor
from kiosk.widgets.control import Control

_MOST_TAPS = 60
Moment = Callable[[str], None]  # told of each kind of moment that is worth a look


def play_to_the_end(visitor: Visitor, moment: Moment) -> None:
    visitor.wait_for_turn()
    while table := visitor.table:
        before = table.game.move_number
        if "uncover" in visitor.offered():
            moment("cover")
            visitor.tap("uncover")
        (_by_name if table.by_name else _PLAYERS[table.pack.settings.family])(visitor, table, moment)
        if table.game.move_number == before:
            raise Lost(
                f"Touches made no move in “{table.pack.id}”. The table says: {table.remark or table.prompt()}"
            )
        visitor.wait_for_turn()


def _by_name(visitor: Visitor, table: Table, moment: Moment) -> None:
    """Any game, by following its hints."""
    before, is_hinted = table.game.move_number, False
    for _ in range(_MOST_TAPS):
        if table.game.move_number != before:
            if table.is_busy:
                visitor.wait(1)
                moment("watching")
            return
        if not (moves := _moves(visitor)):
            visitor.wait(0.25)
            continue
        moment(max(moves, key=lambda each: each.is_suggested).key.partition(":")[0])
        if not is_hinted and (len(moves) > 1 or not moves[0].is_suggested):
            is_hinted = True
            visitor.tap("hint")
            visitor.wait(0.25)
            moment("hinted")
        visitor.tap(max(_moves(visitor), key=lambda each: each.is_suggested).key)


def _moves(visitor: Visitor) -> list[Control]:
    return [each for each in visitor.kiosk.stage.surfaces[-2].controls() if each.role == "plain"]


@contextmanager
def _looking(visitor: Visitor, seat: int) -> Iterator[None]:
    """On a table-top, keep another finger on the seat's button."""
    point = visitor.press(f"hold:{seat}", finger=9) if f"hold:{seat}" in visitor.offered() else None
    yield
    if point:
        visitor.lift(point, finger=9)


def _rummy(visitor: Visitor, table: Table, moment: Moment) -> None:
    seat, dragging = table.active, table.game.move_number % 3 == 2
    move, hand = table.match.choice(seat, "sharp"), list(table.game.view(seat).hand)
    with _looking(visitor, seat):
        match move:
            case rummy.NextHand():
                moment("between-hands")
                visitor.tap("deal")
                return
            case rummy.Draw(source):
                moment("draw")
                visitor.drag(source, "hand:0") if dragging else visitor.tap(source)
                return
            case rummy.Lay(cards):
                goal = "new-set"
            case rummy.Add(index, card):
                cards, goal = (card,), f"set:{index}"
            case rummy.Discard(card):
                cards, goal = (card,), "discard"
        keys = []
        for card in cards:
            keys.append(f"hand:{hand.index(card)}")
            hand[hand.index(card)] = ""
        visitor.tap(*keys)
        moment(type(move).__name__.lower())
        visitor.drag(keys[0], goal) if dragging else visitor.tap(goal)


def _counters(visitor: Visitor, table: Table, moment: Moment) -> None:
    view = table.game.view(None)
    if (task := view.task) is None:
        moment("turn-up")
        visitor.tap_together([f"pile:{seat}" for seat in table.match.people if view.pile_sizes[seat]])
        return
    if task.opposite:
        moment("find")
        visitor.tap(f"card:{task.opposite}")
    kind = table.pack.card(task.card).kind
    if paid := next((payment for payment in task.payments if payment.amount), None):
        source, goal = f"purse:{paid.payer}", f"purse:{paid.payee}"
    elif kind == "give_owl_card" and view.pile_sizes[task.seat]:
        source, goal = f"pile:{task.seat}", "pile:-1"
    elif kind == "take_owl_card" and view.owl_pile_size:
        source, goal = "pile:-1", f"pile:{task.seat}"
    else:
        moment("nothing-to-pay")
        visitor.tap("spotlight")
        return
    moment("push-counters" if paid else "push-card")
    visitor.drag(source, goal) if view.round % 2 else visitor.tap(source, goal)


def _happy_families(visitor: Visitor, table: Table, moment: Moment) -> None:
    seat = table.active
    move = table.match.choice(seat, "sharp")
    assert isinstance(move, happy_families.Ask)
    late = "-late" if sum(map(len, table.game.view(None).families)) > len(table.match.pack.groups) / 2 else ""
    with _looking(visitor, seat):
        moment(f"family{late}")
        visitor.tap(f"family:{table.pack.card(move.card).group}")
    moment("card")
    visitor.tap(f"ask:{move.card}")
    if not table.is_busy:
        moment("player")
        visitor.tap(f"player:{move.target}")
    visitor.wait(1)
    moment("answer")


def _snap(visitor: Visitor, table: Table, moment: Moment) -> None:
    view, before = table.game.view(None), table.game.move_number
    callers = [seat for seat in table.match.people if not view.out[seat]]
    if view.can_call and view.matching and callers and not view.calls:
        # Every other match is a dead heat, where there are people to tie.
        visitor.tap_together([f"snap:{seat}" for seat in callers[: 1 + view.turns_left % 2]])
        visitor.wait(0.75)
        moment("call")
    elif "go-on" in visitor.offered():
        moment("waiting")
        visitor.tap("go-on")
    elif table.match.is_person(view.turn) and not (view.calls or view.last_turn_played):
        moment("turn-up-beside-pool" if view.pool else "turn-up")
        visitor.tap(f"pile:{view.turn}")
    visitor.wait_until(lambda: table.game.move_number != before)


_PLAYERS: dict[str, Callable[[Visitor, Table, Moment], None]] = {
    "rummy": _rummy,
    "counters": _counters,
    "happy-families": _happy_families,
    "snap": _snap,
}
