"""Options that several commands take."""

from typing import Annotated

import typer

SizeOption = Annotated[
    str | None, typer.Option(metavar="WxH", help="Window size in pixels, such as 1920x1080.")
]
LanguageOption = Annotated[str | None, typer.Option(metavar="CODE", help="Language to start in, such as ar.")]
