"""A scene's words: read from en.toml or ko.toml, reworded by the lecturer, and filled with facts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from lecturereel.errors import InputError, suggest
from lecturereel.plain_text import one_line
from lecturereel.script.marks import cue_names, unmarked, with_marks_of, words_before
from lecturereel.script.words import Label, Term, Words, case_of, fill, placeholders

LANGUAGES = ("en", "ko")
MAX_LINE_LENGTH = 1000
HEADINGS = ("title", "teaser")
"""The entries of a beat that are drawn rather than said."""

Template = dict[str, Any]
"""A script file as parsed. An entry is a string, or a table of cases whose `when` names a fact."""


def beat_ids(template: Template) -> list[str]:
    return [key for key in template if key not in ("title", "labels")]


def leaves(entry: Any, where: str) -> Iterator[tuple[str, str]]:
    """Every string under `entry`, in every case, with its dotted key."""
    if isinstance(entry, str):
        yield where, entry
    elif isinstance(entry, dict):
        for key, child in entry.items():
            if key != "when":
                yield from leaves(child, f"{where}.{key}" if where else key)
    else:
        raise InputError(f"{where}: must be text in quotes, not {entry!r}.")


def reworded(entry: Any, change: Any, where: str) -> Any:
    """`entry` with the lecturer's wording in place of ours. One string may replace all of a line's cases."""
    is_line = isinstance(entry, str) or "when" in entry
    if is_line and isinstance(change, str):
        if len(change) > MAX_LINE_LENGTH:
            raise InputError(f"{where}: has {len(change)} characters; the limit is {MAX_LINE_LENGTH}.")
        originals = [text for _, text in leaves(entry, where)]
        known = list(dict.fromkeys(name for text in originals for name in cue_names(text)))
        if unknown := [name for name in cue_names(change) if name not in known]:
            raise InputError(f"{where}: this line has no cue {{@{unknown[0]}}}. {suggest(unknown[0], known)}")
        return with_marks_of(max(originals, key=lambda text: len(cue_names(text))), change)
    if isinstance(entry, str):
        raise InputError(f"{where}: must be text in quotes.")
    keys = [key for key in entry if key != "when"]
    if not isinstance(change, dict):
        raise InputError(f'{where}: name what to reword, as in {where}.{keys[-1]} = "...".')
    if unknown := [key for key in change if key not in keys]:
        raise InputError(f"{where}.{unknown[0]}: unknown key. {suggest(unknown[0], keys)}")
    return entry | {key: reworded(entry[key], value, f"{where}.{key}") for key, value in change.items()}


def settled(entry: Any, words: Words, where: str) -> Any:
    """`entry` with every choice made that `words` can decide."""
    if not isinstance(entry, dict):
        return entry
    if entry.get("when") not in words:
        return {key: settled(child, words, f"{where}.{key}") for key, child in entry.items()}
    case = case_of(entry["when"], words, where)
    if case not in entry and "other" not in entry:
        raise InputError(f"{where}: has no case '{case}' of '{entry['when']}', and no case 'other'.")
    return settled(entry.get(case, entry.get("other")), words, where)


@dataclass(frozen=True)
class BeatScript:
    title: str
    teaser: str
    """The heading until the beat reveals its title, which would give the answer away. May be empty."""
    lines: dict[str, str]
    """An empty line is not said."""
    cues: dict[str, dict[str, int]]
    """For each line, how many of its words come before each cue."""


class Script:
    """Every word of one scene in one language, with this run's values filled in."""

    def __init__(
        self, scene_id: str, lang: str, template: Template, words: Words, shared: Mapping[str, Any] = {}
    ) -> None:
        """`shared` has the words of the whole lecture."""
        self.lang = lang
        self._where = f"script.{lang}.{scene_id}"
        if not isinstance(words, Mapping):
            raise InputError(f"{scene_id}: words() must return a dict, not {type(words).__name__}.")
        self._words = words
        chosen = settled(template, words, self._where)
        self._terms = shared.get("terms", {})
        self._labels = {"lecture": shared.get("title")} | shared.get("labels", {}) | chosen.get("labels", {})
        self.values = {name: word for name, word in words.items() if isinstance(word, str)}
        for name, word in words.items():
            if isinstance(word, Term):
                self.values[name] = self.term(word.name)
            elif isinstance(word, Label):
                self.values[name] = self.label(word.key)
        self.cue_names = {name for _, text in leaves(template, "") for name in cue_names(text)}
        for key, text in leaves({key: template[key] for key in template if key != "labels"}, ""):
            self._filled(text, key)  # a typo in a case that is not chosen today is still a typo
        self.title = self._filled(chosen.get("title"), "title")
        self.beats = {beat: self._beat(beat, chosen[beat]) for beat in beat_ids(chosen)}

    def _filled(self, text: Any, key: str, extra: Mapping[str, str] = {}) -> str:
        where = f"{self._where}.{key}"
        if isinstance(text, dict):
            raise InputError(f"{where}: `when` must name one of the scene's facts, not {text.get('when')!r}.")
        if text is None:
            raise InputError(f"{where}: is missing.")
        return fill(one_line(unmarked(text)), {**self._words, **self.values, **extra}, self.lang, where)

    def _beat(self, beat: str, entries: Any) -> BeatScript:
        if not isinstance(entries, dict):
            raise InputError(f"{self._where}.{beat}: a beat must be a table with a title and lines.")
        texts: dict[str, Any] = {"title": None, "teaser": ""} | entries
        lines = {name: self._filled(text, f"{beat}.{name}") for name, text in texts.items()}
        cues = {name: words_before(texts[name], partial(self._filled, key=beat)) for name in lines}
        return BeatScript(lines.pop("title"), lines.pop("teaser"), lines, cues)

    def label(self, key: str, /, **values: str) -> str:
        """A label; `values` fill placeholders that change while the scene plays."""
        return self._filled(self._labels.get(key), f"labels.{key}", values)

    def term(self, name: str) -> str:
        return str(self._terms.get(name, name))

    def require_known_placeholders(self, labels: Template, original: Template) -> None:
        """Reworded labels may use the scene's placeholders and those of the labels they replace."""
        for key, entry in labels.items():
            live = {name: "" for _, text in leaves(original[key], key) for name in placeholders(text)}
            for _, text in leaves(entry, key):
                self._filled(text, f"labels.{key}", live)

    def drawn(self) -> Iterator[tuple[str, str]]:
        """The headings and labels by dotted key. A label is followed by the values that it names."""
        yield "title", self.title
        for beat, script in self.beats.items():
            yield from ((f"{beat}.{heading}", getattr(script, heading)) for heading in HEADINGS)
        for key, text in leaves(self._labels, "labels"):
            used = (self.values.get(name, "") for name in sorted(placeholders(text)))
            yield key, one_line(" ".join([text, *used]))

    @property
    def spoken(self) -> dict[str, str]:
        """The lines that are said, by `beat.line`."""
        return {
            f"{beat}.{name}": text
            for beat, script in self.beats.items()
            for name, text in script.lines.items()
            if text
        }
