"""What a visitor is looking for."""

from dataclasses import dataclass


@dataclass
class Search:
    typed: str = ""
