"""The `collection` command. Each command imports the database only when it runs, so help is quick."""

import sys

import typer

from collection.commands.backup import backup, downgrade, restore
from collection.commands.export import export
from collection.commands.import_ import import_
from collection.commands.kiosk import kiosk
from collection.commands.pack import pack
from collection.commands.playtest import playtest
from collection.commands.publish import init, load, publish, starter
from collection.commands.simulate import simulate
from collection.commands.studio import studio
from collection.commands.take_home import print_, site
from collection.commands.user import user
from collection.commands.withdraw import withdraw
from collection.errors import CollectionError

app = typer.Typer(
    help="Keep the museum's catalogue and publish it to the kiosk. KIOSK_DATA names the data folder.",
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(init)
app.command()(starter)
app.command()(load)
app.command()(publish)
app.command()(withdraw)
app.command("import")(import_)
app.command()(export)
app.command()(site)
app.command()(backup)
app.command()(restore)
app.command()(downgrade)
app.command()(studio)
app.command()(simulate)
app.command()(playtest)
app.add_typer(kiosk, name="kiosk")
app.add_typer(pack, name="pack")
app.add_typer(print_, name="print")
app.add_typer(user, name="user")


def main() -> None:
    try:
        app(prog_name="collection")
    except CollectionError as error:
        typer.echo(error, err=True)
        sys.exit(1)
    except OSError as error:
        place = error.filename or "the output"
        typer.echo(f"Cannot use {place}: {error.strerror}. Check its permissions and free space.", err=True)
        sys.exit(1)
