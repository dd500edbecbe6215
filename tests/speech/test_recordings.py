import csv

import pytest

from lecturereel.errors import InputError
from lecturereel.speech.choice import choose_voice
from lecturereel.speech.narrator import narrate, prepare
from lecturereel.speech.recordings import recording_list
from tests.speech.helpers import ffmpeg, needs_ffmpeg, tones, write_wav

LINES = {"map.end.worst": "At worst, 51% is right.", "drift.end.mean": "평균은 1.929입니다."}


def listed(folder, lines=LINES):
    return list(csv.reader(recording_list(lines, folder).splitlines(), delimiter="\t"))[1:]


def test_the_list_is_text_to_a_spreadsheet_and_to_a_tsv_reader(tmp_path):
    plain = ['"Why?" she asks.', 'A 5" disk, a \\t', "−1은 음수", "'Tis so"]
    formulas = ["=1+1", "+1 wins", "-1 loses", "@SUM(A1)", '=HYPERLINK("x")']
    rows = listed(tmp_path, {f"a.b.{n}": text for n, text in enumerate(plain + formulas)})
    assert [text for _, _, text in rows] == plain + [f"'{text}" for text in formulas]


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "민준's 녹음"
    folder.mkdir()
    for name, _, _ in listed(folder):
        write_wav(folder / name, tones((1, 2.5), duration=4, level=0.05))
    return folder


@pytest.fixture
def voice(folder, tmp_path):
    return choose_voice(str(folder), None, "en", {}, tmp_path / "cache")


def duration(voice):
    return narrate(voice, "map", {"end.worst": LINES["map.end.worst"]}).deliveries["end.worst"].duration


@needs_ffmpeg
@pytest.mark.parametrize("suffix", [".WAV", ".flac", ".mp3", ".m4a", ".ogg", ".opus", ".aiff"])
def test_common_formats_are_read_and_trimmed(folder, voice, suffix):
    take = folder / listed(folder)[0][0]
    source = take.rename(folder.with_name("source.wav"))
    ffmpeg("-i", source, "-ac", 2, "-ar", 48_000 if suffix == ".opus" else 44_100, take.with_suffix(suffix))
    prepare(voice, LINES)
    assert duration(voice) == pytest.approx(1.6, abs=0.05)


def test_a_recording_is_never_played_over_another_number(folder, voice):
    changed = {**LINES, "map.end.worst": "At worst, 34% is right."}
    # Listing the lines again must not make the old recording pass for the new text.
    assert [status for _, status, _ in listed(folder, changed)] == ["changed", "recorded"]
    with pytest.raises(InputError, match=r"map\.end\.worst has changed.*34%") as refusal:
        prepare(voice, changed)
    assert "drift" not in str(refusal.value).split("\n", 1)[1]
    with pytest.raises(InputError, match="has changed"):
        narrate(voice, "map", {"end.worst": changed["map.end.worst"]})


def test_missing_unstamped_and_doubled_recordings_are_named(folder, voice):
    first, second = (folder / name for name, _, _ in listed(folder))
    first.rename(folder / "map.end.worst.wav")
    second.with_suffix(".mp3").touch()
    with pytest.raises(InputError) as refusal:
        prepare(voice, {**LINES, "map.end.new": "New."})
    for problem in ("worst has a recording whose name lacks", "mean has several", "new has no recording"):
        assert problem in str(refusal.value)


def test_a_new_take_changes_only_its_own_scene(folder, voice):
    before = voice.fingerprint("map"), voice.fingerprint("drift")
    write_wav(folder / listed(folder)[0][0], tones((1, 3.5), duration=4.5))
    assert (voice.fingerprint("map") != before[0], voice.fingerprint("drift")) == (True, before[1])
    assert duration(voice) == pytest.approx(2.6, abs=0.02)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: path.write_bytes(b""), "cannot be read"),
        (lambda path: path.write_bytes(b"ffconcat version 1.0\nfile other.wav\n"), "cannot be read"),
        (lambda path: write_wav(path, tones(duration=1)), "is silent"),
        (lambda path: write_wav(path, tones((0, 1), duration=130, rate=8000), 8000), "longer than"),
    ],
)
def test_an_unusable_recording_is_named(folder, voice, spoil, message):
    write_wav(folder / "other.wav", tones((0, 1), duration=1))
    spoil(folder / listed(folder)[0][0])
    with pytest.raises(InputError, match=rf"map\.end\.worst.* {message}"):
        duration(voice)
