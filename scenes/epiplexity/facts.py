"""One learner trained on three streams, and what its curves say about each."""

import math
import string
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from pydantic import Field

from lecturereel.script.display import compare, digits_apart, fixed, roughly, whole
from lecturereel.script.words import Label, Words
from lecturereel.tables import Number, Seed, Table, Whole
from mathcore.epiplexity import HELD_OUT, Run, Symbols, checkpoints, experiment, rule_in_view
from mathcore.information import Array

STREAMS = ("noise", "repetition", "rules")
NOISE, REPETITION, RULES = range(len(STREAMS))
RUN_UP = 6
"""How many symbols the tapes roll before they stop on the example."""
_AT_ONCE = 0.02
"""The part of a run within which a stream counts as learned at once."""
_CHECKPOINTS = 56
_LARGEST_LOSS = 700
"""Its exponential is the last that a float holds."""
_LETTERS = string.ascii_uppercase + string.digits[2:] + string.ascii_lowercase  # 0 and 1 look like O and I


class Epiplexity(Table):
    """A table of next-symbol logits, trained on noise, on a repetition and on a stream with many rules."""

    seed: Seed = Field(1, description="Seeds the three streams; 0 to 4,294,967,296")
    symbols: Whole = Field(32, ge=6, le=400, description="Size of the alphabet; 6 to 400")
    steps: Whole = Field(8000, ge=1, le=200_000, description="Symbols seen, one for each step; 1 to 200,000")
    learning_rate: Number = Field(0.3, ge=0, le=100, description="Size of each gradient step; 0 to 100")


@dataclass(frozen=True)
class Facts:
    streams: tuple[str, ...]
    epiplexity: list[float]
    final_loss: list[float]
    time_bounded_entropy: list[float]
    symbols: int
    steps: int
    curve_steps: Array
    curves: Array
    """Each stream's first loss, then its mean loss round each of `curve_steps`."""
    runs: list[Run] = field(repr=False)
    stops: Symbols = field(repr=False)

    @property
    def lettered(self) -> bool:
        """Symbols are letters, or numbers if there are too many for that."""
        return self.symbols <= len(_LETTERS)

    @property
    def tape_length(self) -> int:
        return 18 if self.lettered else 12

    def _name(self, symbol: int) -> str:
        return _LETTERS[symbol] if self.lettered else str(symbol)

    def tape_at(self, stream: int, start: int) -> list[str]:
        return [*map(self._name, self.runs[stream].stream[start : start + self.tape_length])]

    @cached_property
    def example(self) -> tuple[int, list[int]]:
        """Where the tapes stop, and the places on the last tape at which one rule shows."""
        return rule_in_view(self.runs[RULES].stream[:HELD_OUT], self.tape_length, RUN_UP)

    @property
    def example_rule(self) -> tuple[str, str]:
        start, (place, *_) = self.example
        tape = self.tape_at(RULES, start)
        return tape[place], tape[place + 1]

    def checkpoint_at(self, step: float) -> int:
        return int(np.searchsorted(self.stops, step, side="right")) - 1

    def rules_found(self, stream: int, checkpoint: int = -1) -> list[tuple[str, str]]:
        return [(self._name(a), self._name(b)) for a, b in self.runs[stream].rules_at(checkpoint)]

    def curve_until(self, stream: int, step: float) -> tuple[Array, Array]:
        steps = np.append(self.curve_steps[self.curve_steps < step], step)
        return steps, np.interp(steps, self.curve_steps, self.curves[stream])

    @property
    def estimate_texts(self) -> list[str]:
        digits = digits_apart(self.epiplexity, 0, most=2)
        return [fixed(estimate, digits) for estimate in self.epiplexity]

    @property
    def perplexity_texts(self) -> list[str]:
        return [roughly(math.exp(loss)) if loss < _LARGEST_LOSS else ">1e300" for loss in self.final_loss]

    @property
    def largest(self) -> int:
        return int(np.argmax(self.epiplexity))

    def _progress(self, stream: int) -> int:
        """1 if the learner ends better than it began, guessing blindly; −1 if worse."""
        return compare(self.curves[stream, 0], self.final_loss[stream])

    def _richest(self) -> str:
        """What the largest estimate means. Steps that are too large leave an area without any learning."""
        *_, second, first = sorted(self.epiplexity)
        if first <= 0 or not compare(first, second):
            return "none"
        if first < 1:
            return "faint"
        if self.largest == NOISE or self._progress(self.largest) <= 0:
            return "unlearned"
        return "rules" if self.largest == RULES else "other"

    @property
    def richest(self) -> int | None:
        """The stream in which the learner found most structure, if there is one."""
        return self.largest if self._richest() in ("rules", "other") else None

    @property
    def picks_repetition(self) -> bool:
        """The repetition shows the lowest perplexity, although the rules teach more."""
        lowest = int(np.argmin(self.final_loss)) == REPETITION
        alone = self.perplexity_texts.count(self.perplexity_texts[REPETITION]) == 1
        return lowest and alone and self.richest == RULES

    def words(self) -> Words:
        found = [len(self.rules_found(stream)) for stream in range(len(STREAMS))]
        blind = self.curves[0, 0]
        noise, repetition, rules = np.array(self.final_loss) / blind
        at_once = self.runs[REPETITION].losses[int(_AT_ONCE * self.steps) :].max() < 0.1 * blind
        return {
            "before": self.example_rule[0],
            "after": self.example_rule[1],
            "counts_differ": 0 == found[NOISE] < found[REPETITION] < found[RULES],
            "few": whole(found[REPETITION]),
            "many": whole(found[RULES]),
            "falls": bool(found[RULES] and max(rules, self.curves[RULES, -1] / blind) < 0.8),
            "ends_worse": self._progress(RULES) < 0,
            "area_is_structure": self._progress(RULES) > 0 and self.epiplexity[RULES] > 0,
            "curves_differ": bool(abs(noise - 1) < 0.05 and repetition < 0.01 and at_once),
            "richest": self._richest(),
            "richest_name": Label(STREAMS[self.largest]),
            "richest_estimate": roughly(self.epiplexity[self.largest]),
            "picks_repetition": self.picks_repetition,
        }


def compute(epiplexity: Epiplexity) -> Facts:
    stops = checkpoints(epiplexity.steps, _CHECKPOINTS)
    runs = experiment(epiplexity.seed, epiplexity.symbols, epiplexity.learning_rate, stops)
    means = np.array([run.mean_losses(stops) for run in runs])
    return Facts(
        streams=STREAMS,
        epiplexity=[run.epiplexity if compare(run.losses.mean(), run.final_loss) else 0.0 for run in runs],
        final_loss=[run.final_loss for run in runs],
        time_bounded_entropy=[run.time_bounded_entropy for run in runs],
        symbols=epiplexity.symbols,
        steps=epiplexity.steps,
        curve_steps=np.concatenate([[0], (stops[:-1] + stops[1:]) / 2, stops[-1:]]),
        curves=np.column_stack([[run.losses[0] for run in runs], means, means[:, -1]]),
        runs=runs,
        stops=stops,
    )
