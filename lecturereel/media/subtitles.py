"""The lecture's subtitles and chapters as text. Light: it does not import PyAV."""

import html
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from lecturereel.plain_text import one_line
from lecturereel.reel import Reel
from lecturereel.script.captions import wrap_cue
from lecturereel.script.timeline import Cue

SHORTEST_CHAPTER_SECONDS = 10
"""YouTube ignores all chapters if one is shorter."""

# SRT has no escapes, and players obey <b>, {\an8} and {y:i}. An invisible word joiner disarms them.
_SRT_MARKUP = re.compile(r"<(?=[/A-Za-z])|\{(?=\\|[A-Za-z]:)|--(?=>)|\\(?=[Nnh])")
_WORD_JOINER = "\u2060"


def scene_starts(reel: Reel) -> list[float]:
    """When each scene starts, then when the last one ends. Summed in frames, so no error gathers."""
    fps = reel.quality.fps
    frames = accumulate((round(scene.timeline.duration * fps) for scene in reel.scenes), initial=0)
    return [frame / fps for frame in frames]


def lecture_cues(reel: Reel) -> Iterator[Cue]:
    """Every caption, in seconds from the lecture's start."""
    for scene, start in zip(reel.scenes, scene_starts(reel), strict=False):
        for cue in scene.timeline.cues:
            yield replace(cue, start=start + cue.start, end=start + cue.end)


def track_cues(cues: Iterable[Cue], with_captions: bool) -> list[Cue]:
    """What a subtitle track holds. Subcaptions are always in it, since they are never in the picture."""
    return [cue for cue in cues if with_captions or cue.subcaption]


def cue_rows(cue: Cue, lang: str) -> str:
    return "\n".join(wrap_cue(cue.text, lang))


def srt(reel: Reel) -> str:
    blocks = []
    for number, cue in enumerate(lecture_cues(reel), start=1):
        rows = _SRT_MARKUP.sub(lambda markup: markup[0] + _WORD_JOINER, cue_rows(cue, reel.lang))
        blocks.append(f"{number}\n{_span(cue).replace('.', ',')}\n{rows}\n")
    return "\n".join(blocks)


def vtt(reel: Reel) -> str:
    blocks = [
        f"{_span(cue)}\n{html.escape(cue_rows(cue, reel.lang), quote=False)}\n" for cue in lecture_cues(reel)
    ]
    return "\n".join(["WEBVTT\n", *blocks])


class Chapter(NamedTuple):
    title: str
    start: float
    end: float


def lecture_chapters(reel: Reel) -> list[Chapter]:
    """A chapter for each scene, but a short scene joins the next, which it mostly introduces.

    Short scenes at the end join the chapter before. A chapter has the title of its longest scene.
    """
    times = scene_starts(reel)
    cuts = [0]
    for index, time in enumerate(times):
        if round(time - times[cuts[-1]], 3) >= SHORTEST_CHAPTER_SECONDS:
            cuts.append(index)
    cuts[-1] = len(reel.scenes)
    found = []
    for first, last in pairwise(cuts):
        longest = max(reel.scenes[first:last], key=lambda scene: scene.timeline.duration)
        found.append(Chapter(one_line(longest.title), times[first], times[last]))
    return found


def chapters(reel: Reel) -> str:
    """One `mm:ss title` line a chapter, as video sites read them from a description."""
    # Rounded down, so that a jump never skips a scene's first words.
    return "".join(
        f"{_clock(start)[:-4].removeprefix('00:')} {title}\n" for title, start, _ in lecture_chapters(reel)
    )


def _span(cue: Cue) -> str:
    return f"{_clock(cue.start)} --> {_clock(cue.end)}"


def _clock(seconds: float) -> str:
    minutes, milliseconds = divmod(round(seconds * 1000), 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{milliseconds / 1000:06.3f}"
