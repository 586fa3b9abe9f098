"""The kinds of document, and their names in the database and in folders."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar

from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.interface import Interface
from collection.model.pack import Pack
from collection.model.problems import Problem
from collection.model.record import Record

D = TypeVar("D", bound=Document)

KINDS: dict[type[Document], str] = {
    Exhibition: "exhibition",
    Record: "record",
    Pack: "pack",
    Interface: "interface",
}
KINDS_BY_NAME = {name: kind for kind, name in KINDS.items()}


def folder_name(kind: type[Document]) -> str:
    return f"{KINDS[kind]}s"


def label(document: Document) -> str:
    """How messages name a document."""
    return f'{KINDS[type(document)]} "{document.id}"'


def about(document: Document, problems: Iterable[Problem]) -> list[Problem]:
    return [replace(each, document=(KINDS[type(document)], document.id)) for each in problems]
