"""Outside programs that these tests use as judges."""

import os

import pytest


def require(found, name):
    """`found`, unless it is missing: then the test is skipped, or fails on CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found
