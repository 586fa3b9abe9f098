"""The options and subcommands of `kiosk`."""

from typing import Annotated

import typer

from kiosk.devices.display import parse_size
from kiosk.operations.doctor.command import doctor
from kiosk.operations.show import WINDOW, show
from kiosk.options import LanguageOption, SizeOption
from kiosk.tour.commands import preview, tour

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def kiosk(
    context: typer.Context,
    windowed: Annotated[bool, typer.Option("--windowed", help="Run in a window, not fullscreen.")] = False,
    size: SizeOption = None,
    lang: LanguageOption = None,
    table_top: Annotated[
        bool, typer.Option("--table-top", help="Seat players round a horizontal screen.")
    ] = False,
) -> None:
    """Show the published exhibition, fullscreen."""
    if not context.invoked_subcommand:
        show(parse_size(size) if size else WINDOW, lang, windowed=windowed, table_top=table_top)


app.command()(tour)
app.command()(preview)
app.command()(doctor)
