"""Made-up logos of awkward shapes."""

from io import BytesIO

SHAPES = [(600, 100), (200, 200), (140, 260), (420, 160), (1200, 90), (300, 200)]
INKS = ["#1d3c78", "#b3261e", "#1f6b45", "#231f20", "#6a2c84", "#b45a00"]


def logo(n, ink=None):
    (w, h), ink = SHAPES[n % len(SHAPES)], ink or INKS[n % len(INKS)]
    r = min(w, h) / 2
    bar = f'x="{2.2 * r}" y="{h / 4}" height="{h / 2}"' if w > h else f'y="{h - 30}" height="30"'
    shapes = f'<circle cx="{r}" cy="{r}" r="{r}"/><rect {bar} width="{w}"/><!-- {n} -->'
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{w}" height="{h}" fill="{ink}">{shapes}</svg>'


def funders(catalogue, count):
    """The first has another logo in French, and the third has none."""
    stored = [catalogue.media.take(BytesIO(logo(n).encode())) for n in range(count + 1)]
    made = [{"id": f"f{n}", "name": f"Test Fund {n}", "logo": stored[n] * (n != 2)} for n in range(count)]
    made[0]["versions"] = [{"language": "fr", "file": stored[count]}]
    return made
