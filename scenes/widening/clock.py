"""How the video's time becomes training steps."""

from manim import Animation, ValueTracker, smooth

JUMPS_PER_SECOND = 2.5


class Run(Animation):
    """Along the logarithmic step axis: most of the learning happens in the first few steps.

    A run that zigzags would strobe, so it is shown as a few whole steps a second, each held still.
    """

    def __init__(self, step: ValueTracker, target: int, *, zigzags: bool) -> None:
        super().__init__(step)
        self._step, self._target, self._zigzags = step, target, zigzags

    def begin(self) -> None:
        self._origin = round(self._step.get_value())
        jumps, way = max(int(self.run_time * JUMPS_PER_SECOND), 1), 1 if self._target > self._origin else -1
        self._stops = [self._origin]
        for jump in range(1, jumps):
            last = self._stops[-1]
            # An odd number of steps on, or a bounce with a period of two would look like rest.
            onward = max(round(way * (self._step_at(jump / jumps) - last)), 0) | 1
            self._stops.append(last + way * min(onward, abs(self._target - last)))

    def _step_at(self, time: float) -> float:
        eased = (time + smooth(time)) / 2
        return float(
            self._origin + (1 + self._origin) * (((1 + self._target) / (1 + self._origin)) ** eased - 1)
        )

    def interpolate_mobject(self, alpha: float) -> None:
        if alpha >= 1:
            self._step.set_value(self._target)
        else:
            self._step.set_value(
                self._stops[int(alpha * len(self._stops))] if self._zigzags else self._step_at(alpha)
            )
