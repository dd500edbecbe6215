"""Renders the kit's version on the fast path: python -m benchmarks.typical.render OUT.mp4 [TIMES]"""

import sys
from pathlib import Path

from lecturereel.quality import QUALITIES
from lecturereel.render.startup import import_manim


def main(path: str, times: str = "1") -> None:
    import_manim()
    from benchmarks.typical.with_kit import Lecture
    from lecturereel.render.video import render_video

    class Repeated(Lecture):
        def construct(self) -> None:
            for _ in range(int(times)):
                self.clear()
                super().construct()

    render_video(lambda renderer: Repeated(renderer=renderer), Path(path), QUALITIES["1080p60"])


if __name__ == "__main__":
    main(*sys.argv[1:])
