"""Clips of one beat that differ in a value are a comparison, which no update may turn into two of a kind."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from lecturereel.export.label import Label
from lecturereel.provenance import Key, Provenance, Value

Values = Mapping[Key, Value]


def held_keys(labels: Mapping[str, Label], wanted: Mapping[str, Values]) -> dict[str, list[Key]]:
    """By part, the keys in which a clip must keep its value instead of taking the wanted one.

    Where one of the clips can change, it is the one that goes with the rest of its scene.
    """
    old = {part: (label.provenance or Provenance()).by_key for part, label in labels.items()}
    beats = _by_beat({part: label for part, label in labels.items() if label.provenance})
    held: dict[str, list[Key]] = {part: [] for part in labels}
    for parts in beats:
        scene = labels[parts[0]].scene
        for key in dict.fromkeys(key for part in parts for key in old[part]):
            before = {part: old[part].get(key) for part in parts}
            if _all_same(before.values()):
                continue
            rest = ([old[part].get(key) for part in beat] for beat in beats if labels[beat[0]].scene == scene)
            usual = [values[0] for values in rest if _all_same(values)] or [
                value for value in before.values() if value is None or value.source != "--set"
            ]
            leading = [part for part in parts if usual and _all_same([before[part], *usual])]
            for part in _to_hold(before, {part: wanted[part].get(key) for part in parts}, leading):
                held[part].append(key)
    return held


def differing_without_values(labels: Mapping[str, Label]) -> list[str]:
    """Clips of format 1 that differ from another of their beat, in a value that neither has recorded."""
    return [
        part
        for parts in _by_beat({part: label for part, label in labels.items() if label.provenance is None})
        for part in parts
        if len({labels[other].key for other in parts if labels[other].variant == labels[part].variant}) > 1
    ]


def is_same(one: Value | None, other: Value | None) -> bool:
    """Wherever each came from."""
    return one.value == other.value if one and other else one is other


def _to_hold(
    before: dict[str, Value | None], after: dict[str, Value | None], leading: list[str]
) -> list[str]:
    held: list[str] = []
    while merging := [
        part
        for part in before
        if not is_same(before[part], after[part])
        and any(is_same(after[part], after[o]) and not is_same(before[part], before[o]) for o in before)
    ]:
        held += [part for part in merging if part not in leading] or merging
        after = after | {part: before[part] for part in held}
    return held


def _all_same(values: Iterable[Value | None]) -> bool:
    first, *others = values
    return all(is_same(first, other) for other in others)


def _by_beat(labels: Mapping[str, Label]) -> list[list[str]]:
    parts = defaultdict(list)
    for part, label in labels.items():
        parts[label.name].append(part)
    return list(parts.values())
