import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturereel.script.captions import ROW_WIDTH, reading_delivery, split_cues, width, wrap_cue
from lecturereel.script.sentences import sentence_ends

VECTOR = "(0.250, 0.525, 0.225)"
WORDS = [
    "the",
    "model",
    "widens,",
    "and",
    "stops.",
    "Why?",
    "KL(p‖q)",
    "1,000",
    VECTOR,
    "분포가",
    "넓어지고,",
    "수",
]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=50), st.sampled_from(["en", "ko"]))
def test_captions_keep_every_word_and_fit_two_rows(words, lang):
    cues = split_cues(" ".join(words), lang)
    rows = [row for cue in cues for row in wrap_cue(cue, lang)]
    assert " ".join(rows) == " ".join(words)
    assert all(len(wrap_cue(cue, lang)) <= 2 for cue in cues)
    assert max(map(width, rows)) <= ROW_WIDTH
    assert sum(row.count(VECTOR) for row in rows) == words.count(VECTOR)


@pytest.mark.parametrize(
    ("lang", "cues"),
    [
        ("en", ["KL(p‖q) falls from 2.221 to 0.0001."]),
        ("en", ["It overshoots! At step 8, the model is even wider than the data."]),
        (
            "en",
            ["At a learning rate of 7, the steps jump past the data.", "The run does not converge at all."],
        ),
        (
            "en",
            [
                "The straight path keeps both of the peaks that it began with,",
                "while the curved one drops them.",
            ],
        ),
        (
            "ko",
            [
                "직선 경로는 처음에 있던 두 봉우리를 모두 남기지만",
                "굽은 경로는 양쪽이 동의하는 곳으로 모입니다.",
            ],
        ),
    ],
)
def test_cuts_fall_at_clauses(lang, cues):
    assert split_cues(" ".join(cues), lang) == cues


@pytest.mark.parametrize(
    "marked",
    [
        "See Fig. 3, Eq. 2, p. 14 and No. 5.| They are approx. 5 m long.|",
        "J. R. R. Tolkien met Claude E. Shannon.| Dr. Kim et al. (2026) agree.|",
        "The U.S. economy grew.| He lives in the U.S.| Then he left.|",
        "Cats, dogs, etc. are pets.| So are mice, etc.| They bite.|",
        "It is tempting to pick A.| But B wins.| The answer is no.| Why?|",
        "Call it q.| The data is p.| q moves to 0.5.| 18 remain.|",
        "The draws are i.i.d. samples at 9 a.m. today.|",
        "J. K. 롤링의 Fig. 3입니다.| 2026. 3. 5. 기준입니다.| q가 움직입니다.|",
    ],
)
def test_sentence_ends(marked):
    assert sentence_ends(marked.replace("|", "").split()) == [word[-1] == "|" for word in marked.split()]


@pytest.mark.parametrize("reference", ["Fig. 3", "J. R. Firth", "No. 5", "Eq. 12"])
def test_no_caption_or_row_ends_at_an_abbreviation(reference):
    for before in range(20):
        text = (
            "the word " * (before // 2) + "see " * (before % 2) + f"in {reference} shows" + " more of it" * 5
        )
        assert any(reference in row for cue in split_cues(text, "en") for row in wrap_cue(cue, "en"))


def test_a_short_question_is_not_left_alone():
    text = "The first forecaster is right more often than both of the others put together. Why?"
    assert "Why?" not in split_cues(text, "en")


def test_a_word_wider_than_a_row_is_kept_whole():
    assert split_cues("x" * 100, "en") == ["x" * 100]


def test_reading_pace():
    assert reading_delivery("abc def " * 7 + "abcdefgh", "en").duration == 4.0
    assert reading_delivery("가나다 " * 6 + "가나다", "ko").duration == 3.0
    assert reading_delivery("Why?", "en").duration > 1
    assert reading_delivery("", "en").cues == ()
