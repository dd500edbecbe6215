import os
from dataclasses import replace
from io import BytesIO
from itertools import pairwise
from zipfile import ZipFile

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence

from lecturereel.export import encode
from lecturereel.export.clip import Clip, beat_clips
from lecturereel.export.clip_store import ClipStore
from lecturereel.export.label import Narration, read_label
from lecturereel.export.words import own_words
from lecturereel.quality import Quality
from lecturereel.script.script import LANGUAGES, leaves
from tests.export.reels import SQUARE, colour, decoded, square_at

FORMATS = ["mp4", "webm", "gif", "png"]
VOICED = Narration(voice="lecture", captions="track")


def second_beat(reel, **options):
    return replace(beat_clips(reel)[1], **options)


def seconds_of(gif):
    return sum(frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(BytesIO(gif)))) / 1000


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("format", FORMATS)
def test_a_clip_ends_on_its_beats_last_frame_in_true_colours(reel_with, store, format, theme):
    reel = reel_with(theme=theme)
    frames = decoded(store.clip(replace(beat_clips(reel)[0], format=format)))
    assert square_at(frames[-1]) == (80, 20)
    assert np.abs(frames[-1][40, 100] - SQUARE).max() <= 3
    assert np.abs(frames[-1][150, 300] - colour(reel.theme.background)).max() <= 2


@pytest.mark.parametrize("format", ["gif", "png"])
def test_white_stays_white(reel_with, store, format):
    content = store.clip(second_beat(reel_with(theme="light"), format=format))
    assert Image.open(BytesIO(content)).convert("RGB").getpixel((300, 150)) == (255, 255, 255)


def test_mp4_clips_are_the_scenes_own_frames(reel_with, store):
    reel = reel_with()
    scene = reel.scenes[0]
    frames = decoded(scene.video.read_bytes())
    assert np.array_equal(decoded(store.clip(second_beat(reel))), frames[15:])
    assert np.array_equal(decoded(store.clip(Clip(reel, scene, None))), frames)


@pytest.mark.parametrize(("format", "loop"), [("mp4", False), ("mp4", True), ("webm", False)])
def test_videos_are_tagged_as_bt709(reel_with, store, format, loop):
    content = store.clip(second_beat(reel_with(), format=format, loop=loop))
    with av.open(BytesIO(content)) as container:
        stream = container.streams.video[0]
        assert (stream.colorspace, stream.color_primaries, stream.color_trc) == (1, 1, 1)
        assert (stream.pix_fmt, stream.average_rate) == ("yuv420p", 15)
    assert format == "webm" or content.index(b"moov") < content.index(b"mdat")


def test_a_gif_is_scaled_down_and_keeps_its_time(reel_with, store):
    reel = reel_with(ids=["alpha"], quality=Quality("720p30", 1280, 720, 30))
    content = store.clip(second_beat(reel, format="gif"))
    gif = Image.open(BytesIO(content))
    assert gif.size == (960, 540)
    assert gif.n_frames <= 15
    assert "loop" not in gif.info
    assert seconds_of(content) == pytest.approx(1, abs=0.011)


@pytest.mark.parametrize("format", ["mp4", "webm", "gif"])
def test_a_loop_has_no_jump_and_no_pause(reel_with, store, format):
    content = store.clip(second_beat(reel_with(), format=format, loop=True))
    frames = decoded(content)
    changes = [np.abs(one - other).mean() for one, other in pairwise([*frames, frames[0]])]
    whole_way = np.abs(frames[0] - frames[9]).mean()
    assert (square_at(frames[0]), square_at(frames[9])) == ((80, 20), (160, 20))
    assert 0.05 * whole_way < min(changes) <= max(changes) < 0.35 * whole_way
    if format == "gif":
        assert Image.open(BytesIO(content)).info["loop"] == 0
        assert seconds_of(content) == pytest.approx(len(frames) / 15, abs=0.011)


@pytest.mark.parametrize("format", ["mp4", "webm"])
def test_a_narrated_clip_has_its_own_beats_sound(reel_with, store, format):
    loudness = []
    for clip in beat_clips(reel_with(ids=["alpha"], voiced=True)):
        with av.open(BytesIO(store.clip(replace(clip, format=format, narration=VOICED)))) as container:
            samples = np.hstack([frame.to_ndarray()[0] for frame in container.decode(audio=0)])
        assert len(samples) == pytest.approx(48_000, abs=1024)
        loudness.append(samples[2000:-2000].std())
    assert loudness == pytest.approx([0, 0.35], abs=0.03)


def test_a_narrated_mp4_has_its_own_beats_subtitles(reel_with, store):
    content = store.clip(second_beat(reel_with(ids=["alpha"], voiced=True), narration=VOICED))
    with av.open(BytesIO(content)) as container:
        packets = [packet for packet in container.demux(container.streams.subtitles[0]) if packet.size > 2]
    assert [(bytes(packet)[2:], packet.pts * packet.time_base) for packet in packets] == [(b"second", 0.25)]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_carries_its_label(reel_with, store, format):
    clip = second_beat(reel_with(lang="ko", theme="light"), format=format, loop=format != "png")
    label = read_label(store.clip(clip))
    assert label == clip.label
    assert (label.name, label.key) == ("alpha:second", clip.scene.key)
    assert (label.variant.lang, label.variant.theme, label.variant.quality) == ("ko", "light", "draft")


def test_other_files_have_no_label(reel_with, store):
    reel = reel_with()
    still = store.clip(second_beat(reel).still)
    document = BytesIO()
    with ZipFile(document, "w") as archive:
        archive.writestr("still.png", still)
    damaged = still.replace(b'"scene"', b'"scone"')
    for content in (document.getvalue(), damaged, reel.scenes[0].video.read_bytes(), b"GIF89a", b""):
        assert read_label(content) is None


def test_a_second_export_makes_nothing_and_a_damaged_entry_is_made_again(reel_with, tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr(encode, "encode", lambda clip: made.append(clip) or clip.label.stamp())
    store, clip = ClipStore(tmp_path, jobs=3), second_beat(reel_with())
    content = store.clip(clip)
    (entry,) = tmp_path.iterdir()
    os.utime(entry, (0, 0))
    assert (store.clip(clip), len(made)) == (content, 1)
    assert entry.stat().st_mtime > 0
    entry.write_bytes(entry.read_bytes()[:-1])
    assert (store.clip(clip), len(made)) == (content, 2)
    assert (store.clips([clip.still] * 3), len(made)) == ([clip.still.label.stamp()] * 3, 3)
    for other in (clip.still, replace(clip, loop=True), second_beat(reel_with(value=2))):
        assert store.clip(other) != content


def test_both_languages_have_the_same_words():
    english, korean = (dict(leaves(own_words(lang), "")) for lang in LANGUAGES)
    assert english.keys() == korean.keys()
