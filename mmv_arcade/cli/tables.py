"""Tables for the terminal."""

from collections.abc import Sequence

from mmv_arcade.files.mistakes import printable


def print_table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints nothing where there are no rows."""
    from rich import box, console, table, text  # slow to import, and --json never needs it

    if not rows:
        return
    grid = table.Table(*(table.Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)
    for row in rows:
        grid.add_row(*(text.Text(printable(str(cell))) for cell in row))  # Text is never read as markup
    console.Console().print(grid)
