import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.speech_score import character_errors, numbers_heard
from lecturereel.script.display import fixed
from lecturereel.speech.spoken.form import spoken_form
from lecturereel.toml_input import read_toml

SCENES = Path(__file__).parents[2] / "scenes"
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
    "€5, ₩900, $1 and 3 €": "five euros, nine hundred won, one dollar and three euros",
    "−$5, $5–$10, $3 million": "minus five dollars, five to ten dollars, three million dollars",
    "£2.50": "two pounds and fifty pence",
    "Part III, Parts I and II, Ⅳ": "Part three, Parts one and two, four",
    "the part I like, a type I error": "the part I like, a type one error",
    "Henry VIII": "Henry the eighth",
    "the 1990s, the '80s, the 2000s": "the nineteen nineties, the eighties, the two thousands",
    "In 1948 prices rose": "In nineteen forty-eight prices rose",
    "2048 steps, 1,990": "two thousand forty-eight steps, one thousand nine hundred ninety",
    "1939–45": "nineteen thirty-nine to forty-five",
    "1 kg, 60 km/h, 3 m², 20 °C": "one kilogram, sixty kilometers per hour, three square meters, "
    "twenty degrees Celsius",
    "2m + 2 g(x)": "two m plus two g of x",
    "2026-03-05 or Jan. 5": "March fifth, twenty twenty-six or January fifth",
    "3:30 pm, 9:00, 9:05": "three thirty P M, nine o'clock, nine oh five",
    "odds of 1:10": "odds of one to ten",
    "Fig. 3, No. 5, pp. 3–4, etc.": "figure three, number five, pages three to four, et cetera.",
    "J. R. Firth and A. Turing in the U.S. today": "J R Firth and eigh Turing in the U S today",
    "<0.1%, >0.99, <1": "less than zero point one percent, greater than zero point nine nine, less than one",
    "1e−9": "one times ten to the power minus nine",
    "1.2e200": "one point two times ten to the power two hundred",
    "sigmoid(z), step(s)": "sigmoid of z, step s",
    "{battle | romance}": "battle or romance",
    "#let $x$ <b>{0}": "let x b zero",
    "[[ hɛloʊ ]] --help": "hɛloʊ, help",
}
PIECES = [
    *"0159 .,:-/<≤$€₩°%IVXLms시제",
    "1990",
    "Part ",
    "Henry ",
    "May ",
    "km",
    "th",
    "k",
    "Fig. ",
    "9" * 30,
]
KOREAN = {
    "−0.50": "마이너스 영 점 오영",
    "1,000개 중 18개": "천 개 중 열여덟 개",
    "20명, 21명": "스무 명, 스물한 명",
    "1번째와 3번째": "첫 번째와 세 번째",
    "3번 사면": "세 번 사면",
    "3번 문제": "삼 번 문제",
    "€5을, ₩900를, $3만이, $30k": "오 유로를, 구백 원을, 삼만 달러가, 삼만 달러",
    "III부, 제3장, 1990s는": "삼 부, 제 삼 장, 천구백구십 년대는",
    "5km을, 2 h, 70°F": "오 킬로미터를, 두 시간, 화씨 칠십 도",
    "2026-06-05에, 2026. 10. 5. 기준": "이천이십육 년 유월 오일에, 이천이십육 년 시월 오일 기준",
    "3:30에, 14:05, 3:1로": "세 시 삼십 분에, 십사 시 오 분, 삼 대 일로",
    "<0.1%는": "영 점 일 퍼센트 미만은",
    "<0.1%였습니다": "영 점 일 퍼센트 미만이었습니다",
    ">99.9%가": "구십구 점 구 퍼센트 초과가",
    "<1개를, <0.01로는": "한 개 미만을, 영 점 영일 미만으로는",
    "p < 0.05이면": "피는 영 점 영오 미만이면",
    "1e−9를": "일 곱하기 십의 마이너스 구 제곱을",
    "1.2e200은": "일 점 이 곱하기 십의 이백 제곱은",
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


def test_the_lectures_own_terms_are_in_its_lexicon():
    english, korean = (read_toml(SCENES / f"{lang}.toml")["lexicon"] for lang in ("en", "ko"))
    assert spoken_form("The m-geodesic is OR.", "en", english) == "The m-geo desic is oar."
    assert spoken_form("The m-geodesic is OR.", "en", {}) == "The m-geodesic is OR."
    assert spoken_form("3번 방송국이 <1 nats를", "ko", korean) == "삼 번 방송국이 일 내트 미만을"


def test_a_particle_follows_the_lexicon():
    assert (
        spoken_form("arXiv은 GitHub를", "ko", {"arXiv": "아카이브", "GitHub": "깃헙"}) == "아카이브는 깃헙을"
    )


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.floats(-999_999, 999_999), st.integers(0, 4))
def test_a_displayed_number_can_be_read_back(value, digits):
    shown = fixed(value, digits)
    assert numbers_heard(shown, spoken_form(f"It is {shown} now.", "en", {})) == [(shown, True)]


@settings(derandomize=True, max_examples=600, deadline=None)
@given(
    st.text(max_size=30)
    | st.text("019.,-−e^()[]{}²⁻/%‖ aAKL개번θ=+*_$<>~", max_size=30)
    | st.lists(st.sampled_from(PIECES), max_size=8).map("".join),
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
