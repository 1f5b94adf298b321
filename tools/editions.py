"""Add the shipped levels, as they now stand, to levels/editions.txt. Run it after changing one.

python -m tools.editions
"""

from mmv_arcade.content.any_level import load_any
from mmv_arcade.content.editions import EDITIONS_FILE, edition_digest, listed_editions
from mmv_arcade.content.shipped import shipped_levels


def unlisted() -> list[str]:
    digests = {edition_digest(load_any(level.path)): level.id for level in shipped_levels()}
    return [f"{digest} {level}\n" for digest, level in digests.items() if digest not in listed_editions()]


if __name__ == "__main__":
    lines = unlisted()
    with EDITIONS_FILE.open("a", encoding="ascii", newline="\n") as file:
        file.writelines(lines)
    print(f"Added {len(lines)} to {EDITIONS_FILE.name}.")
