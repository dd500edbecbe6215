"""The upgrade step for own scenes."""

import re
import shutil
from pathlib import Path

import pytest

from lecturereel.commands.upgrade import upgraded
from lecturereel.kit.layout import STAGE
from scenes.shared import sawtooth
from tests.lecture import DARK
from tests.scenes.harness import facts_of
from tests.tool.running import DRAFT, manifest, run, snapshot

STORED = Path(__file__).parent / "format-1"


def test_the_old_scaffold_names_the_command_and_works_after_it(tmp_path):
    shutil.copytree(STORED / "coin", tmp_path / "week3" / "coin")
    before = snapshot(tmp_path / "week3")
    assert "lecturereel upgrade" in run(tmp_path, "week3/coin", *DRAFT, status=2).stderr
    run(tmp_path, "upgrade", "week3/coin")
    assert set(before.values()) <= set(snapshot(tmp_path / "week3").values())
    assert "Nothing to upgrade" in run(tmp_path, "upgrade", "week3").stdout
    run(tmp_path, "--lecture", "week3", *DRAFT, "--set", "coin.heads=0.7")
    assert "70%" in manifest(tmp_path / "out")["scenes"][0]["beats"][1]["caption"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "from scenes.kit import fades, simplex\r\n",
            "from lecturereel.kit import fades\r\nfrom scenes.shared import simplex\r\n",
        ),
        (
            "if 1:\n    from scenes.tables import (\n        Stations,\n        Table,\n    )  # 표\n",
            "if 1:\n    from scenes.shared.tables import Stations\n"
            "    from lecturereel.tables import Table  # 표\n",
        ),
        ("from scenes.kit.room import Room\n", "from lecturereel.kit.placer import LabelPlacer as Room\n"),
        (
            "import scenes.kit.text\nscenes.kit.text.Text(theme.q)",
            "import lecturereel.kit.text\nlecturereel.kit.text.Text(theme.orange)",
        ),
        ("from scenes.theme import DARK\nDARK.q", "from lecturereel.theme import DARK\nDARK.orange"),
        ("from scenes.mine import x\nfrom .display import y\ntheme.q", None),
    ],
)
def test_each_way_to_import(old, new):
    assert upgraded(old) == (new or old)
    assert upgraded(new or old) == (new or old)


def test_the_changelog_s_step_makes_an_old_call_of_the_sawtooth_meter_work():
    changelog = (Path(__file__).parents[2] / "CHANGELOG.md").read_text(encoding="utf-8")
    (step,) = re.findall(r"`sawtooth\.meter`.*give `(.*?)`", changelog)
    playhead = sawtooth.Playhead(facts_of("rounds").teeth(1))
    plot = sawtooth.share_plot(DARK, STAGE, 4, "time", "share")
    _, value = sawtooth.meter(DARK, plot, playhead, str, eval(step, {"share": "{:.0%}".format}))
    assert value.string == "100%"
