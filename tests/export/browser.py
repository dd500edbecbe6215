"""Looking at a page in Chromium."""

from contextlib import contextmanager
from io import BytesIO

from PIL import Image

from lecturereel.export.page import page_files


@contextmanager
def visit(browser, index, step=""):
    """Open the page from file://. It must raise no error and ask for nothing outside its folder."""
    requests, errors = [], []
    with browser.new_context(offline=True, viewport={"width": 960, "height": 640}) as context:
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(index.as_uri() + step)
        yield page
    assert errors == []
    assert {url.startswith(index.parent.as_uri() + "/") for url in requests} == {True}


def picture_of(page):
    """What the stage shows, at the size of the clips."""
    return Image.open(BytesIO(page.locator("#stage").screenshot())).resize((320, 180))


def write_page(reel, folder, *arguments):
    for name, content in page_files(reel, *arguments).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder / "index.html"
