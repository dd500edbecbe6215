"""How notation is read in Korean."""

import re

from lecturereel.script.korean import particle
from lecturereel.speech.spoken import notation
from lecturereel.speech.spoken.notation import CLOSE, LETTER, NUMBER, OPEN, SYMBOL, Language, said

_DIGITS = "영일이삼사오육칠팔구"
_PLACES = {10**12: "조", 10**8: "억", 10**4: "만", 1000: "천", 100: "백", 10: "십"}
_LONGEST_WHOLE = 16
_NATIVE_ONES = ["", "한", "두", "세", "네", "다섯", "여섯", "일곱", "여덟", "아홉"]
_NATIVE_TENS = ["", "열", "스물", "서른", "마흔", "쉰", "예순", "일흔", "여든", "아흔"]
# Counters that take native numbers. 번 does when it counts times, not when it labels (3번 방송국).
_NATIVE_COUNTER = (
    "개(?!월|국|년)|명|가지|곳|군데|배(?!우|웁)|살(?!아)|시간|달(?!러|라)|마리|걸음|칸|판|차례|바퀴"
    "|줄(?!어|었|입)|사람|장(?!면)|권|번째|번(?! ?(?:방송국|채널|문제|버튼|예보|모델))"
)
_SINO_COUNTER = "개월|년|번|부(?!터)|등|회|차|초|분|단계|라운드|스텝|일(?=째| 동안)"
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
_PARTICLE_FORMS = {form: pair for pair in _PARTICLES for form in pair}


def number(digits: str) -> str:
    whole, point, fraction = digits.replace(",", "").partition(".")
    by_digit = len(whole) > _LONGEST_WHOLE or (len(whole) > 1 and whole[0] == "0")
    words = _each_digit(whole) if by_digit else _sino(int(whole))
    return f"{words} 점 {_each_digit(fraction)}" if point else words


def _each_digit(digits: str) -> str:
    return "".join(_DIGITS[int(digit)] for digit in digits)


def _sino(value: int) -> str:
    for place, name in _PLACES.items():
        if value >= place:
            count, rest = divmod(value, place)
            head = "" if count == 1 and place <= 10**4 else _sino(count)
            gap = " " if place >= 10**4 else ""
            return head + name + (gap + _sino(rest) if rest else "")
    return _DIGITS[value]


def _native(match: re.Match[str]) -> str:
    value, counter = int(match[1]), match[2]
    if (value, counter) == (1, "번째"):
        return f"{OPEN}첫 번째"
    words = "스무" if value == 20 else _NATIVE_TENS[value // 10] + _NATIVE_ONES[value % 10]
    return f"{OPEN}{words} {counter}"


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
    text = re.sub(rf"([가-힣]){CLOSE}+({'|'.join(_PARTICLE_FORMS)})(?![가-힣])", _agreeing, text)
    return re.sub(rf"{CLOSE}+(?=[가-힣])", "", text).replace(OPEN, " ").replace(CLOSE, " ")


_TERM = rf"(?:{NUMBER}|{SYMBOL})"

KOREAN = Language(
    terms={
        "OR": "오어",
        "AND": "앤드",
        "nat": "내트",
        "nats": "내트",
        "log": "로그",
        "softmax": "소프트맥스",
        "6월": "유월",
        "10월": "시월",
    },
    rules=[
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
        (r"(?<![\d.,])([1-9]\d?) ?(" + _NATIVE_COUNTER + ")", _native),
        (rf"({NUMBER})(?={_NATIVE_COUNTER}|{_SINO_COUNTER})", r"\1 "),
        (NUMBER, lambda m: said(number(m[0]))),
        (r"(?<![A-Za-z])(?:[A-Z]{1,5}|[a-z])(?![A-Za-z])", _spelled),
    ],
    symbols={
        **_GREEK_NAMES,
        **{letter.upper(): name for letter, name in _GREEK_NAMES.items()},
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
