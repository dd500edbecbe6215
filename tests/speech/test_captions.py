import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lecturereel.script.captions import ROW_WIDTH, reading_delivery, split_cues, width, wrap_cue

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
