"""The MP4 files: their format, their keyframes, and what two decoders and a browser make of them."""

import base64
import gc
import shutil
import subprocess
import time
import zlib
from itertools import pairwise

import av
import manim as m
import numpy as np
import psutil
import pytest
from playwright.sync_api import sync_playwright

from lecturereel.errors import BuildError
from lecturereel.kit.text import Text
from lecturereel.quality import QUALITIES, Quality
from lecturereel.render import h264
from lecturereel.render.video import render_video
from lecturereel.render.writer import VideoWriter
from tests.render import openh264
from tests.render.frames import stock_frames
from tests.render.random_scene import RandomScene
from tests.render.samples import CENTRES, COLOURS, StopAndGo, Swatches
from tests.render.tools import require

SMALL = Quality("small", 426, 240, 30)
STRICT = "explode+bitstream+buffer+careful+compliant+aggressive"
# Chromium's GPU path, emulated. Its fallback for machines with no GPU scales BT.709's blue by 2 for 2.112.
CHROMIUM_FLAGS = ["--enable-gpu", "--use-gl=angle", "--use-angle=swiftshader", "--ignore-gpu-blocklist"]

pytestmark = pytest.mark.filterwarnings("ignore:'mode' parameter:DeprecationWarning")


def render(scene_class, path, quality=SMALL, **options):
    render_video(lambda renderer: scene_class(renderer=renderer), path, quality, **options)
    return path


def decoded(path):
    with av.open(path) as container:
        container.streams.video[0].codec_context.options = {"err_detect": STRICT}
        yield from container.decode(video=0)


def checksums(arrays):
    return [zlib.crc32(np.ascontiguousarray(array)) for array in arrays]


def ffmpeg_checksums(path):
    return checksums(frame.to_ndarray() for frame in decoded(path))


def keyframes(path):
    with av.open(path) as container:
        return [number for number, packet in enumerate(container.demux(video=0)) if packet.is_keyframe]


@pytest.fixture(scope="module", params=QUALITIES.values(), ids=QUALITIES)
def quality(request):
    return request.param


@pytest.fixture(scope="module")
def swatches(quality, tmp_path_factory):
    return render(Swatches, tmp_path_factory.mktemp("video") / "swatches.mp4", quality)


@pytest.fixture(scope="module")
def stop_and_go(tmp_path_factory):
    return render(StopAndGo, tmp_path_factory.mktemp("video") / "stop-and-go.mp4")


