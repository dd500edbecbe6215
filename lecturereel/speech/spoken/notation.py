"""Patterns for the notation that both languages read, and the shape of a language's rules."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?"
LETTER = "[A-Za-zΑ-Ωα-ω]"
SYMBOL = rf"(?<!{LETTER}){LETTER}(?!{LETTER})"
"""A letter that stands alone."""
SCIENTIFIC = rf"(?<![\w.])({NUMBER})[eE]\+?([-−]?)0*(\d+)"
POWER = rf"\^\s*(?:\(([^()]*)\)|(−?(?:{NUMBER}|{LETTER})))"
APPLIED = rf"(?<!{LETTER})((?:{LETTER}|KL|log|exp|softmax)(?:_\w+)?)[(\[]([^()\[\]]*)[)\]]"
"""A function and its arguments, as in H(p, q)."""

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
    """Mends the grammar around the words that were put in."""


# Private characters that enclose the words put in for notation, until the grammar is mended.
OPEN, CLOSE = "\ue000", "\ue001"


def said(words: str) -> str:
    return f"{OPEN}{words}{CLOSE}"
