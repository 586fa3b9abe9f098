"""Rummy in words, and the steps of a turn."""

from collections import Counter
from enum import StrEnum

from collection.games.rules import Event, Pile
from collection.games.rummy import rules
from collection.games.rummy.moves import Add, Discard, Draw, Lay, NextHand, RummyReason, RummyView, SetRules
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
    usual_levels,
    which,
)
from collection.interface.words import Words, joined
from collection.model.families.rummy import RummySettings
from collection.model.pack import Card, Pack


class RummyText(Text[RummyView]):
    @staticmethod
    def about(words: Words, pack: Pack) -> About:
        say, count, settings = words.say, words.count, pack.settings_as(RummySettings)
        plain = [card.id for card in pack.cards if not card.joker]
        jokers = say("A set needs at least one card that is not a joker. A joker stays where it is laid.")
        lay = count(
            "Lay down {n} card that matches.", "Lay down {n} cards that match.", settings.smallest_set
        )
        targets = sorted({min(10, settings.points), settings.points})
        races = {n: count("First to {n} point", "First to {n} points", n) for n in targets}
        return About(
            goal=say("Be first to lose all your cards"),
            outline=say(
                "On your turn, take a card, lay down any set of matching cards, and throw a card away. "
                "The first player with no cards left scores a point for each card that the others hold."
            ),
            lessons=(
                Lesson(say("Take a card."), [None, None], "touch"),
                Lesson(lay, plain[:1] * min(4, settings.smallest_set), "tick"),
                Lesson(say("Put one card back. Run out first to win!"), plain[:3][-1:], "crown"),
            ),
            rulings=[
                say("If you lay down your last card, you are out at once. You need not throw one away."),
                *([jokers] if len(plain) < len(pack.cards) else []),
                say(
                    "You never have to lay cards down. "
                    "You may do so more than once in a turn, but add only to your own sets."
                ),
                say("Only the last player’s discard may be taken. You may throw it straight back."),
                say("As soon as the stack is empty, all the discards are shuffled into a new one."),
                count(
                    "After {n} turn in a row with no card laid down, the hand is a draw.",
                    "After {n} turns in a row with no card laid down, the hand is a draw.",
                    rules.IDLE_TURNS_LIMIT,
                ),
                count(
                    "A game for points stops after {n} drawn hand in a row.",
                    "A game for points stops after {n} drawn hands in a row.",
                    rules.DRAWN_HANDS_LIMIT,
                ),
                say(
                    "The next player deals each new hand. "
                    "Equal top scores share the win. If nobody scores, nobody wins."
                ),
                on_screen(say("A full game takes a long time, so we play one hand unless you choose more.")),
            ],
            ways=[
                Way("short", say("Our short game"), short=True),
                Way("hands-3", count("{n} hand", "{n} hands", 3), lengths={"hands": 3}),
                *(Way(f"points-{n}", name, lengths={"points": n}) for n, name in races.items()),
            ],
            levels=usual_levels(words),
        )

    @staticmethod
    def marks(words: Words, card: Card) -> Marks:
        if card.joker:
            return Marks(card.id, words.say("Joker"), words.say("can be any card"), is_wild=True)
        return Marks(card.id)

    def choices(self, view: RummyView, chosen: Chosen) -> Step:
        say = self.words.say
        if view.phase == "between":
            return Step(say("Ready for the next hand?"), [Choice("deal", say("Deal"), NextHand())], "deal")
        return self._drawing(view) if view.phase == "draw" else self._playing(view, chosen)

    def _drawing(self, view: RummyView) -> Step:
        say, draw_first = self.words.say, self.rule(RummyReason.DRAW_FIRST)
        refusals = dict.fromkeys(("hand", "set", "new-set"), draw_first)
        refusals["discard"] = self.rule(RummyReason.NO_DISCARD)
        choices = [Choice("stack", say("Take from the stack"), Draw("stack"), None)]
        prompt = say("Collect matching cards. Touch the stack to take one.")
        if view.can_take_discard:
            card, prompt = view.discards[0], say("Your turn. Take a card from either pile.")
            held = view.hand.count(card)
            like = self.words.count("You hold {n} card like it.", "You hold {n} cards like it.", held)
            label = say("Take the discard: {card}", card=self.card_name(card))
            choices.append(Choice("discard", label, Draw("discard"), card, like if held else ""))
        if self.by_name:
            prompt = say("Your turn. Take a card, and collect ones that match.")
        return Step(prompt, choices, "" if view.can_take_discard else "stack", refusals)

    def _playing(self, view: RummyView, chosen: Chosen) -> Step:
        say, name, sets = self.words.say, self.card_name, SetRules(self.pack)
        picked = tuple(view.hand[int(which(key))] for key in chosen)
        choices = []
        if best := _best_set(sets, view.hand, picked):
            choices.append(
                Choice("new-set", say("Lay down a set: {card}", card=name(best[0])), Lay(best), best[0])
            )
        for index, laid in enumerate(view.sets[view.seat or 0]):
            # A joker is too good to be spent by one touch, unless it is all but the last card.
            offered = [card for card in view.hand if card not in sets.jokers or len(view.hand) <= 2]
            fitting = [card for card in picked or offered if sets.add_refusal(laid, card) is None]
            if fitting and len(picked) < 2:
                label = say("Add a card to your set: {card}", card=name(fitting[0]))
                choices.append(Choice(f"set:{index}", label, Add(index, fitting[0]), fitting[0]))
        if len(picked) == 1:
            label = say("Put this card back: {card}", card=name(picked[0]))
            choices.insert(0, Choice("discard", label, Discard(picked[0]), picked[0]))
        suggested = choices[0].key if choices else ""
        for index, card in enumerate(view.hand):
            if f"hand:{index}" not in chosen and (not picked or _best_set(sets, view.hand, (*picked, card))):
                held = view.hand.count(card)
                detail = joined(
                    [say("Joker") * (card in sets.jokers), self.cards(held).text * (held > 1)], " · "
                )
                repeats = bool(picked) or view.hand.index(card) != index
                choices.append(Choice(f"hand:{index}", name(card), None, card, detail, by_hand_only=repeats))
        refusals = {
            "stack": self.rule(RummyReason.ALREADY_DRAWN),
            "discard": say("First touch the one card that you want to put back."),
            "new-set": self.rule(RummyReason.MIXED_SET),
        }
        for index, laid in enumerate(view.sets[view.seat or 0]):
            is_full = len(laid) >= sets.largest
            refusals[f"set:{index}"] = self.rule(RummyReason.SET_FULL if is_full else RummyReason.WRONG_SET)
        has_joker = bool(sets.jokers & {*best, *picked})
        return Step(self._prompt(suggested, picked, has_joker), choices, suggested, refusals)

    def _prompt(self, suggested: str, picked: Pile, has_joker: bool) -> str:
        say = self.words.say
        if self.discreet:
            return say("Lay down any set that you can. Then choose a card, and touch the discards.")
        if suggested == "discard" and has_joker and len(picked) == 1 and self.pack.card(picked[0]).joker:
            return say("That is a joker. It can stand for any card, so it is worth keeping.")
        if suggested == "discard" and self.by_name:
            return say("You have chosen this card: {card}.", card=self.card_name(picked[0]))
        if suggested == "discard":
            return say("Now touch the discards to put it back.")
        if suggested == "new-set" and has_joker:
            return say("A joker can stand for any card, so you have a set. Lay it down!")
        if suggested == "new-set" and self.by_name:
            return say("You have a set to lay down!")
        if suggested == "new-set":
            return say("You have a set! Touch the glowing space to lay it down.")
        if suggested and self.by_name:
            return say("You can add a card to your set.")
        if suggested:
            return say("You can add a card to your set. Touch the glowing set.")
        return say("Choose one card that you do not need.")

    def narration(self, event: Event) -> str:
        """A card's name follows a colon, since a verb before it can be unkind: “throws away The Baby”."""
        say, name = self.words.say, self.card_name
        seat = getattr(event, "seat", 0)
        player, is_you = self.seat_name(seat), self.match.is_you(seat)
        match event:
            case rules.Drawn(_, _, card) if is_you or (self.by_name and self.match.is_person(seat)):
                return say("Your new card: {card}.", card=name(card))
            case rules.Drawn(_, "discard", card):
                return say("{player} takes the discard: {card}.", player=player, card=name(card))
            case rules.Drawn():
                return say("{player} takes a card from the stack.", player=player)
            case rules.Laid(_, cards) if is_you:
                return say("You lay down a set: {card}.", card=name(cards[0]))
            case rules.Laid(_, cards):
                return say("{player} lays down a set: {card}.", player=player, card=name(cards[0]))
            case rules.Added(_, _, card) if is_you:
                return say("You add a card to your set: {card}.", card=name(card))
            case rules.Added(_, _, card):
                return say("{player} adds a card to a set: {card}.", player=player, card=name(card))
            case rules.Discarded(_, card) if is_you:
                return say("You put a card back: {card}.", card=name(card))
            case rules.Discarded(_, card):
                return say("{player} puts a card back: {card}.", player=player, card=name(card))
            case rules.Restacked():
                return say("The discards are shuffled into a new stack.")
            case rules.HandEnded():
                return self._result(event)
        return ""

    def _result(self, event: rules.HandEnded) -> str:
        if event.winner is None:
            return self.words.say("Nobody can finish this hand, so nobody scores.")
        if self.match.is_you(event.winner):
            return self.words.count(
                "Your cards are all gone! You score {n} point.",
                "Your cards are all gone! You score {n} points.",
                event.points,
            )
        return self.words.count(
            "{player} has no cards left, and scores {n} point.",
            "{player} has no cards left, and scores {n} points.",
            event.points,
            player=self.seat_name(event.winner),
        )

    def rule(self, reason: StrEnum) -> str:
        say = self.words.say
        match reason:
            case RummyReason.DRAW_FIRST:
                return say("Every turn starts by taking a card from a pile.")
            case RummyReason.ALREADY_DRAWN:
                return say("You may take only one card each turn.")
            case RummyReason.NO_DISCARD:
                return say("There is no discard to take yet. Take from the stack.")
            case RummyReason.MIXED_SET:
                return self.words.count(
                    "A set needs at least {n} card of one character.",
                    "A set needs at least {n} cards of one character.",
                    self.pack.settings_as(RummySettings).smallest_set,
                )
            case RummyReason.SET_FULL:
                return say("That set is already full.")
            case RummyReason.WRONG_SET:
                return say("Only the same character, or a joker, can join a set.")
        return say("That move is not allowed just now.")

    def standing(self, view: RummyView, seat: int) -> Count:
        return (
            self._points(view.scores[seat]) if view.phase == "between" else self.cards(view.hand_sizes[seat])
        )

    def progress(self, view: RummyView, seat: int) -> Count:
        return self.cards_left(view.hand_sizes[seat])

    def facts(self, view: RummyView, seat: int) -> list[str]:
        sets = [self.words.say("a set of {card}", card=self.card_name(cards[0])) for cards in view.sets[seat]]
        is_scored = view.hand_number > 1 and view.phase != "between"
        return [*sets, *[self._points(view.scores[seat]).text] * is_scored]

    def middle(self, view: RummyView) -> list[str]:
        tops = view.discards[:1]
        return [self.words.say("On top of the discards: {card}.", card=self.card_name(top)) for top in tops]

    def verdict(self, view: RummyView) -> Verdict:
        why = self.words.count(
            "The most points after {n} hand wins.", "The most points after {n} hands wins.", view.hand_number
        )
        if not any(view.scores):
            why = self.words.say("Nobody could get rid of all their cards.")
        elif view.hand_number == 1:
            why = self.words.say(
                "The first player with no cards left wins, and scores a point for each card the others hold."
            )
        return Verdict(why, list(map(self._points, view.scores)))

    def _points(self, n: int) -> Count:
        return Count(n, self.words.count("{n} point", "{n} points", n))


def _best_set(rules: SetRules, hand: Pile, picked: Pile) -> Pile:
    """The picked cards if they are a set. Or else one with them that goes out, or that spares jokers."""

    def merit(cards: Pile) -> tuple[bool, bool, int, int]:
        jokers = sum(card in rules.jokers for card in cards)
        return len(cards) == len(picked), len(cards) >= len(hand) - 1, -jokers, len(cards)

    wanted = Counter(picked)
    return max((cards for cards in rules.sets_in(hand) if Counter(cards) >= wanted), key=merit, default=())
