import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.speech_score import character_errors, numbers_heard
from lecturereel.script.display import fixed
from lecturereel.speech.spoken.form import spoken_form

ENGLISH = {
    "−0.5": "minus zero point five",
    "-0.50 and +0.105": "minus zero point five zero and plus zero point one zero five",
    "91.0%": "ninety-one point zero percent",
    "18 of 1,000": "eighteen of one thousand",
    "1,200,340": "one million two hundred thousand three hundred forty",
    "It ends at 300.": "It ends at three hundred.",
    "(0.25, 0.5)": "zero point two five, zero point five",
    "−∞": "minus infinity",
    "1e-3": "one times ten to the power minus three",
    "2^3 or 0.8⁶": "two cubed or zero point eight to the power six",
    "e^(−Δ²)": "e to the power minus delta squared",
    "4 − 0.09 = 3.91": "four minus zero point zero nine equals three point nine one",
    "years 3–6": "years three to six",
    "the 21st and 12th": "the twenty-first and twelfth",
    "Finzi (2026)": "Finzi, twenty twenty-six",
    "a times b is close to 1": "eigh times b is cloce to one",
    "100/3": "one hundred over three",
    "H(p,q) = H(p) + KL(p‖q)": "H of p and q equals H of p plus KL of p and q",
    "KL(p‖q*)": "KL of p and q star",
    "1/E[w²]": "one over the mean of w squared",
    "π_θ/π_data": "pi thayta over pi data",
    "A is worse than a guess, so A loses.": "eigh is worse than a guess, so eigh loses.",
    "A model goes from a to b.": "A model goes from eigh to b.",
    "It's the m-geodesic.": "It's the m-geo desic.",
    "{battle | romance}": "battle or romance",
    "#let $x$ <b>{0}": "let x b zero",
    "[[ hɛloʊ ]] --help": "hɛloʊ, help",
}
KOREAN = {
    "−0.50": "마이너스 영 점 오영",
    "1,000개 중 18개": "천 개 중 열여덟 개",
    "20명, 21명": "스무 명, 스물한 명",
    "1번째와 3번째": "첫 번째와 세 번째",
    "3번 사면": "세 번 사면",
    "3번 방송국": "삼 번 방송국",
    "6년, 3개월, 30일": "육 년, 삼 개월, 삼십일",
    "10배, 2.5배": "열 배, 이 점 오 배",
    "10,000과 110,500": "만과 십일만 오백",
    "1.8%은": "일 점 팔 퍼센트는",
    "0.367는": "영 점 삼육칠은",
    "1으로, 3로, 2으로": "일로, 삼으로, 이로",
    "−∞이 됩니다": "마이너스 무한대가 됩니다",
    "0.5입니다.": "영 점 오입니다.",
    "θ을": "세타를",
    "KL(p‖q)은": "케이엘 피 큐는",
    "(0.25, 0.5)과": "영 점 이오, 영 점 오와",
    "0.8⁶": "영 점 팔의 육 제곱",
    "e^(−Δ²)": "이의 마이너스 델타 제곱 승",
    "3줄이 2 줄어듭니다": "세 줄이 이 줄어듭니다",
    "100/3": "삼 분의 백",
    "q − p": "큐 빼기 피",
    "Δ = 2": "델타는 이",
    "PPO와 m-측지선": "피피오와 엠 측지선",
}


@pytest.mark.parametrize(("shown", "spoken"), ENGLISH.items())
def test_english(shown, spoken):
    assert spoken_form(shown, "en", {}) == spoken


@pytest.mark.parametrize(("shown", "spoken"), KOREAN.items())
def test_korean(shown, spoken):
    assert spoken_form(shown, "ko", {}) == spoken


def test_the_lexicon_takes_whole_terms_and_the_longest_first():
    lexicon = {"KL": "divergence", "KL(p‖q)": "the gap", "Al": "Alan", "1": "uno", "C#": r"C sharp\1"}
    spoken = spoken_form("KL(p‖q), KL, Also 1, 1.1, 21 C#", "en", lexicon)
    assert spoken == "the gap, divergence, Also uno, one point one, twenty-one C sharp one"


def test_a_particle_follows_the_lexicon():
    assert (
        spoken_form("arXiv은 GitHub를", "ko", {"arXiv": "아카이브", "GitHub": "깃헙"}) == "아카이브는 깃헙을"
    )


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.floats(-999_999, 999_999), st.integers(0, 4))
def test_a_displayed_number_can_be_read_back(value, digits):
    shown = fixed(value, digits)
    assert numbers_heard(shown, spoken_form(f"It is {shown} now.", "en", {})) == [(shown, True)]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text(max_size=30) | st.text("019.,-−e^()[]{}²⁻/%‖ aAKL개번θ=+*_$<>~", max_size=30),
    st.sampled_from(["en", "ko"]),
)
def test_the_voice_gets_only_words(text, lang):
    spoken = spoken_form(text, lang, {})
    assert all(unicodedata.category(c)[0] in "LM" or c in " .,;:?!'-" for c in spoken)
    assert not re.search(r"(^| )-", spoken)


@pytest.mark.parametrize("heard", ["It is 0.938.", "It is minus 0.983.", "It is minus zero point nine."])
def test_the_benchmark_notices_a_wrong_number(heard):
    assert numbers_heard("It is −0.938.", heard) == [("−0.938", False)]
    assert character_errors("It is −0.938.", heard)[0] > 0
