"""`kiosk tour` and `kiosk preview`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from collection.errors import CollectionError
from kiosk.devices.display import parse_size
from kiosk.devices.environment import go_offscreen
from kiosk.options import LanguageOption, SizeOption
from kiosk.widgets.needs import TEXT_SIZES

if TYPE_CHECKING:
    from kiosk.app import Kiosk

OutOption = Annotated[Path, typer.Option(metavar="DIR", help="Folder for the PNG proofs.")]
RecordOption = Annotated[
    list[str] | None, typer.Option(metavar="ID", help="Only this record. May be repeated.")
]


def tour(
    out: OutOption,
    size: SizeOption = "1920x1080",
    lang: LanguageOption = None,
    text: Annotated[int, typer.Option(metavar="PERCENT", help="Text size: 100, 150 or 200.")] = 100,
    high_contrast: Annotated[bool, typer.Option("--high-contrast", help="In high contrast.")] = False,
    low_reach: Annotated[bool, typer.Option("--low-reach", help="With controls in the lower half.")] = False,
    brief: Annotated[bool, typer.Option("--brief", help="Play only the game that Play starts.")] = False,
    record: RecordOption = None,
) -> None:
    """With no display, walk every screen and play every game by touch, saving and checking proofs."""
    if text / 100 not in TEXT_SIZES:
        raise CollectionError(f"There is no text size of {text}%. Choose 100, 150 or 200.")
    wishes = {
        "need:high-contrast": high_contrast,
        "need:low-reach": low_reach,
        f"text:{text / 100:g}": text > 100,
    }
    kiosk = _offscreen(out, size, lang, record)

    from kiosk.tour.proofs import Proofs
    from kiosk.tour.route import Tour

    proofs = Proofs(kiosk, out)
    walk = Tour(kiosk, proofs.take, brief=brief, access=[key for key, wished in wishes.items() if wished])
    walk.run(record or ())
    kiosk.close()
    if walk.faults:
        raise CollectionError("\n".join([f"The tour found faults; the proofs are in {out}.", *walk.faults]))
    typer.echo(f"{len(proofs.taken)} proofs in {out}, with no faults.")


def preview(
    out: OutOption,
    record: RecordOption = None,
    size: SizeOption = "1920x1080",
    lang: LanguageOption = None,
    pictures: Annotated[bool, typer.Option(help="Save proofs as well as the report.")] = True,
) -> None:
    """Take a brief tour, and list its proofs and faults in report.json."""
    kiosk = _offscreen(out, size, lang, record)

    from kiosk.tour.proofs import Proofs
    from kiosk.tour.route import Tour
    from kiosk.tour.unseen import Unseen

    if not pictures:
        kiosk.host.textures = Unseen()
    proofs = Proofs(kiosk, out)
    walk = Tour(kiosk, proofs.take if pictures else None, brief=True)
    walk.run(record or ())
    kiosk.close()
    report = {
        "proofs": [{"file": file, "name": at.name, "record": at.record} for file, at in proofs.taken.items()],
        "faults": walk.report,
    }
    (out / "report.json").write_text(json.dumps(report, ensure_ascii=False, indent=1), encoding="utf-8")


def _offscreen(out: Path, size: str | None, language: str | None, records: list[str] | None) -> "Kiosk":
    wanted = parse_size(size or "")
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CollectionError(f"Cannot make {out}: {error.strerror}. Choose another --out.") from error
    go_offscreen()

    from kiosk.operations.launch import launch

    kiosk = launch(wanted, language, fullscreen=False)
    if unknown := [each for each in records or () if each not in kiosk.host.exhibition.records]:
        raise CollectionError(
            f"The exhibition has no record “{unknown[0]}”. Check its id, or publish it first."
        )
    return kiosk
