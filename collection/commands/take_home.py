"""`collection site` and `collection print`: the current release, away from the kiosk."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

print_ = typer.Typer(help="Make PDFs of the current release.", no_args_is_help=True)


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


Shown = Annotated[
    str | None, typer.Option("--exhibition", metavar="ID", help="By default, the one that kiosks show.")
]
Out = Annotated[Path, typer.Option("--out", metavar="FILE.pdf", help="The file to write.")]
Language = Annotated[
    str | None, typer.Option("--lang", metavar="CODE", help="By default, the exhibition’s first language.")
]
Size = Annotated[Paper, typer.Option("--paper", case_sensitive=False, help="The size of the sheets.")]


def site(
    folder: Annotated[Path, typer.Argument(help="A new folder, or one that holds an earlier site.")],
    exhibition: Shown = None,
) -> None:
    """Write the current release as a static web site, in every language."""
    from collection.publishing.site.writing import write_folder

    written = write_folder(_data(), folder, exhibition)
    typer.echo(f"Wrote the site to {folder}. Objects: {written.objects:,}. Languages: {written.languages}.")
    typer.echo("\n".join(written.remarks))


@print_.command()
def labels(out: Out, language: Language = None, paper: Size = Paper.A4, exhibition: Shown = None) -> None:
    """A large-print label for each object, with its QR code."""
    _print(None, out, language, paper, exhibition)


@print_.command()
def pack(
    game: Annotated[str, typer.Argument(help="The id of a record that has a game, or of its pack.")],
    out: Out,
    language: Language = None,
    paper: Size = Paper.A4,
    exhibition: Shown = None,
) -> None:
    """A game to cut out and play, with its rules."""
    _print(game, out, language, paper, exhibition)


def _print(game: str | None, out: Path, language: str | None, paper: Paper, exhibition: str | None) -> None:
    from collection.publishing.printing.documents import Order, write_pdf

    printed = write_pdf(_data(), Order(game, language, paper.value, exhibition), out)
    typer.echo(f"Wrote {out}. Pages: {printed.pages:,}.")
    typer.echo("\n".join(printed.remarks))


def _data() -> Path:
    """An empty folder gets the starter exhibition, as with every command."""
    from collection.opening import open_catalogue

    with open_catalogue() as catalogue:
        return catalogue.folder
