"""Record what a command shows in a terminal, as an SVG that loads nothing from elsewhere.

python scripts/picture.py docs/pictures/tree.svg -- kubesettle tree deployment/web
"""

import argparse
import contextlib
import io
import os
import pty
import re
import shlex
import subprocess
import termios
from pathlib import Path

from rich.console import Console
from rich.text import Text

_REDRAWING = re.compile(r"(\r*\n|\r|\x1b\[\d*[AFJK])")
_WEB_FONT = re.compile(r"\s*@font-face\s*\{[^}]*\}")
_FONTS = "ui-monospace, Menlo, Consolas, DejaVu Sans Mono, monospace"


def record(command: list[str], width: int) -> tuple[str, int]:
    """All that the command writes to a terminal so wide, and its exit code."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (50, width))
    env = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    env |= {"TERM": "xterm-256color", "COLUMNS": str(width)}
    output = b""
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=theirs, stderr=theirs, env=env
    ) as process:
        os.close(theirs)
        with contextlib.suppress(OSError):  # how Linux says that the other end has closed
            while chunk := os.read(ours, 65536):
                output += chunk
    os.close(ours)
    return output.decode(errors="replace"), process.returncode


def last_screen(output: str) -> str:
    """Without the progress that was drawn and then wiped. Whatever is revisited counts as wiped."""
    lines = [""]
    for piece in _REDRAWING.split(output):
        if piece.endswith("\n"):
            lines.append("")
        elif not _REDRAWING.fullmatch(piece):
            lines[-1] += piece
        elif piece[-1] in "AF":
            lines[max(len(lines) - 1 - int(piece[2:-1] or 1), 0) :] = [""]
        elif piece in ("\r", "\x1b[2K"):
            lines[-1] = ""
    return "\n".join(lines).rstrip("\n")


def draw(prompt: str, screen: str, width: int) -> str:
    console = Console(record=True, width=width, file=io.StringIO(), color_system="truecolor")
    console.print(Text.assemble(("$ ", "dim"), (prompt, "bold")))
    console.print(Text.from_ansi(screen), no_wrap=True, overflow="ellipsis")
    svg = _WEB_FONT.sub("", console.export_svg(title="", unique_id="picture"))
    svg = re.sub(r"\s*<!--.*?-->", "", svg)
    return svg.replace("Fira Code, monospace", _FONTS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--width", type=int, default=120, help="columns; longer lines are cut")
    parser.add_argument("--prompt", help="the command line to show, if not the real one")
    parser.add_argument("--exit-code", type=int, default=0, help="the one that is expected")
    parser.add_argument("picture", type=Path)
    parser.add_argument("command", nargs="+")
    options = parser.parse_args()
    try:
        output, code = record(options.command, options.width)
    except OSError as error:
        parser.error(f"cannot run {options.command[0]}: {error.strerror}")
    if code != options.exit_code:
        parser.exit(1, f"{output}the command exited with {code}, not {options.exit_code}\n")
    prompt = options.prompt or shlex.join(options.command)
    options.picture.parent.mkdir(parents=True, exist_ok=True)
    options.picture.write_text(draw(prompt, last_screen(output), options.width), encoding="utf-8")


if __name__ == "__main__":
    main()
