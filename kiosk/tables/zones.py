"""Which cards lie where. A zone is a hand, a pile or a purse."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from collection.design.faces import Face
from kiosk.widgets.cards import Cards
from kiosk.widgets.sprite import Pose, Sprite

log = logging.getLogger(__name__)


class Zone(NamedTuple):
    kind: str
    seat: int = 0
    slot: int = 0


Held = Sequence[str | None]  # from the bottom up; None is a card that the table may not know
Stock = Mapping[Zone, Held]


class Zones:
    def __init__(
        self,
        cards: Cards,
        poses: Callable[[Zone, Held], list[Pose]],
        face: Callable[[Zone, str | None], Face],
    ) -> None:
        self._cards, self._poses, self._face = cards, poses, face
        self._sprites: defaultdict[Zone, list[Sprite]] = defaultdict(list)

    def __getitem__(self, zone: Zone) -> list[Sprite]:
        return self._sprites[zone]

    def fill(self, stock: Stock, origin: Pose | None = None) -> None:
        """Put cards straight into their zones or, for dealing, face down at `origin`."""
        for zone, held in stock.items():
            poses = self._poses(zone, held)
            if origin:
                poses = [origin._replace(buried=index < len(held) - 1) for index in range(len(held))]
            for card, pose in zip(held, poses, strict=True):
                self[zone].append(self._cards.put(self._face(zone, None if origin else card), pose, card))

    def empty(self, *zones: Zone) -> None:
        """Take away the cards in these zones, or in all of them."""
        for zone in zones or list(self._sprites):
            for sprite in self._sprites.pop(zone, []):
                self._cards.take(sprite)

    def find(self, zone: Zone, card: str | None = None) -> Sprite:
        """The uppermost of that card, or else the uppermost card."""
        sprites = self[zone]
        return next((sprite for sprite in reversed(sprites) if sprite.card == card), sprites[-1])

    def move(
        self, sprites: Iterable[Sprite], source: Zone, goal: Zone, cards: Held = (), under: bool = False
    ) -> None:
        """`cards` says what they turn out to be. Without it they arrive face down."""
        named = iter(cards)
        for sprite in list(sprites):
            self[source].remove(sprite)
            self[goal].insert(0 if under else len(self[goal]), sprite)
            sprite.card = next(named, None)
        self.arrange(source)
        self.arrange(goal)
        self._cards.lift(self[goal])

    def shift(self, source: Zone, goal: Zone, cards: Held, face_up: bool = True) -> None:
        """Move these cards or, where the source does not show them, its uppermost."""
        for card in cards:
            self.move([self.find(source, card)], source, goal, [card] * face_up)

    def restock(self, stock: Stock) -> None:
        """Send cards from wherever there are too many to wherever there are too few."""
        spare = [
            self[zone].pop() for zone in list(self._sprites) for _ in self[zone][len(stock.get(zone, ())) :]
        ]
        for zone, held in stock.items():
            self[zone].extend(spare.pop() for _ in held[len(self[zone]) :])
        self.settle(stock)

    def name(self, zone: Zone, held: Held) -> None:
        """Make the zone hold these cards, in this order, moving as few as can be."""
        spare = list(self[zone])
        if len(spare) != len(held):
            log.warning("The table showed %d cards in %s, where there are %d", len(spare), zone, len(held))
            self.empty(zone)
            self.fill({zone: held})
            return
        kept: list[Sprite | None] = []
        for card in held:
            kept.append(same := next((sprite for sprite in spare if sprite.card == card), None))
            if same:
                spare.remove(same)
        ordered = [sprite or spare.pop(0) for sprite in kept]
        for sprite, card in zip(ordered, held, strict=True):
            sprite.card = card
        if ordered != self[zone]:
            self._sprites[zone] = ordered
            self._cards.lift(ordered)
        self.arrange(zone)

    def settle(self, stock: Stock) -> None:
        for zone in {**self._sprites, **stock}:
            self.name(zone, stock.get(zone, ()))

    def arrange(self, zone: Zone, first: float = 0, step: float = 0, at_once: bool = False) -> None:
        """Send each card to its place, one setting off every `step` seconds."""
        sprites = self[zone]
        poses = self._poses(zone, [sprite.card for sprite in sprites]) if sprites else []
        for index, (sprite, pose) in enumerate(zip(sprites, poses, strict=True)):
            face = self._face(zone, sprite.card)
            if at_once:
                sprite.jump(pose, face)
            else:
                self._cards.send(sprite, pose, face, first + index * step)

    def arrange_all(self) -> None:
        for zone in list(self._sprites):
            self.arrange(zone)
