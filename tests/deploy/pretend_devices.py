"""A real X server whose touchscreen and keypad are driven through its `inputtest` driver."""

import socket
import struct
from contextlib import closing
from pathlib import Path

_KEYPAD = """
Section "InputDevice"
    Identifier "Pretend keypad"
    Driver "inputtest"
    Option "DeviceType" "Keyboard"
    Option "XkbRules" "evdev"
    Option "SocketPath" "/run/gallery-display/keys"
EndSection
"""
_INSTALLED = Path(__file__).parents[2] / "deploy/system/99-gallery-xorg.conf"
_PHASES = {"down": 18, "move": 19, "up": 20}


def xorg_command(folder, fingers=10):
    """With an installed kiosk's settings. The devices' sockets are `touches` and `keys`, in the folder."""
    text = Path(__file__).with_name("pretend-screen.conf").read_text() + _KEYPAD + _INSTALLED.read_text()
    for old, more in {
        'InputDevice "Pretend touchscreen"': 'InputDevice "Pretend keypad"',
        'Option "DeviceType" "Touch"': f'Option "TouchCount" "{fingers}"',
    }.items():
        text = text.replace(old, f"{old}\n{more}")
    (folder / "xorg.conf").write_text(text.replace("/run/gallery-display", str(folder)))
    files = ["-config", folder / "xorg.conf", "-configdir", folder / "none", "-logfile", folder / "log"]
    return ["/usr/lib/xorg/Xorg", *files, "-novtswitch", "-sharevts"]


class Device:
    """The driver takes one connection in the server's life."""

    def __init__(self, path):
        self._socket = socket.socket(socket.AF_UNIX)
        self._socket.connect(str(path))
        self._socket.sendall(struct.pack("IIHH", 12, 0, 1, 1))
        self._socket.recv(12)
        self.close = self._socket.close

    def touch(self, phase, finger, x, y):
        """In shares of the screen, from its top left."""
        place = x * 65535, y * 65535, *[0] * 126
        self._send(struct.pack("IIIII8s4x128d", 1056, 6, finger, _PHASES[phase], 0, b"\x03", *place))

    def key(self, linux_code, *, down):
        self._send(struct.pack("IIiI", 16, 5, linux_code + 8, down))

    def _send(self, event):
        self._socket.sendall(event + struct.pack("II", 8, 1))
        self._socket.recv(8)


def plugged(path):
    return closing(Device(path))
