"""`lecturereel init`: the default lecture file, written from the tables so that the two agree."""

import json
import textwrap
from collections.abc import Iterator
from inspect import cleandoc
from pathlib import Path

from lecturereel.errors import InputError
from lecturereel.files import require_writable
from lecturereel.lecture.catalog import Catalog, load_catalog
from lecturereel.lecture.document import FORMAT
from lecturereel.lecture.lecture import table_models
from lecturereel.lecture.options import DEFAULT_FILE, Options
from lecturereel.shell import join_command

_HEAD = f"""# A lecture for lecturereel. These are the defaults: change some, and delete the rest if you like.
format = {FORMAT}"""
_TAIL = """
# Reword any line, title or label. `lecturereel list SCENE` prints a scene's keys and placeholders.
# [script.en.{scene}]
# title = "Week 3"

# Tell the voice how to say something.
# [lexicon.en]
# "SQL" = "sequel"
"""


def _comment(text: str) -> str:
    return textwrap.fill(text, 108, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def _lines(catalog: Catalog) -> Iterator[str]:
    specs, order = catalog.specs, list(catalog.order(None))
    yield _HEAD
    for name, model in table_models(specs).items():
        readers = ", ".join(spec.id for spec in specs.values() if name in spec.tables)
        yield "\n" + _comment(cleandoc(model.__doc__ or "") + (f" Read by: {readers}." if readers else ""))
        yield f"[{name}]"
        for key, field in model.model_fields.items():
            if field.description:
                yield _comment(field.description)
            default = field.get_default(call_default_factory=True)
            if default is not None:
                yield f"{key} = {json.dumps(default, ensure_ascii=False)}"
            elif examples := [order] if (name, key) == ("lecture", "scenes") else field.examples:
                yield _comment(f"{key} = {json.dumps(examples[0])}")
    yield _TAIL.format(scene=order[0] if order else "SCENE")


def init(options: Options) -> None:
    path = options.params or (options.lecture or Path()) / DEFAULT_FILE
    text = "\n".join(_lines(load_catalog(options)))
    require_writable(path.parent, "--params")
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(
            f"{path} exists and is left as it is. For another file, use --params NAME.toml."
        ) from None
    named = {"--lecture": options.lecture, "--params": options.params}
    words = [word for flag, value in named.items() if value for word in (flag, str(value))]
    print(f"Wrote {path}. Change a value, then run: {join_command('lecturereel', *words)}")
