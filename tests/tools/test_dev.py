import sys
from importlib.metadata import requires

import pytest

from tools import dev


def test_a_python_too_new_for_the_wheels_gives_way_to_a_suitable_one(monkeypatch):
    versions = {sys.executable: "3.14", "python3.12": "3.12"}
    monkeypatch.setattr(dev, "version_of", lambda python: versions.get(python[0]))
    assert dev.suitable_python() == ["python3.12"]


def test_with_no_suitable_python_it_says_which_to_get(monkeypatch):
    monkeypatch.setattr(dev, "version_of", lambda python: "3.10")
    with pytest.raises(dev.SetupError, match=r"Install Python 3\.13"):
        dev.suitable_python()


@pytest.mark.parametrize("running", ["3.14", "3.9"])
def test_python_3_14_alone_will_do(monkeypatch, running):
    versions = {sys.executable: running, "python3.14": "3.14"}
    monkeypatch.setattr(dev, "version_of", lambda python: versions.get(python[0]))
    assert versions[dev.suitable_python()[0]] == "3.14"


def installed(monkeypatch, no_wheel):
    commands = []
    monkeypatch.setattr(dev, "has_wheel", lambda python, pin: dev.name_of(pin) not in no_wheel)
    monkeypatch.setattr(dev, "run", lambda command, purpose: commands.append(command))
    dev.install(sys.executable, "[dev]")
    assert all("--prefer-binary" in command for command in commands)
    return commands


def test_where_every_pin_has_a_wheel_the_project_is_installed_as_it_stands(monkeypatch):
    (command,) = installed(monkeypatch, no_wheel=[])
    assert command[-2:] == ["--editable", ".[dev]"]


def test_a_pin_with_no_wheel_gives_way_to_a_later_release(monkeypatch):
    libraries, game = installed(monkeypatch, no_wheel=["pymunk"])
    by_name = {dev.name_of(word): word for word in libraries}
    assert (by_name["pymunk"], by_name["pillow"]) == ("pymunk>=7.4,<8", "pillow~=11.3")
    assert "arcade" not in by_name and "pytest" in by_name
    assert "--no-deps" in game and "arcade" in map(dev.name_of, game)
    assert {dev.name_of(pin) for pin in requires("arcade") if "extra" not in pin} <= set(by_name)


def test_a_version_is_asked_of_the_program_itself():
    assert dev.version_of([sys.executable]) == "{}.{}".format(*sys.version_info)
    assert dev.version_of(["no-such-python"]) is None


def test_packages_that_it_may_not_install_are_named(monkeypatch):
    monkeypatch.setattr(dev.shutil, "which", lambda program: None)
    with pytest.raises(dev.SetupError, match=r"Install these first.*xvfb.*libgl1-mesa-dri"):
        dev.install_system_packages(dev.missing_for_screen())
