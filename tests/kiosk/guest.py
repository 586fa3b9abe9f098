"""The tour's visitor, with short cuts and eyes for tests."""

import os
import sys
import tomllib
from pathlib import Path

import pytest

from collection.paths import bundled
from kiosk.tables.zones import Zone
from kiosk.tour import inspection
from kiosk.tour.players import play_to_the_end
from kiosk.tour.search import reach
from kiosk.tour.visitor import Visitor
from kiosk.visit.routes import HOME
from kiosk.widgets.picture import Picture
from kiosk.widgets.zoom import Zoom
from tests.commands import run_here

BIN = Path(sys.executable).parent
PUNCH, RABBIT, SNAP = "punch-and-judy", "little-grey-rabbit", "woodland-snap"
WOODLAND, JAQUES = "woodland-happy-families", "jaques-happy-families"
GAMES = tomllib.loads((bundled("assets") / "starter/exhibitions/starter.toml").read_text("utf-8"))["records"]


def plain(text):
    return text.translate(dict.fromkeys(range(0x2066, 0x206A)))


def clean_environment(data, **more):
    """With none of what the tests' own window has set."""
    return {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "KIOSK_DATA": str(data), **more}


def collection(data, *arguments):
    done = run_here(data, *arguments)
    assert done.returncode == 0, done.stderr


def publish(data, folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    collection(data, "load", folder)
    collection(data, "publish")


class Guest(Visitor):
    @property
    def visit(self):
        return self.kiosk.host.visit

    @property
    def at(self):
        return (self.visit.sheets or self.visit.trail)[-1].name

    def open(self, record):
        self.tap("home")
        if self.kiosk.host.front == HOME:
            reach(self, record)
            self.tap(f"object:{record}")

    def read_in(self, language):
        self.tap("languages", f"language:{language}")

    def ask_for(self, *needs):
        self.tap("access", *needs, "close")

    def hears(self):
        """What has been spoken since this was last asked."""
        heard = [plain(line) for line in self.ears.heard]
        self.ears.heard.clear()
        return heard

    def sit_down(self, record, seats=None, *choices):
        """`seats` has a P for each person and a C for each computer."""
        self.open(record)
        if seats is None:
            self.tap("play")
        else:
            self.tap("setup", f"players:{len(seats)}")
            for seat, person in enumerate(self.visit.plans[record].people):
                if person != (seats[seat] == "P"):
                    self.tap(f"seat:{seat}")
            self.tap(*choices, "start")
        self.wait_for_turn()
        return self.table

    def reads(self):
        """All the text on the screen, with the names on cards and the spoken names of controls."""
        stage = self.kiosk.stage
        texts = [text.text for surface in stage.surfaces for text in inspection.texts(surface)]
        names = [
            part for face in self.faces() for part in (face.name, face.tag, face.subtitle, face.instruction)
        ]
        return plain("\n".join([*texts, *names, *(control.name for control in stage.controls())]))

    def faces(self):
        return [face for surface in self.kiosk.stage.surfaces for face in inspection.faces(surface)]

    def pictures(self):
        widgets = [widget for surface in self.kiosk.stage.surfaces for widget in surface.walk()]
        loose = {widget.path for widget in widgets if isinstance(widget, Picture | Zoom)}
        return loose | {face.picture for face in self.faces() if face.picture}

    def open_cards(self, seat):
        """The names on the cards that lie face up in a seat's hand."""
        hand = self.table.zones[Zone("hand", seat)]
        return sorted(sprite.face.name for sprite in hand if sprite.face.kind != "back")

    def dealt(self, seat):
        return sorted(map(self.table.exhibit.name_in_play, self.table.game.view(seat).hand))

    def faults(self):
        self.let_cards_land()
        return [fault.message for fault in inspection.faults(self.kiosk.stage)]


class Reached(Exception):
    pass


def play_until(guest, moment):
    def stop(now):
        if now == moment:
            raise Reached

    with pytest.raises(Reached):
        play_to_the_end(guest, stop)
