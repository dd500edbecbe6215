"""Brings rewordings that were written for an earlier script up to date."""

from collections.abc import Iterator, Mapping
from typing import Any

from lecturereel.script.words import placeholders


def successor(key: str, renamed: Mapping[str, str]) -> str | None:
    """The present name of a dotted key, by the longest old name that it starts with. None if it is gone."""
    old = max((old for old in renamed if f"{key}.".startswith(f"{old}.")), key=len, default=None)
    if old is None:
        return key
    return renamed[old] + key.removeprefix(old) if renamed[old] else None


def _entries(change: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(change, dict) and change:
        for key, child in change.items():
            yield from _entries(child, (*path, key))
    else:
        yield path, change


def _with_new_placeholders(text: str, renamed: Mapping[str, str]) -> str | None:
    for name in placeholders(text):
        if (new := renamed.get(f"{{{name}}}")) == "":
            return None
        for ending in "}:" if new else "":
            text = text.replace(f"{{{name}{ending}", f"{(new or '')[:-1]}{ending}")
    return text


def migrated(change: Any, renamed: Mapping[str, str]) -> tuple[Any, list[str]]:
    """A scene's rewordings under their present names, and the keys of those that have no place any more."""
    if not renamed or not isinstance(change, dict) or not change:
        return change, []
    result: dict[str, Any] = {}
    lost = []
    # Present names first, so that they win over an old name for the same line.
    for path, text in sorted(
        _entries(change), key=lambda one: successor(".".join(one[0]), renamed) != ".".join(one[0])
    ):
        old = ".".join(path)
        new = successor(old, renamed)
        text = _with_new_placeholders(text, renamed) if isinstance(text, str) else text
        *tables, last = path if new == old else (new or old).split(".")
        table: Any = result
        for name in tables if new and text is not None else ():
            table = table.setdefault(name, {}) if isinstance(table, dict) else None
        if new and text is not None and isinstance(table, dict) and last not in table:
            table[last] = text
        else:
            lost.append(old)
    return result, lost
