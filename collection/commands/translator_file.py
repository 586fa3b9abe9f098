"""`collection import`, of a file that a translator has sent back."""

from collections.abc import Callable
from pathlib import Path

from collection.commands.reporting import user_name
from collection.errors import CollectionError

_LISTED = 200


def import_translator_file(file: Path, say: Callable[..., None], *, dry_run: bool) -> bool:
    """Returns whether all of it could be used."""
    from collection.exchange.returned_translations import import_translations
    from collection.exchange.translator_files import content_of
    from collection.opening import open_catalogue

    with open_catalogue() as catalogue:
        try:
            done = import_translations(
                catalogue, content_of(file), author=user_name(), name=file.name, dry_run=dry_run
            )
        except CollectionError as error:
            raise CollectionError(f"{error}\nNothing was imported.") from error
    say(f"{file.name}: read as a translator's file, for {done.language_names}.")
    for each in done.taken[:_LISTED] if dry_run else ():
        say(f"{each.verdict:9}  {each.where}: {each.translation.text[:60]} ({each.translation.status})")
    if dry_run and done.saved > _LISTED:
        say(f"… and {done.saved - _LISTED:,} more.")
    for remark in done.remarks:
        say(f"Not saved: {remark}: {remark.text}", err=True)
    for refusal in done.skipped:
        say(f"Refused: {refusal}" + f": {refusal.text}" * bool(refusal.text), err=True)
    counts = ", ".join(f"{done.verdicts[each]} {each}" for each in ("new", "changed", "confirmed"))
    say(f"{done.language_names} texts: {counts}, {done.unchanged} unchanged, {len(done.skipped)} refused.")
    if dry_run:
        say("This was a dry run: nothing was kept.")
    elif done.id:
        say(f"They are drafts. To take them back, run `collection import --undo {done.id}`.")
    return not done.skipped
