import os
import pickle
import shlex
import shutil
import sys

import numpy as np
import pytest

from lecturereel.errors import BuildError, InputError
from lecturereel.media.scene import finish_scene
from lecturereel.speech.choice import choose_voice
from lecturereel.speech.narrator import narrate
from tests.speech.helpers import (
    blank_video,
    decoded,
    laid_out,
    loudness_and_peak,
    needs_ffmpeg,
    one_beat,
    tones,
    write_wav,
)

# Logs what it is given, and answers with the same sound every time.
PROGRAM = """
import os, pathlib, sys
here = pathlib.Path(sys.argv[0]).parent
with open(here / "log", "ab") as log:
    log.write(os.fsencode(sys.argv[1]) + b"|" + sys.stdin.buffer.read())
sys.stdout.buffer.write((here / "answer.wav").read_bytes())
"""


@pytest.fixture
def voice(tmp_path):
    (tmp_path / "say.py").write_text(PROGRAM, encoding="utf-8")
    write_wav(tmp_path / "answer.wav", tones((0.5, 1.5), duration=2))
    command = shlex.join([sys.executable, "-IS", str(tmp_path / "say.py"), "$HOME;{text}"])
    return lambda lexicon={}: choose_voice(None, command, "en", lexicon, tmp_path / "cache")


def spoken(folder):
    return [row.split("|")[1] for row in (folder / "log").read_text(encoding="utf-8").splitlines()]


def test_the_program_gets_words_and_no_shell(voice, tmp_path):
    narrate(voice(), "scene", {"a.b": "-rf `x` 강의 is −0.5."})
    words = "rf x 강의 is minus zero point five."
    assert (tmp_path / "log").read_text(encoding="utf-8") == f"$HOME;{words}|{words}\n"


def test_only_a_changed_sentence_is_spoken_again(voice, tmp_path):
    first = narrate(voice(), "scene", {"a.b": "It falls. It is 1."})
    for path in (tmp_path / "cache" / "speech").iterdir():
        os.utime(path, (0, 0))
    second = narrate(voice(), "scene", {"a.b": "It falls. It is 2."})
    assert spoken(tmp_path) == ["It falls.", "It is one.", "It is two."]
    assert np.array_equal(first.sounds["a.b"], second.sounds["a.b"])
    assert sum(path.stat().st_mtime > 0 for path in (tmp_path / "cache" / "speech").iterdir()) == 2


@pytest.mark.parametrize(
    "damage", [lambda b: b"", lambda b: b[:5000], lambda b: b[:5000] + bytes(99) + b[5099:]]
)
def test_a_damaged_sentence_is_spoken_again(voice, tmp_path, damage):
    whole = narrate(voice(), "scene", {"a.b": "Hello."})
    (kept,) = (tmp_path / "cache" / "speech").iterdir()
    kept.write_bytes(damage(kept.read_bytes()))
    assert np.array_equal(narrate(voice(), "scene", {"a.b": "Hello."}).sounds["a.b"], whole.sounds["a.b"])
    assert len(spoken(tmp_path)) == 2


def test_the_fingerprint_follows_the_program_and_the_lexicon(voice, tmp_path):
    before = voice().fingerprint("scene")
    assert pickle.loads(pickle.dumps(voice())).fingerprint("scene") == before
    assert voice({"KL": "gap"}).fingerprint("scene") != before
    (tmp_path / "say.py").write_text(PROGRAM + "\n", encoding="utf-8")
    assert voice().fingerprint("scene") != before


def test_each_caption_starts_with_its_sentence(voice):
    line = "The first sentence is long enough to fill a caption. And so, as it happens, is the second."
    cues = narrate(voice(), "scene", {"a.b": line}).deliveries["a.b"].cues
    assert [cue.end for cue in cues] == pytest.approx([1.09 + 0.3, 2 * 1.09 + 0.3], abs=0.02)


def test_a_line_with_nothing_to_say_is_shown_in_silence(voice):
    narration = narrate(voice(), "scene", {"a.b": "★ " * 60})
    assert [cue.end - cue.start for cue in narration.deliveries["a.b"].cues] == pytest.approx([0.7, 0.7])
    assert not narration.track(laid_out(narration)).any()


