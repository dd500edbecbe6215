"""Every command's arguments and help. Standard library only, so that --help is instant."""

import tomllib
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Collection, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any, NamedTuple

from lecturereel import __version__
from lecturereel.assets import DEFAULT_LECTURE
from lecturereel.lecture.options import Options
from lecturereel.plain_text import chosen
from lecturereel.quality import QUALITIES


class Command(NamedTuple):
    handler: str
    """`module:function` in this package."""
    operands: str
    summary: str


class Invocation(NamedTuple):
    handler: str
    options: Options
    extras: dict[str, Any]
    """The command's own options, which its handler takes by name."""


COMMANDS = {
    "render": Command(
        "render:render", "[SCENE...]", "render the whole lecture, or only these scenes (the default command)"
    ),
    "values": Command("values:values", "SCENE", "print a scene's computed numbers as JSON"),
    "check": Command("check:check", "[SCENE...]", "find faults of layout and script, without encoding"),
    "slides": Command(
        "export:slides", "[SCENE...]", "export a deck, a web page or a handout, or update an edited deck"
    ),
    "clip": Command("export:clip", "SCENE[:BEAT]", "export one scene or beat as a video, GIF or still"),
    "list": Command(
        "listing:list_scenes",
        "[SCENE...]",
        "list scenes, their beats and the parameters that each reads; for a named scene, its lines too",
    ),
    "lines": Command("lines:lines", "[SCENE...]", "write the list of lines to record in your own voice"),
    "init": Command("init:init", "", "write a commented lecture.toml; never overwrites one"),
    "new": Command("new:new", "FOLDER", "start a scene of your own in a new folder"),
    "upgrade": Command("upgrade:upgrade", "[FOLDER...]", "bring own scenes of version 0.1 up to date"),
}


def examples_of(command: str) -> list[str]:
    return list(tomllib.loads((DEFAULT_LECTURE / "examples.toml").read_text(encoding="utf-8"))[command])


def _job_count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 256:
        raise ArgumentTypeError(f"must be a whole number from 1 to 256, not '{text}'")
    return int(text)


def _path(text: str) -> Path:
    if not text:
        raise ArgumentTypeError("is empty; give a path")
    return Path(text).expanduser() if text.startswith("~/") else Path(text)


def _one_of(choices: Collection[str]) -> dict[str, Any]:
    return {"choices": choices, "type": lambda text: chosen(text, choices)}


def _shared_options() -> ArgumentParser:
    parser = ArgumentParser(prog="lecturereel", add_help=False, allow_abbrev=False)
    add = parser.add_argument_group("the lecture").add_argument
    add(
        "--params",
        metavar="FILE",
        type=_path,
        help="the lecture file (default: ./lecture.toml, if there is one)",
    )
    add(
        "--set",
        dest="assignments",
        metavar="TABLE.KEY=V",
        action="append",
        default=[],
        help="change one value, as in TOML; repeatable",
    )
    add("--lang", **_one_of(("en", "ko")), help="default: en")
    add("--quality", **_one_of(QUALITIES), help="default: 1080p30; draft is 854x480 at 15 fps")
    add("--theme", **_one_of(("dark", "light")), help="default: dark")
    add(
        "--voice",
        metavar="NAME|PATH|none",
        type=lambda text: chosen(text, ["none"]),
        help="a Piper voice, or a folder of recordings (English has a default)",
    )
    add("--voice-command", metavar="COMMAND", help="your own speech program, run without a shell")
    add("--captions", **_one_of(("picture", "track")), help="default: track with a voice, picture without")
    add(
        "--with",
        dest="own",
        metavar="FOLDER|FILE.py",
        type=_path,
        action="append",
        default=[],
        help="add your own scene, or those of a plain Manim file",
    )
    add(
        "--lecture",
        metavar="FOLDER",
        type=_path,
        help="this folder's scenes and plain files are the lecture, in place of ours",
    )
    add = parser.add_argument_group("the run").add_argument
    add("--out", metavar="DIR", type=_path, help="the output folder (default: out/LANG-QUALITY)")
    add("--cache", metavar="DIR", type=_path, help="default: your user's cache folder")
    add("--jobs", metavar="N", type=_job_count, help="scenes drawn at once (default: one for each core)")
    return parser


def _add_own_options(parser: ArgumentParser, name: str) -> None:
    add = parser.add_argument
    if name == "render":
        add(
            "--watch",
            dest="handler",
            action="store_const",
            const="watch:watch",
            default="render:render",
            help="render again whenever the lecture file or a scene is saved",
        )
    elif name == "check":
        add("--sheet", metavar="FILE.png", type=_path, help="also write a contact sheet of the beats")
    elif name == "slides":
        choice = parser.add_mutually_exclusive_group().add_argument
        choice("--format", **_one_of(("pptx", "html", "pdf")), help="default: pptx")
        choice("--update", metavar="DECK.pptx", type=_path, help="replace the outdated clips in this deck")
        add(
            "--dry-run", action="store_true", help="print what --update would do, and leave the deck as it is"
        )
    elif name == "clip":
        add("--format", **_one_of(("mp4", "webm", "gif", "png")), default="mp4", help="default: mp4")
        add("--loop", action="store_true", help="make it repeat without a jump or a pause")
        add("--narrated", action="store_true", help="keep the lecture's voice, captions and pace")


def _parser(name: str) -> ArgumentParser:
    command = COMMANDS[name]
    description = f"{command.summary[0].upper()}{command.summary[1:]}."
    if name == "render":
        rows = (f"  {f'{key} {entry.operands}':20} {entry.summary}" for key, entry in COMMANDS.items())
        description = "Renders an animated lecture in which every number is computed.\n\ncommands:\n"
        description += (
            "\n".join(rows) + "\n\nA SCENE is a name from `lecturereel list`, the folder of your own,\n"
            "or a plain Manim file: FILE.py or FILE.py:CLASS."
        )
    examples = "\n".join(f"  lecturereel {example}".rstrip() for example in examples_of(name))
    parser = ArgumentParser(
        prog="lecturereel",
        usage=f"lecturereel {'[render]' if name == 'render' else name} {command.operands} [OPTIONS]",
        description=description,
        epilog=f"examples:\n{examples}\n\nexit status: 0 done, 1 a failed render or check, 2 bad input",
        formatter_class=RawDescriptionHelpFormatter,
        parents=[_shared_options()],
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"lecturereel {__version__}")
    parser.set_defaults(handler=command.handler)
    if command.operands:
        several = command.operands.endswith("...]")
        parser.add_argument("operands", metavar=command.operands, nargs="*" if several else 1, help=SUPPRESS)
    _add_own_options(parser, name)
    return parser


def parse(argv: Sequence[str]) -> Invocation:
    """The command may be left out, and options may come before it."""
    words = list(argv)
    rest = _shared_options().parse_known_args(words)[1]
    name = next((word for word in rest if not word.startswith("-")), "")
    if name in COMMANDS:
        # The same word may be an option's value, as in `--out slides`; the command is the one left over.
        taken = [index for index, word in enumerate(words) if word == name]
        del words[
            next(
                index for index in taken if name in _shared_options().parse_known_args(words[: index + 1])[1]
            )
        ]
    given = vars(_parser(name if name in COMMANDS else "render").parse_intermixed_args(words))
    shared = {field.name: given.pop(field.name) for field in fields(Options) if field.name in given}
    plain: dict[str, Any] = {
        key: tuple(value) if isinstance(value, list) else value for key, value in shared.items()
    }
    return Invocation(given.pop("handler"), Options(**plain, commands=tuple(COMMANDS)), given)
