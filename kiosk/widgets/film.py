"""A film's moving picture. The planes go to the graphics card as they are decoded."""

from typing import Any

from kivy.graphics import BindTexture, Rectangle, RenderContext
from kivy.graphics.texture import Texture

from kiosk.devices.display import release_shader_compiler
from kiosk.widgets.bare import Bare
from kiosk.widgets.box import Box
from kiosk.widgets.theme import Theme

# BT.709 in television's range, which every stored film has. A plane's rows are padded: `used` is the share
# of each that is picture, and `last` the middle of its last pixel.
_TO_RGB = """
$HEADER$
uniform sampler2D blue, red;
uniform vec2 used, last;
void main() {
    vec2 across = min(tex_coord0.x * used, last);
    float y = 1.1644 * (texture2D(texture0, vec2(across.x, tex_coord0.y)).r - 0.0627);
    float u = texture2D(blue, vec2(across.y, tex_coord0.y)).r - 0.502;
    float v = texture2D(red, vec2(across.y, tex_coord0.y)).r - 0.502;
    gl_FragColor = vec4(y + 1.7927 * v, y - 0.2132 * u - 0.5329 * v, y + 2.1124 * u, 1.0);
}
"""
_TOP_ROW_FIRST = (0, 1, 1, 1, 1, 0, 0, 0)


class Film(Bare):
    def __init__(self, theme: Theme, box: Box) -> None:
        super().__init__()
        self._pixels = theme.pixels(box)
        self._shaded = RenderContext(use_parent_projection=True, use_parent_modelview=True, fs=_TO_RGB)
        release_shader_compiler()
        self.canvas.add(self._shaded)
        self._planes: list[Any] = []
        self._shown: Any = None

    def show(self, frame: Any) -> None:
        if frame is None or frame is self._shown:
            return
        self._shown, planes = frame, frame.planes
        if [each.size for each in self._planes] != [(each.line_size, each.height) for each in planes]:
            self._make_room(planes)
        for texture, plane in zip(self._planes, planes, strict=True):
            texture.blit_buffer(memoryview(plane), colorfmt="luminance")
        self._shaded.ask_update()

    def _make_room(self, planes: Any) -> None:
        self._planes = [Texture.create((each.line_size, each.height), "luminance") for each in planes]
        for index, texture in enumerate(self._planes):
            texture.wrap = "clamp_to_edge"
            if index and planes[0].width >= self._pixels[2]:  # unenlarged, colour needs no costly smoothing
                texture.min_filter = texture.mag_filter = "nearest"
        shaded = self._shaded
        shaded.clear()
        shaded["blue"], shaded["red"] = 1, 2
        shaded["used"] = [each.width / each.line_size for each in planes[:2]]
        shaded["last"] = [(each.width - 0.5) / each.line_size for each in planes[:2]]
        for index in (1, 2):
            shaded.add(BindTexture(texture=self._planes[index], index=index))
        corner, size = self._pixels[:2], self._pixels[2:]
        shaded.add(Rectangle(texture=self._planes[0], pos=corner, size=size, tex_coords=_TOP_ROW_FIRST))
