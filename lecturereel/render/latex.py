"""Saying why LaTeX failed. Manim leaves that to its log, and to a file in a folder that is about to go."""

import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from manim.utils import tex_file_writing

from lecturereel.patching import patched

_INSTALL = {
    "darwin": "brew install --cask mactex-no-gui",
    "win32": "winget install MiKTeX.MiKTeX",
}
_INSTALL_ON_DEBIAN = "sudo apt install texlive-latex-extra dvisvgm"


class LatexError(Exception):
    pass


def _require(programs: list[str]) -> None:
    if missing := [program for program in programs if not shutil.which(program)]:
        command = _INSTALL.get(sys.platform, _INSTALL_ON_DEBIAN + " texlive-xetex" * ("xelatex" in missing))
        raise LatexError(
            f"Manim needs LaTeX for MathTex, Tex, DecimalNumber and the numbers on Axes, and {missing[0]} "
            f"is not installed.\n  Install it: {command}\n"
            "  Or do without: Manim's MathTypst and Typst, or Formula, Readout and Plot from lecturereel.kit."
        )


@contextmanager
def explaining_latex() -> Iterator[None]:
    compile_tex = tex_file_writing.compile_tex

    def explained(tex_file: Path, compiler: str | list[str], output_format: str) -> Path:
        _require([*([compiler] if isinstance(compiler, str) else compiler), "dvisvgm"])
        try:
            return compile_tex(tex_file, compiler, output_format)
        except (ValueError, IndexError) as error:  # IndexError: Manim found no line number in the log
            log = tex_file.with_suffix(".log")
            # TeX's first error, and the next line, which ends with what it stumbled on.
            found = re.search(r"^! (.*\n.*)", log.read_text("utf-8", "replace"), re.MULTILINE)
            raise LatexError(" ".join(found[1].split()) if found else str(error)) from error

    with patched(tex_file_writing, "compile_tex", explained):
        yield
