"""A Scene whose clock counts whole frames, so that words, captions and beats fall exactly on them."""

from collections.abc import Iterable
from typing import Any, cast

from manim import Animation, Mobject, Scene, Wait, config

from lecturereel.render.probe import runs_on_time


class ClockedScene(Scene):
    @property
    def _fps(self) -> float:
        return config.frame_rate

    @property
    def _frame(self) -> int:
        return round(self.time * self._fps)

    def _frames(self, seconds: float) -> int:
        return max(1, round(seconds * self._fps))

    def _picture_changes(self) -> Iterable[int]:
        """The frames, in order, at which even a frozen picture must be drawn again."""
        return ()

    def _play_for(self, frames: int, animations: list[Animation]) -> None:
        # Half a frame short, because Manim rounds a run time up to whole frames.
        self._run(animations, run_time=max(frames - 0.5, 1) / self._fps)
        if runs_on_time(self):
            # Manim's updaters stand still for one frame between plays, which should not show in ours.
            self.update_mobjects(1 / self._fps)
            self.update_self(1 / self._fps)

    def _run(self, animations: list[Animation], **options: Any) -> None:
        Scene.play(self, *animations, **options)
        if waits := [cast(Mobject, one.mobject) for one in animations if isinstance(one, Wait)]:
            self.remove(*waits)

    def hold(self, seconds: float) -> None:
        """Play nothing. Updaters that take `dt` keep running."""
        self._hold_until(self._frame + self._frames(seconds))

    def _hold_until(self, end: int) -> None:
        if end > self._frame and runs_on_time(self):
            self._play_for(end - self._frame, [Wait(frozen_frame=False)])
        else:
            self._freeze_until(end)

    def _freeze_until(self, end: int) -> None:
        for stop in [*(frame for frame in self._picture_changes() if frame < end), end]:
            if stop > self._frame:
                self.update_mobjects(0)
                # Half a frame over, because Manim rounds a frozen wait down.
                self._run([Wait(run_time=(stop - self._frame + 0.5) / self._fps, frozen_frame=True)])

    def _play_as_manim(self, animations: list[Animation]) -> None:
        if self._is_frozen(animations):
            self._freeze_until(self._frame + int(self.get_run_time(animations) / (1 / self._fps)))
        else:
            self._run(animations)

    def _is_frozen(self, animations: list[Animation]) -> bool:
        self.animations = animations
        return len(animations) == 1 and isinstance(animations[0], Wait) and not self.should_update_mobjects()
