"""How notation is read in Korean."""

import re
from decimal import Decimal

from lecturereel.script.korean import particle
from lecturereel.speech.spoken import measures, notation
from lecturereel.speech.spoken.notation import CLOSE, LETTER, NUMBER, OPEN, SYMBOL, Language, said
from lecturereel.speech.spoken.numbers import decimal, from_roman, spelled

# Counters that take native numbers. 번 does when it counts times, not when it labels (3번 문제).
_NATIVE_COUNTER = (
    "개(?!월|국|년)|명|가지|곳|군데|배(?!우|웁)|살(?!아)|시간|달(?!러|라)|마리|걸음|칸|판|차례|바퀴"
    "|줄(?!어|었|입)|사람|장(?!면)|권|번째|번(?! ?(?:채널|문제|버튼|버스|출구))"
    "|시(?=$|[^가-힣]|에|부터|까지|쯤|경|[는가를와로의]|입니)"
)
_SINO_COUNTER = "개월|년|월|번|부(?!터)|등|회|차|초|분|단계|라운드|스텝|일(?=째| 동안)"
_LATIN = (
    "에이 비 씨 디 이 에프 지 에이치 아이 제이 케이 엘 엠 "
    "엔 오 피 큐 알 에스 티 유 브이 더블유 엑스 와이 제트"
)
_LATIN_NAMES = dict(zip("abcdefghijklmnopqrstuvwxyz", _LATIN.split(), strict=True))
_GREEK = (
    "알파 베타 감마 델타 엡실론 제타 에타 세타 요타 카파 람다 뮤 뉴 크시 오미크론 파이 로 시그마 타우 입실론 "
    "피 카이 프사이 오메가"
)
_GREEK_NAMES = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK.split(), strict=True))
# Each particle's form after a final consonant, then after a vowel.
_PARTICLES = [("은", "는"), ("이", "가"), ("을", "를"), ("과", "와"), ("으로", "로"), ("이라는", "라는")]
_PARTICLES += [(f"이{ending}", ending) for ending in ("라고", "라면", "란", "나", "므로", "니까")]
_PARTICLES += [("이었", "였"), ("이에요", "예요"), ("이어서", "여서")]
_PARTICLE_FORMS = {form: pair for pair in _PARTICLES for form in pair}
_PARTICLE = rf"(?:{'|'.join(_PARTICLE_FORMS)})(?![가-힣])|(?:으?로|[과와])(?=[는도의만서써]|부터)|이었|였"
_ENDING = rf"{_PARTICLE}|입니|이[고며면지다죠라]|에|의|보다|까지|부터|뿐|밖에|(?:인[데지]?|[만도])(?![가-힣])"


def number(digits: str) -> str:
    return decimal(digits, "ko", "cardinal-sinokorean", "점", "")


def _native(match: re.Match[str]) -> str:
    value, counter = int(match[1]), match[2]
    if (value, counter) == (1, "번째"):
        return f"{OPEN}첫 번째"
    if counter == "시" and value > 12:
        return match[0]
    return f"{OPEN}{spelled(value, 'ko', 'cardinal-native-attributive')} {counter}"


def _time(match: re.Match[str]) -> str:
    if re.search("비율|축척|배당", match.string):
        return match[0]
    parts = zip(match.groups(), "시분초", strict=True)
    return " ".join(f"{int(n)}{unit}" for n, unit in parts if n and (int(n) or unit == "시")) + CLOSE


def _price(match: re.Match[str]) -> str:
    amount, scale = match["amount"].replace(match["currency"], ""), measures.scale_name(match["scale"] or "")
    if factor := measures.SCALES.get(scale):  # Korean counts in ten thousands: $30k is 삼만 달러
        amount = re.sub(
            NUMBER, lambda m: f"{(Decimal(m[0].replace(',', '')) * factor).normalize():f}", amount
        )
        scale = ""
    return amount + scale + said(measures.CURRENCIES[match["currency"]].ko)


def _measure(match: re.Match[str]) -> str:
    power = {"2": "제곱", "3": "세제곱"}.get(match["power"], "")
    name = power + measures.UNITS[match["unit"]].ko
    if match["per"]:
        name += " 매 " + measures.UNITS[match["per"]].ko.removesuffix("간")
    return match["amount"] + (name + CLOSE if name == "시간" else said(name))


def _bound(match: re.Match[str]) -> str:
    """Korean names the bound after the amount and its counter: <1개 is 한 개 미만."""
    return match[2] + said({"<": "미만", ">": "초과", "≤": "이하", "≥": "이상"}[match[1]])


def _power(match: re.Match[str]) -> str:
    exponent = match[1] or match[2] or ""
    if exponent in ("2", "3"):
        return said("제곱" if exponent == "2" else "세제곱")
    return f"의 {exponent}{said('승' if '제곱' in exponent else '제곱')}"


def _applied(match: re.Match[str]) -> str:
    arguments = re.sub(r"[‖|]|,(?!\d{3})", " ", match[2])
    return f"{match[1]} {arguments}"


def _spelled(match: re.Match[str]) -> str:
    return said("".join(_LATIN_NAMES[letter] for letter in match[0].lower()))


def _agreeing(match: re.Match[str]) -> str:
    return match[1] + particle(match[1], *_PARTICLE_FORMS[match[2]])


