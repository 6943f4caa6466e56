#!/usr/bin/python3
"""usage: refresh-man-page.py BUILD. Rewrites the commands in man/plywise.6 from their --help."""
import re
import subprocess
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parents[1] / "man/plywise.6"
BEGIN = '.\\" From here on, written by scripts/refresh-man-page.py.\n'
END = '.\\" Up to here.\n'


def escape(text: str) -> str:
    text = re.sub("`(.*?)`", r"\\fB\1\\fR", text.replace("\\", "\\e").replace("-", "\\-"))
    return re.sub(r"^(?=[.'])", r"\\&", text, flags=re.M)


def sentence(text: str) -> str:
    return escape(text[0].upper() + text[1:]) + "."


def option_entry(line: str) -> str:
    match = re.fullmatch(r"  (--\S+)(?: (\S+))? +(.*)", line)
    if not match:
        sys.exit(f"cannot read this line of --help: {line}")
    name, value, text = match.groups()
    heading = f'.BI {escape(name)} " {escape(value)}"' if value else f".B {escape(name)}"
    return f".TP\n{heading}\n{escape(text)}\n"


def paragraph(text: str) -> str:
    if text.startswith("Options"):
        return "".join(map(option_entry, text.splitlines()[1:]))
    return f".PP\n.nf\n{escape(text)}\n.fi\n" if text[0] == " " else f".PP\n{escape(text)}\n"


def help_paragraphs(build: str, *command: str) -> list[str]:
    text = subprocess.check_output([f"{build}/plywise", *command, "--help"], encoding="utf-8")
    return text.strip().split("\n\n")


def command_section(build: str, name: str) -> str:
    title, usage, *rest, _common_options = help_paragraphs(build, name)
    heading = usage.removeprefix("usage: plywise ").removesuffix(" [OPTION...]")
    summary = sentence(title.split(": ", 1)[1])
    return f".SS {escape(heading)}\n{summary}\n" + "".join(map(paragraph, rest))


def main(build: str) -> None:
    overview = {part.split(":")[0]: part for part in help_paragraphs(build)}
    names = re.findall(r"^  (\w+)", overview["Commands"], re.M)
    written = (".SH OPTIONS\nEvery command takes these.\n"
               + paragraph(overview["Options for all commands"])
               + ".SH COMMANDS\n" + "".join(command_section(build, name) for name in names))
    old = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(old.split(BEGIN)[0] + BEGIN + written + END + old.split(END)[1],
                    encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
