import sys

import pytest

from tools import dev


def test_a_python_too_new_for_the_wheels_gives_way_to_a_suitable_one(monkeypatch):
    versions = {sys.executable: "3.14", "python3.12": "3.12"}
    monkeypatch.setattr(dev, "version_of", lambda python: versions.get(python[0]))
    assert dev.suitable_python() == ["python3.12"]


def test_with_no_suitable_python_it_says_which_to_get(monkeypatch):
    monkeypatch.setattr(dev, "version_of", lambda python: "3.14")
    with pytest.raises(dev.Stop, match=r"Install Python 3\.13"):
        dev.suitable_python()


def test_a_version_is_asked_of_the_program_itself():
    assert dev.version_of([sys.executable]) == "{}.{}".format(*sys.version_info)
    assert dev.version_of(["no-such-python"]) is None


def test_packages_that_it_may_not_install_are_named(monkeypatch):
    monkeypatch.setattr(dev.shutil, "which", lambda program: None)
    with pytest.raises(dev.Stop, match=r"Install these first.*xvfb.*libgl1-mesa-dri"):
        dev.install_system_packages(dev.missing_for_screen())
