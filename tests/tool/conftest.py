import pytest

from lecturereel.cli import main


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command in this process, in an empty folder, and gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def two_coins(tmp_path, cli):
    """A lecture of two small scenes, `left` and `right`. Gives the options that name them."""
    for name in ("left", "right"):
        assert cli("new", name)[0] == 0
    (tmp_path / "lecture.toml").write_text('[lecture]\nscenes = ["left", "right"]\n', encoding="utf-8")
    return "--with", "left", "--with", "right"
