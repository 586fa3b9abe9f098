"""Whether two folders would be lost together. Two partitions or volumes of one drive would."""

import os
from pathlib import Path

BLOCK_DEVICES = Path("/sys/dev/block")


def are_one(folder: Path, other: Path) -> bool:
    devices = (each.stat().st_dev for each in (folder, other))
    mine, theirs = (drives_under(BLOCK_DEVICES / f"{os.major(each)}:{os.minor(each)}") for each in devices)
    return not mine.isdisjoint(theirs)


def drives_under(device: Path) -> set[Path]:
    """A share or a disk in memory has no entry there, and stands for itself."""
    device = device.resolve()
    if (device / "partition").exists():
        return drives_under(device.parent)
    return {drive for part in device.glob("slaves/*") for drive in drives_under(part)} or {device}
