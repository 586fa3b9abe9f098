"""Takes what a studio has erased out of the kiosk's counts and its own starter. See also `prune_fetched`."""

import os
import subprocess
import sys
from pathlib import Path

from collection.errors import CollectionError
from collection.releases import layout, withdrawn
from collection.releases.withdrawn import Withdrawn
from kiosk.operations.answer_totals import AnswerTotals
from kiosk.operations.usage_outbox import Outboxes, Tally, unnamed


class Eraser:
    def __init__(self, data: Path, outbox: Outboxes, answers: AnswerTotals) -> None:
        self._data, self._outbox, self._answers = data, outbox, answers
        self._done: tuple[str, ...] = ()

    @property
    def erased(self) -> Withdrawn:
        return withdrawn.known(layout.releases_folder(self._data)).erased

    def unnamed(self, tally: Tally) -> Tally:
        """For a visit that was under way."""
        return unnamed(tally, erased) if (erased := self.erased) else tally

    def run(self) -> None:
        data, erased = self._data, self.erased
        if erased.ids == self._done:
            return
        self._outbox.write()
        self._outbox.unname(erased)
        self._answers.forget(erased)
        if withdrawn.is_erasing_due(data) and (data / "catalogue.sqlite").exists():
            # Opening the catalogue does it, in a process of its own so that no database weighs on the kiosk.
            command = [sys.executable, "-P", "-m", "collection", "init"]
            environment = os.environ | {"KIOSK_DATA": str(data)}
            said = subprocess.run(command, env=environment, capture_output=True, text=True).stderr.strip()
            if withdrawn.is_erasing_due(data):
                raise CollectionError(f"The catalogue in {data} may still hold what was erased. {said}")
        self._done = erased.ids
