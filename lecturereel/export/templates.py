"""Filling in the HTML and XML templates. Every value is escaped."""

from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from lecturereel.export.words import TEMPLATES

_ENVIRONMENT = Environment(
    loader=FileSystemLoader(TEMPLATES, encoding="utf-8"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    return _ENVIRONMENT.get_template(template).render(values)
