"""The numbers over bars stay true, however little room they have."""

from decimal import Decimal

import numpy as np
import pytest

from lecturereel.kit.bars import BarChart
from lecturereel.kit.layout import Box
from tests.lecture import DARK


def numbers_over(values, slot, **options):
    chart = BarChart(DARK, Box(0, 0, slot * len(values), 3), list("abcdefghijkl")[: len(values)])
    readouts = chart.numbers(values, DARK.q, **options).readouts
    assert max(readout.width for readout in readouts) < slot
    return [readout.string for readout in readouts]


@pytest.mark.parametrize("slot", [0.5, 0.58, 0.7, 0.85, 2])
def test_a_number_is_a_true_bound_or_a_true_rounding_and_0_or_1_only_if_exact(slot):
    tiny = 10 ** np.random.default_rng(0).uniform(-9, 0, (10, 5))
    for values in np.hstack([tiny, 1 - tiny, np.tile([0, 1], (10, 1))]):
        for value, text in zip(values, numbers_over(values, slot), strict=True):
            shown = Decimal(text.lstrip("<>"))
            if text[0] in "<>":
                assert 0 < value < shown if text[0] == "<" else shown < value < 1
            else:
                assert abs(shown - Decimal(value)) <= Decimal("0.5").scaleb(shown.as_tuple().exponent)
                assert (shown in (0, 1)) == (value in (0, 1))


def test_typed_values_keep_their_digits_or_are_marked_as_rounded():
    values = [0.045, 0.12345, 0.2]
    assert numbers_over(values, 2, typed=True) == ["0.045", "0.12345", "0.200"]
    assert numbers_over(values, 2, typed=[True, False, False]) == ["0.045", "0.123", "0.200"]
    assert numbers_over(values, 0.58, typed=True) == [".045", "≈.12", "0.20"]
