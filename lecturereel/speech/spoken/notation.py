"""Patterns for the notation that both languages read, and the shape of a language's rules."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

# Private characters that enclose the words put in for notation, until the grammar is fixed.
OPEN, CLOSE = "\ue000", "\ue001"

NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
LETTER = "[A-Za-zΑ-Ωα-ω]"
SYMBOL = rf"(?<!{LETTER}){LETTER}(?!{LETTER})"
"""A letter that stands alone."""
SCIENTIFIC = rf"(?<![\w.])({NUMBER})[eE]\+?([-−]?)0*(\d+)"
POWER = rf"\^\s*(?:\(([^()]*)\)|(−?(?:{NUMBER}|{LETTER})))"
APPLIED = (
    rf"(?<!{LETTER})((?:{LETTER}|[A-Z]+|[a-z]+|(?<={CLOSE}))(?:_\w+)?)[(\[](?!(?<=[a-z]{{2}}\()e?s\))"
    r"([^()\[\]]*)[)\]]"
)
"""A function and its arguments, as in f(x, y), but not the plural in step(s)."""
DATE = r"(?<![\d.-])(\d{4})(?:[-/]|\. ?)(0?[1-9]|1[0-2])(?:[-/]|\. ?)(0?[1-9]|[12]\d|3[01])(?!\d|[.-]\d)"
"""Year first. 3/4/2026 may be March or April, so it is left as numbers."""
TIME = r"(?<![\d:.,])([01]?\d|2[0-4]):([0-5]\d)(?::([0-5]\d))?(?![\d]|[:.,]\d)"
ROMAN = r"(?<![A-Za-z])(?!XX+(?![IV]))[IVX]{2,}(?![A-Za-z])"
"""Where nothing else marks a numeral: two letters or more, and not a row of crosses."""
INITIAL_STOP = r"(?<![A-Za-z])([A-Z])\.(?= ?\w)"

Rule = tuple[str, str | Callable[[re.Match[str]], str]]


@dataclass(frozen=True)
class Language:
    terms: Mapping[str, str]
    """Whole words and formulas, read before any rule. A user's lexicon extends these."""
    rules: Sequence[Rule]
    """Substitutions, in order, that leave no digit behind."""
    symbols: Mapping[str, str]
    """Single characters, read after the rules."""
    finish: Callable[[str], str]
    """Fixes the grammar around the words that were put in."""


def said(words: str) -> str:
    return f"{OPEN}{words}{CLOSE}"
