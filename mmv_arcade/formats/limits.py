"""The sizes beyond which input is refused at once."""

from mmv_arcade.engine.fields import HIGHEST_TIER, LARGEST_NUMBER

MEGABYTE = 1024 * 1024

MAP_SIDE = 512
LEVEL_BYTES = 8 * MEGABYTE
ORDERS_BYTES = 256 * MEGABYTE
RECORDING_BYTES = 256 * MEGABYTE  # a save or a replay, unpacked
LINE_BYTES = 8 * MEGABYTE
RUN_DAYS = 10_000
NUMBER = LARGEST_NUMBER
TIER = HIGHEST_TIER
NAME = 200  # characters
RUNNER_NAME = 40  # characters
TIMING_ENTRIES = 20_000  # in each of a run's lists: order times, pauses and speeds
FOLDER_FILES = 1000  # in a folder that is ranked
FOLDER_BYTES = 1024 * MEGABYTE
RIVAL_DAYS = 1000  # in a run that is ranked or raced against
RING = 500  # tiles
ROUNDS = 1000
LEVEL_EVENTS = 1000
EFFECTS = 100  # in one list of one event

PACK_BYTES = 64 * MEGABYTE  # unpacked
PACK_FILES = 1000
PACK_LEVELS = 100
PACK_DEPTH = 6  # folders, one inside another
CATALOGUE_BYTES = 4 * MEGABYTE
PACKS_ON = 16  # in one game
PICTURE_BYTES = 1 * MEGABYTE
PICTURE_SIDE = 1024  # pixels
PICTURES = 32  # in one game, each with its night layer
HEIGHTMAP_BYTES = 128 * MEGABYTE
HEIGHTMAP_SIDE = 8192  # pixels

SCRIPTS = 64  # files
SCRIPTS_BYTES = 16 * MEGABYTE  # in all of them
SCRIPT_WORDS = 300_000
DECLARATIONS = {
    "global": 1000,
    "map": 32,
    "network": 8,
    "agent": 64,
    "unit": 256,
    "zone": 32,
    "extend": 256,
    "rule": 2000,
}
BINS = 32  # in one kind
RULE_LINES = 64
FORMULA_SYMBOLS = 200  # names, numbers and signs
LIKENESS = 16  # kinds, each like the next
CHAIN = 64  # rules, one after another
RADIUS = 64
EVENTS = 1000  # different ones
PAINTS = 10_000  # in one level
