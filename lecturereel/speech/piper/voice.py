"""Speaking with a Piper voice, on one thread, with the same result every time."""

import os
from collections.abc import Sequence
from contextlib import chdir, suppress
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

# ONNX Runtime reports usage to its maker unless it is told not to before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from onnxruntime import GraphOptimizationLevel, InferenceSession, SessionOptions
from piper import PiperConfig, PiperVoice
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from lecturereel.errors import BuildError, InputError
from lecturereel.files import replacing
from lecturereel.media.sound import Samples, Speech, UnusableSound, mastered
from lecturereel.speech.choice import VoiceChoice
from lecturereel.speech.piper.model import find_model
from lecturereel.speech.store import cached_path

NOISE_LENGTH = 2**21
"""Enough for a sentence of two minutes."""


def say(choice: VoiceChoice, parts: Sequence[str]) -> Speech:
    """Speak one sentence. The network's own phoneme lengths tell when each part begins."""
    voice = _load(choice, cached_path(choice, "network", ".onnx"))
    config = voice.config
    ids = _phoneme_ids(voice, parts)
    inputs = {
        "input": np.array([ids], np.int64),
        "input_lengths": np.array([len(ids)], np.int64),
        "scales": np.array([config.noise_scale, config.length_scale, config.noise_w_scale], np.float32),
        "noise": _noise(),
    }
    if config.num_speakers > 1:
        inputs["sid"] = np.array([0], np.int64)
    sound, frames = (output.ravel() for output in voice.session.run(None, inputs))
    ends = np.cumsum(frames) / frames.sum() * len(sound) / config.sample_rate
    # Back over the end mark and one padded phoneme, into the pause: a word sounds a little before its turn.
    marks = (
        ends[np.clip(len(_phoneme_ids(voice, parts[:n])), 4, len(ids)) - 4] for n in range(1, len(parts))
    )
    try:
        return mastered(Speech(sound, config.sample_rate, tuple(marks)))
    except UnusableSound:
        raise BuildError(f"The voice {choice.source} makes no sound for '{' '.join(parts)}'") from None


def _phoneme_ids(voice: PiperVoice, parts: Sequence[str]) -> list[int]:
    # By a relative path: espeak cannot be given a name such as 강의 under a locale that is not UTF-8.
    with chdir(ESPEAK_DATA_DIR):
        sentences = voice.phonemize(" ".join(parts))
    return voice.phonemes_to_ids([phoneme for sentence in sentences for phoneme in (" ", *sentence)][1:])


@cache
def _noise() -> Samples:
    return np.random.default_rng(0).standard_normal(NOISE_LENGTH, np.float32)


# ONNX Runtime's errors share no base class but Exception.
@lru_cache(maxsize=1)
def _load(choice: VoiceChoice, kept: Path) -> PiperVoice:
    """The voice, with its tuned network read from `kept`, where it is put if missing or damaged."""
    model = find_model(choice)
    try:
        config = PiperConfig.from_dict(model.settings)
        with suppress(Exception):
            os.utime(kept)
            return PiperVoice(_session(kept.read_bytes()), config, espeak_data_dir=Path())
        return PiperVoice(_session(_tune(model.network, kept)), config, espeak_data_dir=Path())
    except OSError:
        raise
    except Exception as error:
        raise InputError(
            f"{model.network} cannot be loaded as a Piper voice ({type(error).__name__}: {error}). "
            "Download it again, or render without speech with --voice none."
        ) from error


def _tune(network: Path, kept: Path) -> bytes:
    from lecturereel.speech.piper.network import tuned

    # What is kept has had every optimisation that does not depend on the processor, and loads quickly.
    options = _options()
    options.graph_optimization_level = GraphOptimizationLevel.ORT_ENABLE_BASIC
    with replacing(kept) as partial:
        options.optimized_model_filepath = os.fsencode(partial)
        InferenceSession(tuned(network), options, ["CPUExecutionProvider"])
        return partial.read_bytes()


def _session(network: bytes) -> InferenceSession:
    return InferenceSession(network, _options(), ["CPUExecutionProvider"])


def _options() -> SessionOptions:
    options = SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # There is a worker on every core.
    options.enable_mem_pattern = False  # No two sentences are of one length.
    options.log_severity_level = 4
    return options
