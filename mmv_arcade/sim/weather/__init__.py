"""The weather of the live grid: climates, seasons and the forecast. docs/weather.md describes it."""
