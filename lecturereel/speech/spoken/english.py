"""How notation is read in English."""

import re

from lecturereel.speech.spoken import notation
from lecturereel.speech.spoken.notation import CLOSE, LETTER, NUMBER, OPEN, SYMBOL, Language, said

_NAMES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
_SMALL = dict(zip([*range(20), *range(20, 100, 10)], _NAMES.split(), strict=True))
_SCALES = {10**12: "trillion", 10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
_LONGEST_WHOLE = 15
_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma"
_GREEK_NAMES = dict(
    zip("αβγδεζηθικλμνξοπρστυφχψω", f"{_GREEK} tau upsilon phi chi psi omega".split(), strict=True)
)

# Voices take a lone "a" for the article. This spelling gives the letter's name.
_LETTER_A = "eigh"
_NEVER_AFTER_ARTICLE = (
    "is|was|has|had|does|did|and|or|to|on|in|at|with|would|will|can|must|may|by|for|the|a|an|as|than|that"
    "|never|says|said|gives|gave|gets|got|puts|put|pays|wins|loses|scores|looks|misses|takes|makes|seems"
    "|leads|beats|falls|ends|comes|goes|stays|keeps|bets|calls|rules|thinks|sits|drops|earns|collects"
    r"|times|plus|minus|equals|over|\w+estimates|\w+shoots"
)

RESPELLINGS = {
    "OR": "oar",
    "AND": "annd",
    "eta": "eighta",
    "theta": "thayta",
    "mu": "mew",
    "geodesic": "geo desic",
    "close to": "cloce to",
    "shops close": "shops cloze",
}
"""Words that voices blur, mispronounce or leave unstressed as they are written."""


def number(digits: str) -> str:
    whole, point, fraction = digits.replace(",", "").partition(".")
    by_digit = len(whole) > _LONGEST_WHOLE or (len(whole) > 1 and whole[0] == "0")
    words = _each_digit(whole) if by_digit else _cardinal(int(whole))
    return f"{words} point {_each_digit(fraction)}" if point else words


def _each_digit(digits: str) -> str:
    return " ".join(_SMALL[int(digit)] for digit in digits)


def _cardinal(value: int) -> str:
    for scale, name in _SCALES.items():
        if value >= scale:
            count, rest = divmod(value, scale)
            return f"{_cardinal(count)} {name}" + (f" {_cardinal(rest)}" if rest else "")
    return _SMALL.get(value) or f"{_SMALL[value - value % 10]}-{_SMALL[value % 10]}"


def _ordinal(digits: str) -> str:
    def suffixed(word: re.Match[str]) -> str:
        return _ORDINALS.get(word[0], re.sub("y$", "ie", word[0]) + "th")

    return re.sub(r"[a-z]+$", suffixed, number(digits))


def _power(match: re.Match[str]) -> str:
    exponent = match[1] or match[2] or ""
    return {"2": " squared ", "3": " cubed "}.get(exponent, f" to the power {exponent} ")


def _applied(match: re.Match[str]) -> str:
    arguments = re.sub(r"‖|,(?!\d{3})", " and ", match[2]).replace("|", " given ")
    return f"{'the mean' if match[1] == 'E' else match[1]} of {arguments} "


def _finish(text: str) -> str:
    text = text.replace(OPEN, " ").replace(CLOSE, " ")
    return re.sub(rf"\b(?:{'|'.join(RESPELLINGS)})(?=s?\b)", lambda m: RESPELLINGS[m[0]], text)


ENGLISH = Language(
    terms={"e.g.": "for example", "i.e.": "that is", "vs.": "versus", "et al.": "and others"},
    rules=[
        (rf"(?<=[\w,] )A(?![\w'])|\bA(?=[,.;:?!]| (?:{_NEVER_AFTER_ARTICLE})\b)", _LETTER_A),
        (rf"(?<![\w'.])a(?=[)·^‖]|,|[.;:?!](?!\w)| [=+−×]| (?:{_NEVER_AFTER_ARTICLE})\b)", _LETTER_A),
        (notation.SCIENTIFIC, lambda m: f"{m[1]} × 10^({'−' if m[2] else ''}{m[3]})"),
        # Twice, for a power inside a power and a function inside a function.
        *[(notation.POWER, _power), (notation.APPLIED, _applied)] * 2,
        (rf"(?<=\d)\s?[–~]\s?(?=−?\d)|(?<=%)[–~](?=\d)|(?<=\d)-(?={NUMBER})", " to "),
        (rf"(?<={SYMBOL})\*(?!\w)", " star "),
        (r"(?<=\d)\s?\*\s?(?=\d)", " × "),
        (rf"(?:(?<=[\d)])|(?<={SYMBOL})) ?/ ?(?=[\d(−]|{LETTER})|/(?={SYMBOL})", " over "),
        (r"(?<= )<(?= )|<(?=−?\d)", " less than "),
        (r"(?<= )>(?= )|(?<!\w)>(?=−?\d)", " greater than "),
        (rf"\$({NUMBER})", r"\1 dollars"),
        (r"#(?=\d)", "number "),
        (r"~(?=\d)", "about "),
        (rf"({NUMBER})(?:st|nd|rd|th)\b", lambda m: said(_ordinal(m[1]))),
        (r"(?<![\d.,])(19|20)([1-9]\d)(?=\)|[.,](?!\d)|$)", r"\1 \2"),
        (NUMBER, lambda m: said(number(m[0]))),
    ],
    symbols={
        **_GREEK_NAMES,
        **{letter.upper(): name for letter, name in _GREEK_NAMES.items()},
        "Σ": "the sum of",
        "∑": "the sum of",
        "−": "minus",
        "+": "plus",
        "±": "plus or minus",
        "×": "times",
        "·": "times",
        "÷": "divided by",
        "=": "equals",
        "≠": "is not",
        "≈": "is about",
        "≤": "is at most",
        "≥": "is at least",
        "∝": "is proportional to",
        "→": "to",
        "√": "the square root of",
        "∞": "infinity",
        "%": "percent",
        "°": "degrees",
        "‖": "and",
        "|": "or",
        "&": "and",
        "@": "at",
    },
    finish=_finish,
)
