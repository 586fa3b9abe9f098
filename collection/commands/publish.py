"""`collection init`, `load` and `publish`: from an empty folder to a release."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from collection.commands.reporting import refusal, user_name, warn
from collection.errors import CollectionError
from collection.model.problems import Problem, line

_OF_A_KIND = 5  # documents whose warnings of one kind are given in full


def init() -> None:
    """Give an empty data folder the starter exhibition, published. A folder in use is left as it is."""
    from collection.opening import open_catalogue
    from collection.releases.reader import current_release

    with open_catalogue() as catalogue:
        release = current_release(catalogue.folder)
    if release is None:
        raise CollectionError(f"{catalogue.folder} has drafts but no release. Run `collection publish`.")
    typer.echo(f"{catalogue.folder} is ready, with release {release.number}.")


def starter(
    games: Annotated[list[str] | None, typer.Argument(metavar="[GAME]...", help="Those to add.")] = None,
) -> None:
    """List the starter's games that this data folder lacks, or add some of them to the drafts."""
    from collection.catalogue.starter import accept, offers
    from collection.opening import open_catalogue

    with open_catalogue() as catalogue, refusal("Nothing was added."):
        if games:
            accept(catalogue, games, user_name())
            typer.echo(
                f"Added to the drafts: {', '.join(games)}. Put new ones in an exhibition, then publish."
            )
            return
        with catalogue.reading() as drafts:
            offered = offers(drafts)
    for each in offered:
        typer.echo(f"{each.id}: {each.title}{'' if each.is_new else ' (a newer edition)'}")
    typer.echo("Name the ones that you want." if offered else "There is nothing new on offer.")


def load(
    folder: Annotated[Path, typer.Argument(help="The folder that holds records/, packs/ and the rest.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Also drop what was edited since the last load.")
    ] = False,
) -> None:
    """Read a folder of TOML documents, pictures and PO translations into drafts, whole or not at all."""
    from collection.catalogue.loading import load_folder
    from collection.opening import open_catalogue

    with open_catalogue() as catalogue, refusal("Nothing was loaded."):
        loaded = load_folder(catalogue, folder, author=user_name(), replace=replace)
    warn(loaded.warnings)
    typer.echo(
        f"Documents: {loaded.new} new, {loaded.changed} changed, {loaded.unchanged} unchanged. "
        f"Texts translated: {loaded.translated}. Run `collection publish` to show the drafts."
    )


def publish(
    check_screens: Annotated[
        bool,
        typer.Option(
            "--check-screens", help="Have the kiosk draw what has changed first, and refuse cut-off text."
        ),
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID",
            help="Publish just this record's changes, with what they need. "
            "Give its id or museum number, or an exhibition's id. Can be repeated.",
        ),
    ] = None,
    move_notes: Annotated[
        list[str] | None,
        typer.Option(
            metavar="RECORD",
            help="Copy this leaving record's notes to the records that still show what they covered.",
        ),
    ] = None,
    may_show: Annotated[
        list[str] | None,
        typer.Option(metavar="RECORD", help="Let visitors meet what this leaving record's notes covered."),
    ] = None,
) -> None:
    """Check the drafts that are not held, and make them the release that the kiosk shows."""
    from collection.opening import open_catalogue
    from collection.publishing import departures
    from collection.publishing.publish import plan
    from collection.publishing.publish import publish as publish_drafts
    from collection.publishing.selection import named

    with open_catalogue() as catalogue, refusal("Nothing was published."):
        with catalogue.reading() as drafts:
            chosen = [named(drafts, each) for each in only] if only else None
            moving, showing = ({named(drafts, e)[1] for e in each or ()} for each in (move_notes, may_show))
        for owners, decide in ((moving, departures.move_notes), (showing, departures.let_show)):
            stops = plan(catalogue, only=chosen).problems if owners else ()
            if places := {str(each.values["place"]) for each in stops if each.values.get("owner") in owners}:
                decide(catalogue, places, author=user_name())
        published = publish_drafts(catalogue, author=user_name(), screens=check_screens, only=chosen)
    warn(_briefly(published.warnings))
    if not published.is_new:
        has = "stays as it is" if published.is_partial else "has all the drafts"
        typer.echo(f"There is nothing new to publish. Release {published.number} {has}.")
        return
    typer.echo(
        f'Published release {published.number}. The kiosk shows the exhibition "{published.exhibition}".'
    )


def _briefly(warnings: list[Problem]) -> Iterator[str]:
    """One line for all the languages that share a warning, and one for all documents past the first few."""
    from collection.publishing.checks import abridged

    shown, more = abridged(warnings, _OF_A_KIND)
    languages: dict[str, list[str]] = {}
    for each in shown:
        languages.setdefault(line(each.in_language("\0")), []).append(each.language)
    yield from (said.replace("\0", ", ".join(dict.fromkeys(codes))) for said, codes in languages.items())
    yield from (f"{count:,} more have the like of this: {line(example)}" for example, count in more)
