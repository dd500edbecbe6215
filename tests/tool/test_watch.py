import signal
import subprocess

import pytest

from tests.tool.running import DRAFT, command, edit, manifest, rebuilt, wait_until
from tests.tool.small_scene import small_scene, write


def test_watch_rebuilds_what_a_save_affects_and_survives_typos(tmp_path, two_coins):
    log, out, lecture = tmp_path / "log.txt", tmp_path / "out", tmp_path / "lecture.toml"

    def after(save):
        """What the watch printed for this save."""
        seen = len(log.read_text(encoding="utf-8"))
        save()
        wait_until(lambda: "Watching" in log.read_text(encoding="utf-8")[seen:])
        return log.read_text(encoding="utf-8")[seen:]

    with (
        log.open("wb") as output,
        subprocess.Popen(
            command(*two_coins, *DRAFT, "--watch"),
            cwd=tmp_path,
            stdout=output,
            stderr=output,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as watch,
    ):
        try:
            wait_until(lambda: "Watching" in log.read_text(encoding="utf-8"))
            assert rebuilt(out) == ["left", "right"]
            assert "Did you mean 'heads'" in after(
                lambda: edit(lecture, "[lecture]", "left.haeds = 0.25\n[lecture]")
            )
            after(lambda: edit(lecture, "haeds", "heads"))
            assert rebuilt(out) == ["left"]
            assert "25%" in manifest(out)["scenes"][0]["beats"][1]["caption"]
            after(lambda: edit(tmp_path / "right" / "en.toml", "Now bend", "Then bend"))
            assert rebuilt(out) == ["right"]
            assert "SyntaxError" in after(
                lambda: edit(tmp_path / "left" / "facts.py", "return {", "return {{")
            )
            after(lambda: edit(tmp_path / "left" / "facts.py", "return {{", 'return {"spare": "",'))
            assert rebuilt(out) == ["left"]
            watch.send_signal(signal.SIGINT)
            assert watch.wait(30) == 130
        finally:
            watch.kill()
    assert "Traceback" not in log.read_text(encoding="utf-8")


@pytest.mark.parametrize("where", ["value", "draw"])
def test_watch_follows_the_file_that_a_scene_failed_on_from_the_start(tmp_path, where):
    small_scene(tmp_path / "one", **{where: 'int(open("../data/h").read())'})
    write(tmp_path / "data" / "h", "not a number")
    with (
        (log := tmp_path / "log").open("w") as file,
        subprocess.Popen(command("one", "--watch", *DRAFT), cwd=tmp_path, stdout=file, stderr=file) as watch,
    ):
        try:
            wait_until(lambda: "Watching" in log.read_text("utf-8"))
            write(tmp_path / "data" / "h", "1")
            wait_until((tmp_path / "out/scenes/one.mp4").exists)
        finally:
            watch.kill()
