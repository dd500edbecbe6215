"""The lecturer's own voice: one file a line.

A file's name ends in a stamp made from the line's text. When a number changes, so does the name that is
looked for, and the old recording cannot be played over the new number.
"""

import csv
import io
from collections.abc import Mapping
from pathlib import Path

from lecturereel.digest import bytes_digest
from lecturereel.errors import InputError
from lecturereel.plain_text import canonical, one_line, spreadsheet_cell

SUFFIXES = (
    ".wav",
    ".flac",
    ".mp3",
    ".m4a",
    ".aac",
    ".ogg",
    ".opus",
    ".webm",
    ".aif",
    ".aiff",
    ".caf",
    ".wma",
)
LIST_NAME = "lines.tsv"
_MOST_REPORTED = 20


def stamped(line_id: str, text: str) -> str:
    """The name, without a suffix, of the recording of this line with this text."""
    stamped_text = ascii((canonical(text),))  # as format 1 has it
    return f"{line_id}-{bytes_digest(stamped_text.encode('ascii'))[:6]}"


def recording_list(lines: Mapping[str, str], folder: Path) -> str:
    """The table of files to record into `folder`."""
    recorded = {path.stem for path in _sound_files(folder)} if folder.is_dir() else set()
    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t", lineterminator="\n")
    writer.writerow(["file", "status", "text"])
    for line_id, text in lines.items():
        name = stamped(line_id, text)
        row = [f"{name}.wav", _status(line_id, name, recorded), one_line(text)]
        writer.writerow(map(spreadsheet_cell, row))
    return table.getvalue()


def is_format_1_list(content: bytes) -> bool:
    """Version 0.1 wrote no byte-order mark."""
    return content.startswith(b"file\tstatus\ttext\n")


def find_recordings(lines: Mapping[str, str], folder: Path) -> dict[str, Path]:
    """Each line's recording, by full id. Any line without one for its present text is refused."""
    files = _sound_files(folder)
    recorded = {path.stem for path in files}
    found, problems = {}, []
    for line_id, text in lines.items():
        name = stamped(line_id, text)
        takes = [path for path in files if path.stem == name]
        if len(takes) == 1:
            found[line_id] = takes[0]
        elif takes:
            problems.append(
                f"{line_id} has several recordings: keep one of {', '.join(t.name for t in takes)}"
            )
        else:
            cause = _CAUSES[_status(line_id, name, recorded)]
            problems.append(f'{line_id} {cause}: {name}.wav must say "{one_line(text)}"')
    if problems:
        # Changed lines come first: they are what a lecturer does not expect.
        problems.sort(key=lambda problem: _CAUSES["missing"] in problem)
        listed = "".join(f"\n  {problem}" for problem in problems[:_MOST_REPORTED])
        more = f"\n  and {len(problems) - _MOST_REPORTED} more" if len(problems) > _MOST_REPORTED else ""
        raise InputError(
            f"The recordings in {folder} do not match the lecture:{listed}{more}\n"
            "`lecturereel lines` lists every file to record; --voice none renders without them."
        )
    return found


_CAUSES = {
    "changed": "has changed since it was recorded",
    "unstamped": "has a recording whose name lacks the stamp of its text",
    "missing": "has no recording",
}


def _status(line_id: str, name: str, recorded: set[str]) -> str:
    if name in recorded:
        return "recorded"
    if any(stem.rpartition("-")[0] == line_id for stem in recorded):
        return "changed"
    return "unstamped" if line_id in recorded else "missing"


def _sound_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if path.suffix.lower() in SUFFIXES and path.is_file())
