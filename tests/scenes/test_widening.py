from collections import Counter

import numpy as np
import pytest
from manim import UP, ValueTracker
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
    longest_freeze,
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
    ({}, {"recovers": True, "stations": "more"}),
    (
        {"stations": {"names": ["a", "b", "c"], "shares": [50, 30, 20]}, **run(logits=[3, 0, 0])},
        {"recovers": False, "stations": "three"},
    ),
    ({}, {"width": "narrower", "piled": True, "first_step": "down", "close": True, "change": "up"}),
    ({}, {"outcome": "converged", "curved": True, "pause": "30"}),
    (run(learning_rate=6), {"outcome": "converged"}),
    (run(learning_rate=7), {"outcome": "unstable", "curved": False}),
    (run(learning_rate=10), {"outcome": "unstable", "close": False}),
    (run(learning_rate=100), {"outcome": "unstable", "first_step": "up"}),
    (run(learning_rate=0.01), {"outcome": "unfinished", "curved": False}),
    (
        run(learning_rate=0),
        {"outcome": "unfinished", "first_step": "same", "change": "same", "fitted": False},
    ),
    (run(steps=1), {"outcome": "unfinished", "repeats": False, "pause": "1"}),
    ({}, {"piece_growth": "10%", "total_growth": "8.9%", "first_gain": "0.089"}),
    (
        run(logits=np.log(P).tolist()),
        {"fitted": True, "width": "same", "change": "same", "curved": False},
    ),
    (run(logits=[0] * 5), {"piled": False, "width": "wider", "change": "down"}),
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
    assert facts.busy_step == 13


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
        {
            "stations": {"names": [HOSTILE_NAME, "b"], "shares": [0, 1]},
            **run(logits=[1000, -1000], steps=1, learning_rate=1000),
        },
        {
            "stations": {"names": LONG_KOREAN_NAMES, "shares": [5, 5, 10, 10, 10, 10, 10, 10, 10, 10, 5, 5]},
            **run(logits=list(range(12)), steps=100_000, learning_rate=3),
        },
    ],
    ids=["defaults", "smallest", "largest"],
)
def test_passes_check(tables):
    assert_passes_check("widening", tables)


def record(scene):
    on_stage = scene.get_mobject_family_members()

    def shown(name):
        thing = getattr(scene, name, None)
        return thing if thing in on_stage else None

    chart, sliders, curve = scene.chart.chart, shown("sliders"), shown("curve")
    journey, ledger = getattr(scene, "journey", None), getattr(scene, "ledger", None)
    meters = {name: shown(name) for name in ("counter", "loss", "kl", "entropy")}
    moving = {type(one).__name__ for one in scene.animations or []} - {"Sweep", "Run", "Wait"}
    return {
        "now": (scene.step.get_value(), scene.raised.get_value()),
        "clean": not moving,
        "bars": shown("bars") and (chart.tops(0), chart.tops(1)[0, 1] - chart.area.bottom),
        "sliders": sliders,
        "pulls": shown("up") and shown("down"),
        "plot": curve and curve.plot,
        "corners": journey.simplex.corners if journey and journey.walk in on_stage else None,
        "ledger": ledger if ledger and ledger.second_gain in on_stage else None,
        "step": shown("net") and shown("true_size") and (scene.aim.get_value(), scene.net.points.copy()),
        "gain": ledger and ledger.second_gain.width,
        "meters": {name: meter.value.string for name, meter in meters.items() if meter},
    }


def reach(shot, start, end, color):
    """How far `color` extends on the way from `start` to `end`."""
    points = np.linspace(start, end, 200)
    columns, rows = np.array([shot.pixel(point) for point in points]).astype(int).T
    return np.linalg.norm(points - start, axis=1)[shot.mask(color, 60)[rows, columns]].max(initial=0)


def test_the_video_shows_the_model_of_each_moment(tmp_path):
    tables = seeded(2)
    facts, checked, last_steps = facts_of("widening", tables), Counter(), {}
    p, start = facts.p, facts.logits[0]
    favourite = start.argmax()
    for shot in film("widening", tables, record, tmp_path, fps=2):
        seen = shot.recorded
        (step, raised), last_steps[shot.beat] = seen["now"], seen["now"][0]
        z = np.array([np.interp(step, range(facts.steps + 1), logit) for logit in facts.logits.T])
        z[favourite] += raised
        q = special.softmax(z)
        kl = max(stats.entropy(p, q), 0)
        loss = stats.entropy(p) + kl
        true = {
            "counter": f"{step:.1f}" if step % 1 else str(int(step)),
            "loss": f"{loss:.3f}",
            "kl": f"{kl:.4f}",
            "entropy": f"{stats.entropy(q):.3f}",
        }
        assert seen["meters"].items() <= true.items()
        if not seen["clean"]:
            continue
        if seen["bars"]:
            feet, unit = seen["bars"]
            clear = (np.abs(q - p) * unit > 0.14) & (q * unit > 0.14)  # of the outline and the baseline
            for top in (feet + np.outer(q * unit, UP))[clear]:
                pixels = [tuple(shot.pixel(top + UP * lift).astype(int)[::-1]) for lift in (-0.04, 0.04)]
                assert [shot.mask(DARK.q_fill)[pixel] for pixel in pixels] == [True, False], step
            checked["within steps" if step % 1 else "bars"] += 1
        if sliders := seen["sliders"]:
            knobs = sliders.places(z)
            if seen["pulls"]:
                assert max(shot.dot_offset(knob, DARK.ink, 0.2) for knob in knobs) < 2
                checked["knobs"] += 1
            if seen["pulls"]:
                for color, end, pull in ((DARK.p, 1.03, p), (DARK.q_fill, -0.03, q)):
                    lengths = [
                        reach(shot, *way, color) for way in zip(knobs, sliders.chart.tops(end), strict=True)
                    ]
                    assert np.abs(lengths - pull * sliders.unit).max() < 0.12
                checked["pulls"] += 1
            if seen["step"] and step % 1:
                aim, arrows = seen["step"]
                before = facts.logits[int(step)]
                after = sliders.places(before + facts.learning_rate * (p - special.softmax(before)))
                heights = arrows.reshape(len(p), -1, 3)[..., 1]
                assert aim == int(step) + 1
                assert np.ptp(heights, axis=1) == pytest.approx(np.abs(after - knobs)[:, 1], abs=1e-6)
                checked["steps to scale"] += 1
        if (ledger := seen["ledger"]) and raised > 0.02:
            whole = ledger.second_row.width
            length = seen["gain"]
            assert length == pytest.approx(whole * p[favourite] * raised / 0.1, abs=0.1)
            checked["gains"] += 1
        if seen["plot"] and step > 20:
            assert shot.dot_offset(seen["plot"].point(step, loss), DARK.ink, reach=0.14) < 2
            checked["curve"] += 1
        if seen["corners"] is not None and step < 4:
            own, other = q[favourite], q[(p - special.softmax(start)).argmax()]
            assert shot.dot_offset([own, 1 - own - other, other] @ seen["corners"], DARK.q_fill, 0.14) < 2
            checked["simplex"] += 1
    assert list(last_steps.values()) == [
        0,
        0,
        0,
        0,
        1,
        30,
        facts.steps,
        30,
        facts.steps,
    ]
    assert len(checked) == 8, checked


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_picture_keeps_moving(lang):
    assert longest_freeze("widening", lang)[0] < 4.4
