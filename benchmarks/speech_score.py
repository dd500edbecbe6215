"""Scoring a transcript against the captions: character errors, and whether each number was heard."""

import re
from decimal import Decimal
from difflib import SequenceMatcher

from lecturereel.speech.spoken.english import RESPELLINGS
from lecturereel.speech.spoken.form import spoken_form

_NAMES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_VALUES = dict(zip(_NAMES.split(), [*range(20), *range(20, 100, 10)], strict=True))
_DIGIT = "|".join(_NAMES.split()[:10])
_BELOW_100 = (
    rf"(?:(?:{'|'.join(_NAMES.split()[20:])})(?:[ -](?:{_DIGIT}))?|{'|'.join(_NAMES.split()[:20])})\b"
)
_BELOW_1000 = rf"(?:(?:(?:{_BELOW_100}|a) )?hundred(?: {_BELOW_100})?|{_BELOW_100})"
_IN_WORDS = rf"\b(?:(?:(?:{_BELOW_1000}|a) )?thousand(?: {_BELOW_1000})?|{_BELOW_1000})"
_NUMBER = re.compile(
    r"(?P<minus>(?:−|(?<!\w)-|minus |negative ) ?)?(?:(?P<infinite>∞|infinity)"
    r"|(?P<digits>(?:\d{1,3}(?:,\d{3})+|\d+)(?:\.\d+)?)"
    rf"|(?P<whole>{_IN_WORDS})(?: point(?P<fraction>(?: (?:{_DIGIT})\b)+))?)"
)
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")


def character_errors(shown: str, heard: str) -> tuple[int, int]:
    """The edit distance and the captions' length, with both in words, without case or punctuation."""
    expected, actual = _letters(shown), _letters(heard)
    row = list(range(len(actual) + 1))
    for index, wanted in enumerate(expected, start=1):
        above, row = row, [index]
        for column, got in enumerate(actual):
            row.append(min(above[column] + (wanted != got), above[column + 1] + 1, row[-1] + 1))
    return row[-1], len(expected)


def numbers_heard(shown: str, heard: str) -> list[tuple[str, bool]]:
    """Each number that is displayed in figures, and whether it was heard, with its sign, in its place.

    Both texts are parsed here, not by the product's spoken form, so a number that it misreads is caught.
    """
    # A raised 2 or 3 is read as "squared" or "cubed".
    shown = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda m: "" if m[0] in "²³" else f" {m[0].translate(_RAISED)}", shown)
    expected, actual = (list(_NUMBER.finditer(text.lower())) for text in (shown, heard))
    matcher = SequenceMatcher(None, [*map(_value, expected)], [*map(_value, actual)], autojunk=False)
    matched = {start + offset for start, _, size in matcher.get_matching_blocks() for offset in range(size)}
    return [(match[0], index in matched) for index, match in enumerate(expected) if not match["whole"]]


def _letters(text: str) -> str:
    words = re.findall(r"[a-z]+", spoken_form(text, "en", {}).lower().replace("'", ""))
    text = " ".join(words)
    for written, respelled in {**RESPELLINGS, "a": "eigh"}.items():
        text = re.sub(rf"\b{respelled}(?=s?\b)", written.lower(), text)
    return text


def _value(match: re.Match[str]) -> Decimal:
    if match["whole"]:
        whole = 0
        for word in re.findall(r"\w+", match["whole"]):
            if word in ("hundred", "thousand"):
                whole += max(whole % 1000, 1) * (100 if word == "hundred" else 1000) - whole % 1000
            else:
                whole += _VALUES.get(word, 1)
        text = f"{whole}." + "".join(str(_VALUES[word]) for word in (match["fraction"] or "").split())
    else:
        text = "inf" if match["infinite"] else match["digits"].replace(",", "")
    return -Decimal(text) if match["minus"] else Decimal(text)
