"""What differs on Windows, as far as another system can show it."""

import io
import sys

import pytest

from lecturereel.cli import main
from lecturereel.shell import join_command


@pytest.fixture
def run_on_windows(monkeypatch, tmp_path):
    """Runs a command, and gives what it wrote to a pipe in the Western code page."""
    import lecturereel.commands.new  # noqa: F401  Libraries choose their system's code as they are imported.

    def run(*arguments):
        pipe = io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True)
        with monkeypatch.context() as patch:
            patch.chdir(tmp_path)
            patch.setenv("PYTHONIOENCODING", "cp1252")
            for name, value in (("platform", "win32"), ("stdout", pipe), ("stderr", pipe)):
                patch.setattr(sys, name, value)
            main(arguments)
        return pipe.buffer.getvalue().decode("utf-8")

    return run


def test_piped_output_is_utf_8_and_a_suggested_command_has_double_quotes(run_on_windows):
    assert 'lecturereel "내 강의/coin" ' in run_on_windows("new", "내 강의/coin")
    assert "내 강의/coin is not empty" in run_on_windows("new", "내 강의/coin")


def test_only_words_with_special_characters_are_quoted(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        command = join_command("--params", r"C:\강의\a.toml", "Q&A.pptx", 'a.b="c"')
    assert command == r'--params C:\강의\a.toml "Q&A.pptx" "a.b=\"c\""'