def _finish(text: str) -> str:
    """Make each particle agree with the sound that now comes before it."""
    text = re.sub(rf"{CLOSE}[)\]}}]+(?=[가-힣])", CLOSE, text)
    text = re.sub(rf"([가-힣]){CLOSE}+({_PARTICLE})", _agreeing, text)
    return re.sub(rf"{CLOSE}+(?=[가-힣])", "", text).replace(OPEN, " ").replace(CLOSE, " ")


_TERM = rf"(?:{NUMBER}|{SYMBOL})"
_COUNTER = rf"(?: ?{OPEN}[^{CLOSE}]*{CLOSE}|[가-힣]*?(?={_ENDING}|[^가-힣]|$))"
_BOUND = rf"([<>≤≥]) ?(−?{_TERM}(?:e−?\d+)?%?{_COUNTER})"

KOREAN = Language(
    terms={
        "log": "로그",
        "vs.": "대",
        "vs": "대",
        "etc.": "등",
        "et al.": "등",
        "e.g.": "예를 들어",
        "i.e.": "즉",
    },
    rules=[
        (r"\b(Fig|Eq)\. ?(?=\(?\d)", lambda m: "그림 " if m[1] == "Fig" else "식 "),
        (r"(?:\bNo\. ?|#)(\d+)", lambda m: m[1] + said("번")),
        (notation.ROMAN, lambda m: from_roman(m[0])),
        (r"(?:(?<=제)|(?<=파트 )|(?<=Part ))[IVX](?![A-Za-z])", lambda m: from_roman(m[0])),
        (r"(?<![A-Za-z])[IVX](?=[부장권편막세종](?!터))", lambda m: from_roman(m[0])),
        (rf"{notation.DATE}\.?", lambda m: f"{m[1]}년 {int(m[2])}월 {int(m[3])}일{CLOSE}"),
        (r"(?<![\d.,])(0?6|10)월", lambda m: "시월" if m[1] == "10" else "유월"),
        (notation.TIME, _time),
        (r"(?<=\d):(?=\d)", said("대")),
        (r"(?<=\d{3}0)'?s(?![A-Za-z])", f"년대{CLOSE}"),
        (r"(?<=\d)(?:st|nd|rd|th)(?![A-Za-z])", f"번째{CLOSE}"),
        (notation.INITIAL_STOP, r"\1 "),
        (measures.PRICE, _price),
        (measures.PRICE_AFTER, _price),
        (rf"(?<![\d.,])(−?{NUMBER} ?°F)", r"화씨 \1"),
        (measures.MEASURE, _measure),
        (r"(?<=[\w%)]) ?< (?=[\w−(])|(?<=[A-Za-z\d])<(?=[\d−])", f"{CLOSE}는 <"),
        (r"(?<=[\w%)]) ?> (?=[\w−(])|(?<=[A-Za-z\d])>(?=[\d−])", f"{CLOSE}는 >"),
        (r"(?<=[A-Za-zα-ω\d%)]) ?([≤≥]) ?", rf"{CLOSE}는 \1"),
        (_BOUND, _bound),
        (notation.SCIENTIFIC, lambda m: f"{m[1]} × 10^({'−' if m[2] else ''}{m[3]})"),
        # Twice, for a power inside a power and a function inside a function.
        *[(notation.POWER, _power), (notation.APPLIED, _applied)] * 2,
        (r"(?<=[\d%]) ?[–~] ?(?=−?\d)|(?<=\d)-(?=\d)", "에서 "),
        (rf"(?<={SYMBOL})\*(?!{LETTER})", said("스타")),
        (rf"(?<![\w.,])({_TERM})/({_TERM})(?![_(])", rf"\2{said('분의')}\1"),
        (rf"(?:(?<=[\d)])|(?<={LETTER})) ?/ ?(?=[\d(]|{LETTER})", said("나누기")),
        (rf"(?:(?<=[\d)])|(?<={LETTER}))(?: − |−)", said("빼기")),
        (rf"(?:(?<=[\d)])|(?<={LETTER}))(?: \+ |\+(?=[\w(]))", said("더하기")),
        (r"(?<=[가-힣])·(?=[가-힣])| ?→ ?", ", "),
        (r" ?=", f"{CLOSE}는 "),
        (r" ?≈", f"{CLOSE}는 약 "),
        (r"(?<![\d.,제])([1-9]\d?) ?(" + _NATIVE_COUNTER + ")", _native),
        (rf"({NUMBER})(?={_NATIVE_COUNTER}|{_SINO_COUNTER})", r"\1 "),
        (NUMBER, lambda m: said(number(m[0]))),
        (r"(?<![A-Za-z])(?:[A-Z]{1,5}|[a-z])(?![A-Za-z])", _spelled),
    ],
    symbols={
        **_GREEK_NAMES,
        **{letter.upper(): name for letter, name in _GREEK_NAMES.items()},
        **{sign: names.ko for sign, names in measures.CURRENCIES.items() if "$" not in sign},
        "∑": "시그마",
        "−": "마이너스",
        "+": "플러스",
        "±": "플러스 마이너스",
        "×": "곱하기",
        "·": "곱하기",
        "÷": "나누기",
        "∝": "비례",
        "√": "루트",
        "∞": "무한대",
        "%": "퍼센트",
        "°": "도",
        "|": "또는",
        "&": "앤드",
    },
    finish=_finish,
)
