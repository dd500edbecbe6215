"""Speaking through a text-to-speech program of the user's."""

import os
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from lecturereel.errors import BuildError
from lecturereel.media.sound import Speech, UnusableSound, mastered, read_sound
from lecturereel.speech.choice import VoiceChoice
from lecturereel.speech.pauses import marked

TIMEOUT_SECONDS = 300
_USAGE = (
    "It is given one sentence on standard input, or in place of {text}, and must write sound to the file "
    "{output}, or else to standard output."
)


def say(choice: VoiceChoice, parts: Sequence[str]) -> Speech:
    """Speak one sentence. It is words alone, so it cannot pass for one of the program's options."""
    text = " ".join(parts)
    name = f"The voice command ({Path(choice.source).name})"
    with TemporaryDirectory(prefix="lecturereel-") as folder:
        output = Path(folder, "sentence.wav")
        fields = {"{text}": text.encode("utf-8"), "{output}": bytes(output)}
        try:
            result = subprocess.run(
                [choice.source, *(_filled(argument, fields) for argument in choice.arguments)],
                input=f"{text}\n".encode(),
                capture_output=True,
                timeout=TIMEOUT_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise BuildError(f"{name} took more than {TIMEOUT_SECONDS} seconds to say '{text}'") from None
        except OSError as error:
            raise BuildError(f"{name} could not be started: {error.strerror}.") from None
        if result.returncode:
            complaint = result.stderr.decode("utf-8", "replace").strip()[-500:]
            raise BuildError(f"{name} ended with status {result.returncode} on '{text}'\n{complaint}".strip())
        if not output.exists():
            output.write_bytes(result.stdout)
        try:
            return marked(mastered(read_sound(output)), parts)
        except UnusableSound as error:
            raise BuildError(f"{name} gave a result that {error}, for '{text}' {_USAGE}") from None


def _filled(argument: str, fields: dict[str, bytes]) -> bytes:
    """As bytes, so that the text arrives in UTF-8 whatever the locale."""
    return b"".join(
        fields.get(piece, os.fsencode(piece)) for piece in re.split(r"(\{text\}|\{output\})", argument)
    )
