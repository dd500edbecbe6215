"""Handing frames to another thread, so that converting and encoding them overlaps drawing the next."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from lecturereel.render.renderer import FrameSink
from lecturereel.render.tiles import Patch

BACKLOG = 8
"""Frames that may wait. This bounds memory when drawing is faster than encoding."""


class BackgroundSink:
    """Feeds a sink in order on one thread. Its errors, and `on_frames`, reach the caller's thread."""

    def __init__(self, sink: FrameSink, on_frames: Callable[[int], None] | None) -> None:
        self.grid = sink.grid
        self.frames = 0
        self._sink = sink
        self._on_frames = on_frames
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._waiting: deque[tuple[Future[None], int]] = deque()

    def start_beat(self) -> None:
        self._waiting.append((self._thread.submit(self._sink.start_beat), 0))

    def write(self, patch: Patch | None, count: int) -> None:
        self.frames += count
        self._waiting.append((self._thread.submit(self._sink.write, patch, count), count))
        self.catch_up(BACKLOG)

    def catch_up(self, backlog: int = 0) -> None:
        while len(self._waiting) > backlog:
            task, frames = self._waiting.popleft()
            task.result()
            if frames and self._on_frames:
                self._on_frames(frames)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
