"""The ranges in pyproject.toml leave out the releases that are known not to work."""

import tomllib

import pytest
import tomli
from packaging.requirements import Requirement

from mmv_arcade.content.editing.splicing import put
from tools.dev import ROOT

INTEL_MAC = {"sys_platform": "darwin", "platform_machine": "x86_64"}


def allowed(name, version, machine=None):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    return all(
        version in requirement.specifier
        for requirement in map(Requirement, listed)
        if requirement.name == name and (not requirement.marker or requirement.marker.evaluate(machine))
    )


@pytest.mark.parametrize(
    ("name", "fails", "works"),
    [
        ("tomli", "2.3.0", "2.4.0"),  # TOML 1.1
        ("tomlkit", "0.14.0", "0.15.0"),  # TOML 1.1
    ],
)
def test_a_lower_bound_is_a_release_that_works(name, fails, works):
    assert allowed(name, works) and not allowed(name, fails)


def test_only_an_intel_mac_is_held_to_the_last_cryptography_with_a_wheel_for_it():
    assert allowed("cryptography", "48.0.1", INTEL_MAC) and not allowed("cryptography", "49.0.0", INTEL_MAC)
    assert allowed("cryptography", "49.0.0", INTEL_MAC | {"platform_machine": "arm64"})


def test_an_inline_table_of_many_lines_can_be_edited():
    text = "start = {\n  money = 5, # to begin with\n  day = 1,\n}\n"
    edited = put(text, {("start", "money"): 6})
    assert edited == text.replace("5", "6")
    assert tomli.loads(edited) == {"start": {"money": 6, "day": 1}}
