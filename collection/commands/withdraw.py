"""`collection withdraw`."""

from typing import Annotated

import typer

from collection.commands.reporting import user_name


def withdraw(
    record: Annotated[str, typer.Argument(metavar="RECORD", help="Its id or museum number.")],
    file: Annotated[
        str, typer.Option(help="Only this picture, film or recording of it: its id, path or stored name.")
    ] = "",
) -> None:
    """Take a record off the kiosks at once and for good. Nothing else is published."""
    from collection.opening import open_catalogue
    from collection.publishing import withdrawing

    with open_catalogue() as catalogue:
        with catalogue.reading() as drafts:
            id = withdrawing.find_record(drafts, record).id
            file = file and withdrawing.find_file(drafts, id, file)
        entry = withdrawing.withdraw(catalogue, id, file, author=user_name())
        what = f"the file {file}, wherever it was used" if file else f'the record "{id}"'
        typer.echo(f"Withdrew {what}.")
        if entry.covers:
            typer.echo("What its content notes covered in other records is now withheld.")
        with catalogue.reading() as drafts:
            if waiting := withdrawing.not_yet_heard(drafts):
                typer.echo(f"Not yet heard: {', '.join(each.name for each in waiting)}.")
