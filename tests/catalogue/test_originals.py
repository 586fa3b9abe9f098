"""A film or a recording is kept as it was given."""

from collection.backups.erasing import erase
from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.catalogue.media import MediaStore
from collection.model.fields import MediaKind
from collection.model.record import Record
from collection.publishing.publish import publish
from tests.catalogue.reels import reel
from tests.catalogue.sounds import TONES
from tests.catalogue.workshop import catalogue, revise, snapshot

__all__ = ["catalogue"]


def test_an_original_is_backed_up_never_published_and_erased(catalogue, tmp_path):
    given, store, names = {MediaKind.RECORDING: TONES["flac"], MediaKind.FILM: reel()}, catalogue.media, []
    for kind, content in given.items():
        (tmp_path / "upload").write_bytes(content)
        names.append(store.take_played(tmp_path / "upload", kind))
    assert [store.original(name).suffix for name in names] == [".flac", ".mp4"]
    story = {"id": "s", "title": "S", "passages": [{"id": "p", "text": "Told."}]}
    revise(catalogue, Record, "top", stories=[story | {"recordings": [{"language": "en", "file": names[0]}]}])
    publish(catalogue)
    assert TONES["flac"] not in snapshot(catalogue.folder / "releases").values()
    restore(back_up(catalogue)[0], tmp_path / "elsewhere")
    restored = MediaStore(tmp_path / "elsewhere/media")
    assert [restored.original(name).read_bytes() for name in names] == list(given.values())
    erase(catalogue, "top", names[0], author="ada")
    assert [each.suffix for each in store.originals.files()] == [".mp4"]
