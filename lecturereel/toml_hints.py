"""Says how to fix the slips that people make when they type TOML."""

import re
import tomllib

_HINTS = (
    (r"^```", "Delete the ``` lines that came along from a web page or a chat."),
    (r"[“”‘’]", 'Use straight quotes, "like this"; a word processor has curled these.'),
    (r"\d[−–—]|[−–—]\.?\d", "Use the keyboard's hyphen as the minus sign."),
    (
        r"[\u00a0\u2009\u202f\u3000\u200b\ufeff]",
        "The line has a special or invisible space; type a plain one.",
    ),
    (r"[\uff01-\uff5e]", "The line has full-width characters; type plain ones."),
    (r'=\s*"[^"]*\\', "In double quotes a backslash must be doubled; or use 'single quotes'."),
    (r"\d\s*%", "Leave out the % sign: write 0.8 for 80%. Shares may also sum to 100."),
    (r"=\s*-?\d+,\d+\s*(#|$)", "Write decimals with a point and thousands without a comma: 0.5, 1000."),
    (r"[=\[,]\s*-?\.\d|\d\.\s*([,\]#]|$)", "A decimal point needs a digit on each side: 0.5, 1.0."),
    (r"[=\[,]\s*-?0\d", "A number cannot start with an extra 0."),
    (r"\d\s*/\s*\d", "Write a fraction as a decimal: 0.333."),
    (r"=\s*(\(|-?[\d.]+\s*,)", "Put a list in square brackets: [0.5, 0.5]."),
    (r"=\s*\[.*(\d\s+[\d-]|;)", "Separate the entries of a list with commas."),
    (r"=\s*\[?\s*([^\W\d]|\d+p)", 'Put text in quotes: "like this".'),
    (r"^\s*(//|;)", "Start a comment with #."),
    (r"^\s*[\w.]+\s*:", "Write key = value, with an equals sign."),
    (r"=\s*(#.*)?$", "Give the key a value, or delete the line to keep the default."),
)


def hint(line: str) -> str:
    return next((advice for pattern, advice in _HINTS if re.search(pattern, line)), "")


def explain(error: tomllib.TOMLDecodeError, text: str) -> str:
    """The parser's complaint, with the line it means and the likely fix."""
    position = re.search(r"line (\d+)", str(error))
    lines = text.rstrip().split("\n")
    line = lines[min(int(position[1]), len(lines)) - 1 if position else -1].strip("\r\t ")
    repeated = re.search("twice|overwrite", str(error))
    advice = "Each table and key may appear once; merge the two." if repeated else hint(line[:1000])
    return f"not valid TOML: {error}\n    {line[:200]}\n{advice}".rstrip()
