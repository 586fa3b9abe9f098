"""`collection kiosk`."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from collection.fleet.enrolment import Fleet

kiosk = typer.Typer(help="Enrol and manage the kiosks that this studio serves.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(metavar="NAME", help="What the Fleet page calls the kiosk.")]
Address = Annotated[str, typer.Option(metavar="URL", help="The studio's address, as the kiosk reaches it.")]
_LOOPBACK = "http://127.0.0.1:8000"


@kiosk.command("list")
def list_kiosks() -> None:
    """Show each kiosk's name, status, release, exhibition and present error."""
    from collection.paths import data_folder
    from collection.releases.holdings import current_or_none

    with _fleet() as fleet:
        kiosks, current = fleet.kiosks(), current_or_none(data_folder())
    for each in kiosks:
        release = f"{each.release or '-'}{' (behind)' if each.is_behind(current) else ''}"
        error = each.error if each.is_failing else ""
        typer.echo(f"{each.name}\t{each.status}\t{release}\t{each.exhibition or '-'}\t{error}".rstrip())
    if not kiosks:
        typer.echo("There are no kiosks. Enrol one with `collection kiosk add`.", err=True)


@kiosk.command()
def add(name: Name, address: Address = _LOOPBACK) -> None:
    """Enrol a kiosk, and print the lines for its settings file. They are shown only once."""
    from collection.fleet.enrolment import settings_lines

    with _fleet() as fleet:
        typer.echo(settings_lines(address, fleet.enrol(name)[1], fleet.key()))


@kiosk.command()
def token(name: Name, address: Address = _LOOPBACK) -> None:
    """Print the settings lines with a new token. The old one stops working."""
    from collection.fleet.enrolment import settings_lines

    with _fleet() as fleet:
        typer.echo(settings_lines(address, fleet.new_token(fleet.named(name).id), fleet.key()))


@kiosk.command()
def assign(
    name: Name,
    exhibition: Annotated[
        str, typer.Argument(metavar="[EXHIBITION]", help="Its id. With none, the kiosk's own choice.")
    ] = "",
) -> None:
    """Choose which published exhibition a kiosk shows."""
    with _fleet() as fleet:
        fleet.assign([fleet.named(name).id], exhibition)
    typer.echo(f"{name} will show {exhibition or 'its own choice'} after its next report.")


@kiosk.command()
def revoke(name: Name) -> None:
    """Stop a kiosk's token from working. It goes on showing the release that it has."""
    with _fleet() as fleet:
        fleet.revoke(fleet.named(name).id)
    typer.echo(f"Revoked the token of {name}.")


@kiosk.command()
def remove(name: Name) -> None:
    """Revoke a kiosk's token and take it off the Fleet page. Its counts stay."""
    with _fleet() as fleet:
        fleet.remove(fleet.named(name).id)
    typer.echo(f"Removed {name}.")


@kiosk.command()
def stick(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the USB stick is mounted.")],
) -> None:
    """Copy the current release to a USB stick, as kiosk-release/."""
    from collection.opening import open_catalogue
    from collection.publishing.usb_stick import copy_to_stick

    with open_catalogue() as catalogue:
        release = copy_to_stick(catalogue.folder, folder)
    typer.echo(f"Copied release {release.number} to {folder}. Eject the stick before you pull it out.")


@kiosk.command()
def key(
    backup: Annotated[
        Path | None,
        typer.Option("--from", metavar="BACKUP", help="First take the key, and nothing else, from a backup."),
    ] = None,
    new: Annotated[
        bool,
        typer.Option("--new", help="First make a new key. Kiosks refuse releases until they are given it."),
    ] = False,
) -> None:
    """Print the studio's public key, for `key` in the studio section of a kiosk's settings."""
    from collection.backups.keys import replace_key
    from collection.opening import open_catalogue
    from collection.releases.signatures import fingerprint, studio_key

    if backup and new:
        raise typer.BadParameter("Give --from or --new, not both.")
    with open_catalogue() as catalogue:
        if backup or new:
            replace_key(catalogue.folder, backup)
        public = studio_key(catalogue.folder)
    typer.echo(public)
    typer.echo(f"Its fingerprint is {fingerprint(public)}.", err=True)
    if new:
        typer.echo("Give it to each kiosk, in its settings or its staff menu, and make a backup.", err=True)


@kiosk.command()
def metrics_token() -> None:
    """Print a new token for Prometheus to read /metrics with. The old one stops working."""
    from collection.fleet.metrics import new_token
    from collection.opening import open_catalogue

    with open_catalogue() as catalogue:
        typer.echo(new_token(catalogue))


@contextmanager
def _fleet() -> Iterator["Fleet"]:
    from collection.fleet.enrolment import Fleet
    from collection.opening import open_catalogue

    with open_catalogue() as catalogue:
        yield Fleet(catalogue)
