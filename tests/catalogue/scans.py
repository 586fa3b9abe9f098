"""Pictures as scanners, phones and Photoshop save them."""

import struct
from io import BytesIO

import pillow_heif
from PIL import Image

COLOURS = [(200, 30, 30), (30, 200, 30), (30, 30, 200)]


def paged(format, **options):
    """A page of each colour, each wider than the last."""
    first, *others = (Image.new("RGB", (61 + n, 90), colour) for n, colour in enumerate(COLOURS))
    first.save(out := BytesIO(), format, save_all=True, append_images=others, **options)
    return out.getvalue()


def heic():
    """Red above blue, once it is turned as its metadata says."""
    picture = Image.new("RGB", (122, 80), COLOURS[2])
    picture.paste(COLOURS[0], (0, 0, 61, 80))
    exif = Image.Exif()
    exif[274], exif[270] = 6, "Where the donor lives"
    pillow_heif.from_pillow(picture).save(out := BytesIO(), exif=exif.tobytes(), quality=95)
    return out.getvalue()


def tiff(*directories):
    """Each is a width, a height, one strip of 16-bit RGB, and more tags: whole numbers or bytes."""
    content = bytearray(b"MM\0*\0\0\0\0")
    link = 4
    for width, height, strip, more in directories:
        tags = {256: width, 257: height, 258: 16, 262: 2, 273: len(content), 277: 3, 279: len(strip)} | more
        content += strip + bytes(len(strip) % 2)
        entries = b""
        for tag, value in sorted(tags.items()):
            if isinstance(value, bytes):
                entries += struct.pack(">HHII", tag, 7, len(value), len(content))
                content += value
            else:
                entries += struct.pack(">HHII", tag, 4, 1, value)
        struct.pack_into(">I", content, link, len(content))
        content += struct.pack(">H", len(tags)) + entries + bytes(4)
        link = len(content) - 4
    return bytes(content)


def red(width, height):
    return struct.pack(">3H", *(257 * each for each in COLOURS[0])) * (width * height)
