"""Giving a scene's lines a voice: their timing before it is drawn, and its sound track afterwards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice
from pathlib import Path

import numpy as np

from lecturereel.errors import BuildError, InputError
from lecturereel.media.sound import Samples, Speech, UnusableSound, limited, mastered, read_sound, resampled
from lecturereel.media.tracks import SAMPLE_RATE
from lecturereel.script.captions import delivery_from, split_cues
from lecturereel.script.sentences import sentence_ends
from lecturereel.script.timeline import Delivery, Timeline
from lecturereel.speech import program, store
from lecturereel.speech.choice import VoiceChoice
from lecturereel.speech.pauses import marked
from lecturereel.speech.piper.model import check_model
from lecturereel.speech.recordings import find_recordings
from lecturereel.speech.spoken.form import spoken_form

SENTENCE_GAP_SECONDS = 0.3
SHORTEST_CUE_SECONDS = 0.7
LONGEST_UTTERANCE = 400
"""In spoken characters. A longer sentence, such as a list of numbers, takes a breath between captions."""


@dataclass(frozen=True)
class Narration:
    """One scene's lines, by `beat.line`."""

    deliveries: dict[str, Delivery]
    sounds: dict[str, Samples]

    def track(self, timeline: Timeline) -> Samples:
        """The scene's sound, exactly as long as its picture: mono, at SAMPLE_RATE."""
        track = np.zeros(round(timeline.duration * SAMPLE_RATE), np.float32)
        free_from = 0
        for line_id, seconds in sorted(timeline.line_starts.items(), key=lambda item: item[1]):
            start, sound = round(seconds * SAMPLE_RATE), self.sounds[line_id]
            if start < free_from or start + len(sound) > len(track):
                raise BuildError(
                    f"The line {line_id} would overlap another or be cut off by the scene's end."
                )
            free_from = start + len(sound)
            track[start:free_from] = sound
        return track


def prepare(choice: VoiceChoice, lines: Mapping[str, str]) -> None:
    """Fetch the voice, or check the recordings of `lines` (by `scene.beat.line`), before any work starts."""
    if choice.kind == "recordings":
        find_recordings(lines, Path(choice.source))
    elif choice.kind != "program":
        check_model(choice)


def narrate(choice: VoiceChoice, scene_id: str, lines: Mapping[str, str]) -> Narration:
    """Speak a scene's lines (by `beat.line`), and time their captions to the speech."""
    if choice.kind == "recordings":
        takes = find_recordings(
            {f"{scene_id}.{key}": text for key, text in lines.items()}, Path(choice.source)
        )
    narration = Narration({}, {})
    for line_id, text in lines.items():
        cues = split_cues(text, choice.lang)
        if choice.kind == "recordings":
            speech = _recorded(choice, takes[f"{scene_id}.{line_id}"], cues)
        else:
            speech = _synthesised(choice, cues)
        narration.sounds[line_id] = speech.samples
        times = accumulate([0.0, *speech.marks, speech.duration], _readable_until)
        narration.deliveries[line_id] = delivery_from(cues, list(times) if cues else [])
    return narration


def _readable_until(shown: float, spoken_until: float) -> float:
    return max(spoken_until, shown + SHORTEST_CUE_SECONDS)


def _recorded(choice: VoiceChoice, path: Path, cues: Sequence[str]) -> Speech:
    try:
        speech = mastered(Speech(resampled(read_sound(path), SAMPLE_RATE), SAMPLE_RATE))
    except UnusableSound as error:
        raise InputError(f"The recording {path} {error}. Record that line again.") from None
    return marked(speech, [_words(choice, cue) for cue in cues])


def _synthesised(choice: VoiceChoice, cues: Sequence[str]) -> Speech:
    """Speak sentence by sentence, which keeps the intonation whole and lets each be cached by itself."""
    gap = np.zeros(round(SENTENCE_GAP_SECONDS * SAMPLE_RATE), np.float32)
    sounds: list[Samples] = []
    cue_starts: dict[int, float] = {}
    for sentence in _sentences(choice, cues):
        sounds += [gap] if sounds else []
        offset = sum(map(len, sounds)) / SAMPLE_RATE
        speech = _say(choice, tuple(sentence.values()))
        for cue, mark in zip(sentence, (0.0, *speech.marks), strict=True):
            cue_starts.setdefault(cue, offset + mark)
        # Resampling uncovers peaks that lay between the voice's own samples.
        sounds.append(limited(resampled(speech, SAMPLE_RATE), SAMPLE_RATE))
    samples = np.concatenate([gap[:0], *sounds])
    # A caption with nothing to say in it starts with the next.
    end = len(samples) / SAMPLE_RATE
    marks = (min((t for cue, t in cue_starts.items() if cue >= n), default=end) for n in range(1, len(cues)))
    return Speech(samples, SAMPLE_RATE, tuple(marks))


def _sentences(choice: VoiceChoice, cues: Sequence[str]) -> list[dict[int, str]]:
    """Each sentence's spoken form, in parts, by the index of the caption that shows the part."""
    sentences: list[dict[int, str]] = [{}]
    ends = iter(sentence_ends(" ".join(cues).split()))
    for index, cue in enumerate(cues):
        words, start = cue.split(), 0
        for end, is_last in enumerate(islice(ends, len(words)), start=1):
            if end < len(words) and not is_last:
                continue
            if part := _words(choice, " ".join(words[start:end])):
                sentences[-1][index] = part
            if is_last or sum(map(len, sentences[-1].values())) > LONGEST_UTTERANCE:
                sentences.append({})
            start = end
    return [sentence for sentence in sentences if sentence]


def _words(choice: VoiceChoice, text: str) -> str:
    return spoken_form(text, choice.lang, dict(choice.lexicon))


def _say(choice: VoiceChoice, parts: tuple[str, ...]) -> Speech:
    def speak() -> Speech:
        if choice.kind == "program":
            return program.say(choice, parts)
        # Imported here: a scene whose sentences are all cached never pays for ONNX Runtime.
        from lecturereel.speech.piper import voice

        return voice.say(choice, parts)

    return store.remembered(choice, parts, speak)
