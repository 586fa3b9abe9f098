"""`collection studio`."""

from typing import Annotated

import typer


def studio(
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(metavar="ADDRESS", help="The address to listen on.")] = "127.0.0.1",
    proxy: Annotated[
        str,
        typer.Option(
            metavar="ADDRESS", help="The TLS proxy whose X-Forwarded headers are believed; or its name."
        ),
    ] = "127.0.0.1",
) -> None:
    """Serve the curators' studio, to edit, translate, preview and publish in a browser."""
    from collection.catalogue.scratch import temporary_files_in
    from collection.opening import open_catalogue
    from collection.studio.app import serve

    with open_catalogue() as catalogue, temporary_files_in(catalogue.folder):
        serve(catalogue, host=host, port=port, proxy=proxy, say=typer.echo)
