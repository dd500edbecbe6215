"""`lecturereel new`."""

import keyword
import re
from dataclasses import replace
from pathlib import Path

from lecturereel.assets import ASSETS
from lecturereel.errors import InputError
from lecturereel.files import require_writable, write_text
from lecturereel.lecture.catalog import load_catalog, require_usable_name
from lecturereel.lecture.lecture import table_models
from lecturereel.lecture.options import Options
from lecturereel.shell import join_command

SCAFFOLD = ASSETS / "new_scene"
FILES = ("facts.py", "scene.py", "en.toml", "ko.toml")


def new(options: Options) -> None:
    folder = Path(options.operands[0])
    name = folder.resolve().name
    starts_lecture = options.lecture and not options.lecture.exists()
    specs = {} if starts_lecture else load_catalog(replace(options, operands=())).specs
    if name in specs and specs[name].built_in:
        raise InputError(
            f"{folder}: the name '{name}' is taken by a scene of our lecture. Give the folder another, or "
            f"for a lecture of your own add --lecture {join_command(str(folder.parent))}."
        )
    require_usable_name(folder, [*options.commands, *specs])
    require_writable(folder, "new")
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty and is left as it is. Name a new folder.")
    used = re.findall(r"import (?:\w+ as )?(\w+)", (SCAFFOLD / "facts.py").read_text(encoding="utf-8"))
    taken = keyword.iskeyword(name) or name in ("float", *used, *table_models(specs))
    table = f"{name}_table" if taken else name
    for file in FILES:
        template = (SCAFFOLD / file).read_text(encoding="utf-8")
        write_text(folder / file, template.replace("my_scene", table))
    print(f"Wrote {folder}: {', '.join(FILES)}. Its parameters are in the table [{table}]. Try:")
    lecture = ["--lecture", str(options.lecture)] if options.lecture else []
    print(f"  lecturereel {join_command(str(folder), *lecture)} --quality draft --watch")
