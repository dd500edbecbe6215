"""Is the narration understood? Builds the English lecture and has Whisper transcribe it.

    python benchmarks/speech.py [SCENE...] [--set TABLE.KEY=V ...] [--cache DIR]

The lecture is built at the defaults and again after the change; the second time, only the scenes whose
words changed are transcribed. The exit status is 1 if either run has 3% or more character errors, or a
number that was not heard.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from itertools import accumulate
from pathlib import Path

import av
import numpy as np
from speech_score import character_errors, numbers_heard

from lecturereel.script.captions import ends_sentence
from lecturereel.script.timeline import Cue

RATE = 16_000
CLIP_SECONDS = 28
"""Whisper hears 30 at a time."""
MARGIN_SECONDS = 0.12
ALLOWED_ERRORS = 0.03
CHANGES = ["widening.learning_rate=0.5", "map_refresh.survival=0.7", "importance.gap=1.5"]
ENVIRONMENT = Path(tempfile.gettempdir(), "lecturereel-whisper")
PACKAGES = ["faster-whisper>=1.1", "transformers", "torch==2.13.0"]  # The last two convert the model, once.


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("scenes", nargs="*", help="transcribe only these")
    parser.add_argument("--set", action="append", dest="changes", help=f"default: {' '.join(CHANGES)}")
    parser.add_argument("--cache", type=Path, help="the builds' cache; default: the user's")
    parser.add_argument("--model", default="openai/whisper-small")
    options = parser.parse_args()
    cache = ["--cache", str(options.cache.absolute())] if options.cache else []
    changes = options.changes or CHANGES

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        before = build(folder, cache)
        if unknown := set(options.scenes) - before.keys():
            parser.error(f"no such scene: {', '.join(sorted(unknown))}")
        chosen = options.scenes or list(before)
        passed = report("Defaults", folder, {scene: before[scene] for scene in chosen}, options.model)
        after = build(folder, [*cache, *(word for change in changes for word in ("--set", change))])
        changed = {scene: after[scene] for scene in chosen if words(after[scene]) != words(before[scene])}
        passed &= report(f"After {' '.join(changes)}", folder, changed, options.model)
    return 0 if passed else 1


def build(folder: Path, arguments: list[str]) -> dict[str, list[Cue]]:
    """Build the lecture into `folder`, and return the cues of its SRT file by scene."""
    command = [
        str(Path(sys.executable).with_name("lecturereel")),
        "--quality",
        "draft",
        "--out",
        ".",
        *arguments,
    ]
    subprocess.run(command, cwd=folder, check=True)
    scenes = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))["scenes"]
    cues = []
    for block in (folder / "lecture.srt").read_text(encoding="utf-8").strip().split("\n\n"):
        _, span, *rows = block.splitlines()
        times = re.findall(r"(\d+):(\d+):([\d.]+)", span.replace(",", "."))
        cues.append(Cue(" ".join(rows), *(3600 * int(h) + 60 * int(m) + float(s) for h, m, s in times)))
    ends = accumulate(scene["duration"] for scene in scenes)
    return {
        scene["id"]: [cue for cue in cues if end - scene["duration"] <= cue.start < end]
        for scene, end in zip(scenes, ends, strict=True)
    }


def report(title: str, folder: Path, scenes: dict[str, list[Cue]], model: str) -> bool:
    print(f"\n{title}")
    if not scenes:
        print("The words of no chosen scene changed, so nothing was measured.")
        return False
    clips = [(scene, clip) for scene, cues in scenes.items() for clip in in_clips(cues)]
    sound = read_sound(folder / "lecture.mp4")
    spans = [(max(clip[0].start - MARGIN_SECONDS, 0), clip[-1].end + MARGIN_SECONDS) for _, clip in clips]
    heard = transcribe(
        [sound[round(start * RATE) : round(end * RATE)] for start, end in spans], folder, model
    )

    totals = {scene: np.zeros(4, int) for scene in scenes}
    for (scene, clip), text in zip(clips, heard, strict=True):
        numbers = numbers_heard(words(clip), text)
        errors, length = character_errors(words(clip), text)
        missed = [number for number, right in numbers if not right]
        totals[scene] += (errors, length, len(numbers) - len(missed), len(numbers))
        if missed or errors >= 2 * ALLOWED_ERRORS * length:
            print(
                f"{scene}: {errors} errors, numbers missed: {missed}\n  shown: {words(clip)}\n  heard: {text}"
            )
    totals["all"] = np.sum(list(totals.values()), axis=0)
    for scene, (errors, length, right, count) in totals.items():
        print(
            f"{scene:16} {errors / length:6.2%} of {length:5} characters wrong, {right}/{count} numbers right"
        )
    errors, length, right, count = totals["all"]
    return bool(errors < ALLOWED_ERRORS * length and right == count)


def in_clips(cues: list[Cue]) -> list[list[Cue]]:
    """Runs of whole sentences that fit Whisper's window. Only a longer sentence is cut."""
    clips = []
    while cues:
        fitting = max(1, sum(cue.end - cues[0].start <= CLIP_SECONDS for cue in cues))
        count = max((n for n in range(1, fitting + 1) if ends_sentence(cues[n - 1].text)), default=fitting)
        clips.append(cues[:count])
        cues = cues[count:]
    return clips


def words(cues: list[Cue]) -> str:
    return " ".join(cue.text for cue in cues)


def read_sound(video: Path) -> np.ndarray:
    resampler = av.AudioResampler("fltp", "mono", RATE, frame_size=60 * RATE)
    with av.open(video) as container:
        frames = [part for frame in container.decode(audio=0) for part in resampler.resample(frame)]
    return np.concatenate([frame.to_ndarray()[0] for frame in [*frames, *resampler.resample(None)]])


def transcribe(clips: list[np.ndarray], folder: Path, model: str) -> list[str]:
    python, ready = ENVIRONMENT / "bin" / "python", ENVIRONMENT / "ready"
    if not ready.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PACKAGES], check=True)
        ready.touch()
    np.savez(folder / "clips.npz", *clips)
    command = [python, "-I", Path(__file__).with_name("speech_whisper.py"), model, folder / "clips.npz"]
    # Keeping freed memory, instead of handing it back to the system after every layer, halves the time.
    keep_memory = {"MALLOC_MMAP_MAX_": "0", "MALLOC_TRIM_THRESHOLD_": str(2**33), "MALLOC_ARENA_MAX": "1"}
    result = subprocess.run(command, env=os.environ | keep_memory, stdout=subprocess.PIPE, check=True)
    return json.loads(result.stdout)


if __name__ == "__main__":
    sys.exit(main())
