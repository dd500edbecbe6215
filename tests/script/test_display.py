import math
import random
from fractions import Fraction

import pytest

from lecturereel.script import display


def number(text):
    return Fraction(text.replace("−", "-").replace(",", "").strip("<>%"))


@pytest.mark.parametrize(
    ("form", "arguments", "expected"),
    [
        ("fixed", (0.045, 2), "0.05"),
        ("fixed", (-0.0001, 3), "0.000"),
        ("fixed", (-math.inf,), "−∞"),
        ("fixed", (1234567.891, 1), "1,234,567.9"),
        ("fixed", (1.23e200,), "1.2e200"),
        ("whole", (2.5,), "3"),
        ("compact", (0.00005,), "0.00005"),
        ("compact", (3e-300,), "3e−300"),
        ("compact", (1.5e20,), "1.5e20"),
        ("typed", (30.0,), "30"),
        ("typed", (0.5, 2), "0.50"),
        ("typed", (0.0451, 2), "0.0451"),
        ("typed", (1 / 3,), "0.333"),
        ("typed_percent", (0.045,), "4.5%"),
        ("typed_percent", (1 / 3,), "33.3%"),
        ("percent", (0.997,), "99.7%"),
        ("percent", (0.99999,), ">99.9%"),
        ("percent", (0.1 * 3 + 0.7,), "100%"),
        ("percent", (1e-300, 1), "<0.1%"),
        ("percent", (0,), "0%"),
        ("probability", (0.004,), "<0.01"),
        ("probability", (1,), "1.00"),
        ("amount", (1e-9,), "<0.001"),
        ("amount", (math.inf,), "∞"),
        ("count", (0.96,), "<1"),
        ("count", (18.3,), "18"),
    ],
)
def test_examples(form, arguments, expected):
    assert getattr(display, form)(*arguments) == expected


def test_a_typed_value_reads_back_exactly():
    rng = random.Random(1)
    for _ in range(2000):
        text = f"{rng.randrange(10 ** rng.randint(1, 12))}e{rng.randint(-25, 3)}"
        assert number(display.typed(float(text))) == Fraction(text)
        assert number(display.typed_percent(float(text))) == 100 * Fraction(text)


def test_a_share_is_shown_truly_near_its_ends():
    rng = random.Random(2)
    for _ in range(2000):
        tail, digits = 10 ** rng.uniform(-10, -0.1), rng.randint(0, 2)
        share = rng.choice([tail, 1 - tail])
        text = display.percent(share, digits)
        assert 0 < number(text) < 100
        error = 100 * Fraction(share) - number(text)
        assert {"<": error < 0, ">": error > 0}.get(text[0], abs(error) <= 0.5001 * 10**-digits)


def test_close_values_get_the_digits_that_part_them():
    assert display.digits_apart([0.00051, 0.00058]) == 4
    assert display.digits_apart([0.1 + 0.2, 0.3]) == 3
    assert [display.compare(0.3, other) for other in (0.1 + 0.2, 0.3000001, 0.29)] == [0, -1, 1]


def test_rough_sizes_keep_two_digits():
    assert [*map(display.roughly, (1436.2, 1250, 7.46, 0.996))] == ["1,400", "1,300", "7.5", "1"]
