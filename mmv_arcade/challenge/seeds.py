"""Any text is a seed, and a seed with a generator's version is one level for ever."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from urllib.parse import quote, unquote

from mmv_arcade.challenge import generator_1
from mmv_arcade.content.levels import read_level
from mmv_arcade.sim.level import Level

# Only ever add to this. A plain seed keeps meaning version 1: a newer generator is reached by its codes.
GENERATORS = {1: generator_1.generate}
LONGEST_SEED = 48  # letters


class NewerGenerator(Exception):
    def __str__(self) -> str:
        return f"made by a newer version of the game: its generator is above {max(GENERATORS)}"


@dataclass(frozen=True)
class Challenge:
    seed: str
    version: int = 1

    @property
    def code(self) -> str:
        """Plain ASCII with no spaces, so that it survives being passed on. It ends in a check."""
        body = f"MV{self.version}-{quote(self.seed, safe='')}"
        return f"{body}-{_digest(body)[:4]}"

    @cached_property
    def text(self) -> str:
        return GENERATORS[self.version](self.seed)

    @cached_property
    def level(self) -> Level:
        return read_level(self.text, self.code)

    @cached_property
    def fingerprint(self) -> str:
        """Of the level itself: two screens that show the same one show the same puzzle."""
        return "{}-{}".format(*re.findall("....", _digest(self.text)))


def challenge_for(text: str) -> Challenge:
    """From a code, or else from a seed. Raises NewerGenerator."""
    return decode(text.strip()) or Challenge(_tidied(text))


def decode(code: str) -> Challenge | None:
    """None if it is no code. Raises NewerGenerator."""
    match = re.fullmatch(r"MV([1-9][0-9]{0,3})-(.*)-[0-9A-F]{4}", code)
    if not match or (challenge := Challenge(unquote(match[2]), int(match[1]))).code != code:
        return None
    if challenge.version not in GENERATORS:
        raise NewerGenerator
    return challenge


def is_mistyped_code(text: str) -> bool:
    """It is still a seed, like any text, but hardly the one that was meant."""
    return bool(re.match(r"(?i)\s*MV[0-9]+-", text)) and challenge_for(text).code != text.strip()


def daily(now: datetime | None = None) -> Challenge:
    return Challenge((now or datetime.now(UTC)).astimezone(UTC).date().isoformat())


def _tidied(text: str) -> str:
    """The same seed, however a keyboard composes its accents; and short enough to show."""
    seed = unicodedata.normalize("NFC", text.strip().encode(errors="backslashreplace").decode())
    return seed if len(seed) <= LONGEST_SEED else f"{seed[: LONGEST_SEED - 17]}~{_digest(seed)[:16]}"


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest().upper()
