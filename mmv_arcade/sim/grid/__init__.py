"""The live grid: lines that the player builds, and a dispatch each hour. docs/grid.md describes it."""
