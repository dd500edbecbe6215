"""What each clip of a deck would be if it were made now, with the values that it is to keep."""

import json
import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from lecturereel.build.job import job_for, spoken_lines
from lecturereel.build.provenance import may_affect, provenance_of
from lecturereel.build.scenes import build_reel
from lecturereel.errors import InputError
from lecturereel.export.clip import clip_like
from lecturereel.export.comparisons import differing_without_values, held_keys
from lecturereel.export.label import Label, Variant
from lecturereel.export.update import Plan
from lecturereel.lecture.document import document_of, entries
from lecturereel.lecture.lecture import Lecture, load_lecture
from lecturereel.provenance import Key, Provenance, Value
from lecturereel.quality import QUALITIES
from lecturereel.script.script import LANGUAGES
from lecturereel.theme import THEMES

Switch = Callable[[Variant], Variant]
"""The variant that a clip is to have, given the one that it has."""

_GONE = "is not in this lecture and may be outdated. Own scenes need --with FOLDER or --with FILE.py."
_LEFT = "The deck was left as it is."


def remake(lecture: Lecture, switch: Switch, labels: Mapping[str, Label], places: Mapping[str, str]) -> Plan:
    """`places` names each part's slides, for errors. Every error comes before anything is drawn."""
    plan = Plan()
    labels = _remakeable(lecture, labels, plan)
    _require_their_file(lecture, labels, places)
    wanted = {part: _wanted_values(lecture, label) for part, label in labels.items()}
    held = held_keys(labels, wanted)

    batches: dict[tuple[Variant, str], list[str]] = defaultdict(list)
    for part, label in labels.items():
        old = _provenance(label).by_key
        kept = _kept(lecture, label) | {key: old[key] for key in held[part] if key in old}
        if paths := [".".join(key) for key, value in kept.items() if value.is_path]:
            plan.remarks[part].append(
                f"was left as it is and may be outdated: {paths[0]} is a path, which a clip does not store. "
                + ("Insert a new clip." if held[part] else "Name it again with --set.")
            )
            continue
        plan.remarks[part] += (_held_remark(key, old.get(key), wanted[part].get(key)) for key in held[part])
        named = {key: value for key, value in entries(lecture.assigned).items() if key not in held[part]}
        document = document_of({key: value.value for key, value in kept.items()} | named)
        batches[switch(label.variant), json.dumps(document, default=str)].append(part)

    lectures = {
        (variant, assigned): _lecture_for(
            lecture, variant, json.loads(assigned), {places[part]: labels[part] for part in parts}
        )
        for (variant, assigned), parts in batches.items()
    }
    for (variant, assigned), parts in batches.items():
        scene_ids = list(dict.fromkeys(labels[part].scene for part in parts))
        reel = build_reel(lectures[variant, assigned], scene_ids, narrated=variant.narration is not None)
        for part in parts:
            label = labels[part]
            # A held value keeps its source, so that it follows that again once the other clip is gone.
            old, new = _provenance(label).by_key, reel.provenances[label.scene]
            values = tuple(old.get(v.key, v) if v.key in held[part] else v for v in new.values)
            own = replace(reel, provenances={label.scene: new.model_copy(update={"values": values})})
            if clip := clip_like(label, own, variant.narration):
                plan.clips[part] = clip
            else:
                plan.remarks[part] = [
                    "is no longer a beat of its scene, and may be outdated. Insert a new clip."
                ]
    return plan


def with_kept_values(lecture: Lecture, label: Label) -> Lecture:
    """The lecture as a deck's clip follows it."""
    if label.scene not in lecture.specs or not (kept := _kept(lecture, label)):
        return lecture
    values = {key: value.value for key, value in kept.items()}
    return load_lecture(lecture.options, document_of(values | entries(lecture.assigned)))


def _provenance(label: Label) -> Provenance:
    return label.provenance or Provenance()