@pytest.fixture(scope="module")
def browser():
    program = require(shutil.which("chromium"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


def test_format(swatches, quality):
    with av.open(swatches) as container:
        (stream,) = container.streams
        codec = stream.codec_context
        assert (codec.name, codec.pix_fmt, codec.has_b_frames) == ("h264", "yuv420p", False)
        assert (codec.width, codec.height, stream.average_rate) == quality[1:]
        assert (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range) == (1, 1, 1, 1)
        assert stream.duration * stream.time_base == Swatches.DURATION
        times = [packet.pts * stream.time_base * quality.fps for packet in container.demux() if packet.size]
    assert times == list(range(round(Swatches.DURATION * quality.fps)))
    data = swatches.read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    assert b"zones=" not in data


def test_strict_ffmpeg_has_no_complaint(swatches):
    program = require(shutil.which("ffmpeg"), "FFmpeg")
    command = [program, "-v", "warning", "-xerror", "-err_detect", STRICT, "-i", swatches, "-f", "null", "-"]
    result = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
    assert (result.returncode, result.stderr) == (0, b"")


def test_two_decoders_agree_and_a_hold_repeats_its_frame_exactly(swatches, quality):
    frames = ffmpeg_checksums(swatches)
    assert checksums(openh264.decode(swatches)) == frames
    assert len(frames) == Swatches.DURATION * quality.fps
    assert len(set(frames[round(0.2 * quality.fps) : quality.fps])) == 1


def test_chromium_plays_and_seeks_with_true_colours(swatches, browser):
    page = browser.new_page()
    page.set_content(
        f'<video muted src="data:video/mp4;base64,{base64.b64encode(swatches.read_bytes()).decode()}">'
    )
    places = [[0.5 + x / m.config.frame_width, 0.5 - y / m.config.frame_height] for x, y, _ in CENTRES]
    seen = page.evaluate(
        """async ([time, places]) => {
            const video = document.querySelector("video");
            const event = (name) => new Promise((resolve, reject) => {
                video.addEventListener(name, resolve);
                video.onerror = () => reject(new Error(video.error.message));
            });
            await Promise.all([event("ended"), video.play()]);
            video.currentTime = time;
            await event("seeked");
            const { videoWidth: width, videoHeight: height } = video;
            const canvas = new OffscreenCanvas(width, height).getContext("2d");
            canvas.drawImage(video, 0, 0);
            return places.map(([x, y]) => [...canvas.getImageData(x * width, y * height, 1, 1).data]);
        }""",
        [Swatches.HELD_AT, places],
    )
    page.close()
    wanted = [list(bytes.fromhex(colour[1:])) for colour in COLOURS]
    assert np.abs(np.array(seen)[:, :3] - wanted).max() <= 3


def test_holds_of_every_length_keep_each_frame_in_its_place(stop_and_go):
    raw = stock_frames(lambda renderer: StopAndGo(renderer=renderer), SMALL)
    for frame, wanted in zip(decoded(stop_and_go), raw, strict=True):
        assert np.abs(frame.to_ndarray(format="rgb24") - wanted[..., :3].astype(int)).max() < 80
    assert checksums(openh264.decode(stop_and_go)) == ffmpeg_checksums(stop_and_go)


def test_seeking_gives_the_same_frames_as_playing(stop_and_go):
    played = ffmpeg_checksums(stop_and_go)
    with av.open(stop_and_go) as container:
        stream = container.streams.video[0]
        for number in np.random.default_rng(0).permutation(len(played))[:60].tolist():
            pts = int(number / stream.time_base / SMALL.fps)
            container.seek(pts, stream=stream)
            frame = next(frame for frame in container.decode(stream) if frame.pts == pts)
            assert checksums([frame.to_ndarray()]) == [played[number]]


def test_words_at_rest_sharpen_while_something_else_keeps_moving(tmp_path):
    class Busy(m.Scene):
        def construct(self):
            self.play(m.FadeIn(Text("Pack my box with five dozen jugs", "#ffffff", 110)), run_time=0.2)
            self.play(m.Dot([-5, -3, 0]).animate(rate_func=m.linear).shift(9 * m.RIGHT), run_time=0.5)

    quality = SMALL._replace(fps=60)
    wanted = stock_frames(lambda renderer: Busy(renderer=renderer), quality)[-1][100:140, :, 1].astype(int)
    frames = decoded(render(Busy, tmp_path / "busy.mp4", quality))
    errors = [np.square(frame.to_ndarray(format="rgb24")[100:140, :, 1] - wanted).mean() for frame in frames]
    assert errors[-1] < errors[13] / 2


def test_a_beat_starts_on_a_keyframe(swatches, quality):
    assert {0, Swatches.SECOND_BEAT_AT * quality.fps} <= set(keyframes(swatches))


def test_keyframes_are_at_most_ten_seconds_apart_in_holds_and_in_motion(tmp_path):
    class Long(m.Scene):
        def construct(self):
            self.add(dot := m.Dot()).wait(25)
            self.play(dot.animate(rate_func=m.linear).shift(5 * m.RIGHT), run_time=25)

    counts = []
    path = render(Long, tmp_path / "long.mp4", SMALL._replace(fps=8), on_frames=counts.append)
    assert sum(counts) == len(list(openh264.decode(path))) == 50 * 8
    assert max(after - before for before, after in pairwise([*keyframes(path), sum(counts)])) == 10 * 8


def test_output_is_deterministic_and_shares_its_parameter_sets(stop_and_go, tmp_path):
    paths = [tmp_path / "one.mp4", tmp_path / "민준's 강의: 2" / "two.mp4"]
    for path in paths:
        render_video(lambda renderer: RandomScene(5, renderer=renderer), path, SMALL)
    assert paths[0].read_bytes() == paths[1].read_bytes()
    with av.open(paths[0]) as one, av.open(stop_and_go) as other:
        assert one.streams[0].codec_context.extradata == other.streams[0].codec_context.extradata


def test_a_failed_render_keeps_the_old_file(tmp_path):
    class Failing(m.Scene):
        def construct(self):
            self.play(m.Create(m.Circle()))
            raise KeyError("lost")

    path = tmp_path / "scene.mp4"
    path.write_bytes(b"old")
    with pytest.raises(KeyError, match="lost"):
        render(Failing, path)
    with pytest.raises(BuildError, match="no frames"):
        render(m.Scene, path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_an_error_in_the_writers_thread_fails_the_render(tmp_path, monkeypatch):
    def full_disk(*_):
        raise OSError("No space left on device")

    monkeypatch.setattr(VideoWriter, "write", full_disk)
    with pytest.raises(OSError, match="No space"):
        render(Swatches, tmp_path / "scene.mp4")
    assert not list(tmp_path.iterdir())


def test_a_finished_scene_keeps_no_encoder_threads(tmp_path):
    gc.collect()
    threads = {thread.id for thread in psutil.Process().threads()}
    scene = render_video(lambda renderer: Swatches(renderer=renderer), tmp_path / "scene.mp4", SMALL)
    time.sleep(0.2)  # a thread that has been joined can stay listed for a moment
    assert {thread.id for thread in psutil.Process().threads()} <= threads
    assert scene.time == pytest.approx(Swatches.DURATION)


def test_an_unknown_slice_header_is_refused():
    with pytest.raises(ValueError, match="slice header"):
        h264.renumbered(b"\0\0\0\1\x41\x40\x00\x00", 3)
