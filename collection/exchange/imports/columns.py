"""What a sheet says by saying nothing: a cell was emptied, or a column is no longer read as it was."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from collection.exchange.imports.history import Log, Write

Fate = Literal["emptied", "withdrawn"]


@dataclass(frozen=True)
class Sheet:
    """Its headers are squashed."""

    name: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    # For imports that did not record their columns: what those that she has corrected would have filled.
    formerly: Mapping[str, str] = field(default_factory=dict)
    just_corrected: bool = False

    def fate(self, log: Log, write: Write | None, target: str, header: str = "") -> Fate | None:
        """Of what an earlier import wrote in the field `target`, and of which this row has nothing."""
        if not (self.fields and write and write.value and log.sources[write.change]):
            return None
        is_same_file = self.name in log.sources[write.change]
        if reading := log.reading(write.change):
            then: Mapping[str, str] = reading.columns
        else:
            then = self.formerly if is_same_file or self.just_corrected else {}
        now = {self.fields.get(h) for h, was in then.items() if was == target and header in ("", h)}
        if target == "extra":  # read as anything else, it is still the museum's own field
            now -= set(self.fields.values()) - {"extra", "skip"}
        if now - {None, target}:
            return "withdrawn"
        is_deleted = now and is_same_file and 2 * len(self.fields.keys() & then.keys()) > len(then)
        return "emptied" if target in now or is_deleted else None
