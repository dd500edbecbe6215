"""The wheel holds everything, and works in a stranger's awkward folder."""

import subprocess
import sys

import pytest

from tests.lecture import ROOT
from tests.tool.running import DRAFT, decoded, manifest, run

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}


@pytest.fixture
def installed(tmp_path):
    """The environment of a process that imports lecturereel from an installed wheel."""
    site = tmp_path / "민준's site"
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--target", site]
    subprocess.run([*install, next(tmp_path.glob("*.whl"))], check=True)
    return ASCII_LOCALE | {"PYTHONPATH": str(site)}


def test_an_installed_wheel_renders_checks_and_exports(tmp_path, installed):
    folder = tmp_path / "민준's 강의"
    for decoy in ("scenes", "assets", "mathcore"):
        (folder / decoy).mkdir(parents=True)
        (folder / decoy / "__init__.py").write_text("raise SystemExit(9)", encoding="utf-8")
    (folder / "manim.cfg").write_text("[CLI]\nframe_height = 3\nbackground_color = RED\n", encoding="utf-8")
    lecture = (
        '[lecture]\nlang = "ko"\nscenes = ["part_stale", "drift"]\n[script.ko.drift]\ntitle = "낡은 지도"\n'
    )
    (folder / "lecture.toml").write_text(lecture, encoding="utf-8")
    where = [sys.executable, "-P", "-c", "import lecturereel; print(ascii(lecturereel.__file__))"]
    names = {path.name for path in (tmp_path / "민준's site").iterdir() if path.name.isidentifier()}
    assert names == {"bin", "lecturereel", "mathcore"}
    assert b"site/lecturereel" in subprocess.run(where, env=installed, cwd=folder, capture_output=True).stdout

    for arguments in (
        [],
        ["list"],
        ["check", "--sheet", "sheet.png"],
        ["new", "coin"],
        ["clip", "coin:bent", "--format", "gif"],
        *(["slides", "drift", "--format", kind] for kind in ("pptx", "html", "pdf")),
    ):
        run(folder, *arguments, *DRAFT, env=installed)
    out = folder / "out"
    assert manifest(out)["scenes"][1]["title"] == "낡은 지도"
    assert "낡은 지도" in (out / "chapters.txt").read_text(encoding="utf-8")
    for name in ("lecture.pptx", "lecture.pdf", "html/index.html", "clips/coin-bent.gif"):
        assert (out / name).stat().st_size > 1000
    (tmp_path / "lecture.toml").write_text(lecture, encoding="utf-8")
    run(tmp_path, *DRAFT)
    assert decoded(out / "lecture.mp4") == decoded(tmp_path / "out" / "lecture.mp4")
