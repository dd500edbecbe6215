"""Numbers as they are displayed. The voice reads these same strings."""

import math
from collections.abc import Iterable

MINUS = "−"


def fixed(value: float, digits: int = 3, *, signed: bool = False) -> str:
    """`value` with `digits` decimals, a real minus sign and ∞; never −0.000."""
    if math.isnan(value):
        raise ValueError("NaN cannot be displayed")
    magnitude = "∞" if math.isinf(value) else f"{abs(value):,.{digits}f}"
    if not magnitude.strip("0."):
        return magnitude
    return (MINUS if value < 0 else "+" if signed else "") + magnitude


def whole(value: float) -> str:
    return fixed(value, 0)


def compact(value: float, digits: int = 3) -> str:
    """At most `digits` decimals, more if the value would vanish, and no trailing zeros: 2, 0.8, 0.00005."""
    if value and math.isfinite(value):
        digits = max(
            digits, min(12, 1 - math.floor(math.log10(abs(value)))) if abs(value) < 10**-digits else 0
        )
    text = fixed(value, digits)
    return text.rstrip("0").rstrip(".") if "." in text else text


def percent(share: float, digits: int = 0) -> str:
    return fixed(100 * share, digits) + "%"


def vector(values: Iterable[float], digits: int = 2) -> str:
    return "(" + ", ".join(fixed(value, digits) for value in values) + ")"
