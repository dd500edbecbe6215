"""Where sentences end, for the voice's gaps and for the captions' cuts."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

STOP = re.compile(r"[.?!…][\"'”’)]*$")
# Where a lecture's text differs from the prose that sentencex knows. Each matches a word and the next.
_GOES_ON = re.compile(
    r"\(?(?:(?i:figs?|eqs?|eqn|secs?|ch|chap|thm|def|tab|refs?|vol|pp)\. \(?[\dIVX].*"
    r"|(?i:approx|cf|resp|w\.r\.t)\. .*|(?:i\.i\.d|s\.t|a\.s)\. [^A-Z].*)"
)
_ENDS_AT_SYMBOL = re.compile(r"(?!v\.|[pc]\. \d)[a-zα-ω]\. .*|no\. \D.*")
_DOTTED_DATE = re.compile(r"\b(\d{4})\. (\d\d?)\. (\d\d?)\.")


def sentence_ends(words: Sequence[str]) -> list[bool]:
    """For each word, whether a sentence ends with it."""
    from sentencex import segment  # only here, so that a run with nothing to do never loads it

    text = " ".join(words)
    # English rules serve both languages: Korean abbreviates with a full stop only in Latin letters.
    sentences = segment("en", _DOTTED_DATE.sub(r"\1, \2, \3,", text))
    found = set(accumulate(map(_length, sentences)))
    ends = []
    for (word, after), position in zip(pairwise([*words, ""]), accumulate(map(_length, words)), strict=True):
        pair = f"{word} {after}"
        end = (position in found or _ENDS_AT_SYMBOL.fullmatch(pair)) and not _GOES_ON.fullmatch(pair)
        ends.append(bool(STOP.search(word) and (end or not after)))
    return ends


def _length(text: str) -> int:
    return sum(not character.isspace() for character in text)
