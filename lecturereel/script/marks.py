"""Cues: `{@name}` before a word of a line marks the moment at which a motion starts."""

import re
from collections.abc import Callable

from lecturereel.script.timeline import Delivery

_MARK_OR_BRACE = re.compile(r"\{\{|\}\}|\{@(\w+)\}|\{\w[^{}]*\}")
_SPOKEN_DIGIT = {"en": 5, "ko": 1.3}
"""How many letters' time a digit takes to say."""


def _marks(template: str) -> list[re.Match[str]]:
    return [match for match in _MARK_OR_BRACE.finditer(template) if match[1]]


def cue_names(template: str) -> list[str]:
    return [match[1] for match in _marks(template)]


def unmarked(template: str) -> str:
    return _MARK_OR_BRACE.sub(lambda match: "" if match[1] else match[0], template)


def words_before(template: str, fill: Callable[[str], str]) -> dict[str, int]:
    """For each cue, how many words of the filled line come before it."""
    return {match[1]: len((fill(template[: match.start()] + "x")).split()) - 1 for match in _marks(template)}


def with_marks_of(original: str, template: str) -> str:
    """`template` with each cue that it lacks, as far into the line as `original` has it."""
    inside = [match.span() for match in _MARK_OR_BRACE.finditer(template)]
    words = [word.start() for word in re.finditer(r"\S+", template)]
    starts = [start for start in words if not any(low < start < high for low, high in inside)]
    marked, length = template, max(len(unmarked(original)), 1)
    for mark in reversed(_marks(original) if starts else []):
        if mark[1] not in cue_names(template):
            share = len(unmarked(original[: mark.start()])) / length
            at = min(starts, key=lambda start: abs(start - share * len(template)))
            marked = marked[:at] + mark[0] + marked[at:]
    return marked


def time_of_word(delivery: Delivery, index: int, lang: str) -> float:
    """When a word begins, in seconds from its line's start. Within a caption, by the letters before it."""

    def length(word: str) -> float:
        pause = 4 * (word[-1] in ".?!") + 3 * (word[-1] in ",:;")
        return 1 + len(word) + pause + (_SPOKEN_DIGIT[lang] - 1) * sum(map(str.isdigit, word))

    for caption in delivery.cues:
        words = caption.text.split()
        if index < len(words):
            share = sum(map(length, words[:index])) / sum(map(length, words))
            return caption.start + share * (caption.end - caption.start)
        index -= len(words)
    return delivery.duration
