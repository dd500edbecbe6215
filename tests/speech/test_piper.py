"""These download the default voice on first use."""

import os
import shutil
import subprocess
import sys

import numpy as np
import onnx
import pytest

from lecturereel.errors import InputError
from lecturereel.speech.choice import choose_voice
from lecturereel.speech.narrator import narrate, prepare
from lecturereel.speech.piper import voice
from lecturereel.speech.piper.model import REVISION, find_model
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


def test_without_noise_the_voice_says_what_piper_itself_does(choice):
    from piper import PiperVoice, SynthesisConfig

    ours, stock = voice._load(choice, choice.identity()), PiperVoice.load(find_model(choice).network)
    ids, quiet = voice._phoneme_ids(ours, ["The model widens."]), SynthesisConfig(None, 1, 0, 0)
    sound, lengths = ours.phoneme_ids_to_audio(ids, quiet, include_alignments=True)
    assert sound == pytest.approx(stock.phoneme_ids_to_audio(ids, quiet), abs=1e-3)
    assert (len(lengths), lengths.sum()) == (len(ids), len(sound))


def test_a_voice_file_that_already_reports_its_timing_sounds_the_same(choice, tmp_path):
    expected = voice.say(choice, ["Hello,", "there."])
    original = find_model(choice).network
    network = onnx.load(original)
    voice.add_alignment_output(network)
    onnx.save(network, tmp_path / "목소리.onnx")
    shutil.copy(f"{original}.json", tmp_path / "목소리.onnx.json")
    own = voice.say(
        choose_voice(str(tmp_path / "목소리.onnx"), None, "en", {}, tmp_path), ["Hello,", "there."]
    )
    assert np.array_equal(own.samples, expected.samples)
    assert own.marks == expected.marks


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


@pytest.mark.parametrize("revision", [REVISION, "a" * 40])
def test_a_downloaded_voice_is_found_offline_after_the_hub_has_moved_on(choice, tmp_path, revision):
    network = find_model(choice).network
    repository = tmp_path / "models--rhasspy--piper-voices"
    folder = repository / "snapshots" / revision / "en/en_US/ljspeech/medium"
    folder.mkdir(parents=True)
    shutil.copy(f"{network}.json", folder)
    (folder / network.name).touch()
    (repository / "snapshots" / ("0" * 40)).mkdir()
    (repository / "refs").mkdir()
    (repository / "refs/main").write_text("0" * 40, encoding="ascii")
    assert prepare_offline(HF_HUB_CACHE=str(tmp_path)).returncode == 0


def test_a_voice_that_cannot_be_had_names_the_way_out(tmp_path):
    assert b"--voice none" in prepare_offline(HF_HUB_CACHE=str(tmp_path)).stderr.splitlines()[-1]
