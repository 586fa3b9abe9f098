"""Staff compare a key's fingerprint with the studio's, and accept it."""

from functools import partial

from collection.design.colour import INK, PAPER, WHITE
from collection.releases.signatures import fingerprint
from kiosk.operations.staff.unlocking import STAFF, Office
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.visit.screen import Screen
from kiosk.widgets.control import filled
from kiosk.widgets.theme import BUTTON, LEAD, MARGIN, TITLE, Style

KEY = Route("staff", "key")
_FINGERPRINT = Style(48, 1.2)
_GAP = 28


class KeyScreen(Screen):
    """What is accepted is the key that was drawn, whichever stick has been put in since."""

    def __init__(self, host: Host, route: Route, office: Office) -> None:
        super().__init__(host, route)
        self._office, (trusted, offered) = office, office.keys()
        self.panel(self.theme.room, PAPER)
        room = self.theme.room.inset(MARGIN, 36)
        title, room = room.centred(min(room.w, 1000), min(room.h, 760)).cut_top(100, _GAP)
        buttons, room = room.cut_bottom(BUTTON + 16, _GAP)
        back, accept = buttons.grid(2, 1, _GAP)
        self.text("Is this your studio’s key?", TITLE, title, INK, "centre", "centre")
        shown, advice = room.cut_top(150, _GAP)
        self.panel(shown, WHITE, 22)
        self.text(
            fingerprint(offered) if offered else "No key is on offer",
            _FINGERPRINT,
            shown,
            INK,
            "centre",
            "centre",
        )
        self.button("back", "No, go back", back, partial(host.go, STAFF))
        if offered:
            instead = ", and no longer those of the key that it has now" if trusted else ""
            words = (
                "Compare all five groups with the fingerprint at the top of the studio’s Fleet page. "
                f"If you accept, this kiosk will show the releases that this key has signed{instead}."
            )
            self.text(words, LEAD, advice, INK, "centre", "centre")
            self.button(
                "accept",
                "Yes, accept it",
                accept,
                partial(self._accept, offered),
                filled(self.accent),
                "tick",
            )

    def _accept(self, key: str) -> None:
        self._office.accept_key(key)
        self.host.go(STAFF)
