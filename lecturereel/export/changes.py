"""How a clip's new version differs from its old one, in words."""

from lecturereel.export.comparisons import is_same
from lecturereel.export.label import Label
from lecturereel.provenance import Provenance


def described(old: Label, new: Label) -> str:
    now = new.provenance or Provenance()
    if old.provenance is None:
        has = f" It now has {', '.join(map(str, now.values))}." if now.values else ""
        sign = ", and its words have changed" if new.words["notes"] != old.words.get("notes") else ""
        return f"replaced {old.name}, made by version 0.1: its old values are unknown{sign}.{has}"
    values = _changed_values(old.provenance, now)
    if new.looks_like(old):
        return f"{old.name} looks the same: {'; '.join([*values, *_changed_sources(old.provenance, now)])}"
    inputs = [name for name, state in new.inputs.items() if old.inputs.get(name) != state]
    words = ["words"] if "words" in inputs and old.variant.lang == new.variant.lang else []
    causes = [*values, *_changed_variant(old, new), *words] or inputs or ["code, or a file that it reads"]
    kept = [str(value) for value in now.assigned if value in old.provenance.values]
    keeps = f" (keeps {', '.join(kept)})" if kept else ""
    return f"replaced {old.name}: {'; '.join(causes + _changed_sources(old.provenance, now))}{keeps}"


def _changed_values(old: Provenance, new: Provenance) -> list[str]:
    before, after = old.by_key, new.by_key
    return [
        f"{'.'.join(key)} {' -> '.join(value.shown if value else 'not set' for value in pair)}"
        for key in before | after
        if not is_same(*(pair := (before.get(key), after.get(key))))
    ]


def _changed_sources(old: Provenance, new: Provenance) -> list[str]:
    """What a change of value does not tell already."""
    before = old.by_key
    names = {"default": "the defaults", "file": new.file, "--set": "--set"}
    return ([f"now follows {new.file}"] if new.file != old.file else []) + [
        f"{value} now comes from {names[value.source]}"
        for value in new.values
        if is_same(value, before.get(value.key)) and value.source != before[value.key].source
    ]


def _changed_variant(old: Label, new: Label) -> list[str]:
    before, after = (
        label.variant.model_dump(exclude={"narration"}) | dict(label.variant.narration or {})
        for label in (old, new)
    )
    return [f"{name} {before[name]} -> {after[name]}" for name in after if before[name] != after[name]]
