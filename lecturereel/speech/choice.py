"""Which voice speaks. Light, because even a build with nothing to do asks for the voice's fingerprint."""

# Unlike pathlib, os.path does not raise on a name that is too long or has an unknown ~user.
# ruff: noqa: PTH100, PTH111, PTH112, PTH113

import re
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from os.path import abspath, expanduser, isdir, isfile
from pathlib import Path
from typing import Literal

from lecturereel.digest import digest, library_version
from lecturereel.errors import InputError
from lecturereel.shell import split_command

DEFAULT_VOICES = {"en": "en_US-ljspeech-medium"}
PIPER_NAME = re.compile(
    r"(?P<locale>(?P<family>[a-z]{2,3})_[A-Z]{2})-(?P<speaker>\w+)-(?P<size>x_low|low|medium|high)"
)

Kind = Literal["piper-name", "piper-file", "program", "recordings"]


@dataclass(frozen=True)
class VoiceChoice:
    kind: Kind
    source: str
    """A Piper voice's name, or the absolute path of a model, a program or a folder of recordings."""
    arguments: tuple[str, ...]
    """The program's."""
    lang: str
    lexicon: tuple[tuple[str, str], ...]
    cache: Path

    def fingerprint(self, scene_id: str) -> str:
        """Changes whenever the scene's sound could, apart from its text and our own code."""
        if self.kind == "recordings":
            takes = sorted(filter(isfile, Path(self.source).glob(f"{scene_id}.*")))
            return digest(self.identity(), *map(_file_state, takes))
        return digest(self.identity(), self.lexicon)

    def identity(self) -> str:
        """Changes whenever the same words could sound different."""
        files = {
            "piper-file": [self.source, f"{self.source}.json"],
            # An argument may name the program's script or model, alone or as --model=FILE.
            "program": [self.source, *(argument.rpartition("=")[2] for argument in self.arguments)],
        }.get(self.kind, [])
        libraries = ["av", "numpy", *(["piper-tts", "onnxruntime"] if self.kind.startswith("piper") else [])]
        states = (_file_state(Path(file)) for file in files if isfile(file))
        return digest(
            self.kind, self.source, self.arguments, self.lang, *states, *map(library_version, libraries)
        )


def choose_voice(
    voice: str | None, command: str | None, lang: str, lexicon: Mapping[str, str], cache: Path
) -> VoiceChoice | None:
    """The voice for a build, or None for a silent one. A command takes the place of any other voice."""
    arguments: list[str] = []
    if command is not None:
        kind: Kind = "program"
        source, *arguments = _command_line(command)
    else:
        voice = DEFAULT_VOICES.get(lang, "none") if voice is None else voice
        if voice == "none":
            return None
        kind, source = _named_voice(voice)
    return VoiceChoice(kind, source, tuple(arguments), lang, tuple(sorted(lexicon.items())), cache)


def _named_voice(voice: str) -> tuple[Kind, str]:
    if PIPER_NAME.fullmatch(voice):
        return "piper-name", voice
    path = abspath(expanduser(voice))
    if voice and isdir(path):
        return "recordings", path
    if not voice.endswith(".onnx"):
        raise InputError(
            f"The voice '{voice}' is neither a Piper voice nor a folder of recordings. Give a name such as "
            f"{DEFAULT_VOICES['en']}, the path of an .onnx file or of a folder, or none."
        )
    for file in (path, f"{path}.json"):
        if not isfile(file):
            raise InputError(
                f"There is no file {file}. A Piper voice is NAME.onnx with NAME.onnx.json beside it."
            )
    return "piper-file", path


def _command_line(command: str) -> list[str]:
    try:
        words = split_command(command)
    except ValueError as error:
        raise InputError(f"--voice-command cannot be split into words: {error}. Check its quotes.") from None
    if not words:
        raise InputError("--voice-command is empty. Give a program, such as 'espeak-ng --stdin -w {output}'.")
    program = shutil.which(words[0])
    if program is None:
        raise InputError(f"--voice-command: there is no program '{words[0]}'. Install it, or give its path.")
    return [str(Path(program).absolute()), *words[1:]]


def _file_state(path: Path) -> tuple[str, int, int, int]:
    # The change time too: copying tools can restore the time of modification, but not this one.
    status = path.stat()
    return path.name, status.st_size, status.st_mtime_ns, status.st_ctime_ns
