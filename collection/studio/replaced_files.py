"""What was said about a file need not be true of the one that replaces it."""

from collection.catalogue.licensing import Licence, licences
from collection.catalogue.media import kind_of
from collection.model import places
from collection.model.blocks import FilmBlock, HotspotsBlock, RecordingBlock
from collection.model.fields import MediaKind
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.rights import Rights


def inherited_rights(before: Record | Pack, after: Record | Pack) -> list[Licence]:
    """Those that were left as they were, over a new file. A game's own are meant for all its pictures."""
    old = {each.path: each for each in licences(before) if each.rights not in (None, Rights())}
    stated = {(file, each.rights) for each in old.values() for file in each.files}
    return [
        each
        for each in (licences(after) if old else ())
        if each.path
        and each.path in old
        and each.rights == old[each.path].rights
        and any(
            (file, each.rights) not in stated and kind_of(file) is not MediaKind.SUBTITLES
            for file in each.files
        )
    ]


def reminder(before: Record | Pack, after: Record | Pack) -> str:
    """About the first block that has a new file under its old hotspots or subtitles."""
    old = {(story.id, block.id): block for story in before.stories for block in story.passages}
    for story in after.stories:
        for block in story.passages:
            was, path = old.get((story.id, block.id)), f"stories.{story.id}.passages.{block.id}"
            if isinstance(block, HotspotsBlock) and isinstance(was, HotspotsBlock):
                if block.picture != was.picture and block.spots == was.spots:
                    return f" {places.place(after, path)} has a new picture, so check where its hotspots are."
            elif (
                isinstance(block, FilmBlock | RecordingBlock)
                and isinstance(was, FilmBlock | RecordingBlock)
                and block.file != was.file
                and set(block.subtitles) & set(was.subtitles)
            ):
                return f" {places.place(after, path)} has a new file, so check that its timed words match."
    return ""
