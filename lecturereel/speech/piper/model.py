"""Finding a Piper voice's two files, and downloading them the first time."""

import json
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lecturereel.errors import BuildError, InputError
from lecturereel.speech.choice import DEFAULT_VOICES, PIPER_NAME, VoiceChoice

REPOSITORY = "rhasspy/piper-voices"
REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"


class Model(NamedTuple):
    network: Path
    settings: dict[str, Any]


def check_model(choice: VoiceChoice) -> None:
    """Have the voice at hand, and say so if it was made for another language."""
    family = find_model(choice).settings.get("language", {}).get("family", choice.lang)
    if family != choice.lang:
        print(
            f"The voice {choice.source} speaks '{family}', but the lecture is in '{choice.lang}'.",
            file=sys.stderr,
        )


def find_model(choice: VoiceChoice) -> Model:
    if choice.kind == "piper-name":
        settings_file, network = _downloaded(choice.source)
    else:
        settings_file, network = Path(f"{choice.source}.json"), Path(choice.source)
    try:
        settings = json.loads(settings_file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {settings_file}: {error}. Download the voice again.") from None
    if not isinstance(settings, dict) or not {"audio", "espeak", "phoneme_id_map"} <= settings.keys():
        raise InputError(f"{settings_file} does not describe a Piper voice. Use the .json that came with it.")
    return Model(network, settings)


@cache
def _downloaded(name: str) -> tuple[Path, Path]:
    """The settings and the network, from Hugging Face's own cache. Once there, no request is made."""
    # Read when the hub's client is imported.
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    if sys.platform == "win32":  # Few users may make links there, and the client would warn of it.
        os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS", "1")
        os.environ.setdefault("HF_HUB_DISABLE_SYMLINKS_WARNING", "1")
        for name_of_limit in ("HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"):
            if (
                seconds := os.environ.get(name_of_limit, "")
            ).isdecimal():  # A socket's limit overflows there.
                os.environ[name_of_limit] = str(min(int(seconds), 86_400))
    folder = PIPER_NAME.sub(r"\g<family>/\g<locale>/\g<speaker>/\g<size>", name)
    files = f"{folder}/{name}.onnx.json", f"{folder}/{name}.onnx"
    for snapshot in _snapshots():
        settings, network = (snapshot / file for file in files)
        if settings.is_file() and network.is_file():
            return settings, network
    settings, network = (_download(name, file) for file in files)
    return settings, network


def _snapshots() -> list[Path]:
    """The pinned revision's folder, then those that hold voices downloaded at any other."""
    from huggingface_hub.constants import HF_HUB_CACHE

    snapshots = Path(HF_HUB_CACHE, f"models--{REPOSITORY.replace('/', '--')}", "snapshots")
    return [snapshots / REVISION, *sorted(snapshots.glob("*"))]


def _download(name: str, file: str) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    if file.endswith(".onnx"):
        print(f"Downloading the voice {name}, once.", file=sys.stderr)
    try:
        return Path(hf_hub_download(REPOSITORY, file, revision=REVISION))
    except RemoteEntryNotFoundError:
        raise InputError(
            f"Hugging Face has no voice {name} in {REPOSITORY} at revision {REVISION[:7]}. Choose one that "
            f"it lists, such as {DEFAULT_VOICES['en']}, give a downloaded voice with --voice FILE.onnx, or "
            "render without speech with --voice none."
        ) from None
    except Exception as error:  # The hub's client raises its own errors, its HTTP library's and the system's.
        raise BuildError(
            f"Could not download the voice {name} from Hugging Face ({type(error).__name__}). Check the "
            "connection, give a downloaded voice with --voice FILE.onnx, or render without speech "
            "with --voice none."
        ) from error
