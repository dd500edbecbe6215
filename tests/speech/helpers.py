"""FFmpeg's own programs as the oracle, and sounds whose timing is known."""

import json
import re
import shutil
import subprocess
import wave

import numpy as np
import pytest

from lecturereel.media.tracks import SAMPLE_RATE
from lecturereel.script.timeline import Beat, Cue, Timeline

needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="needs the ffmpeg program")


def ffmpeg(*arguments):
    command = ["ffmpeg", "-nostdin", "-hide_banner", "-y", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, check=True)


def probe(path, *sections):
    command = ["ffprobe", "-v", "error", "-of", "json", *(f"-show_{name}" for name in sections), path]
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def decoded(path):
    """The sound as a player that plays packet after packet hears it."""
    return np.frombuffer(ffmpeg("-i", path, "-f", "f32le", "-ac", 1, "-").stdout, np.float32)


def loudness_and_peak(path):
    summary = ffmpeg("-i", path, "-af", "ebur128=peak=true", "-f", "null", "-").stderr.decode(
        "utf-8", "replace"
    )
    return [float(re.findall(rf"{name}: +(\S+)", summary)[-1]) for name in (" I", "Peak")]


def blank_video(path, frames, fps):
    """With a keyframe every second."""
    colour = [
        "-colorspace",
        "bt709",
        "-color_primaries",
        "bt709",
        "-color_trc",
        "bt709",
        "-pix_fmt",
        "yuv420p",
    ]
    coding = ["-c:v", "libx264", "-preset", "ultrafast", "-g", fps, "-bf", 0]
    ffmpeg("-f", "lavfi", "-i", f"testsrc=s=64x36:r={fps}", "-frames:v", frames, *coding, *colour, path)
    return path


def one_beat(duration, cues=(), line_starts=None):
    return Timeline((Beat("beat", "Beat", "", 0.0, duration),), tuple(cues), line_starts or {})


def laid_out(narration, fps=15):
    """The timeline of a scene that says its lines one after another."""
    time, starts, cues = 0.2, {}, []
    for line_id, delivery in narration.deliveries.items():
        starts[line_id] = time
        cues += [Cue(cue.text, time + cue.start, time + cue.end) for cue in delivery.cues]
        time += delivery.duration + 0.3
    return one_beat(round(time * fps) / fps, cues, starts)


def tones(*spans, duration, level=0.3, rate=SAMPLE_RATE):
    """A 500 Hz tone during each (start, end), and silence elsewhere."""
    time = np.arange(round(duration * rate)) / rate
    sounding = sum((start <= time) & (time < end) for start, end in spans)
    return (level * sounding * np.sin(2 * np.pi * 500 * time)).astype(np.float32)


def onsets(samples):
    loud = np.flatnonzero(np.abs(samples) > 0.08)
    return loud[np.diff(loud, prepend=-SAMPLE_RATE) > SAMPLE_RATE / 20] / SAMPLE_RATE


def write_wav(path, samples, rate=SAMPLE_RATE):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, rate, 0, "NONE", ""))
        file.writeframes(np.round(samples * 32767).astype("<i2").tobytes())
    return path
