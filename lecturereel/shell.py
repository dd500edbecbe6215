"""Command lines, as users write them on their own system."""

import re
import shlex
import sys


def split_command(command: str) -> list[str]:
    """Its words. Raises ValueError if a quote is left open."""
    lexer = shlex.shlex(command, posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    if sys.platform == "win32":
        lexer.escape = ""  # A backslash belongs to a path there.
    return list(lexer)


def join_command(*words: str) -> str:
    """A command for the user to copy. Command Prompt knows no single quotes."""
    if sys.platform != "win32":
        return shlex.join(words)
    escaped = (word.replace('"', '\\"') for word in words)
    return " ".join(word if re.fullmatch(r"[\w.:=/\\-]+", word) else f'"{word}"' for word in escaped)
