"""The sizes beyond which input is refused at once."""

MEGABYTE = 1024 * 1024

MAP_SIDE = 512
LEVEL_BYTES = 8 * MEGABYTE
ORDERS_BYTES = 256 * MEGABYTE
RUN_DAYS = 10_000
NUMBER = 10**9
TIER = 100
