"""The one way in for TOML: the lecture file, --set and scripts. It composes text and enforces the limits."""

import re
import tomllib
from pathlib import Path
from typing import Any

from lecturereel.errors import InputError
from lecturereel.plain_text import composed

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_TEXT_LENGTH = 10_000
MAX_DIGITS = 300

# On Linux a file's composed name is another file's, so paths stay as typed.
_PATH_KEYS = {("lecture", "voice"), ("lecture", "logo")}
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}' r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?' r"|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)  # fmt: skip
_DEEP_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_DEPTH}}}")
_TOO_DEEP = f"keys or brackets are nested too deep; the limit is {MAX_DEPTH} levels."
_TOO_MANY_DIGITS = f"a number is too long; the limit is {MAX_DIGITS} digits."


def read_toml(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(f"{path}: is larger than a lecture file or script may be ({MAX_BYTES:,} bytes).")
        text = content.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
        return parse_toml(text, str(path))
    except UnicodeDecodeError:
        raise InputError(f"{path}: this is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        from lecturereel.toml_hints import explain

        raise InputError(f"{path}: {explain(error, text)}") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from None


def parse_toml(text: str, source: str) -> dict[str, Any]:
    """Raises TOMLDecodeError for bad syntax, and InputError, naming `source`, beyond a limit."""
    # Before parsing, because tomllib's time and memory grow with the square of a key's depth.
    if _DEEP_KEY.search(_STRING_OR_COMMENT.sub("_", text)):
        raise InputError(f"{source}: {_TOO_DEEP}")
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise
    except RecursionError:
        raise InputError(f"{source}: {_TOO_DEEP}") from None
    except ValueError:
        raise InputError(f"{source}: {_TOO_MANY_DIGITS}") from None
    return dict(_admitted(document, source, (), 0))


def _admitted(value: Any, source: str, keys: tuple[str, ...], depth: int) -> Any:
    def refused(cause: str) -> InputError:
        return InputError(": ".join(filter(None, [source, ".".join(keys)[:100], cause])))

    if depth > MAX_DEPTH:
        raise refused(_TOO_DEEP)
    if isinstance(value, dict):
        return {
            _admitted(key, source, keys, depth): _admitted(entry, source, (*keys, key), depth + 1)
            for key, entry in value.items()
        }
    if isinstance(value, list):
        return [_admitted(entry, source, keys, depth + 1) for entry in value]
    if isinstance(value, int) and abs(value) >= 10**MAX_DIGITS:
        raise refused(_TOO_MANY_DIGITS)
    if isinstance(value, str) and keys not in _PATH_KEYS:
        if len(value) > MAX_TEXT_LENGTH:
            raise refused(f"a text has {len(value):,} characters; the limit is {MAX_TEXT_LENGTH:,}.")
        if re.search("[\ud800-\udfff]", value):
            raise refused("this is not UTF-8 text.")
        return composed(value)
    return value
