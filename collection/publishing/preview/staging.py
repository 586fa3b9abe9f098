"""Write drafts as the only release of a scratch data folder. Nothing is flushed, and no picture is copied."""

from pathlib import Path

from collection.catalogue.media import MediaStore
from collection.publishing import files
from collection.publishing.contents import Contents
from collection.publishing.release_store import write
from collection.releases import layout
from collection.releases.listing import Listing, empty_listing
from collection.releases.store import Store


def stage_release(data: Path, contents: Contents, media: MediaStore, language: str | None) -> None:
    """With a language, it need have no other. Of a planned publish, only the new files are written."""
    if built := contents.built:
        written, pictures, hashes = built.files, built.media, built.hashes
    else:
        written = dict(files.release_files(contents, language))
        pictures = {name for document in contents.documents for name in contents.media(document)}
        none: Listing[str] = empty_listing()
        named = {layout.media_path(name): layout.hash_in(name) for name in pictures}
        hashes = none.updated(named | {path: layout.digest(content) for path, content in written.items()})
    store = Store(layout.releases_folder(data))
    new = {layout.stored_name(path, hashes[path]): content for path, content in written.items()}
    for name, content in (new | hashes.unwritten).items():
        write(store.path(name), content)
    for name in pictures:
        store.path(name).parent.mkdir(exist_ok=True)
        store.path(name).symlink_to(media.path(name).absolute())
    if built and built.earlier and built.earlier.store:
        _link_what_is_lacking(store.folder, built.earlier.store.folder.absolute())
    manifest = {"format": layout.FORMAT, "number": 1, "exhibitions": list(contents.exhibitions)}
    manifest |= {"count": len(hashes), "lists": hashes.parts}
    hash = write(layout.release_folder(data, 1) / layout.MANIFEST, layout.encoded(manifest))
    write(layout.pointer_file(data), layout.encoded({"format": layout.FORMAT, "number": 1, "manifest": hash}))


def _link_what_is_lacking(folder: Path, original: Path) -> None:
    here = {each.name for each in folder.iterdir()}
    for each in original.iterdir():
        if each.name not in here:
            (folder / each.name).symlink_to(each)
        elif each.is_dir():
            _link_what_is_lacking(folder / each.name, each)
