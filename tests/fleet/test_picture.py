import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

SCRIPT = Path(__file__).parents[2] / "scripts" / "picture.py"
SHOW = r"""
import sys
print("wiped\n\x1b[1A\x1b[2K\x1b[32m[b]<green>\x1b[0m" if sys.stdout.isatty() else "plain")
"""


def take(picture, code):
    command = [
        sys.executable,
        SCRIPT,
        "--prompt",
        "show",
        picture,
        "--",
        sys.executable,
        "-c",
        code,
    ]
    return subprocess.run(command, capture_output=True, text=True)


def test_it_draws_what_a_terminal_would_show_and_loads_nothing(tmp_path):
    assert take(tmp_path / "a.svg", SHOW).returncode == 0
    svg = (tmp_path / "a.svg").read_text()
    texts = {
        each.text: each.get("class") for each in ElementTree.fromstring(svg).findall(".//{*}text")
    }
    assert texts["[b]<green>"] != texts["show"]
    assert "wiped" not in texts
    assert "http" not in svg.replace('xmlns="http://www.w3.org/2000/svg"', "")


def test_a_command_that_fails_leaves_no_picture(tmp_path):
    result = take(tmp_path / "a.svg", "raise SystemExit(3)")
    assert (result.returncode, list(tmp_path.iterdir())) == (1, [])
    assert "exited with 3" in result.stderr
