"""The manual's examples are run, and its links and lists checked, so they cannot go stale."""

import json
import re
from pathlib import Path

import click

from mmv_arcade.cli import main
from mmv_arcade.content.json_schema import json_schema

DOCS = Path(__file__).parents[1] / "docs"
README = DOCS.parent / "README.md"


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_example_orders_give_the_example_report(cli):
    orders, report = examples("commands.md", "json")
    Path("orders").write_text(orders)
    result = cli("run", "river-valley", "--orders", "orders", "--days", 1, "--json")
    assert json.loads(result.stdout) == json.loads(report)


def test_the_example_level_wins_its_goal(cli):
    Path("pond.toml").write_text(examples("levels.md", "toml")[-1])
    assert json.loads(cli("run", "pond.toml", "--days", 1, "--json").stdout)["won_at"] == 240


def test_the_first_level_goes_as_the_manual_says(cli):
    land, cities, goal, _ = examples("levels.md", "toml")
    Path("pass.toml").write_text(f"{land}\n{cities}")
    assert cli("level", "check", "pass.toml").stderr.startswith(examples("levels.md", "text")[0])
    Path("pass.toml").write_text(f"{land}\n{cities.replace('[9, 3]', '[8, 3]')}\n{goal}")
    assert cli("level", "check", "pass.toml").stderr == "No mistakes in pass.toml.\n"
    assert cli("solve", "pass.toml").exit_code == 0


def test_the_grids_example_level_gives_the_example_record(cli):
    Path("peak.toml").write_text(examples("grid.md", "toml")[0])
    report = json.loads(cli("run", "peak.toml", "--ticks", 1, "--json").stdout)
    assert report["grid"] == json.loads(examples("grid.md", "json")[0])


def schema_keys(what):
    """Each key that holds a value or names, as `rules.plant.NAME.cost`, with its entry in the schema."""
    schema = json.loads(json_schema(what))

    def table_of(entry):
        return schema["$defs"][entry["$ref"].split("/")[-1]] if "$ref" in entry else None

    def keys(table, above):
        for key, entry in table["properties"].items():
            if inner := table_of(entry) or table_of(entry.get("items", {})):
                yield from keys(inner, f"{above}{key}.")
                continue
            yield above + key, {**entry, "required": key in table.get("required", ())}
            if inner := table_of(entry.get("additionalProperties", {})):
                yield from keys(inner, f"{above}{key}.NAME.")

    return dict(keys(schema, ""))


def named_in(page):
    """The words in backticks."""
    return set(
        re.findall(r"\w+", " ".join(re.findall(r"`([^`\n]+)`", (DOCS / page).read_text(encoding="utf-8"))))
    )


def test_the_reference_has_every_key_of_a_level_as_the_schema_has_it_and_no_other():
    manual = (DOCS / "levels.md").read_text(encoding="utf-8")
    rows = {
        key: rest for key, *rest in re.findall(r"^\| `([\w.]+)` \| ?(.*?) \| (.*) \|$", manual, re.MULTILINE)
    }
    keys = schema_keys("level")
    story = {key for key in keys if key.split(".")[0] in ("event", "step", "medals")}
    assert rows.keys() == keys.keys() - story
    for key, (left_out, means) in rows.items():
        default = keys[key].get("default", "")
        assert left_out == (
            "required" if keys[key]["required"] else "" if default == "" else f"`{json.dumps(default)}`"
        )
        assert means.startswith(keys[key]["description"])
    assert {part for key in story for part in key.split(".")} <= named_in("events.md") | named_in("levels.md")


def test_the_boards_page_names_every_key_of_a_board():
    assert {part for key in schema_keys("board") for part in key.split(".")} <= named_in("board.md")


def prose(page):
    """A page without its code blocks."""
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(text):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text)


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    dead = []
    for page in (README, *DOCS.glob("*.md"), *(DOCS.parent / "resources").rglob("*.md")):
        for path, anchor in links(prose(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                dead.append(f"{page.name}: {path}#{anchor}")
    assert not dead


def test_the_readmes_table_lists_every_page():
    listed = {path for path, _ in links(prose(README).split("## Manual")[1]) if path.startswith("docs/")}
    assert listed == {f"docs/{page.name}" for page in DOCS.glob("*.md")}


def commands(group, above=""):
    for name in group.list_commands(click.Context(group)):
        command = group.get_command(click.Context(group), name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{above}{name} ")
        else:
            yield above + name, command


def test_the_commands_page_has_every_command_with_its_flags():
    preamble, *rows = prose(DOCS / "commands.md").split("\n| ")
    for name, command in commands(main):
        (row,) = (row for row in rows if re.search(rf"`{name}[ `]", row.split(" | ")[0]))
        flags = {flag for param in command.params if isinstance(param, click.Option) for flag in param.opts}
        assert flags <= set(re.findall(r"--[\w-]+", preamble + row)), name
