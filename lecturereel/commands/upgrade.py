"""`lecturereel upgrade`: rewrites own scenes of version 0.1 to import from `lecturereel`."""

import ast
import re
from pathlib import Path

from lecturereel.assets import DEFAULT_LECTURE, ENGINE
from lecturereel.errors import InputError
from lecturereel.files import back_up, replacing
from lecturereel.lecture.options import Options
from lecturereel.toml_input import read_toml

_RENAMED_MODULES = {
    "assets": "lecturereel.assets",
    "scenes.spec": "lecturereel.lecture.spec",
    "scenes.kit.room": "lecturereel.kit.placer",
    "scenes.kit.ruler": "lecturereel.kit.number_line",
}
_RENAMED = read_toml(DEFAULT_LECTURE / "upgrade.toml")
_HOMES = {
    "lecturereel.kit": ENGINE / "kit",
    "lecturereel.script": ENGINE / "script",
    "lecturereel": ENGINE,
    "scenes.shared": DEFAULT_LECTURE / "shared",
}


def _new_modules(module: str) -> list[str]:
    """Where an old module's contents may be now, the likeliest first."""
    if module in _RENAMED_MODULES:
        return [_RENAMED_MODULES[module]]
    package, _, name = module.rpartition(".")
    if package not in ("scenes", "scenes.kit"):
        return []
    homes = [home for home, folder in _HOMES.items() if (folder / f"{name}.py").exists()]
    return [f"{home}.{name}" for home in homes if package == "scenes" or home.endswith(("kit", "shared"))]


def _defines(module: str, name: str) -> bool:
    package, _, file = module.rpartition(".")
    source = (_HOMES[package] / f"{file}.py").read_text(encoding="utf-8")
    return bool(re.search(rf"^(?:class |def )?{re.escape(name)}\b", source, re.MULTILINE))


def _alias(name: str, bound: str) -> str:
    return name if name == bound else f"{name} as {bound}"


def _statements(node: ast.ImportFrom) -> list[str]:
    """What takes the place of an old import. Empty for any other."""
    by_module: dict[str, list[str]] = {}
    old = node.module or ""
    for alias in node.names:
        if modules := _new_modules(f"{old}.{alias.name}"):  # from scenes.kit import fades
            module, _, name = modules[0].rpartition(".")
        elif modules := _new_modules(old):
            name = _RENAMED["imports"].get(alias.name, alias.name)
            module = next((one for one in modules[1:] if _defines(one, name)), modules[0])
        else:
            module, name = old, alias.name
        by_module.setdefault(module, []).append(_alias(name, alias.asname or alias.name))
    if node.level or by_module.keys() == {old}:
        return []
    return [f"from {module} import {', '.join(names)}" for module, names in by_module.items()]


def _renamed_attribute(match: re.Match[str]) -> str:
    owner, name = match.groups()
    new = _RENAMED["attributes"].get(f"{'script' if owner == 'script' else 'theme'}.{name}", name)
    return f"{owner}.{new.rpartition('.')[2]}"


def upgraded(source: str) -> str:
    lines = source.splitlines(keepends=True)
    imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)]
    for node in sorted(imports, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        if statements := _statements(node):
            assert node.end_lineno
            first, last = lines[node.lineno - 1].encode(), lines[node.end_lineno - 1].encode()
            head, tail = first[: node.col_offset].decode(), last[node.end_col_offset :].decode()
            joint = "; " if head.strip() else ("\r\n" if tail.endswith("\r\n") else "\n") + head
            lines[node.lineno - 1 : node.end_lineno] = [head + joint.join(statements) + tail]
    # `import scenes.kit.text`, and each use of that dotted name
    dotted = r"(?<![\w.])(?<!from )scenes\.(?:kit\.)?\w+"
    text = re.sub(dotted, lambda match: next(iter(_new_modules(match[0])), match[0]), "".join(lines))
    if text == source:
        return source
    return re.sub(r"\b(script|theme|DARK|LIGHT)\.(\w+)", _renamed_attribute, text)


def upgrade(options: Options) -> None:
    changes: dict[Path, bytes] = {}
    for folder in map(Path, options.operands or (".",)):
        scenes = [file.parent for file in (*folder.glob("facts.py"), *folder.glob("*/facts.py"))]
        if not scenes:
            raise InputError(f"{folder}: holds no scene. Name a scene's folder, or one that has some inside.")
        for path in sorted(
            file for scene in scenes for file in scene.glob("**/*.py") if ".backup-" not in file.name
        ):
            try:
                old = path.read_bytes().decode("utf-8-sig")
                if (new := upgraded(old)) != old:
                    changes[path] = new.encode("utf-8")
            except (SyntaxError, UnicodeDecodeError) as error:
                raise InputError(f"{path}: {error}. Fix that first; nothing was changed.") from None
    for path, content in changes.items():
        backup = back_up(path)
        with replacing(path) as partial:
            partial.write_bytes(content)
        print(f"{path}: upgraded. As it was: {backup.name}")
    if not changes:
        print("Nothing to upgrade.")