@pytest.mark.parametrize("starts", [{"a.b": 2.5}, {"a.b": 0.2, "a.c": 0.9}])
def test_speech_is_never_cut_off(voice, starts):
    narration = narrate(voice(), "scene", {"a.b": "One.", "a.c": "Two."})
    with pytest.raises(BuildError, match="cut off"):
        narration.track(one_beat(3.0, line_starts=starts))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("import sys; sys.exit('no licence')", "status 1(?s:.*)no licence"),
        ("print('hello')", "cannot be read"),
    ],
)
def test_a_failing_program_is_reported(tmp_path, code, message):
    choice = choose_voice(None, shlex.join([sys.executable, "-IS", "-c", code]), "en", {}, tmp_path)
    with pytest.raises(BuildError, match=message):
        narrate(choice, "scene", {"a.b": "Hello."})


@pytest.mark.parametrize(
    ("name", "command", "message"),
    [
        ("ljspeech", None, "neither a Piper voice"),
        ("", None, "neither a Piper voice"),
        ("espeak-ng --stdout", None, "neither a Piper voice"),
        ("x" * 5000, None, "neither a Piper voice"),
        ("missing.onnx", None, "no file .*missing.onnx"),
        (None, "", "empty"),
        (None, "say 'hello", "quotes"),
        (None, "no-such-speaker -x", "no program 'no-such-speaker'"),
    ],
    ids=range(8),
)
def test_a_bad_choice_is_refused(tmp_path, name, command, message):
    with pytest.raises(InputError, match=message):
        choose_voice(name, command, "en", {}, tmp_path)


@pytest.mark.parametrize(
    ("system", "command", "words"),
    [
        ("win32", r"C:\tts\piper.exe -f {output}", [r"C:\tts\piper.exe", "-f", "{output}"]),
        ("win32", r'"C:\My 강의\a.exe" --in="D:\a b\" #1', [r"C:\My 강의\a.exe", "--in=D:\\a b\\", "#1"]),
        ("win32", r"""'\\pc\a b\c.exe' "O'Brien" "" """, [r"\\pc\a b\c.exe", "O'Brien", ""]),
        ("linux", r"my\ tts 'a\b' #1", ["my tts", r"a\b", "#1"]),
    ],
)
def test_a_command_is_split_as_its_system_writes_paths(tmp_path, monkeypatch, system, command, words):
    asked = []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", system)
        patch.setattr(shutil, "which", lambda program: asked.append(program) or program)
        choice = choose_voice(None, command, "en", {}, tmp_path)
    assert [*asked, *choice.arguments] == words


def test_the_defaults(tmp_path):
    assert choose_voice(None, None, "en", {}, tmp_path).source == "en_US-ljspeech-medium"
    assert choose_voice(None, None, "ko", {}, tmp_path) is None
    assert choose_voice("none", None, "en", {}, tmp_path) is None


@needs_ffmpeg
@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
def test_korean_through_espeak_into_a_video(tmp_path):
    choice = choose_voice(None, "espeak-ng -v ko --stdin -w {output}", "ko", {}, tmp_path / "민준's 강의")
    lines = {
        "a.b": "KL(p‖q)는 2.221에서 0.0001로 줄어듭니다.",
        "a.c": "1,000개 중 18개만 남습니다. 왜일까요?",
    }
    narration = narrate(choice, "scene", lines)
    timeline = laid_out(narration)
    video = blank_video(tmp_path / "raw.mp4", round(timeline.duration * 15), 15)
    finish_scene(video, tmp_path / "scene.mp4", timeline, narration.track(timeline), "ko", True)

    loudness, peak = loudness_and_peak(tmp_path / "scene.mp4")
    assert loudness == pytest.approx(-16, abs=1)
    assert peak < 0
    sound = np.abs(decoded(tmp_path / "scene.mp4"))
    for start in timeline.line_starts.values():
        at = round(start * 48_000)
        assert sound[at - 7200 : at - 2400].max() < 0.001 < 0.05 < sound[at : at + 9600].max()
