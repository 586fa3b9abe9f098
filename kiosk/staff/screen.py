"""From a staff route to its screen. Staff text is English only."""

from kiosk.host import Host
from kiosk.screens.screen import Screen
from kiosk.staff.door import doors
from kiosk.staff.menu import TOUCH_TEST, Menu
from kiosk.staff.pin_pad import PinPad
from kiosk.staff.touch_test import TouchTest
from kiosk.visit import Route
from kiosk.words import SOURCE


def build(host: Host, route: Route) -> Screen:
    door = doors[host]
    host.visit.language = SOURCE
    if not door.office.lock.is_open:
        return PinPad(host, route, door.office.lock)
    return TouchTest(host, route) if route == TOUCH_TEST else Menu(host, route, door)
