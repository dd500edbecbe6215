import numpy as np
import pytest
from manim import ValueTracker
from scipy import special, stats

from lecturereel.errors import InputError
from scenes.widening.clock import Run
from tests.lecture import DARK
from tests.scenes.harness import (
    HOSTILE_NAME,
    LONG_KOREAN_NAMES,
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
    values_of,
)

P = [0.10, 0.20, 0.25, 0.35, 0.10]


def run(**keys):
    return {"widening": keys}


def seeded(seed):
    rng = np.random.default_rng(seed)
    count = int(rng.integers(3, 9))
    return {
        "stations": {"names": list("abcdefgh")[:count], "shares": rng.dirichlet(np.ones(count)).tolist()},
        **run(logits=rng.normal(0, 2, count).tolist(), steps=40, learning_rate=rng.uniform(0.3, 3)),
    }


CLAIMS = [
    ({}, {"width": "narrower", "piled": True, "first_step": "down", "close": True, "change": "up"}),
    ({}, {"outcome": "converged", "overshoots": True, "peak_step": "8", "pause": "30"}),
    (run(learning_rate=6), {"outcome": "converged"}),
    (run(learning_rate=7), {"outcome": "unstable", "overshoots": False}),
    (run(learning_rate=10), {"outcome": "unstable", "close": False}),
    (run(learning_rate=100), {"outcome": "unstable", "first_step": "up"}),
    (run(learning_rate=0.01), {"outcome": "unfinished", "overshoots": False}),
    (
        run(learning_rate=0),
        {"outcome": "unfinished", "first_step": "same", "change": "same", "fitted": False},
    ),
    (run(steps=1), {"outcome": "unfinished", "repeats": False, "pause": "1"}),
    (run(steps=8), {"overshoots": False}),
    (
        run(logits=np.log(P).tolist()),
        {"fitted": True, "width": "same", "change": "same", "overshoots": False},
    ),
    (run(logits=[0] * 5), {"piled": False, "width": "wider", "change": "down", "overshoots": False}),
    (run(logits=(1.0001 * np.log(P)).tolist(), steps=1), {"width_shows": False, "settled": False}),
    (run(logits=(0.9999 * np.log(P)).tolist(), steps=1), {"change": "down", "change_shows": False}),
    (run(logits=(0.9999 * np.log(P)).tolist(), steps=1, learning_rate=10), {"first_step": "up"}),
    (run(logits=[1000, 0, 0, 0, 0], steps=1, learning_rate=10), {"bars_move": False, "instability": "ahead"}),
    (
        {
            "stations": {"names": ["a", "b"], "shares": [90, 10]},
            **run(logits=[3, 0], steps=2, learning_rate=11),
        },
        {"outcome": "unstable", "instability": "bouncing"},
    ),
]


@pytest.mark.parametrize(
    ("step", "q", "loss", "kl", "entropy"),
    [
        (0, [0.889, 0.016, 0.044, 0.006, 0.044], 3.717, 2.2210, 0.478),
        (30, [0.103, 0.198, 0.249, 0.349, 0.101], 1.496, 0.0001, 1.500),
        (300, P, 1.496, 0.0, 1.496),
    ],
)
def test_the_lecture_figures(step, q, loss, kl, entropy):
    values = values_of("widening")
    assert {len(values[key]) for key in ("q", "cross_entropy", "kl", "entropy")} == {301}
    assert values["q"][step] == pytest.approx(q, abs=5e-4)
    assert values["cross_entropy"][step] == pytest.approx(loss, abs=5e-4)
    assert values["kl"][step] == pytest.approx(kl, abs=5e-5)
    assert values["entropy"][step] == pytest.approx(entropy, abs=5e-4)
    assert values["data_entropy"] == pytest.approx(1.496, abs=5e-4)


def test_kl_goes_early_and_never_turns_negative_and_the_entropy_overshoots():
    facts = facts_of("widening")
    assert np.argmax(facts.kl < 0.01 * facts.kl[0]) == 11
    assert not np.signbit(facts.kl).any()
    assert facts.entropy[facts.overshoot_step] == pytest.approx(1.586, abs=5e-4)
    assert facts.names[facts.laggard] == "reddit"


def test_between_steps_every_number_describes_the_softmax_of_interpolated_logits():
    facts = facts_of("widening")
    state, q = facts.at(1.5), special.softmax(facts.logits[1:3].mean(axis=0))
    assert state.q == pytest.approx(q)
    assert np.abs(q - facts.q[1:3].mean(axis=0)).max() > 0.001
    assert (state.entropy, state.kl) == pytest.approx((stats.entropy(q), stats.entropy(P, q)))


def test_other_stations_need_only_other_logits():
    stations = {"stations": {"names": ["a", "b", "c"], "shares": [50, 30, 20]}}
    with pytest.raises(InputError, match=r"widening\.logits: has 5 entries, but there are 3 stations"):
        facts_of("widening", stations)
    assert facts_of("widening", stations | run(logits=[3, 0, 0])).q[-1] == pytest.approx([0.5, 0.3, 0.2])


