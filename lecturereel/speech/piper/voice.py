"""Speaking with a Piper voice, on one thread, with the same result every time."""

import os
from collections.abc import Sequence
from contextlib import chdir
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnx

# ONNX Runtime reports usage to its maker unless it is told not to before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from onnxruntime import InferenceSession, SessionOptions, disable_telemetry_events
from piper import PiperConfig, PiperVoice
from piper.patch_voice_with_alignment import add_alignment_output
from piper.phonemize_espeak import ESPEAK_DATA_DIR

from lecturereel.errors import BuildError, InputError
from lecturereel.media.sound import Speech, UnusableSound, mastered
from lecturereel.speech.choice import VoiceChoice
from lecturereel.speech.piper.model import find_model

NOISE_LENGTH = 2**21
"""Enough for a sentence of two minutes."""
_LENGTH_SCALES = {"ljspeech": 0.93}
"""By training data. Audiobooks are read a little more slowly than a lecture is given."""


def say(choice: VoiceChoice, parts: Sequence[str]) -> Speech:
    """Speak one sentence. The network's own phoneme lengths tell when each part begins."""
    voice = _load(choice, choice.identity())
    ids = _phoneme_ids(voice, parts)
    sound, lengths = voice.phoneme_ids_to_audio(ids, include_alignments=True)
    assert lengths is not None
    rate = voice.config.sample_rate
    ends = np.cumsum(lengths) / lengths.sum() * len(sound) / rate
    # Back over the end mark and one padded phoneme, into the pause: a word sounds a little before its turn.
    marks = (
        ends[np.clip(len(_phoneme_ids(voice, parts[:n])), 4, len(ids)) - 4] for n in range(1, len(parts))
    )
    try:
        return mastered(Speech(sound, rate, tuple(marks)))
    except UnusableSound:
        raise BuildError(f"The voice {choice.source} makes no sound for '{' '.join(parts)}'") from None


def _phoneme_ids(voice: PiperVoice, parts: Sequence[str]) -> list[int]:
    # By a relative path: espeak cannot be given a name such as 강의 under a locale that is not UTF-8.
    with chdir(ESPEAK_DATA_DIR):
        sentences = voice.phonemize(" ".join(parts))
    return voice.phonemes_to_ids([phoneme for sentence in sentences for phoneme in (" ", *sentence)][1:])


@lru_cache(maxsize=1)
def _load(choice: VoiceChoice, identity: str) -> PiperVoice:
    """`identity` has the voice loaded again once its files change."""
    model = find_model(choice)
    try:
        network = onnx.load_model(model.network, format="protobuf", load_external_data=False)
        del network.graph.output[1:]  # Piper refuses to add the phoneme lengths twice.
        add_alignment_output(network)
        _fix_noise(network.graph)
        config = PiperConfig.from_dict(model.settings)
        config.length_scale *= _LENGTH_SCALES.get(model.settings.get("dataset", ""), 1)
        return PiperVoice(_session(network), config, espeak_data_dir=Path())
    except OSError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no other base class.
        raise InputError(
            f"{model.network} cannot be loaded as a Piper voice ({type(error).__name__}: {error}). "
            "Download it again, or render without speech with --voice none."
        ) from error


def _fix_noise(graph: onnx.GraphProto) -> None:
    """Take noise from a table. The runtime's own depends on every sentence before, even when it is seeded."""
    noise = np.random.default_rng(0).standard_normal(NOISE_LENGTH, np.float32)
    for name, values in (("noise", noise), ("noise/start", np.array([0], np.int64))):
        graph.initializer.append(onnx.numpy_helper.from_array(values, name))
    make = onnx.helper.make_node
    for index, node in reversed(list(enumerate(graph.node))):
        if node.op_type == "RandomNormalLike":
            (like,), (out,) = node.input, node.output
            steps = [
                make("Shape", [like], [f"{out}/shape"]),
                make("ReduceProd", [f"{out}/shape"], [f"{out}/size"]),
                make("Slice", ["noise", "noise/start", f"{out}/size"], [f"{out}/row"]),
                make("Reshape", [f"{out}/row", f"{out}/shape"], [out]),
            ]
            del graph.node[index]
            for step in reversed(steps):
                graph.node.insert(index, step)


def _session(network: onnx.ModelProto) -> InferenceSession:
    disable_telemetry_events()  # Windows has a channel of its own.
    options = SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1  # There is a worker on every core.
    options.enable_mem_pattern = False  # No two sentences are of one length.
    options.log_severity_level = 4
    return InferenceSession(network.SerializeToString(), options, ["CPUExecutionProvider"])
