"""`kiosk tour` and `kiosk preview`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from collection.errors import CollectionError
from kiosk.options import LanguageOption, SizeOption, parse_size
from kiosk.station.environment import go_offscreen

if TYPE_CHECKING:
    from kiosk.app import Kiosk

OutOption = Annotated[Path, typer.Option(metavar="DIR", help="Folder for the PNG proofs.")]


def tour(out: OutOption, size: SizeOption = "1920x1080", lang: LanguageOption = None) -> None:
    """With no display, walk every screen and play every game by touch, saving and checking proofs."""
    kiosk = _offscreen(out, size, lang)

    from kiosk.tour.proofs import Proofs
    from kiosk.tour.route import Tour

    proofs = Proofs(kiosk, out)
    walk = Tour(kiosk, proofs.take)
    walk.run()
    kiosk.close()
    if walk.faults:
        raise CollectionError("\n".join([f"The tour found faults; the proofs are in {out}.", *walk.faults]))
    typer.echo(f"{len(proofs.taken)} proofs in {out}, with no faults.")


def preview(
    out: OutOption,
    record: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Only this record. May be repeated.")
    ] = None,
    size: SizeOption = "1920x1080",
    lang: LanguageOption = None,
    pictures: Annotated[bool, typer.Option(help="Save proofs as well as the report.")] = True,
) -> None:
    """Take a brief tour, and list its proofs and faults in report.json."""
    kiosk = _offscreen(out, size, lang)
    shown = kiosk.host.exhibition.records
    if unknown := [each for each in record or () if each not in shown]:
        raise CollectionError(
            f"The exhibition has no record “{unknown[0]}”. Check its id, or publish it first."
        )

    from kiosk.tour.preview import write_report
    from kiosk.tour.proofs import Proofs
    from kiosk.tour.route import Tour

    proofs = Proofs(kiosk, out)
    walk = Tour(kiosk, proofs.take if pictures else lambda _: None, brief=True)
    walk.run(record or ())
    kiosk.close()
    write_report(out, walk, proofs)


def _offscreen(out: Path, size: str | None, language: str | None) -> "Kiosk":
    wanted = parse_size(size or "")
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CollectionError(f"Cannot make {out}: {error.strerror}. Choose another --out.") from error
    go_offscreen()

    from kiosk.station.launch import launch

    return launch(wanted, language, fullscreen=False)
