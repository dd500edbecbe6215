"""The real programs that open what we export."""

import os
import shutil
import subprocess
from zipfile import ZipFile

import pytest
from openxml_audit import OpenXmlValidator


def program(name):
    """Its path. CI must have it; elsewhere the test is skipped without it."""
    path = shutil.which(name)
    if path is None and not os.environ.get("CI"):
        pytest.skip(f"{name} is not installed")
    assert path, f"{name} is not installed"
    return path


def run(name, *arguments):
    command = [program(name), *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8", timeout=300).stdout


def libreoffice(deck, suffix, folder):
    """Open the deck in LibreOffice and save it into `folder`."""
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    run("soffice", profile, "--headless", "--convert-to", suffix, "--outdir", folder, deck)
    return folder / deck.with_suffix(f".{suffix}").name


def faults_in(deck):
    """What breaks the rules of Office Open XML, by a port of Microsoft's validator."""
    return sorted(error.description for error in OpenXmlValidator().validate(deck).errors)


def parts_of(deck):
    with ZipFile(deck) as archive:
        assert len(set(archive.namelist())) == len(archive.namelist())
        return {name: archive.read(name) for name in archive.namelist()}


def video_in(movie):
    """The bytes that a python-pptx shape plays."""
    (link,) = movie.element.xpath(".//a:videoFile/@r:link")
    return movie.part.related_part(link).blob
