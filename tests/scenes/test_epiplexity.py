import numpy as np
import pytest
from pydantic import ValidationError

from lecturereel.kit.layout import STAGE
from scenes.epiplexity.observers import ChessBoard
from tests.lecture import DARK
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
    values_of,
)


def learner(**keys):
    return {"epiplexity": keys}


FROZEN = learner(learning_rate=0, steps=100)
SHORT = learner(steps=100)
DIVERGING = learner(learning_rate=100)


def test_values_keep_the_noise_s_negative_estimate():
    values = values_of("epiplexity")
    noise, repetition, rules = values["epiplexity"]
    assert values["streams"] == ["noise", "repetition", "rules"]
    assert -200 < noise < -20
    assert round(repetition) == 95
    assert 1100 < rules < 1500


def test_the_drawn_curves_enclose_the_estimates():
    facts = facts_of("epiplexity")
    areas = np.trapezoid(facts.curves - np.array(facts.final_loss)[:, None], facts.curve_steps)
    assert areas == pytest.approx(facts.epiplexity, rel=0.03, abs=5)


@pytest.mark.parametrize(
    "tables",
    [
        {},
        learner(steps=200_000, learning_rate=100, symbols=6),
        learner(seed=7, symbols=400, steps=1, learning_rate=30),
    ],
)
def test_passes_check(tables):
    assert_passes_check("epiplexity", tables)


def test_every_branch_is_reached():
    assert_every_branch_is_reached("epiplexity", [{}, FROZEN, SHORT, DIVERGING, learner(steps=1)])


def test_claims_follow_the_run():
    default, frozen, short = (lines_of("epiplexity", tables) for tables in ({}, FROZEN, SHORT))
    assert "The rules hold the most" in default["areas.result"]
    assert "repetition comes out on top" in short["areas.result"]
    assert "no stream" in frozen["areas.result"]
    assert "no rules in noise, 2 in the repetition, and 32 here" in default["streams.learn"]
    assert "repetition" in default["choosing.pick"]
    assert "repetition" not in short["choosing.pick"]
    assert "at once" not in frozen["areas.shapes"]
    assert "It finds" not in frozen["streams.learn"]
    assert "As it finds" not in frozen["curve.loss"]


def test_the_chess_pieces_have_six_shapes():
    """A font that lacks them would draw one box for all."""
    pieces = ChessBoard(DARK, STAGE)[2:]
    assert len({(len(piece.points), round(piece.width, 3)) for piece in pieces}) == 6


def test_the_example_is_a_rule_that_the_learner_finds():
    facts = facts_of("epiplexity")
    assert facts.example_rule in facts.rules_found(2)
    assert (
        "{} is usually followed by {}".format(*facts.example_rule) in lines_of("epiplexity")["streams.rule"]
    )


@pytest.mark.parametrize("keys", [{"symbols": 5}, {"steps": 0}, {"learning_rate": -1}, {"seed": -1}])
def test_impossible_learners_are_refused(keys):
    with pytest.raises(ValidationError, match=next(iter(keys))):
        facts_of("epiplexity", learner(**keys))


def test_pixels_show_the_learning_curve_and_its_areas(tmp_path):
    def record(scene):
        listed = (
            [entry.string for entry in scene.lists[2] if entry.string]
            if getattr(scene, "lists", None)
            else []
        )
        return (
            (
                scene.step.get_value(),
                scene.large.plot if hasattr(scene, "large") and scene.large.line.has_points() else None,
                listed,
            )
            if listed
            else None
        )

    tables = learner(seed=3, symbols=16, steps=2000)
    facts, tips, ends = facts_of("epiplexity", tables), set(), {}
    for shot in film("epiplexity", tables, record, tmp_path, fps=3):
        ends[shot.beat] = shot
        if shot.beat == "curve" and shot.recorded and shot.recorded[1] and 100 < shot.recorded[0] < 2000:
            step, plot, _ = shot.recorded
            x, y = shot.pixel(plot.point(step, facts.curve_until(2, step)[1][-1])).astype(int)
            line = shot.mask(DARK.ink, 70)
            assert line[y - 3 : y + 4, x - 3 : x + 2].any()
            assert not line[y - 20 : y + 20, x + 5 : x + 20].any()
            tips.add(step)
    assert len(tips) > 4

    assert ends["streams"].recorded[2] == ["→".join(rule) for rule in facts.rules_found(2)]
    shot = ends["curve"]
    step, plot, _ = shot.recorded
    (left, top), (right, bottom) = (shot.pixel(plot.area.at(*at)).astype(int) for at in ((0, 1), (1, 0)))
    nats = plot.y_axis.high * 2000 / ((bottom - top) * (right - left))
    below_note = int(shot.pixel(plot.area.at(0, 0.55))[1])
    pink = shot.mask(DARK.kl, 70)
    pink[:below_note, left + (right - left) // 4 :] = False
    assert step == 2000
    # The curve's own line covers the rim of the area.
    assert 0.7 < pink[top:bottom, left:right].sum() * nats / facts.epiplexity[2] < 1.05
    dashes = shot.mask(DARK.p, 70)[top : bottom - 4, left : left + (right - left) // 4].mean(axis=1).argmax()
    assert top + dashes == pytest.approx(shot.pixel(plot.point(0, facts.final_loss[2]))[1], abs=2)
