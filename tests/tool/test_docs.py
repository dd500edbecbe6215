"""The manual agrees with the product."""

import json
import re
import shlex

import pytest

from lecturereel.commands.options import COMMANDS, examples_of, parse
from lecturereel.lecture.lecture import table_models
from tests.lecture import CATALOG, LECTURE, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SCRIPT_PAGES = ("own-scene.md", "own-lecture.md", "kit.md")


def read(page):
    return page.read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", read(page), re.DOTALL)


def test_every_key_is_listed_with_its_default():
    text = read(ROOT / "docs" / "parameters.md")
    for table, model in table_models(CATALOG.specs).items():
        for key, field in model.model_fields.items():
            default = "" if field.default is None else f"`{json.dumps(field.default)}`"
            assert f"| `{table}.{key}` | {default} | {field.description} |" in text


def test_every_scene_is_described():
    text = read(ROOT / "docs" / "scenes.md")
    assert [scene for scene in LECTURE if f"`{scene}`" not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_lecture_file_in_the_manual_is_valid(cli, tmp_path):
    examples = [block for page in PAGES if page.name not in SCRIPT_PAGES for block in blocks(page, "toml")]
    assert examples
    for example in examples:
        (tmp_path / "lecture.toml").write_text(example, encoding="utf-8")
        status, _, error = cli("list", "map_refresh", "radio")
        assert status == 0, error


def test_every_command_in_the_manual_and_the_help_parses():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    lines += [f"lecturereel {example}" for name in COMMANDS for example in examples_of(name)]
    commands = [
        shlex.split(line, comments=True) for line in lines if line.startswith(("lecturereel", "./render.sh"))
    ]
    assert len(commands) > 20
    for words in commands:
        parse(words[1:])
