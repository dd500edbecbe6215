"""Whole numbers in words, by Unicode's CLDR rules, and the value of Roman numerals."""

from contextlib import suppress
from functools import cache

from roman_numerals import InvalidRomanNumeralError, RomanNumeral
from unicode_rbnf import RbnfEngine

_LONGEST_WHOLE = 15

_engine = cache(RbnfEngine.for_language)


def spelled(value: int, lang: str, rules: str) -> str:
    """`rules` names a CLDR rule set, such as "cardinal" or "ordinal"."""
    return _engine(lang).format_number(value, ruleset_names=[f"spellout-{rules}"]).text


def decimal(digits: str, lang: str, rules: str, point: str, between: str) -> str:
    """Decimals are read digit by digit, as are a code such as 007 and a number too long to follow."""

    def each(run: str) -> str:
        return between.join(spelled(int(digit), lang, rules) for digit in run)

    whole, _, fraction = digits.replace(",", "").partition(".")
    by_digit = len(whole) > _LONGEST_WHOLE or whole[0] == "0"
    words = each(whole) if by_digit else spelled(int(whole), lang, rules)
    return f"{words} {point} {each(fraction)}" if fraction else words


def from_roman(numeral: str) -> str:
    """In digits, or unchanged if the letters are not a numeral."""
    with suppress(InvalidRomanNumeralError):
        return str(int(RomanNumeral.from_string(numeral)))
    return numeral
