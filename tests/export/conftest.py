from functools import partial

import pytest
from playwright.sync_api import sync_playwright

from lecturereel.export.clip_store import ClipStore
from tests.export.programs import program
from tests.export.reels import make_reel


@pytest.fixture(scope="session")
def reel_with(tmp_path_factory):
    return partial(make_reel, tmp_path_factory.mktemp("footage"))


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    return ClipStore(tmp_path_factory.mktemp("exports"), jobs=2)


@pytest.fixture
def out(tmp_path):
    folder = tmp_path / "민준's 강의 #1"
    folder.mkdir()
    return folder


@pytest.fixture(scope="module")
def browser():
    path = program("chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=path) as chromium:
        yield chromium
