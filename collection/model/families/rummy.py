"""Rummy's settings and cards."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from collection.model.declared import Declared
from collection.model.families.base import BaseCard, BaseSettings, Columns, Editing


class RummySettings(BaseSettings):
    since_format = 1
    editing = Editing(
        title="Rummy",
        explanation="Draw, discard and lay down sets of like cards.",
        card_fields=("copies", "joker"),
        pack_fields=(),
        usual_copies=4,
        usual_settings={"deal": {2: 7, 3: 4, 4: 4}},
        names_repeat=False,
    )

    family: Literal["rummy"] = "rummy"
    deal: Annotated[
        dict[int, int],
        Declared("Cards dealt", "One line for each number of players.", item="{} players"),
        Columns("Deal", "Players", "Cards each"),
    ]
    smallest_set: Annotated[int, Declared("Smallest set")] = Field(default=3, ge=2)
    largest_set: Annotated[int, Declared("Largest set")] = Field(default=4, ge=2)
    points: Annotated[int, Declared("Points in a long game")] = Field(default=50, ge=1)

    @classmethod
    def usual_for(cls, copies: Sequence[int]) -> Mapping[str, object]:
        """Hands that divide into the pack's sets. A hand of five does not, and is often drawn."""
        if not copies:
            return cls.editing.usual_settings
        size = 4 if 2 * sum(each >= 4 for each in copies) >= len(copies) else 3
        room = sum(copies) - 2  # for the stack
        deal = {2: 7 if size == 4 and room >= 14 else size}
        return {"deal": deal | {players: size for players in (3, 4) if players * size <= room}}


class RummyCard(BaseCard):
    joker: Annotated[
        bool, Declared("Joker", "It stands for any card, or is left undealt where nothing can.")
    ] = False
