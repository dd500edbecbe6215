"""Displayed numbers, placeholders and particles."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturereel.errors import InputError
from lecturereel.script.display import compact, fixed, inside, percent, relation, significant, typed_remainder
from lecturereel.script.korean import particle
from lecturereel.script.script import Script, reworded
from lecturereel.script.words import Term, fill

HOSTILE = "#let $x$ <b>{0}"


@pytest.mark.parametrize(
    ("shown", "expected"),
    [
        (fixed(-1e-17, 4), "0.0000"),
        (fixed(-0.938), "−0.938"),
        (fixed(0.105, signed=True), "+0.105"),
        (fixed(-math.inf), "−∞"),
        (fixed(100_000, 0), "100,000"),
        (compact(300.0), "300"),
        (compact(0.8), "0.8"),
        (compact(0.00005), "0.00005"),
        (percent(0.262144), "26%"),
        (percent(inside(0.1**900)), "<0.1%"),
        (percent(inside(1 - 1e-20)), ">99.9%"),
        (typed_remainder(0.9999), "0.01%"),
        (typed_remainder(1e-20), ">99.9%"),
        (significant(0.00136), "0.0014"),
        (relation("<0.01"), ("<", "0.01")),
        (relation("0.25"), ("=", "0.25")),
    ],
)
def test_display(shown, expected):
    assert shown == expected


@settings(derandomize=True, database=None)
@given(st.floats(-1e9, 1e9), st.integers(0, 6))
def test_a_displayed_number_reads_back_as_its_rounding(value, digits):
    shown = float(fixed(value, digits).replace("−", "-").replace(",", ""))
    assert shown == round(shown, digits)
    # Not round(value): it takes halves to the even digit, and the display takes them up.
    assert abs(shown - value) <= 0.5 * 10**-digits + 1e-12 * abs(value)


@pytest.mark.parametrize(
    "phrase",
    [
        "1.496은 0.478로 2.221로 0.742는 1.020으로 0.367을 0.036이 0.105가 −0.094를 3과 9와",
        "10을 30으로 100이 1,000은 26%는 51%로 −∞가 0은 20%를",
        "셰익스피어는 레딧은 논문을 코드로 서울로 책으로 뉴스(국내)는",
        "A가 B는 L로 M으로 KL은 p와 q를 H(p)는 θ로 Reddit은 Python을 Google로 news가 Facebook이 code는",
    ],
)
def test_particles_agree_with_how_a_word_is_read(phrase):
    pairs = [("은", "는"), ("이", "가"), ("을", "를"), ("과", "와"), ("으로", "로")]
    for word in phrase.split():
        pair, form = next((pair, form) for pair in pairs for form in pair if word.endswith(form))
        stem = word.removesuffix(form)
        assert particle(stem, *pair) == particle(stem, *reversed(pair)) == form, word


def test_placeholders_agree_in_both_languages():
    assert fill("{a:step/steps}, {b:step/steps}", {"a": "1", "b": "30"}, "en", "") == "1 step, 30 steps"
    assert fill("{a:이/가} {b:이/가}", {"a": "1", "b": "2"}, "ko", "") == "1이 2가"
    assert fill("{a | b} {{a}}", {}, "en", "") == "{a | b} {a}"


@pytest.mark.parametrize("template", ["{a.__class__}", "{a!r}", "{a:>9}", "{a[0]}", "{0}", "{b}"])
def test_a_placeholder_is_never_code(template):
    with pytest.raises(InputError, match="placeholder"):
        fill(template, {"a": "1"}, "en", "here")


TEMPLATE = {
    "title": "T",
    "beat": {"title": "B", "claim": {"when": "wide", "true": "{name} widens.", "false": "{name} does not."}},
}


@pytest.mark.parametrize(
    ("change", "wide", "expected"),
    [
        ({}, True, f"{HOSTILE} widens."),
        ({}, False, f"{HOSTILE} does not."),
        ({"claim": {"true": "*{name}* $grows$"}}, True, f"*{HOSTILE}* $grows$"),
        ({"claim": {"true": "{name} grows."}}, False, f"{HOSTILE} does not."),
        ({"claim": "Always\n  this."}, False, "Always this."),
    ],
)
def test_rewording_keeps_cases_and_names_stay_text(change, wide, expected):
    template = reworded(TEMPLATE, {"beat": change}, "here")
    script = Script("s", "en", template, {"wide": wide, "name": Term(HOSTILE)})
    assert script.spoken == {"beat.claim": expected}


def test_a_typo_in_a_case_that_is_not_chosen_is_still_refused():
    template = reworded(TEMPLATE, {"beat": {"claim": {"false": "{nmae}"}}}, "here")
    with pytest.raises(InputError, match="Did you mean 'name'"):
        Script("s", "en", template, {"wide": True, "name": "x"})
