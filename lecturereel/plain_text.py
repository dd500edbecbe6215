"""The forms that users' text is brought to. Standard library only."""

import unicodedata
from collections.abc import Iterable

_INVISIBLE = ("Cc", "Cf", "Cs")
_NOT_IN_XML = "\ufffe\uffff"


def composed(text: str) -> str:
    """macOS gives Hangul as separate letters (NFD); fonts, particles and comparisons need syllables."""
    return unicodedata.normalize("NFC", text)


def canonical(text: str) -> str:
    """Composed and singly spaced. Recordings' names and decks' labels hold digests of it: never change it."""
    return composed(" ".join(text.split()))


def one_line(text: str) -> str:
    """Text as it is shown: canonical, and without invisible characters."""
    visible = (c for c in canonical(text) if unicodedata.category(c) not in _INVISIBLE)
    return canonical("".join(c for c in visible if c not in _NOT_IN_XML))


def chosen(text: str, choices: Iterable[str]) -> str:
    """The choice that `text` names, in any case and with stray spaces; or else `text` itself."""
    typed = unicodedata.normalize("NFKC", one_line(text)).casefold()  # an IME may type full-width letters
    matching = [choice for choice in choices if choice.casefold() == typed]
    return matching[0] if len(matching) == 1 else text


def spreadsheet_cell(text: str) -> str:
    """With an apostrophe before what a spreadsheet would run as a formula."""
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
