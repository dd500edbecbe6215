"""The names of currencies and units, and the patterns that find them beside a number."""

import re
from typing import NamedTuple

from lecturereel.speech.spoken.notation import NUMBER


class Names(NamedTuple):
    one: str
    many: str
    ko: str


def _table(rows: str) -> dict[str, Names]:
    """Each row is `symbol, English, Korean`. An irregular plural follows its singular after a slash."""
    table = {}
    for row in re.split("[;\n]", rows.strip()):
        symbol, english, korean = (cell.strip() for cell in row.split(","))
        one, _, many = english.partition("/")
        table[symbol] = Names(one, many or f"{one}s", korean)
    return table


CURRENCIES = _table("""
    $, dollar, 달러; US$, U S dollar, 미국 달러; €, euro, 유로; £, pound, 파운드; ¢, cent, 센트
    ₩, won/won, 원; ¥, yen/yen, 엔; ₹, rupee, 루피; ₽, ruble, 루블; ₺, lira/lira, 리라; ₪, shekel, 셰켈
    ₫, dong/dong, 동; ฿, baht/baht, 밧; ₱, peso, 페소; ₴, hryvnia, 흐리우냐; ₦, naira/naira, 나이라
    ₿, bitcoin, 비트코인
""")
UNITS = _table("""
    km, kilometer, 킬로미터; m, meter, 미터; cm, centimeter, 센티미터; mm, millimeter, 밀리미터
    μm, micrometer, 마이크로미터; nm, nanometer, 나노미터; mi, mile, 마일; ft, foot/feet, 피트
    kg, kilogram, 킬로그램; g, gram, 그램; mg, milligram, 밀리그램; lb, pound, 파운드; oz, ounce, 온스
    L, liter, 리터; mL, milliliter, 밀리리터; ml, milliliter, 밀리리터
    h, hour, 시간; hr, hour, 시간; hrs, hour, 시간; min, minute, 분; s, second, 초; sec, second, 초
    ms, millisecond, 밀리초; μs, microsecond, 마이크로초; ns, nanosecond, 나노초
    Hz, hertz/hertz, 헤르츠; kHz, kilohertz/kilohertz, 킬로헤르츠; MHz, megahertz/megahertz, 메가헤르츠
    GHz, gigahertz/gigahertz, 기가헤르츠; dB, decibel, 데시벨; px, pixel, 픽셀
    kB, kilobyte, 킬로바이트; KB, kilobyte, 킬로바이트; MB, megabyte, 메가바이트; GB, gigabyte, 기가바이트
    TB, terabyte, 테라바이트; W, watt, 와트; kW, kilowatt, 킬로와트; MW, megawatt, 메가와트; V, volt, 볼트
    kWh, kilowatt hour, 킬로와트시; kcal, kilocalorie, 킬로칼로리
    mph, mile per hour/miles per hour, 마일 매 시; fps, frame per second/frames per second, 프레임 매 초
    %p, percentage point, 퍼센트포인트
    °C, degree Celsius/degrees Celsius, 도; °F, degree Fahrenheit/degrees Fahrenheit, 도; °, degree, 도
""")
SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SHORT_SCALES = {"k": "thousand", "m": "million", "b": "billion", "bn": "billion"}


def scale_name(written: str) -> str:
    return _SHORT_SCALES.get(written.lower(), written.strip())


def _any_of(symbols: list[str]) -> str:
    return "|".join(map(re.escape, sorted(symbols, key=len, reverse=True)))


_CURRENCY = _any_of([*CURRENCIES])
_SCALE = rf"(?: (?:{_any_of([*SCALES])})|(?i:{_any_of([*_SHORT_SCALES])}))(?![A-Za-z])|[십백천만억조]+"
PRICE = (
    rf"(?P<currency>{_CURRENCY}) ?(?P<amount>−?{NUMBER}(?:[–~-](?:{_CURRENCY})?{NUMBER})?)"
    rf"(?P<scale>{_SCALE})?(?: (?:dollars|euros|pounds|won|yen)\b| ?(?:달러|유로|원)(?!래))?"
)
PRICE_AFTER = rf"(?<![\d.,])(?P<amount>{NUMBER})(?P<scale>) ?(?P<currency>{_CURRENCY})(?!\d)"
# A single letter against a number, as in 2m, may be a variable. It is a unit with a space or a denominator.
_SINGLE = _any_of([symbol for symbol in UNITS if len(symbol) == 1 and symbol.isalpha()])
MEASURE = (
    rf"(?<![\d.,])(?P<amount>{NUMBER})(?!(?:{_SINGLE})(?![A-Za-z가-힣]|/[sh])) ?(?P<unit>{_any_of([*UNITS])})"
    rf"(?:\^\((?P<power>[23])\))?(?:/(?P<per>{_any_of([*UNITS])}))?(?![A-Za-z\d_]|-[A-Za-z가-힣]|(?<=\b\w)\()"
)
