"""An exhibition's edition of a document: in its audience's words, and without what its notes withhold.

Kiosks are given editions, so they know nothing of audiences, and what is withheld is in none of their files.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

from collection.content_notes import SIGNPOST, Cover, Covers, Material, ancestry, under_rules_of
from collection.model import walk
from collection.model.audiences import Reworded, rewordable, wordings_of
from collection.model.declared import traits
from collection.model.exhibition import Exhibition
from collection.model.fields import Document, Mark, Model, NotBlank, Source
from collection.model.kinds import KINDS, label
from collection.model.pack import Pack
from collection.model.record import Note, Record, Target
from collection.model.translation import Standing
from collection.releases.layout import opaque
from collection.releases.rights import with_live_stories

M = TypeVar("M", bound=Model)
Translations = Mapping[str, Mapping[str, Standing]]  # by language, then path

# These lose their words and pictures but keep their places, which the rules or other notes need.
_STAYING = ("cards", "groups", "squares", "characters", "notes")
_ITEM_IDS = ("id", "story", "group", "opposite", "note")
_DOCUMENT_IDS: dict[str, type[Document]] = {"record": Record, "pack": Pack}
_UNTRANSLATED = ("number", "holder", "typeface")  # words that a curator types


class Edition(NamedTuple):
    document: Document
    translations: Translations


class _From(str):
    """A text that remembers where the draft has it, so that its translations can follow it."""

    path: str

    @classmethod
    def at(cls, path: str, text: str) -> "_From":
        found = cls(text)
        found.path = path
        return found


class Editor:
    """Makes one exhibition's editions. `covers` has all that its notes cover or withhold."""

    def __init__(self, exhibition: Exhibition, covers: Covers) -> None:
        self._exhibition, self._covers = exhibition, covers
        self.withheld = Covers(each for each in covers.down if each.withheld)
        places = [(at, path) for each in self.withheld.down for at in each.places for path in each.places[at]]
        self._whole = {document for document, path in places if not path}
        self._ticked = {path.rpartition(".")[2] for _, path in places}
        self.is_plain = not (exhibition.audience or exhibition.stricter or self.withheld.down)

    def edition(self, document: Document, translations: Translations) -> Edition | None:
        """None for a pack that is withheld whole."""
        if self.is_plain and not wordings_of(document):
            return Edition(document, translations)
        if isinstance(document, Pack) and label(document) in self._whole:
            return None
        shown = self._reworded(document)
        if self.withheld.down:
            shown = self._without_withheld(shown)
        origins = {path: text.path for path, text in walk.texts(shown).items() if isinstance(text, _From)}
        sources = walk.texts(document)
        kept = {
            language: {
                path: standing
                for path, origin in origins.items()
                if origin in standings and (standing := self._left(path, standings[origin], sources[origin]))
            }
            for language, standings in translations.items()
        }
        return Edition(
            walk.with_texts(shown, {at: str(text) for at, text in walk.texts(shown).items()}), kept
        )

    def id_of(self, kind: type[Document], id: str) -> str:
        """What the release calls a record or a pack."""
        is_telling = f'{KINDS[kind]} "{id}"' in self._whole or self.withheld.over_text(id)
        return opaque(id) if is_telling else id

    def listed(self, wordings: Iterable[tuple[str, str]]) -> list[Material]:
        """For the covers file. `wordings` pairs each translation of what is covered with its source."""
        if not (withheld := self.withheld).down:
            return list(self._covers.down)
        # A translation may spell a withheld name past finding.
        telling = {text for text, source in wordings if withheld.over_text(source)}
        return [self._listed(each, telling) for each in self._covers.down]

    def _listed(self, material: Material, telling: set[str]) -> Material:
        places = {}
        for document, paths in material.places.items():
            kind, id, _ = document.split('"')
            safe = self.id_of(_DOCUMENT_IDS[kind.strip()], id)
            left = (each for each in paths if not material.withheld or each[:6] in ("", "cards."))
            places[f'{kind}"{safe}"'] = tuple(map(self._path, left))
        phrases = (e for e in material.phrases if e not in telling and not self.withheld.over_text(e))
        return Material(
            cover=Cover(self.id_of(Record, material.cover.record), self._id(material.cover.note)),
            places=places,
            files=tuple(each for each in material.files if not self.withheld.over_file(each)),
            phrases=(_placeholder(material.cover),) if material.withheld else tuple(phrases),
            copies=() if material.withheld else material.copies,
            pack=material.pack and self.id_of(Pack, material.pack),
            replaced=tuple(map(self._id, material.replaced)),
            stand_in_story=material.stand_in_story and self._id(material.stand_in_story),
            withheld=material.withheld,
        )

    def _reworded(self, document: Document) -> Document:
        texts = {path: _From.at(path, text) for path, text in walk.texts(document).items()}
        if isinstance(document, Reworded):
            chosen = [each for each in wordings_of(document) if each.audience == self._exhibition.audience]
            usual = rewordable(document) if chosen else {}
            texts |= {each.of: texts[each.path] for each in chosen if each.of in usual}
            document = document.model_copy(update={"wordings": ()})
        if isinstance(document, Record):
            document = under_rules_of(self._exhibition, document)
        return walk.with_texts(document, texts)

    def _without_withheld(self, document: Document) -> Document:
        gone = self.withheld.gone(document, document, document.id)
        left = self._pruned(document, "", gone) if gone else document
        if isinstance(left, Record):
            if "" in gone:  # built afresh, for the fields that have no mark
                left = Record.model_construct(
                    id=left.id, language=left.language, title=left.title, notes=left.notes
                )
            if f'{KINDS[Pack]} "{left.pack}"' in self._whole:
                left = left.model_copy(update={"pack": None})
            left = left.model_copy(update={"notes": tuple(map(_without_its_targets, left.notes))})
        if isinstance(left, Pack):
            left = with_live_stories(left)
        safe, update = self._renamed(left), dict[str, object]()
        if isinstance(left, Exhibition):
            update = {"id": left.id, "records": tuple(self.id_of(Record, id) for id in left.records)}
        return safe.model_copy(update=update or {"id": self.id_of(type(left), left.id)})

    def _pruned(self, item: M, path: str, gone: Mapping[str, Cover]) -> M:
        model, update = type(item), dict[str, object]()
        for name in {*walk.fields_holding(model, Mark.TRANSLATABLE), *walk.fields_holding(model, Mark.MEDIA)}:
            value, at = getattr(item, name), path + name
            if isinstance(value, Model):
                update[name] = self._pruned(value, f"{at}.", gone)
            elif isinstance(value, tuple):
                update[name] = tuple(self._items(value, at, gone))
            elif value and (places := [each for each in ancestry(at) if each in gone]):
                if places[0] == at and SIGNPOST.fullmatch(at):
                    update[name] = _From.at(value.path, self.withheld.signpost(value, value))
                else:
                    update[name] = _placeholder(gone[places[0]]) * (NotBlank in traits(model, name))
        return item.model_copy(update=update)

    def _items(self, items: tuple[Any, ...], path: str, gone: Mapping[str, Cover]) -> Iterator[Any]:
        for position, item in enumerate(items):
            at = f"{path}.{getattr(item, 'id', position)}"
            if path in _STAYING or gone.keys().isdisjoint(ancestry(at)):
                left = self._pruned(item, f"{at}.", gone) if isinstance(item, Model) else item
                is_husk = f"{at}.file" in gone or (isinstance(left, Source) and not left.label)
                if not is_husk and getattr(left, "passages", True):
                    yield left

    def _renamed(self, item: M) -> M:
        """With no id, link or untranslated word that spells what is withheld."""
        update: dict[str, object] = {}
        for name, value in vars(item).items():
            has = traits(type(item), name)
            if isinstance(value, Model):
                update[name] = self._renamed(value)
            elif isinstance(value, tuple):
                update[name] = tuple(self._renamed(e) if isinstance(e, Model) else e for e in value)
            elif not (value and isinstance(value, str)) or Mark.TRANSLATABLE in has:
                continue
            elif name in _ITEM_IDS:
                update[name] = self._id(value)
            elif name in _DOCUMENT_IDS:
                update[name] = self.id_of(_DOCUMENT_IDS[name], value)
            elif (Mark.LINK in has or name in _UNTRANSLATED) and self.withheld.over_text(unquote(value)):
                update[name] = ""
        return item.model_copy(update=update)

    def _id(self, id: str) -> str:
        """That of a ticked item may be short for its name."""
        return opaque(id) if id in self._ticked or self.withheld.over_text(id) else id

    def _path(self, path: str) -> str:
        return ".".join(self._id(step) if n % 2 else step for n, step in enumerate(path.split(".")))

    def _left(self, path: str, standing: Standing, source: str) -> Standing | None:
        """Without a translation, visitors read what is left of the source."""
        if not self.withheld.over_text(standing.text, source):
            return standing
        if SIGNPOST.fullmatch(path) and standing.text:
            left = self.withheld.signpost(standing.text, source)
            return (
                None if left == self.withheld.signpost(source, source) else standing._replace(text=str(left))
            )
        return None


def _placeholder(cover: Cover) -> str:
    """For a text that cannot be empty. The covers file lists it, so a view says which note took the text."""
    return opaque(" ".join(cover))


def _without_its_targets(note: Note) -> Note:
    """Of all that a note withholds, only cards keep their places."""
    if note.behaviour != "withhold":
        return note
    cards = tuple(each for each in note.targets if each.kind == "card")
    return note.model_copy(update={"targets": cards or (Target(kind="record"),)})
