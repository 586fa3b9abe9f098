"""Text that knows its language, so that a fallback keeps its own direction."""


class InLanguage(str):
    language: str
    parts: tuple[str, ...]  # the texts that were set into it, each of which may have a language of its own

    def __new__(cls, text: str, language: str, parts: tuple[str, ...] = ()) -> "InLanguage":
        self = super().__new__(cls, text)
        self.language, self.parts = language, parts
        return self

    def __reduce__(self) -> tuple[type["InLanguage"], tuple[str, str, tuple[str, ...]]]:
        # Without this, copy and pickle call __new__ with no language.
        return InLanguage, (str(self), self.language, self.parts)


# Of languages with several scripts, the one that the bare code means. Reading a release imports no Babel.
_USUAL_SCRIPTS = {
    "zh": "Hans",
    "yue": "Hant",
    "pa": "Guru",
    **dict.fromkeys(("sr", "kk", "mn"), "Cyrl"),
    **dict.fromkeys(("ks", "sd"), "Arab"),
    **dict.fromkeys(("az", "bs", "ff", "ha", "ms", "uz"), "Latn"),
}
_REGIONS_SCRIPTS = {"zh_TW": "Hant", "zh_HK": "Hant", "zh_MO": "Hant", "pa_PK": "Arab"}


def written_language(code: str) -> str:
    """Without its region, but with any unusual script: fr for fr_CA, and zh_Hant for zh_TW."""
    base, *rest = code.split("_")
    script = next((each for each in rest if len(each) == 4 and each.isalpha()), _REGIONS_SCRIPTS.get(code))
    return f"{base}_{script}" if script and _USUAL_SCRIPTS.get(base, script) != script else base


def fallbacks(language: str, source: str) -> list[str]:
    """The translations to try, best first, before the source text: fr_CA, then fr. None changes script."""
    chain, widest = [], written_language(language)
    while language and language != source:
        chain.append(language)
        wider = language.rpartition("_")[0]
        language = "" if language == widest else wider if written_language(wider) == widest else widest
    return chain
