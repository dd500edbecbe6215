"""Numbers as they are displayed, in every scene. The voice reads these same strings.

A value that the lecturer typed goes through `typed` or `typed_percent`. A claim rests on `compare`, never on
the displayed strings; `digits_apart` then gives enough digits to show it.
"""

import math
import re
from collections.abc import Callable, Iterable
from decimal import ROUND_HALF_UP, Context, Decimal
from itertools import combinations

MINUS = "−"
_TRUSTED_DIGITS = 12
"""Significant digits. Those after them are the noise of binary arithmetic."""
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)
_PLAIN_EXPONENTS = range(-6, 15)


def _decimal(value: float) -> Decimal:
    if math.isnan(value):
        raise ValueError("NaN cannot be displayed")
    return Decimal(f"{value:.{_TRUSTED_DIGITS}g}" if abs(value) < 1e6 else repr(float(value)))


def _written(number: Decimal, signed: bool = False) -> str:
    sign = MINUS if number < 0 else "+" if signed and number else ""
    return sign + ("∞" if number.is_infinite() else f"{number.copy_abs():,f}")


def _scientific(number: Decimal) -> str:
    return f"{number.normalize():e}".replace("e+", "e").replace("-", MINUS)


def fixed(value: float, digits: int = 3, *, signed: bool = False) -> str:
    """`digits` decimals with halves rounded up, a real minus sign and ∞; never −0.000. Huge: 1.2e15."""
    number = _decimal(value)
    if number.is_finite() and number.adjusted() >= _PLAIN_EXPONENTS.stop:
        return ("+" if signed and number > 0 else "") + _scientific(Decimal(f"{value:.1e}"))
    if number.is_finite():
        number = number.quantize(Decimal(1).scaleb(-digits), context=_ROUNDING)
    return _written(number, signed)


def whole(value: float) -> str:
    return fixed(value, 0)


def compact(value: float, digits: int = 3) -> str:
    """At most `digits` decimals, more if the value would vanish, and no trailing zeros: 2, 0.8, 0.00005."""
    if 0 < abs(value) < 10**-digits:
        return typed(float(f"{value:.1e}"))
    text = fixed(value, digits)
    return text.rstrip("0").rstrip(".") if "." in text and "e" not in text else text


def _as_typed(value: float, shift: int) -> str | None:
    """None for a value that fills a float, which nobody typed: a third, scaled from a typed 0.33."""
    number = Decimal(repr(float(value))).scaleb(shift).normalize()
    if not number.is_finite() or len(number.as_tuple().digits) > 15:
        return None
    return _written(number) if not number or number.adjusted() in _PLAIN_EXPONENTS else _scientific(number)


def typed(value: float, digits: int = 0) -> str:
    """A parameter with every digit that was typed, and at least `digits` decimals: 0.045, 30, 1e−9."""
    if (text := _as_typed(value, 0)) is None:
        return probability(value, 3) if 0 <= value <= 1 else compact(value)
    return fixed(value, digits) if "e" not in text and len(text.partition(".")[2]) < digits else text


def typed_percent(share: float) -> str:
    """A typed share as a percentage with all of its digits: 4.5%, 99.9%."""
    text = _as_typed(share, 2)
    return percent(share, 1) if text is None else f"{text}%"


def typed_remainder(share: float) -> str:
    """What a typed share leaves of the whole, with as many digits: 95.5%, 0.1%."""
    rest = _ROUNDING.subtract(1, Decimal(repr(float(share))))
    return typed_percent(float(rest)) if rest == round(rest, 15) else percent(inside(1 - share), 1)


def inside(share: float) -> float:
    """For a share that is known to be neither 0 nor 1, though arithmetic may have rounded it to one."""
    return min(max(share, math.ulp(0)), 1 - 10 ** (1 - _TRUSTED_DIGITS))


def _within(value: float, digits: int, top: float, spare: int) -> str:
    """Never 0 or `top` unless it is that: up to `spare` more digits, and then a bound."""
    if value <= 0 or _decimal(value) >= top:
        return fixed(value, digits)
    for places in range(digits, digits + spare + 1):
        if (text := fixed(value, places)) not in (fixed(0, places), fixed(top, places)):
            return text
    return f"<{fixed(10**-places, places)}" if value < top / 2 else f">{fixed(top - 10**-places, places)}"


def percent(share: float, digits: int = 0) -> str:
    """A computed share, which is 0% or 100% only if it is exactly that: 26%, 99.7%, <0.1%, >99.9%."""
    return _within(100 * share, digits, 100, spare=int(digits == 0)) + "%"


def probability(value: float, digits: int = 2) -> str:
    """A computed probability, which is 0 or 1 only if it is exactly that: 0.35, <0.01, >0.99."""
    return _within(value, digits, 1, spare=0)


def fitted(value: float, digits: int, fits: Callable[[str], bool], *, as_typed: bool = False) -> str:
    """A probability in the fullest form that `fits` its place: 0.045, .045, ≈.05 if typed, <.01."""
    places = range(digits, min(digits, 2) - 1, -1)
    forms = [probability(value, n) for n in places]
    if as_typed and _as_typed(value, 0) is not None:
        marked = [form if form[0] in "<>" else f"≈{form}" for form in forms]
        forms = [*(typed(value, n) for n in places), *marked, forms[-1]]
    texts = [text for form in forms for text in (form, re.sub(r"(?<![\d,])0(?=\.)|(?<=^1)\.0+$", "", form))]
    return next(filter(fits, texts), texts[-1])


def roughly(value: float, digits: int = 2) -> str:
    """A rough size, to go after "about": 1,400, 7.5."""
    return typed(float(Context(prec=digits, rounding=ROUND_HALF_UP).create_decimal(_decimal(value))))


def amount(value: float, digits: int = 3) -> str:
    """A computed size, such as a distance, which is 0 only if it is exactly that: 0.365, <0.001."""
    return _within(value, digits, math.inf, spare=0)


def count(value: float) -> str:
    """An expected number of things: 18, 1, <1."""
    return "<1" if 0 < _decimal(value) < 1 else whole(value)


def significant(value: float, digits: int = 3) -> str:
    """`digits` decimals, or as many as two significant digits need: 0.333, 0.0014."""
    return fixed(value, max(digits, 1 - _decimal(value).adjusted()) if value else digits)


def relation(text: str, sign: str = "=") -> tuple[str, str]:
    """The sign and the number for an equation. A bound brings its own sign: Δ < 0.01, not Δ = <0.01."""
    return (text[0], text[1:]) if text.startswith(("<", ">")) else (sign, text)


def vector(values: Iterable[float], digits: int = 2) -> str:
    return "(" + ", ".join(fixed(value, digits) for value in values) + ")"


def compare(first: float, second: float) -> int:
    """1 if `first` is larger, −1 if `second` is, and 0 if only the noise of arithmetic parts them."""
    if math.isclose(first, second, rel_tol=1e-11, abs_tol=1e-14):
        return 0
    return 1 if first > second else -1


def digits_apart(values: Iterable[float], digits: int = 3, most: int = 6) -> int:
    """The fewest decimals, from `digits` to `most`, at which values that differ also look different."""
    pairs = [pair for pair in combinations(values, 2) if compare(*pair)]
    fitting = (n for n in range(digits, most) if all(fixed(a, n) != fixed(b, n) for a, b in pairs))
    return next(fitting, most)
