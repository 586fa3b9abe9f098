"""What is on one side of a card, or on a counter, before anything draws it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from collection.design.colour import GOLD, INK, WHITE
from collection.model.printing import Frame, Lettering

CARD_HEIGHT = 14 / 9  # in widths
_LIMELIGHT = "#ffe98a"


@dataclass(frozen=True)
class Printing:
    """What all the cards of a pack share."""

    lettering: Lettering = ""
    frame: Frame = ""
    stock: str = WHITE
    ink: str = INK


class Inks(NamedTuple):
    ink: str
    ground: str


@dataclass(frozen=True)
class Face:
    kind: Literal["front", "back", "covered", "counter"]
    colour: str
    picture: Path | None = None
    name: str = ""
    tag: str = ""
    motif: int = 0  # the ornament that stands for a missing picture
    is_stand_in: bool = False
    printing: Printing = Printing()
    subtitle: str = ""
    instruction: str = ""
    is_wild: bool = False
    is_scan: bool = False
    is_translated: bool = False  # so a scan's own words need a caption
    is_sensitive: bool = False  # a visitor has uncovered it

    @property
    def is_labelled(self) -> bool:
        """Its tag is the museum's, and not the game's."""
        return self.is_stand_in or self.is_sensitive

    @property
    def height(self) -> float:
        return 1 if self.kind == "counter" else CARD_HEIGHT

    @property
    def is_solid(self) -> bool:
        return self.printing.frame in ("band", "lights") and not self.is_scan

    @property
    def name_inks(self) -> Inks:
        if not self.is_solid:
            return Inks(self.printing.ink, self.printing.stock)
        return Inks(_LIMELIGHT if self.printing.frame == "lights" else WHITE, self.colour)

    @property
    def tag_inks(self) -> Inks:
        """Gold is the joker's alone."""
        if self.is_sensitive:
            return Inks(WHITE, INK)
        if self.is_stand_in:
            return Inks(INK, WHITE)
        if self.is_wild:
            return Inks(INK, GOLD)
        return Inks(self.colour, WHITE) if self.is_solid else Inks(WHITE, self.colour)
