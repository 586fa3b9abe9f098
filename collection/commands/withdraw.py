"""`collection withdraw`."""

from typing import TYPE_CHECKING, Annotated

import typer

from collection.commands.reporting import user_name
from collection.errors import CollectionError

if TYPE_CHECKING:
    from collection.catalogue.catalogue import Catalogue
    from collection.catalogue.withdrawals import Entry


def withdraw(
    record: Annotated[str, typer.Argument(metavar="RECORD", help="Its id or museum number.")],
    file: Annotated[
        str, typer.Option(help="Only this picture, film or recording of it: its id, path or stored name.")
    ] = "",
    erase: Annotated[bool, typer.Option("--erase", help="Also remove it from the data folder.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Confirm --erase, which cannot be undone.")] = False,
) -> None:
    """Take a record off the kiosks at once and for good. Nothing else is published."""
    from collection.backups import erasing
    from collection.opening import open_catalogue
    from collection.publishing import withdrawing

    if erase and not yes:
        raise CollectionError("Erasing cannot be undone, so nothing was done. Add --yes to confirm it.")
    with open_catalogue() as catalogue:
        with catalogue.reading() as drafts:
            entry = drafts.withdrawals.erasure_of(record, file)
        if entry:
            typer.echo(f"{entry.author} erased it on {entry.made_at:%Y-%m-%d}.")
        else:
            entry = _take_down(catalogue, record, file, erase=erase)
        if entry.erased and (backups := list(erasing.older_backups(catalogue.folder, entry))):
            typer.echo("\n  ".join(["These older backups still hold it:", *backups]))
        with catalogue.reading() as drafts:
            if waiting := withdrawing.not_yet_heard(drafts):
                typer.echo(f"Not yet heard: {', '.join(each.name for each in waiting)}.")


def _take_down(catalogue: "Catalogue", record: str, file: str, *, erase: bool) -> "Entry":
    from collection.backups import erasing
    from collection.model.problems import shortened
    from collection.publishing import withdrawing

    with catalogue.reading() as drafts:
        id = withdrawing.find_record(drafts, record).id
        file = file and withdrawing.find_file(drafts, id, file)
    entry = withdrawing.withdraw(catalogue, id, file, author=user_name())
    what = f"the file {file}, wherever it was used" if file else f'the record "{id}"'
    typer.echo(f"Withdrew {what}.")
    if entry.covers:
        typer.echo("What its content notes covered in other records is now withheld.")
    if not erase:
        return entry
    with catalogue.reading() as drafts:
        found = erasing.reach(drafts, id, file)
    entry = erasing.erase(catalogue, id, file, author=user_name())
    typer.echo("Erased it.")
    for pack in sorted(found.kept_packs):
        typer.echo(f'Kept the pack "{pack}", because another record has or had it too.')
    for (kind, other), names in sorted(found.kept.items()):
        typer.echo(f'Kept, because the {kind} "{other}" has or had them too: {", ".join(sorted(names))}')
    if mentions := [f'{kind} "{other}"' for kind, other in sorted(found.mentions)]:
        typer.echo(
            f"These have or had its title in their own words, which stay: {shortened(mentions, most=20)}"
        )
    return entry
