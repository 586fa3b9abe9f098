"""Scraps of coloured paper, thrown up for a success. With less motion there are none."""

from random import Random
from threading import current_thread, main_thread
from typing import Any, ClassVar
from weakref import finalize

from kivy.clock import Clock
from kivy.graphics import Mesh, RenderContext

from collection.design.colour import GOLD, WHITE, channels
from kiosk.devices.display import release_shader_compiler
from kiosk.widgets.bare import Bare
from kiosk.widgets.box import Box
from kiosk.widgets.theme import Theme

_COLOURS = (GOLD, WHITE, "#e8463c", "#3fb6c9", "#7cc04b")
_SCRAPS = 60
_SECONDS = 2.2
_CORNERS = ((1, 0), (0, 0.5), (-1, 0), (0, -0.5))
_ATTRIBUTES = [(b"corner", 2, "float"), (b"launch", 4, "float"), (b"colour", 3, "float")]
# OpenGL moves the scraps, so a frame costs Python one number.
_FLIGHT = f"""
uniform mat4 projection_mat, modelview_mat;
uniform vec4 start;  // left, height, width, and the pixels in a unit
uniform float age;
attribute vec2 corner;
attribute vec4 launch;  // how far along the start, the speeds across and up, and the spin
attribute vec3 colour;
varying vec3 paint;
void main() {{
    float thrown = (1.0 - exp(-3.0 * age)) / 3.0;  // the air soon stops them
    float size = 13.0 * min(1.0, 3.0 * ({_SECONDS} - age));
    float c = cos(launch.w * age), s = sin(launch.w * age);
    vec2 moved = launch.yz * thrown - vec2(0.0, 130.0 * pow(age, 1.6)) + size * (mat2(c, s, -s, c) * corner);
    vec2 point = start.xy + vec2(start.z * launch.x, 0.0) + start.w * moved;
    gl_Position = projection_mat * modelview_mat * vec4(point, 0.0, 1.0);
    paint = colour;
}}"""
_PAINT = """
#ifdef GL_ES
precision mediump float;
#endif
varying vec3 paint;
void main() { gl_FragColor = vec4(paint, 1.0); }"""


class _Air:
    """The shader and its scraps. They are lent out, so that the shader is compiled once and for all."""

    spare: ClassVar[list["_Air"]] = []
    is_compiled = False

    def __init__(self) -> None:
        self.context = RenderContext(
            vs=_FLIGHT, fs=_PAINT, use_parent_projection=True, use_parent_modelview=True
        )
        self.scraps = Mesh(
            fmt=_ATTRIBUTES,
            mode="triangles",
            indices=[4 * n + corner for n in range(_SCRAPS) for corner in (0, 1, 2, 2, 3, 0)],
        )
        self.context.add(self.scraps)
        _Air.is_compiled = True
        release_shader_compiler()

    def give_back(self, canvas: Any) -> None:
        if current_thread() is not main_thread():  # any thread may collect garbage, and only that may draw
            Clock.schedule_del_safe(lambda: self.give_back(canvas))
            return
        canvas.clear()
        self.spare.append(self)


class Confetti(Bare):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme, self._age, self._rng = theme, _SECONDS, Random()
        self._air: _Air | None = None
        if not _Air.is_compiled:  # now, while nothing moves
            _Air.spare.append(_Air())

    @property
    def is_falling(self) -> bool:
        return self._age < _SECONDS

    def throw(self, box: Box) -> None:
        if self._theme.needs.less_motion:
            return
        vertices: list[float] = []
        between = self._rng.uniform
        for colour in [*map(channels, _COLOURS)] * (_SCRAPS // len(_COLOURS)):
            launch = between(0, 1), between(-420, 420), between(500, 1250), between(3, 9)
            for corner in _CORNERS:
                vertices += *corner, *launch, *colour
        left, bottom, w, h = self._theme.pixels(box)
        if not self._air:
            self._air = _Air.spare.pop() if _Air.spare else _Air()
            self._give_back = finalize(self, self._air.give_back, self.canvas)  # even if left in mid-fall
            self._give_back.atexit = False
            self.canvas.add(self._air.context)
        self._air.scraps.vertices = vertices
        self._air.context["start"] = float(left), bottom + h / 2, float(w), float(self._theme.unit)
        self._air.context["age"] = self._age = 0.0

    def advance(self, seconds: float) -> None:
        if self._air:
            self._air.context["age"] = self._age = self._age + seconds
            if self._age >= _SECONDS:
                self._air = None
                self._give_back()
