"""These download the default voice on first use."""

import os
import subprocess
import sys

import numpy as np
import pytest
from scipy.signal import stft

from lecturereel.errors import InputError
from lecturereel.speech.choice import choose_voice
from lecturereel.speech.narrator import narrate, prepare
from lecturereel.speech.piper import network, voice
from lecturereel.speech.piper.model import find_model
from tests.speech.helpers import laid_out, loudness_and_peak, needs_ffmpeg, write_wav

CLAUSES = ["The straight path reaches 0.250, 0.525 and 0.225 at its middle;", "it keeps both of the peaks."]


@pytest.fixture(scope="module")
def choice(tmp_path_factory):
    choice = choose_voice(None, None, "en", {}, tmp_path_factory.mktemp("민준's 강의"))
    prepare(choice, {})
    return choice


@pytest.fixture(scope="module")
def narration(choice):
    return narrate(choice, "scene", {"a.b": " ".join(CLAUSES), "a.c": "Why? It is −∞."})


def test_a_sentence_sounds_the_same_whatever_came_before(choice):
    first = voice.say(choice, ["Hello there."])
    voice.say(choice, ["Something else."])
    assert np.array_equal(voice.say(choice, ["Hello there."]).samples, first.samples)


def test_a_caption_changes_in_the_pause_between_its_clauses(narration):
    first, second = narration.deliveries["a.b"].cues
    assert [first.text, second.text] == CLAUSES
    sound, at = narration.sounds["a.b"], round(second.start * 48_000)
    assert sound[at - 4800 : at - 1200].std() < 0.1 * sound[at : at + 14_400].std()


@needs_ffmpeg
def test_the_loudness(narration, tmp_path):
    loudness, peak = loudness_and_peak(write_wav(tmp_path / "a.wav", narration.track(laid_out(narration))))
    assert loudness == pytest.approx(-16, abs=0.7)
    assert peak < -1


def test_the_tuned_network_says_what_the_original_does(choice, monkeypatch):
    def run(content, **extra):
        ids = voice._phoneme_ids(
            voice._load(choice, choice.cache / "speech" / "a.onnx"), ["The model widens."]
        )
        inputs = {"input": [ids], "input_lengths": [len(ids)], "scales": np.float32([0, 1, 0]), **extra}
        return voice._session(content).run(None, inputs)[0].ravel()

    def decibels(sound):
        return 20 * np.log10(np.abs(stft(sound, nperseg=256)[2]) + 1e-4)

    path = find_model(choice).network
    original = run(path.read_bytes())
    quantised = run(network.tuned(path), noise=voice._noise())
    assert np.abs(decibels(quantised) - decibels(original)).mean() < 2
    monkeypatch.setattr(network, "WIDE", 10_000)
    assert run(network.tuned(path), noise=voice._noise()) == pytest.approx(original, abs=1e-3)


def test_a_damaged_tuned_network_is_made_again(choice, tmp_path):
    kept = tmp_path / "kept.onnx"
    kept.write_bytes(b"half")
    voice._load(choice, kept)
    assert kept.stat().st_size > 1_000_000


def test_a_voice_file_that_is_not_one_is_refused(choice, tmp_path):
    (tmp_path / "v.onnx").write_bytes(b"not a network")
    (tmp_path / "v.onnx.json").write_text("[]", encoding="utf-8")
    own = choose_voice(str(tmp_path / "v.onnx"), None, "en", {}, tmp_path)
    with pytest.raises(InputError, match="does not describe a Piper voice"):
        prepare(own, {})
    (tmp_path / "v.onnx.json").write_bytes(find_model(choice).network.with_suffix(".onnx.json").read_bytes())
    with pytest.raises(InputError, match=r"v\.onnx cannot be loaded"):
        narrate(own, "scene", {"a.b": "Hello."})


def prepare_offline(**environment):
    code = (
        "import sys; from lecturereel.speech import choice, narrator;"
        "narrator.prepare(choice.choose_voice(None, None, 'en', {}, None), {});"
        "assert 'onnxruntime' not in sys.modules"
    )
    environment = {**os.environ, "HF_HUB_OFFLINE": "1", **environment}
    return subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True)


def test_once_downloaded_the_voice_is_ready_offline_and_starts_no_runtime(choice):
    assert prepare_offline().returncode == 0


def test_a_voice_that_cannot_be_had_names_the_way_out(tmp_path):
    assert b"--voice none" in prepare_offline(HF_HUB_CACHE=str(tmp_path)).stderr.splitlines()[-1]