@pytest.mark.parametrize(("tables", "expected"), CLAIMS)
def test_claims_follow_the_run(tables, expected):
    words = facts_of("widening", tables).words()
    assert {key: words[key] for key in expected} == expected


def test_a_run_that_does_not_converge_says_so():
    assert "does not converge" in lines_of("widening", run(learning_rate=7))["floor.finish"]
    assert "수렴하지 않습니다" in lines_of("widening", run(learning_rate=7), "ko")["floor.finish"]


@pytest.mark.parametrize("rate", [1, 3, 5, 6, 7, 10, 1000])
@pytest.mark.parametrize(("origin", "target"), [(3, 30), (30, 300), (300, 0)])
def test_the_bars_never_strobe_and_an_unstable_run_is_seen_to_bounce(rate, origin, target):
    facts, step, seconds = facts_of("widening", run(learning_rate=rate)), ValueTracker(origin), 3
    motion = Run(step, target, zigzags=facts.zigzags)
    motion.run_time = seconds
    motion.begin()
    steps = []
    for alpha in np.linspace(0, 1, 60 * seconds):
        motion.interpolate(alpha)
        steps.append(step.get_value())
    assert (steps[0], steps[-1]) == (origin, target)
    assert (np.diff(steps) * (target - origin) >= 0).all()
    moves = np.diff(facts.at(steps).q, axis=0).T
    turns = max(np.count_nonzero(np.diff(np.sign(bar[np.abs(bar) > 0.002]))) for bar in moves)
    assert (2 if facts.outcome == "unstable" else 0) <= turns <= 3 * seconds
    assert facts.zigzags or rate < 6


def test_every_branch_is_reached():
    assert_every_branch_is_reached("widening", [tables for tables, _ in CLAIMS])


@pytest.mark.parametrize(
    "tables",
    [
        {},
        seeded(1),
        {
            "stations": {"names": [HOSTILE_NAME, "b"], "shares": [0, 1]},
            **run(logits=[1000, -1000], steps=1, learning_rate=1000),
        },
        {
            "stations": {"names": LONG_KOREAN_NAMES, "shares": [5, 5, 10, 10, 10, 10, 10, 10, 10, 10, 5, 5]},
            **run(logits=list(range(12)), steps=100_000, learning_rate=3),
        },
    ],
    ids=["defaults", "random", "smallest", "largest"],
)
def test_passes_check(tables):
    assert_passes_check("widening", tables)


def record(scene):
    if not hasattr(scene, "counter"):
        return None
    chart, on_stage = scene.bars.chart, scene.get_mobject_family_members()
    meters = {name: getattr(scene, name, None) for name in ("counter", "loss", "kl", "entropy")}
    return {
        "step": scene.step.get_value(),
        "feet": chart.tops(0),
        "unit": chart.area.height / scene.bars.ceiling.get_value(),
        "aside": np.array([0.35 * chart.bar_width, 0, 0]),
        "plot": getattr(scene, "plot", None),
        "shown": {name: meter.value.string for name, meter in meters.items() if meter in on_stage},
    }


@pytest.mark.parametrize("tables", [{}, seeded(2)], ids=["defaults", "random"])
def test_the_video_shows_the_model_of_each_moment(tables, tmp_path):
    facts = facts_of("widening", tables)
    last_steps, within_steps, dots = {}, 0, 0
    for shot in film("widening", tables, record, tmp_path, fps=2):
        if (seen := shot.recorded) is None:
            continue
        step = seen["step"]
        q = special.softmax([np.interp(step, range(facts.steps + 1), logit) for logit in facts.logits.T])
        entropy, kl = stats.entropy(q), max(stats.entropy(facts.p, q), 0)
        loss = stats.entropy(facts.p) + kl
        true = {
            "counter": str(int(step)),
            "loss": f"{loss:.3f}",
            "kl": f"{kl:.4f}",
            "entropy": f"{entropy:.3f}",
        }
        assert seen["shown"].items() <= true.items()
        assert shot.beat != "floor" or seen["shown"] == true
        moments = last_steps.setdefault(shot.beat, {})
        within_steps += bool(step % 1)
        if step not in moments:
            # Between an arrow and its outline, a narrow bar shows only a few columns of pixels.
            asides = np.outer([-1, -0.8, 0.8, 1], seen["aside"])
            heights = [max(shot.bar_height(at, DARK.q) for at in foot + asides) for foot in seen["feet"]]
            under_outline = np.minimum(np.abs(q - facts.p), q) * seen["unit"] < 0.07
            assert (np.abs(heights - q * seen["unit"]) < np.where(under_outline, 0.11, 0.045)).all(), step
            if shot.beat in ("floor", "result"):
                value, color = (loss, DARK.ink) if shot.beat == "floor" else (entropy, DARK.q)
                assert shot.dot_offset(seen["plot"].point(step, value), color, reach=0.14) < 2
                dots += 1
        moments.pop(step, None)
        moments[step] = seen["shown"].get("counter")
    stop = facts.overshoot_step or 30
    ends = [list(moments.items())[-1] for moments in last_steps.values()]
    assert ends == [(step, str(step)) for step in (1, 30, facts.steps, stop, facts.steps)]
    assert within_steps > 15
    assert dots > 6
