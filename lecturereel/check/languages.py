"""Checks that a scene's two scripts have the same beats, lines, cases and placeholders."""

from collections.abc import Iterator
from itertools import permutations

from lecturereel.check.finding import Finding
from lecturereel.lecture.spec import SceneSpec
from lecturereel.script.marks import cue_names
from lecturereel.script.script import HEADINGS, LANGUAGES, beat_ids, leaves
from lecturereel.script.words import placeholders


def language_findings(spec: SceneSpec) -> Iterator[Finding]:
    templates = {lang: spec.template(lang) for lang in spec.languages}
    if len(templates) < len(LANGUAGES):
        return
    texts = {lang: dict(leaves(template, "")) for lang, template in templates.items()}
    for lang, other in permutations(LANGUAGES):
        beats = beat_ids(templates[other])
        absent = [beat for beat in beats if beat not in templates[lang]]
        for beat in absent:
            yield Finding(spec.id, beat, None, f"the beat is missing from {lang}.toml")
        for key, text in texts[other].items():
            table = key.partition(".")[0]
            beat = table if table in beats else ""
            if key not in texts[lang] and beat not in absent:
                yield Finding(spec.id, beat, None, f"{key} is missing from {lang}.toml")
            for name in sorted(placeholders(text) - placeholders(texts[lang].get(key, text))):
                yield Finding(
                    spec.id, beat, None, f"the placeholder {{{name}}} is missing from {key} in {lang}.toml"
                )
            if lang < other and cue_names(text) != cue_names(texts[lang].get(key, text)):
                yield Finding(spec.id, beat, None, f"{key} has other cues, or another order, in {lang}.toml")
    first, second = (list(texts[lang]) for lang in LANGUAGES)
    if first != second and set(first) == set(second):
        lines = [
            list(dict.fromkeys(".".join(key.split(".")[:2]) for key in keys)) for keys in (first, second)
        ]
        spoken = [
            [line for line in keys if not line.startswith("labels.") and not line.endswith(HEADINGS)]
            for keys in lines
        ]
        if spoken[0] != spoken[1]:
            yield Finding(spec.id, "", None, "the two scripts have their beats or lines in different orders")
