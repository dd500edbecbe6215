"""Cutting a line into captions, and pacing them for someone who reads in silence."""

import re
from itertools import accumulate, pairwise

from lecturereel.script.sentences import STOP, sentence_ends
from lecturereel.script.timeline import Cue, Delivery

ROW_WIDTH = 42
"""In Latin characters. A Hangul syllable counts as two, which makes about 24 with the spaces."""
ORPHAN_WIDTH = 16
CHARACTERS_PER_SECOND = {"en": 16.0, "ko": 9.0}
SHORTEST_CUE_SECONDS = 1.3

_WIDE = re.compile("[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uff01-\uff60]")  # Hangul, kana, Han, full width
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_OPERATOR = re.compile(r"[=+−×·/<>≈≤≥∝‖-]")
_OPENS_CLAUSE = {
    "en": re.compile(
        "and|but|or|so|yet|because|since|while|when|where|which|who|that|if|unless|until|although|though"
        "|then|as|than|before|after|whether"
    ),
    "ko": re.compile("그리고|그러나|하지만|그래서|또는|즉|곧"),
}
_OPENS_PHRASE = re.compile("from|with|without|into|in|on|at|by|for|to|toward|between|against|over|under")
_CLOSES_CLAUSE = re.compile(".+(?:고|며|면|면서|지만|는데|은데|므로|니까|어서|아서|해서|도록|수록)|때|뒤")
_CLOSES_PHRASE = re.compile(".+(?:은|는|이|가|을|를|에|에서|로|도)")
_LEANS_FORWARD = re.compile(
    "an?|the|this|each|every|its|our|of|to|from|at|by|in|on|and|or|about|step"
    "|.*[의한된든쁜큰인할될질]|[이그두세약더안새]"
)
_LEANS_BACK = re.compile(
    "(?:수|것|때|뒤|개|명|번|배|중|만큼)(?:[이가은는을를도에의]|입니다)?[.,]?|(?:[있없않]|아니).*"
)


def width(text: str) -> int:
    return len(text) + len(_WIDE.findall(text))


def ends_sentence(run: str) -> bool:
    """Any other full stop is inside a run."""
    return bool(STOP.search(run))


def split_cues(text: str, lang: str) -> list[str]:
    """Cut a line at its clauses into captions that each fit two rows. No word is lost or changed."""
    words = _unbreakable_runs(text)
    # best[n] is the cheapest way to caption the first n words.
    best: list[tuple[float, list[str]]] = [(0.0, [])]
    for end in range(1, len(words) + 1):
        cut = _cut_cost(words[end - 1], words[end], lang) if end < len(words) else 0.0
        options = []
        for start in reversed(range(end)):
            if start < end - 1 and not _fits(words[start:end]):
                break
            cost, cues = best[start]
            options.append((cost + cut + _cue_cost(words[start:end]), [*cues, " ".join(words[start:end])]))
        best.append(min(options))
    return best[-1][1]


def wrap_cue(text: str, lang: str) -> list[str]:
    """Set one caption as one row, or as two of similar width."""
    words = _unbreakable_runs(text)
    if len(words) < 2 or width(" ".join(words)) <= ROW_WIDTH:
        return [" ".join(words)]

    def cost(at: int) -> float:
        upper, lower = width(" ".join(words[:at])), width(" ".join(words[at:]))
        overflow = max(upper, lower, ROW_WIDTH) - ROW_WIDTH
        return 100 * overflow + abs(upper - lower) / 2 + _cut_cost(words[at - 1], words[at], lang)

    at = min(range(1, len(words)), key=cost)
    return [" ".join(words[:at]), " ".join(words[at:])]


def reading_delivery(text: str, lang: str) -> Delivery:
    """Pace a line for silent reading."""
    texts = split_cues(text, lang)
    lengths = (max(SHORTEST_CUE_SECONDS, len(cue) / CHARACTERS_PER_SECOND[lang]) for cue in texts)
    return delivery_from(texts, [0.0, *accumulate(lengths)])


def delivery_from(texts: list[str], times: list[float]) -> Delivery:
    """Show each caption from its own time to the next. The last time ends the line."""
    spans = pairwise(round(time, 3) for time in times)
    cues = tuple(Cue(text, start, end) for text, (start, end) in zip(texts, spans, strict=True))
    return Delivery(cues[-1].end if cues else 0.0, cues)


def _unbreakable_runs(text: str) -> list[str]:
    """The words, with a bracketed list, a short formula or "Fig. 3" held together as one."""
    text = " ".join(text.split())
    bracketed = {
        index
        for match in _BRACKETED.finditer(text)
        if width(match[0]) <= ROW_WIDTH or not any(map(str.isalpha, match[0]))
        for index in range(*match.span())
    }
    runs: list[str] = []
    previous = ""
    ends = sentence_ends(text.split())
    for index, match in enumerate(re.finditer(r"\S+", text)):
        word = match[0]
        in_formula = runs and (_OPERATOR.fullmatch(word) or _OPERATOR.fullmatch(previous))
        abbreviated = previous.endswith(".") and not ends[index - 1]
        if match.start() - 1 in bracketed or (
            (in_formula or abbreviated) and width(runs[-1] + word) < ROW_WIDTH
        ):
            runs[-1] += " " + word
        else:
            runs.append(word)
        previous = word
    return runs


def _fits(words: list[str]) -> bool:
    rows, used = 1, -1
    for word in words:
        used += 1 + width(word)
        if used > ROW_WIDTH:
            rows, used = rows + 1, width(word)
    return rows <= 2


def _cue_cost(words: list[str]) -> float:
    """Favour captions of even length that hold one sentence each, and shun scraps."""
    size = width(" ".join(words))
    sentences_joined = sum(map(ends_sentence, words[:-1]))
    straddles = sentences_joined > 0 and not ends_sentence(words[-1])
    return 1 + 3 * (size / (2 * ROW_WIDTH)) ** 2 + 25 * (size < ORPHAN_WIDTH) + 8 * straddles


def _cut_cost(before: str, after: str, lang: str) -> float:
    """How much a break between two words disturbs the reader."""
    if ends_sentence(before):
        return 0
    if before[-1] in ":;—":
        return 1
    if before[-1] == ",":
        return 12 if before[-2:-1].isdigit() and after.lstrip("−-")[:1].isdigit() else 3
    if _LEANS_FORWARD.fullmatch(before.lower()) or _LEANS_BACK.fullmatch(after) or before[-1].isdigit():
        return 22
    if _OPENS_CLAUSE[lang].fullmatch(after) or _CLOSES_CLAUSE.fullmatch(before):
        return 7
    if _OPENS_PHRASE.fullmatch(after) or _CLOSES_PHRASE.fullmatch(before):
        return 11
    return 16
