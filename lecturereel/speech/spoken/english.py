"""How notation is read in English."""

import re

from lecturereel.speech.spoken import measures, notation
from lecturereel.speech.spoken.notation import CLOSE, LETTER, NUMBER, OPEN, SYMBOL, Language, said
from lecturereel.speech.spoken.numbers import decimal, from_roman, spelled

_MONTH_NAMES = "January February March April May June July August September October November December"
_MONTHS = {name[:3]: name for name in _MONTH_NAMES.split()}
_MONTH = rf"\b({'|'.join(_MONTHS.values())}|(?:{'|'.join(_MONTHS)}|Sept)\.?)"
_DAY = r"(0?[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?(?![\w%]|[.,:]\d)"
_YEAR = r"(1[1-9]\d\d|20\d\d)"
# Computed numbers have a comma for thousands, so four bare digits are a year, unless they count something.
_NOT_COUNTING = r"(?![\w%]|[.,]\d| (?!(?:was|is|has|as|this|its)\b)(?:[a-z]+s|people|percent)\b| [=+−×])"
_NUMBERED = (
    "(?i:part|chapter|section|volume|book|act|scene|type|phase|stage|class|level|grade|war|table|figure"
    "|appendix|lecture|unit|week|theorem|case)s?"
)
_BEFORE_DECADE = r"(?:'|(?<=\b(?:[Tt]he|his|her|mid)[ -])|(?<=\b(?:their|early) )|(?<=\blate ))"
_MONARCH = "Henry|Edward|George|Charles|James|William|Richard|Elizabeth|Mary|Louis|Philip|Napoleon|Paul|Leo"
_BEFORE_NUMBER = {
    "fig": "figure",
    "figs": "figures",
    "eq": "equation",
    "eqs": "equations",
    "eqn": "equation",
    "sec": "section",
    "ch": "chapter",
    "chap": "chapter",
    "thm": "theorem",
    "def": "definition",
    "tab": "table",
    "ref": "reference",
    "vol": "volume",
    "no": "number",
    "nos": "numbers",
    "p": "page",
    "pp": "pages",
    "ca": "circa",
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
    "eta": "eighta",
    "theta": "thayta",
    "mu": "mew",
    "close to": "cloce to",
}
"""Words that voices blur, mispronounce or leave unstressed as they are written."""


def number(digits: str) -> str:
    return decimal(digits, "en", "cardinal", "point", " ")


def _ordinal(digits: str) -> str:
    return spelled(int(digits.replace(",", "")), "en", "ordinal")


def _year(digits: str) -> str:
    return spelled(int(digits), "en", "numbering-year")


def _decade(match: re.Match[str]) -> str:
    return said(re.sub("y$", "ie", _year(match[1])) + "s")


def _day(month: str, day: str) -> str:
    return f"{_MONTHS[month[:3]]} {_ordinal(day)}"


def _time(match: re.Match[str]) -> str:
    if re.search(r"(?i)\b(?:ratios?|odds|scale)\b", match.string):
        return match[0]
    hour, minute, second = int(match[1]), int(match[2]), match[3]
    if minute:
        minutes = f"oh {minute}" if minute < 10 else str(minute)
    elif re.match(r"(?i) ?[ap]\.?m\b", match.string[match.end() :]):
        minutes = ""
    else:
        minutes = "o'clock" if 1 <= hour <= 12 else "hundred"
    return f"{hour} {minutes}".strip() + (f" and {int(second)} seconds" if second else "")


def _numbered(match: re.Match[str]) -> str:
    """Part II, but not "the part I like"."""
    pronoun = match[2] == "I" and match[1].islower() and not match[1].startswith("type")
    if pronoun and re.match("[ ']", match.string[match.end() :]):
        return match[0]
    return match[1] + " " + re.sub("[IVXL]+", lambda numeral: from_roman(numeral[0]), match[2])


def _monarch(match: re.Match[str]) -> str:
    digits = from_roman(match[2])
    return f"{match[1]} the {_ordinal(digits)}" if digits.isdigit() else match[0]


def _price(match: re.Match[str]) -> str:
    names, scale = measures.CURRENCIES[match["currency"]], match["scale"] or ""
    amount = match["amount"].replace(match["currency"], "")
    cents = re.fullmatch(r"([1-9][\d,]*)\.(\d\d)", amount)
    if cents and not scale and match["currency"] in "$€£":
        whole = f"{said(number(cents[1]))} {names.one if cents[1] == '1' else names.many}"
        coins = ("penny", "pence") if match["currency"] == "£" else ("cent", "cents")
        return f"{whole} and {int(cents[2])} {coins[cents[2] != '01']}" if int(cents[2]) else whole
    name = names.one if amount == "1" and not scale else names.many
    return f"{amount}{said(f'{measures.scale_name(scale)} {name}')}"


def _measure(match: re.Match[str]) -> str:
    names = measures.UNITS[match["unit"]]
    power = {"2": "square ", "3": "cubic "}.get(match["power"], "")
    per = f" per {measures.UNITS[match['per']].one}" if match["per"] else ""
    return match["amount"] + said(power + (names.one if match["amount"] == "1" else names.many) + per)


def _power(match: re.Match[str]) -> str:
    exponent = match[1] or match[2] or ""
    return {"2": " squared ", "3": " cubed "}.get(exponent, f" to the power {exponent} ")


def _applied(match: re.Match[str]) -> str:
    arguments = re.sub(r"‖|,(?!\d{3})", " and ", match[2]).replace("|", " given ")
    return f"{'the mean' if match[1] == 'E' else match[1]} of {arguments} "


