"""Snap in words. Everyone may move at once, so each choice says whose it is."""

from enum import StrEnum

from collection.games.rules import Event
from collection.games.snap import moves
from collection.games.snap.moves import Call, Pass, SnapReason, SnapView, TurnUp
from collection.games.snap.race import Race
from collection.games.snap.rules import FORFEIT
from collection.games.text import (
    About,
    Choice,
    Chosen,
    Count,
    Lesson,
    Marks,
    Step,
    Text,
    Verdict,
    Way,
    on_screen,
)
from collection.interface.words import Words
from collection.model.families.snap import SnapSettings
from collection.model.pack import Card, Pack


class SnapText(Text[SnapView]):
    @staticmethod
    def about(words: Words, pack: Pack) -> About:
        say, turns = words.say, pack.settings_as(SnapSettings).turns
        card = max(pack.cards, key=lambda card: card.copies * (not card.joker)).id
        return About(
            goal=say("Win the most cards"),
            outline=say(
                "Take turns to turn up a card. When two top cards are the same, "
                "the first player to call Snap wins both piles."
            ),
            lessons=(
                Lesson(say("Take turns to turn up a card."), [None, card], "touch"),
                Lesson(say("Two the same? Be first to call Snap!"), [card, card], "talk"),
                Lesson(say("Win the most cards. Wrong calls cost you!"), [None, None, None], "crown"),
            ),
            rulings=[
                on_screen(say("Calls within a twentieth of a second of each other are a tie.")),
                say("If you call when nothing matches, your face-up cards go to the pool."),
                words.count(
                    "A wrong call also costs {n} card, which goes to the next player.",
                    "A wrong call also costs {n} cards, which go to the next player.",
                    FORFEIT,
                ),
                say("A player with no cards is out of the game."),
                say("The game stops after an agreed number of cards. Whoever has the most cards wins."),
                on_screen(
                    say(
                        "Our short game has more copies of just a few pictures, "
                        "so that they match more often."
                    )
                ),
                on_screen(
                    say("In a no-rush game, the computer calls only if you say that there is no match.")
                ),
            ],
            ways=[
                Way("short", say("Our short game"), short=True),
                Way("whole", say("The whole pack")),
                Way("long", say("A long race"), lengths={"turns": 3 * turns}),
                Way("untimed", say("No rush: it waits for you"), short=True, untimed=True),
            ],
            levels={"gentle": say("A child’s pace"), "sharp": say("A grown-up’s pace")},
        )

    @staticmethod
    def marks(words: Words, card: Card) -> Marks:
        return Marks(card.id)

    def choices(self, view: SnapView, chosen: Chosen) -> Step:
        say, race, is_alone = self.words.say, self.match.pace, len(self.match.people) == 1
        assert isinstance(race, Race)
        choices = [
            Choice(
                f"snap:{seat}",
                say("Snap!"),
                Call(0),
                "",
                "" if is_alone else self.seat_name(seat),
                seat=seat,
                by_hand_only=not race.is_open,
            )
            for seat in self.match.people
        ]
        suggested = ""
        prompt = "" if self.by_name else say("Touch Snap! as soon as two top cards are the same.")
        if race.is_open:
            tops = self.words.listed([self.card_name(pile[0]) for pile in (*view.up, view.pool) if pile])
            spoken = say("On top: {cards}. Are two the same?", cards=tops)
            prompt = spoken if self.by_name else say("Take your time. Are two top cards the same?")
            choices.append(Choice("go-on", say("No match"), Pass()))
        elif race.wants_a_card and view.turn is not None:
            choices.append(Choice(f"pile:{view.turn}", say("Turn up a card"), TurnUp(), None, seat=view.turn))
            # A hand that pointed at the pile might point away from a match.
            suggested = choices[-1].key if self.by_name or not race.could_match else ""
            prompt = say("{player}: touch your pile to turn up a card.", player=self.seat_name(view.turn))
            if self.by_name:
                prompt = say("Turn up your next card.")
            elif race.could_match:
                prompt = say("Same pictures? Touch Snap! If not, turn up your next card.")
            elif is_alone:
                prompt = say("Touch your pile to turn up a card.")
        refusal = self.rule(SnapReason.CALLS_PENDING if view.calls else SnapReason.NO_CALLS)
        return Step(prompt, choices, suggested, {"pile": prompt if race.is_open else refusal}, race.is_open)

    def narration(self, event: Event) -> str:
        say, count, is_you = self.words.say, self.words.count, self.match.is_you
        match event:
            case moves.TurnedUp(seat, card) if self.by_name and is_you(seat):
                return say("You turn up a card: {card}.", card=self.card_name(card))
            case moves.TurnedUp(seat, card) if self.by_name:
                return say(
                    "{player} turns up a card: {card}.",
                    player=self.seat_name(seat),
                    card=self.card_name(card),
                )
            case moves.TurnedUp():
                return say("Touch Snap! as soon as two top cards are the same.")
            case moves.TurnedOver():
                return say("The face-down cards have run out, so the pile is turned over.")
            case moves.Called():
                return say("Snap!")
            case moves.Won(seat, _, n) if is_you(seat):
                return count("You were first! You win {n} card.", "You were first! You win {n} cards.", n)
            case moves.Won(seat, _, n):
                player = self.seat_name(seat)
                return count(
                    "{player} was first, and wins {n} card.",
                    "{player} was first, and wins {n} cards.",
                    n,
                    player=player,
                )
            case moves.Pooled(_, "tie"):
                return say("A tie! The piles go to the pool.")
            case moves.Pooled():
                return say("No match! The caller’s face-up cards go to the pool.")
            case moves.Forfeited(_, _, n):
                return count("A wrong call costs {n} card!", "A wrong call costs {n} cards!", n)
            case moves.WentOut(seat) if is_you(seat):
                return say("You have no cards left, so you are out.")
            case moves.WentOut(seat):
                return say("{player} has no cards left, and is out.", player=self.seat_name(seat))
            case moves.SnapEnd():
                return say("That is the end. Time to count the cards!")
        return ""

    def rule(self, reason: StrEnum) -> str:
        match reason:
            case SnapReason.NOTHING_TO_CALL:
                return self.words.say("Wait for the next card before you call.")
            case SnapReason.OUT_OF_GAME:
                return self.words.say("A player with no cards is out of the game.")
            case SnapReason.CALLS_PENDING:
                return self.words.say("Someone has called. Let’s see who was first!")
        return self.words.say("Players turn up their cards one at a time. Wait for your turn.")

    def standing(self, view: SnapView, seat: int) -> Count:
        return self.cards(view.down_sizes[seat] + len(view.up[seat]))

    def progress(self, view: SnapView, seat: int) -> Count:
        return Count(view.turns_left, self.words.count("{n} turn left", "{n} turns left", view.turns_left))

    def facts(self, view: SnapView, seat: int) -> list[str]:
        return list(map(self.face_up, view.up[seat][:1]))

    def middle(self, view: SnapView) -> list[str]:
        facts = [self.cards(len(view.pool)).text, *map(self.face_up, view.pool[:1])]
        return [self.scored(self.words.say("The pool"), facts)]

    def verdict(self, view: SnapView) -> Verdict:
        why = self.words.say("Whoever holds the most cards at the end wins.")
        return Verdict(why, [self.standing(view, seat) for seat in range(len(view.up))])
