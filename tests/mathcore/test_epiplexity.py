import itertools
import math

import numpy as np
import pytest
from scipy import special, stats

from mathcore.epiplexity import (
    PERIOD,
    USUALLY,
    checkpoints,
    experiment,
    learn,
    lehmer,
    noise,
    repetition,
    rule_in_view,
    rules,
)


def one_step_at_a_time(stream, symbols, rate):
    logits, losses = np.zeros((symbols, symbols)), []
    for previous, following in itertools.pairwise(stream):
        losses.append(-special.log_softmax(logits[previous])[following])
        logits[previous] -= rate * (special.softmax(logits[previous]) - np.eye(symbols)[following])
    return logits, np.array(losses)


@pytest.mark.parametrize(("symbols", "steps", "rate"), [(8, 400, 0.3), (32, 300, 2), (6, 1, 1), (6, 50, 100)])
def test_batched_training_is_plain_gradient_descent(symbols, steps, rate):
    rng = np.random.default_rng(steps)
    streams = [source(rng, symbols, steps + 200) for source in (noise, repetition, rules)]
    for stream, run in zip(streams, learn(streams, symbols, rate, checkpoints(steps, 7)), strict=True):
        logits, losses = one_step_at_a_time(stream[: steps + 1], symbols, rate)
        held_out = -special.log_softmax(logits, axis=1)[stream[steps:-1], stream[steps + 1 :]].mean()
        assert run.losses == pytest.approx(losses, abs=1e-8)
        assert run.final_loss == pytest.approx(held_out, abs=1e-8)
        assert run.epiplexity == pytest.approx(losses.sum() - steps * held_out, abs=1e-5)
        likely = np.argwhere(special.softmax(logits, axis=1) > 0.5)
        assert sorted(run.rules_at(-1)) == [*map(tuple, likely.tolist())]
        assert run.rules_at(0) == []


@pytest.fixture(scope="module")
def runs():
    return experiment(0, 32, 0.3, checkpoints(8000, 64))


def test_only_the_rules_hold_much_structure(runs):
    assert -250 < runs[0].epiplexity < 0
    assert runs[1].epiplexity == pytest.approx(95, abs=1)
    assert 1100 < runs[2].epiplexity < 1500


def test_the_first_loss_is_taken_before_any_update(runs):
    assert [run.losses[0] for run in runs] == pytest.approx([math.log(32)] * 3)


def test_final_losses_lie_just_above_each_source_s_entropy(runs):
    for run, entropy in zip(runs, [math.log(32), 0, stats.bernoulli(USUALLY).entropy()], strict=True):
        assert entropy < run.final_loss < entropy + 0.15


def test_testing_on_the_training_symbols_would_count_noise_as_structure():
    seen = noise(np.random.default_rng(0), 32, 8001)
    (run,) = learn([np.concatenate([seen, seen[1:]])], 32, 0.3, checkpoints(8000, 1))
    assert run.epiplexity > 300


def test_the_two_areas_make_up_the_whole_loss(runs):
    stops = checkpoints(8000, 64)
    for run in runs:
        whole = run.mean_losses(stops) @ np.diff(stops)
        assert run.epiplexity + run.time_bounded_entropy == pytest.approx(whole)


def test_the_streams_are_what_they_are_called(runs):
    pairs = [len(set(itertools.pairwise(run.stream.tolist()))) for run in runs]
    assert pairs[0] > 1000
    assert pairs[1:] == [PERIOD, 32 * 2]
    assert [len(run.rules_at(-1)) for run in runs] == [0, PERIOD, 32]


@pytest.mark.parametrize(("symbols", "width"), [(6, 18), (32, 18), (60, 18), (400, 12)])
def test_the_rule_in_view_is_a_usual_pair(symbols, width):
    for seed in range(5):
        stream = rules(np.random.default_rng(seed), symbols, 20_000)
        start, places = rule_in_view(stream, width, 6)
        window = stream[start : start + width]
        ((before, after),) = {(window[place], window[place + 1]) for place in places}
        assert start >= 6
        assert np.mean(stream[1:][stream[:-1] == before] == after) > 0.5
        assert len(places) > 1 or symbols > 32


def test_the_seed_decides_everything():
    first, again, other = (experiment(seed, 8, 0.3, checkpoints(100, 4))[2].losses for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)


def test_the_generator_is_minstd():
    assert lehmer(10_000)[-1] == 399268537  # the value that the C++ standard requires of minstd_rand
