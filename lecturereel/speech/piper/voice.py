"""Speaking with a Piper voice, on one thread, with the same result every time."""

import os
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

# ONNX Runtime reports usage to its maker unless it is told not to before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime
from piper import PiperConfig, PiperVoice

from lecturereel.errors import InputError
from lecturereel.speech.choice import VoiceChoice
from lecturereel.speech.piper.model import find_model
from lecturereel.speech.piper.network import tuned
from lecturereel.speech.sound import Samples, Speech, mastered

PACE = 1.0


def say(choice: VoiceChoice, parts: Sequence[str]) -> Speech:
    voice = _load(choice, choice.identity())
    config = voice.config
    ids = _phoneme_ids(voice, parts)
    inputs = {
        "input": np.array([ids], np.int64),
        "input_lengths": np.array([len(ids)], np.int64),
        "scales": np.array(
            [config.noise_scale, config.length_scale * PACE, config.noise_w_scale], np.float32
        ),
        "noise": _noise(),
    }
    if config.num_speakers > 1:
        inputs["sid"] = np.array([0], np.int64)
    sound, frames = (output.ravel() for output in voice.session.run(None, inputs))
    starts = np.cumsum(frames) / frames.sum() * len(sound) / config.sample_rate
    marks = (starts[min(len(_phoneme_ids(voice, parts[:n])), len(ids)) - 2] for n in range(1, len(parts)))
    return mastered(Speech(sound, config.sample_rate, tuple(marks)))


def _phoneme_ids(voice: PiperVoice, parts: Sequence[str]) -> list[int]:
    sentences = voice.phonemize(" ".join(parts))
    return voice.phonemes_to_ids([p for sentence in sentences for p in (" ", *sentence)][1:])


@cache
def _noise() -> Samples:
    return np.random.default_rng(0).standard_normal(2**21, np.float32)


@lru_cache(maxsize=1)
def _load(choice: VoiceChoice, identity: str) -> PiperVoice:
    model = find_model(choice)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(tuned(model.network), options, ["CPUExecutionProvider"])
    return PiperVoice(session, PiperConfig.from_dict(model.settings))