def _remakeable(lecture: Lecture, labels: Mapping[str, Label], plan: Plan) -> dict[str, Label]:
    """The others get a remark."""
    folder = lecture.names.lecture
    foreign = {
        part: f"--lecture {label.provenance.lecture}" if label.provenance.lecture else "no --lecture"
        for part, label in labels.items()
        if label.provenance and not _is_same_name(label.provenance.lecture, folder)
    }
    if foreign and len(foreign) == len(labels):
        options = " or ".join(dict.fromkeys(foreign.values()))
        raise InputError(
            f"--lecture: these clips are of another lecture, going by its folder's name. "
            f"Update them with {options}. {_LEFT}"
        )
    unexplained = differing_without_values(labels)
    for part, label in labels.items():
        variant = label.variant
        is_known = variant.lang in LANGUAGES and variant.theme in THEMES and variant.quality in QUALITIES
        if part in foreign:
            plan.remarks[part].append(f"is of another lecture and may be outdated. It needs {foreign[part]}.")
        elif label.scene not in lecture.specs or not is_known:
            plan.remarks[part].append(_GONE)
        elif part in unexplained:
            plan.remarks[part].append(
                "was left as it is and may be outdated: it differs from another clip of that beat, and "
                "version 0.1 stored no values. Make both again with `lecturereel clip`, and insert them."
            )
    return {part: label for part, label in labels.items() if part not in plan.remarks}


def _is_same_name(one: str | None, other: str | None) -> bool:
    return os.path.normcase(one or "") == os.path.normcase(other or "")


def _require_their_file(lecture: Lecture, labels: Mapping[str, Label], places: Mapping[str, str]) -> None:
    in_use = lecture.names.file
    missing: dict[str, str] = {}
    for part, label in labels.items():
        if (file := _provenance(label).file) and not _is_same_name(file, in_use):
            missing.setdefault(file, f"{places[part]}: {label.name} follows the lecture file {file}")
    if not missing:
        return
    is_mixed = len({_provenance(label).file for label in labels.values()} - {None}) > 1
    advice = (
        "The deck follows several files: name the scenes of one at a time, and give it to --params."
        if is_mixed
        else f"Give --params the path of {next(iter(missing))}."
    )
    raise InputError(f"{'; '.join(missing.values())}, but this run uses {in_use or 'none'}. {advice} {_LEFT}")


def _kept(lecture: Lecture, label: Label) -> dict[Key, Value]:
    """What --set gave the clip, unless this run names that key again or the scene no longer has it."""
    named = entries(lecture.assigned)
    return {
        value.key: value
        for value in _provenance(label).assigned
        if may_affect(lecture, label.scene, label.variant.narration is not None, value.key)
        and not any(key[: len(value.key)] == value.key[: len(key)] for key in named)
    }


def _wanted_values(lecture: Lecture, label: Label) -> dict[Key, Value]:
    return provenance_of(lecture, label.scene, label.variant.narration is not None).by_key | _kept(
        lecture, label
    )


def _held_remark(key: Key, old: Value | None, wanted: Value | None) -> str:
    return (
        f"keeps {old or 'its ' + '.'.join(key)}{f' instead of {wanted.shown}' if wanted else ''}, so that it "
        "still differs from another clip of that beat. To change it, insert a new clip or delete the other."
    )


def _lecture_for(
    base: Lecture, variant: Variant, assigned: dict[str, object], labels: Mapping[str, Label]
) -> Lecture:
    """With `assigned` in place of this run's --set. `labels` are those of its clips, by place."""
    if assigned == base.assigned:
        return _in_variant(base, variant)
    with _blaming_kept_values(base, assigned, *next(iter(labels.items()))):
        lecture = _in_variant(load_lecture(base.options, assigned), variant)
    for place, label in labels.items():
        with _blaming_kept_values(base, assigned, place, label):  # A scene checks one table against another.
            spoken_lines([job_for(lecture, label.scene, narrated=variant.narration is not None)])
    return lecture


@contextmanager
def _blaming_kept_values(
    base: Lecture, assigned: dict[str, object], place: str, label: Label
) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        keys = entries(assigned).keys() - entries(base.assigned).keys()
        if not (kept := ", ".join(str(value) for value in _provenance(label).values if value.key in keys)):
            raise
        raise InputError(
            f"{place}: {label.name} keeps {kept}, which does not fit this run's other values:\n{error}\n"
            f"Name the key again with --set, or insert a new clip. {_LEFT}"
        ) from error


def _in_variant(lecture: Lecture, variant: Variant) -> Lecture:
    options = lecture.options
    if variant.narration:
        voice = "none" if variant.narration.voice == "none" else options.voice
        options = replace(options, captions=variant.narration.captions, voice=voice)
    return replace(
        lecture,
        lang=variant.lang,
        theme=lecture.contents.theme(variant.theme),
        quality=QUALITIES[variant.quality],
        options=options,
    )
