"""Whether a displayed figure is true of an exact value."""

from decimal import Decimal
from fractions import Fraction

from mpmath import mpf


def as_typed(text):
    """The exact number that `text` writes; 4.5% is 0.045."""
    number = Fraction(Decimal(text.removesuffix("%").replace(",", "").replace("−", "-")))
    return number / 100 if text.endswith("%") else number


def assert_shows(text, exact):
    """A bound holds, and any other figure is `exact` rounded to its last digit."""
    digits = text.lstrip("<>")
    written = as_typed(digits)
    number = mpf(written.numerator) / written.denominator
    if text[0] == "<":
        assert 0 < exact < number, (text, exact)
    elif text[0] == ">":
        assert exact > number, (text, exact)
    else:
        places = len(digits.removesuffix("%").partition(".")[2]) + 2 * text.endswith("%")
        assert abs(exact - number) <= 0.500001 * 10.0**-places, (text, exact)
        assert written or not exact, (text, exact)
