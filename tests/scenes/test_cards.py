"""The opening, the part titles and the recaps."""

import re

import numpy as np
import pytest
from scipy import stats

from lecturereel.digest import digest
from lecturereel.script.script import LANGUAGES
from mathcore.importance import effective_share
from scenes.shared.toy import GOOD, by_answer, journey, ten_answers
from tests.lecture import DARK, LECTURE, built_in, stage
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
    values_of,
)

CARDS = ("opening", "part_widening", "recap_widening", "part_stale", "recap_stale")


def between(before=(), after=()):
    return {"outline": {"before": list(before), "after": list(after)}}


OUTLINES = [
    {},
    between(),
    between(["radio", "drift"]),
    between(["narrowing"], ["drift"]),
    between(["radio"]),
    between(after=["rounds", "radio"]),
    between(["widening", "geodesics", "or_and", "my_own"], ["drift"]),
]


@pytest.mark.parametrize("card", CARDS)
def test_cards_read_no_parameters_and_reach_every_branch(card):
    assert list(built_in(card).tables) == ["outline"]
    assert_every_branch_is_reached(card, OUTLINES)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_opening_counts_its_answers_and_then_gives_the_title(lang):
    staging = stage(built_in("opening"), lang=lang)
    assert list(staging.script.beats)[:2] == ["answers", "welcome"]
    assert staging.script.beats["welcome"].title == built_in("opening").contents.words(lang)["title"]
    assert re.findall(r"\d+", " ".join(staging.script.spoken.values())) == ["7"]


@pytest.mark.parametrize(
    ("after", "parts"),
    [
        (LECTURE[1:], ["widening", "stale"]),
        (["part_stale", "drift", "radio", "rounds"], ["stale", "widening"]),
        (["map_refresh", "recap_widening"], ["stale"]),
        (["my_own"], []),
    ],
)
def test_the_opening_asks_about_the_parts_that_follow_in_their_order(after, parts):
    lines = lines_of("opening", between(after=after))
    asked = [lines[line] for line in ("questions.first", "questions.second") if line in lines]
    assert ["stale" if "stale" in question else "widening" for question in asked] == parts


def test_a_part_is_numbered_among_the_part_cards():
    assert [values_of(card)["number"] for card in ("part_widening", "part_stale")] == [1, 2]
    assert lines_of("part_stale", between(["opening", "radio"]))["card.ask"].startswith("Part 1.")
    assert lines_of("part_widening", between(["part_stale"]), "ko")["card.ask"].startswith("2부")


@pytest.mark.parametrize("scene", ["radio", "geodesics", "widening", "forecasters", "my_own"])
def test_a_recap_speaks_of_rewards_only_if_they_were_taught(scene):
    staging = stage(built_in("recap_widening"), between([scene], ["narrowing"]))
    assert "eward" not in " ".join([*staging.script.spoken.values(), staging.script.label("conclusion")])
    assert "eward" in lines_of("recap_widening", between([scene, "narrowing"]))["recap.answer"]


def test_the_journey_widens_to_the_openings_answers_and_narrows_to_good_ones():
    assert np.sign(np.diff(stats.entropy(journey([0, 1, 2]), axis=1))).tolist() == [1, -1]
    assert [GOOD[ten_answers(by_answer(journey(stage)))].sum() for stage in range(3)] == [1, 7, 10]
    assert journey(2) == pytest.approx(values_of("narrowing")["policy"])


def test_pretraining_follows_the_gradient_to_the_data():
    stages = np.linspace(0.02, 0.9, 12)
    moves = np.diff(np.log(journey(stages[:, None] + [0, 1e-7])), axis=1)[:, 0]
    downhill = journey(1) - journey(stages)
    for move, direction in zip(moves, downhill, strict=True):
        assert np.corrcoef(move, direction)[0, 1] > 0.99
    assert journey(1 - 1e-9) == pytest.approx(journey(1), abs=1e-6)


def test_weights_bridge_the_rewarded_models_gap_unless_good_answers_were_rare():
    rng, policy = np.random.default_rng(0), journey(2)
    for data, (least, most) in ((journey(1), (0.7, 1)), (journey(0), (0, 0.05))):
        weights = (policy / data)[rng.choice(3, 200_000, p=data)]
        assert effective_share(data, policy) == pytest.approx(1 / np.mean(weights**2), rel=0.05)
        assert least < effective_share(data, policy) < most


def test_a_new_scene_in_a_part_changes_no_card():
    parts = built_in("opening").contents.parts
    longer = {"outline": {"parts": parts | {"widening": [*parts["widening"], "extra"]}}}
    for card in CARDS:
        at, order = LECTURE.index(card), [*LECTURE[:5], "extra", *LECTURE[5:]]
        at += at >= 5
        longer["outline"] |= {"before": order[:at], "after": order[at + 1 :]}
        assert digest(facts_of(card, longer)) == digest(facts_of(card))


def test_only_a_recap_that_comes_last_closes_the_lecture():
    assert "widen with data" in lines_of("recap_stale")["recap.close"]
    assert "widen" not in lines_of("recap_stale", between(["drift"]))["recap.close"]
    assert "recap.close" not in lines_of("recap_widening")
    assert "recap.close" in lines_of("recap_widening", between(["radio"]))


@pytest.mark.parametrize("card", CARDS)
def test_passes_check(card):
    for tables in OUTLINES[:1] if card.startswith("part_") else OUTLINES[:4]:
        assert_passes_check(card, tables)


def test_a_recaps_dot_ends_on_the_rewarded_model(tmp_path):
    *_, last = film(
        "recap_widening", between(["or_and"]), lambda scene: scene.simplex.corners, tmp_path, fps=2
    )
    assert last.dot_offset(np.array([0.973, 0.023, 0.004]) @ last.recorded, DARK.q_fill) < 2
