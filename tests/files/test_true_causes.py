"""A file of the wrong kind, or with another language's habits, is told what is really wrong with it."""

import io
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from mmv_arcade.content.shipped import find_level
from mmv_arcade.formats.diagnostics import FENCE
from tests.making import level_text

ORDER = '{"tick": 0, "do": "build", "kind": "city", "at": [0, 0]}'
RUN = ("run", "coast", "--ticks", 1, "--orders")


def said(cli, command, text):
    Path("f").write_text(text, encoding="utf-8")
    result = cli(*command, "f")
    assert result.exit_code == 1
    return [line for line in result.stderr.splitlines() if line.startswith("f:")]


def test_a_comment_in_another_style_is_one_mistake_whatever_it_holds(cli):
    text = (
        "/*\n  Shingles are split.\n*/\n// unit X\n/* a */ global Logs ; b\n-- c\n"
        "globalRule g\n  Logs out 1// d\nend\n"
    )
    assert said(cli, ("rules", "check"), text) == [
        "f:1:1: a comment begins with #, not /*, on each of its lines",
        "f:4:1: a comment begins with #, not //",
        "f:5:1: a comment begins with #, not /*",
        "f:5:21: a comment begins with #, not ;",
        "f:6:1: a comment begins with #, not --",
        "f:8:13: a comment begins with #, not //",
    ]


def test_those_marks_may_stand_in_text_and_in_comments(cli):
    Path("f").write_text('unit A  # see // and /*\n  about "http://a ; b /* c"\n  look a//b\nend\n')
    assert cli("rules", "check", "f").exit_code == 0


def test_a_level_is_told_how_its_comments_begin(cli):
    assert said(cli, ("level", "check"), "// one\n" + level_text(".", "[start]\nmoney = 1 // two")) == [
        "f:1:1: not valid TOML: a comment begins with #",
        "f:8:11: not valid TOML: a comment begins with #",
    ]


@pytest.mark.parametrize(
    ("command", "text"),
    [
        (("level", "check"), level_text(".")),
        (("solve",), level_text(".")),
        (("board", "run"), find_level("makers-valley").read_text(encoding="utf-8")),
        (("rules", "check"), "global Logs\n"),
        (RUN, ORDER + "\n"),
    ],
    ids=["check", "solve", "board", "script", "orders"],
)
def test_a_markdown_fence_is_named(cli, command, text):
    last = text.count("\n") + 2
    assert said(cli, command, f"```toml\n{text}```\n") == [f"f:1:1: {FENCE}", f"f:{last}:1: {FENCE}"]


def test_a_fence_round_dice_is_named(cli):
    assert said(cli, ("board", "run", "--dice"), "```\n1 2 3\n```") == [f"f:1:1: {FENCE}"]


@pytest.mark.parametrize(
    ("marked", "cause"),
    [
        ("@# first", "no comments"),
        ("  @// first", "no comments"),
        (f"{ORDER} @/* first */", "no comments"),
        (f"{ORDER}@,", "no trailing comma"),
        (f"{ORDER[:-1]}@, }}", "no trailing comma"),
        (f"{ORDER[:-2]}@,]}}", "no trailing comma"),
        ("{@'tick': 0}", "double quotes"),
        ('{"on": @True}', "lower case"),
    ],
)
def test_orders_are_told_what_json_does_not_allow(cli, marked, cause):
    (message,) = said(cli, RUN, marked.replace("@", ""))
    assert message.startswith(f"f:1:{marked.index('@') + 1}: ") and cause in message


@pytest.mark.parametrize(
    "command",
    [
        "level check",
        "level edit",
        "level preview --out p",
        "play",
        "run --days 1",
        "solve",
        "board run",
        "rules check",
    ],
)
def test_a_picture_or_a_zip_is_not_told_to_be_saved_as_utf_8(cli, command):
    Image.new("RGB", (1, 1)).save("f", "PNG")
    result = cli(*command.split(), "f")
    assert result.exit_code == 1 and "f: this is a PNG image, not a plain text file\n" in result.stderr

    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("level.toml", level_text("."))
    Path("f").write_bytes(packed.getvalue())
    result = cli(*command.split(), "f")
    assert result.exit_code == 1 and "a save" in result.stderr and "UTF-8" not in result.stderr


@pytest.mark.parametrize("text", [f"[\n  {ORDER},\n  {ORDER}\n]", f"/*\n  First\n*/\n{ORDER}"])
def test_a_list_or_a_comment_of_many_lines_is_one_mistake(cli, text):
    assert len(said(cli, RUN, text)) == 1


def test_a_stray_nul_is_not_taken_for_another_encoding(cli):
    assert said(cli, ("rules", "check"), "global A\0") == [
        "f:1:9: a NUL character stands here; plain text has none"
    ]


@pytest.mark.parametrize(
    ("demand", "cause"),
    [
        ("nan", "must be a number, not nan"),
        ("2e6", "is above the limit of 1,000,000"),
        ("-0.5", "must be at least 0, not -0.5"),
    ],
)
def test_a_decimal_out_of_range_is_told_its_cause(cli, demand, cause):
    text = f'name = "A"\nruleset = "grid"\nmap.terrain = "..."\n[[city]]\nat = [0, 0]\ndemand = {demand}\n'
    assert said(cli, ("level", "check"), text) == [f"f:6:1: city #1.demand {cause}"]
