"""`collection backup`, `restore` and `downgrade`."""

from pathlib import Path
from typing import Annotated

import typer

from collection.commands.reporting import warn
from collection.errors import CollectionError
from collection.paths import data_folder


def backup(
    to: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="A new file, or a folder; by default backups/ in the data folder."
        ),
    ] = None,
    daily: Annotated[
        bool,
        typer.Option(
            "--daily",
            help="Make the studio's daily backup now. With a folder, every later one goes there too.",
        ),
    ] = False,
) -> None:
    """Write the catalogue, its pictures and its releases to one file. The studio may be running."""
    from collection.backups.writing import back_up
    from collection.opening import open_to_read

    if daily:
        _daily(to)
        return
    with open_to_read(to and (to if to.is_dir() else to.parent)) as catalogue:
        file, warnings = back_up(catalogue, to)
    warn(warnings)
    typer.echo(f"Backed up to {file}")


def _daily(place: Path | None) -> None:
    from collection.backups import daily
    from collection.opening import open_catalogue

    with open_catalogue() as catalogue:
        if place:
            daily.send_to(catalogue.folder, place)
        made = daily.back_up(catalogue)
    warn(made.warnings)
    typer.echo(f"Backed up to {made.file}, which passed a trial restore.")
    if made.failure:
        raise CollectionError(made.failure)
    if made.is_on_same_disk:
        warn(["That is on the data folder's own disk. Name another: collection backup --daily FOLDER"])


def restore(file: Annotated[Path, typer.Argument(help="A file that `collection backup` made.")]) -> None:
    """Go back to a backup. What the catalogue holds now is kept in backups/."""
    from collection.backups import restoring

    restored = restoring.restore(file, data_folder())
    typer.echo(f"Restored the backup of {restored.made:%Y-%m-%d %H:%M} UTC.")
    warn(f"The backup's {path} is lost or damaged. Add it again." for path in restored.lost)
    if restored.release:
        typer.echo(f"The kiosk shows release {restored.release}.")
    else:
        typer.echo("Its release is not here. Run `collection publish` to show the restored drafts.")
    if restored.is_same_catalogue:
        typer.echo("Later changes to accounts and kiosks were kept, and so were later counts.")
    else:
        typer.echo("Accounts and kiosks are as they were then. Remove again any that were removed since.")
    if restored.kept:
        typer.echo(f"What the catalogue held before is in {restored.kept}")


def downgrade(
    file: Annotated[Path, typer.Argument(help="The before-upgrade file in backups/ in the data folder.")],
) -> None:
    """Put the catalogue back as it was before an upgrade, for the earlier program. Stop the studio first."""
    from collection.backups import downgrading

    if kept := downgrading.downgrade(file, data_folder()):
        typer.echo(f"The catalogue is as it was before the upgrade. What it held since is in {kept}")
    else:
        typer.echo("The catalogue is of that version already. Nothing was changed.")
