"""`collection pack check`, `add` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from collection.commands.playtest import show_playtest
from collection.commands.reporting import refusal, user_name, warn

pack = typer.Typer(help="Check, add and export packs of cards as files.", no_args_is_help=True)

PackPath = Annotated[
    Path, typer.Argument(metavar="PATH", help="A pack's TOML file, or the folder that holds it.")
]


@pack.command()
def check(
    path: PackPath,
    games: Annotated[
        int, typer.Option(metavar="K", min=0, help="Playtest games at each number of players; 0 for none.")
    ] = 200,
) -> None:
    """Say whether a pack's files can be played, and playtest them. Changes nothing."""
    from collection.exchange.packs.folder import PackFolder
    from collection.games.families import player_range
    from collection.games.playtest import playtest

    with refusal("This pack cannot be played yet."):
        folder = PackFolder(path)
    cards, players = folder.pack.cards, player_range(folder.pack)
    attested = sum(card.copies for card in cards if card.attested)
    counts = f"Cards: {sum(card.copies for card in cards)}. Attested: {attested}. " if cards else ""
    typer.echo(
        f'The pack "{folder.pack.id}" can be played: {folder.pack.settings.family}, for {players[0]}'
        f"{f' to {players[-1]}' if len(players) > 1 else ''} players.\n"
        f"{counts}Pictures: {len(folder.pictures)}."
    )
    warn(folder.warnings)
    if games:
        show_playtest(playtest(folder.pack, games=games))


@pack.command()
def add(
    path: PackPath,
    record: Annotated[
        str | None, typer.Option(metavar="ID", help="An existing record to attach it to.")
    ] = None,
    title: Annotated[str | None, typer.Option(help="The title of a new record, if not the file's.")] = None,
    exhibition: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Where to show it, if not the exhibition that kiosks show."),
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace another pack that has its id, or edits to this one.")
    ] = False,
) -> None:
    """Put a pack in the drafts, with a record and a place in the exhibition, ready to publish."""
    from collection.exchange.packs.adding import add_pack
    from collection.exchange.packs.folder import PackFolder
    from collection.opening import open_catalogue

    with refusal("Nothing was added."):
        folder = PackFolder(path)
        with open_catalogue() as catalogue:
            added = add_pack(
                catalogue,
                folder,
                author=user_name(),
                record=record,
                title=title,
                exhibition=exhibition,
                replace=replace,
            )
    warn(added.warnings)
    if added.done:
        typer.echo("\n".join([*added.done, "Run `collection publish` to show the drafts."]))
    else:
        typer.echo(f'The catalogue already has the pack "{folder.pack.id}" from these files.')


@pack.command()
def export(
    game: Annotated[str, typer.Argument(metavar="GAME", help="The id of a pack in the catalogue.")],
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder to write to.")],
) -> None:
    """Write a pack's latest draft as files, with its pictures, translations and content notes."""
    from collection.exchange.packs.folder import export_pack
    from collection.opening import open_catalogue

    with open_catalogue() as catalogue:
        export_pack(catalogue, game, folder)
    typer.echo(f'Wrote the pack "{game}" to {folder}.')