def _finish(text: str) -> str:
    text = text.replace(f"-{OPEN}", "-").replace(OPEN, " ").replace(CLOSE, " ")
    return re.sub(rf"\b(?:{'|'.join(RESPELLINGS)})(?=s?\b)", lambda m: RESPELLINGS[m[0]], text)


ENGLISH = Language(
    terms={
        "e.g.": "for example",
        "E.g.": "For example",
        "i.e.": "that is",
        "vs.": "versus",
        "vs": "versus",
        "et al.": "and others",
        "etc.": "et cetera",
        "cf.": "compare",
        "approx.": "approximately",
        "resp.": "respectively",
        "w.r.t.": "with respect to",
        "s.t.": "such that",
        "i.i.d.": "I I D",
        "Dr.": "Doctor",
        "Prof.": "Professor",
        "Mr.": "Mister",
        "Mrs.": "Missus",
        "Ms.": "Miz",
        "Jr.": "Junior",
        "Ph.D.": "P H D",
    },
    rules=[
        (
            rf"(?i)(?<![\w.])({'|'.join(_BEFORE_NUMBER)})\. ?(?=\(?\d|(?-i:[IVX]+\b(?<!\bI)))",
            lambda m: f"{_BEFORE_NUMBER[m[1].lower()]} ",
        ),
        (r"\bSt\.(?= [A-Z])", "Saint"),
        (rf"\b({_NUMBERED}) ((?!L\b)[IVXL]+(?:(?:, | and | or | to |–)[IVX]+)*)(?![\w]|-[a-z])", _numbered),
        (rf"\b({_MONARCH}) (?!I [a-z])([IVX]+)\b(?!\. [A-Z])", _monarch),
        (notation.ROMAN, lambda m: from_roman(m[0])),
        (notation.DATE, lambda m: f"{_day([*_MONTHS][int(m[2]) - 1], m[3])}, {_year(m[1])}"),
        (r"\b(\d\d?)/(\d\d?)/(\d{4})\b", r"\1, \2, \3"),
        (rf"{_MONTH} {_DAY}", lambda m: _day(m[1], m[2])),
        (rf"(?<![\w.,]){_DAY} {_MONTH}(?!\w)", lambda m: f"{_ordinal(m[1])} of {_MONTHS[m[2][:3]]}"),
        (rf"{_MONTH} {_YEAR}\b", lambda m: f"{_MONTHS[m[1][:3]]} {_year(m[2])}"),
        (notation.TIME, _time),
        (r"(?<=\d):(?=\d)", " to "),
        (r"(?i)(?<=\d) ?([ap])(?:\.m\.|m\b)", lambda m: f" {_LETTER_A if m[1] in 'aA' else 'P'} M"),
        (r"(?<![\w.,])([12]\d\d0)'?s\b", _decade),
        (rf"{_BEFORE_DECADE}([1-9]0)'?s\b", _decade),
        (measures.PRICE, _price),
        (measures.PRICE_AFTER, _price),
        (measures.MEASURE, _measure),
        (rf"(?<![\w.,]){_YEAR}[–-](\d\d){_NOT_COUNTING}", lambda m: f"{_year(m[1])} to {m[2]}"),
        (rf"(?<=[\w,] )A(?![\w'])|\bA(?=[,.;:?!]| (?:{_NEVER_AFTER_ARTICLE})\b)", _LETTER_A),
        (rf"(?<![\w'.])a(?=[)·^‖]|,|[.;:?!](?!\w)| [=+−×]| (?:{_NEVER_AFTER_ARTICLE})\b)", _LETTER_A),
        (r"(?<=\.)A(?=\.)|\bA(?=\.\w)", _LETTER_A),
        (rf"(?<=\b{_LETTER_A})\.(?= ?[A-Za-z])", " "),
        (notation.INITIAL_STOP, r"\1 "),
        (notation.SCIENTIFIC, lambda m: f"{m[1]} × 10^({'−' if m[2] else ''}{m[3]})"),
        # Twice, for a power inside a power and a function inside a function.
        *[(notation.POWER, _power), (notation.APPLIED, _applied)] * 2,
        (rf"(?<=\d)\s?[–~]\s?(?=−?\d)|(?<=%)[–~](?=\d)|(?<=\d)-(?={NUMBER})", " to "),
        (rf"(?<={SYMBOL})\*(?!\w)", " star "),
        (r"(?<=\d)\s?\*\s?(?=\d)", " × "),
        (rf"(?:(?<=[\d)])|(?<={SYMBOL})) ?/ ?(?=[\d(−]|{LETTER})|/(?={SYMBOL})", " over "),
        (rf"(?<= )<(?= )|<(?=−?[\d{OPEN}])", " less than "),
        (rf"(?<= )>(?= )|(?<!\w)>(?=−?[\d{OPEN}])", " greater than "),
        (r"#(?=\d)", "number "),
        (r"~(?=\d)", "about "),
        (r"(?<![\d.,])(\d{1,3}(?:,\d{3}){1,4}|\d{1,15})(?:st|nd|rd|th)\b", lambda m: said(_ordinal(m[1]))),
        (rf"(?i)\b(in|since|until|year) {_YEAR}(?![\w%{OPEN}]|[.,]\d)", lambda m: f"{m[1]} {_year(m[2])}"),
        (rf"(?<![\w.,−+])(?<![=+−×] ){_YEAR}(?!{OPEN}){_NOT_COUNTING}", lambda m: said(_year(m[1]))),
        (NUMBER, lambda m: said(number(m[0]))),
    ],
    symbols={
        **_GREEK_NAMES,
        **{letter.upper(): name for letter, name in _GREEK_NAMES.items()},
        **{sign: names.many for sign, names in measures.CURRENCIES.items() if "$" not in sign},
        "§": "section",
        "‰": "per mille",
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
