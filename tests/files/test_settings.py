import pytest

from mmv_arcade.profile.settings import Settings, load_settings, save_settings, settings_path

FORMAT_1 = """format = 1
effects_volume = 30   # quiet, for the train
ambience_volume = 0
full_screen = true
interface_scale = 120
less_motion = true
steady_light = true
auto_buy = true

[keys]
pause = "P"
"""


def write(home, text):
    home.mkdir(exist_ok=True)
    settings_path().write_text(text, encoding="utf-8")


def change(settings, **changes):
    before = settings.model_copy(deep=True)
    for key, value in changes.items():
        setattr(settings, key, value)
    save_settings(settings, before)


def test_two_copies_of_the_game_keep_each_others_changes(home):
    write(home, FORMAT_1)
    one, other = load_settings()[0], load_settings()[0]
    change(one, effects_volume=5, keys={"shop": "K"})
    change(other, less_motion=False, keys={"pause": "P", "hint": "J"})
    kept = load_settings()[0]
    assert (kept.effects_volume, kept.less_motion, kept.keys) == (5, False, {"shop": "K", "hint": "J"})


def test_with_no_file_the_usual_settings_hold_and_nothing_is_written(home):
    assert load_settings() == (Settings(), None)
    assert not home.exists()


def test_format_1_opens_whole_and_keeps_its_comments(home):
    write(home, FORMAT_1)
    settings, trouble = load_settings()
    assert (trouble, list(settings.model_dump().values())) == (
        None,
        [
            1,
            "",
            30,
            0,
            True,
            120,
            True,
            True,
            True,
            True,
            "",
            "best",
            False,
            "127.0.0.1:16834",
            {"pause": "P"},
        ],
    )
    change(settings, ambience_volume=10)
    assert settings_path().read_text() == FORMAT_1.replace("ambience_volume = 0", "ambience_volume = 10")


def test_settings_survive_in_a_file_that_had_only_some(home):
    write(home, '[keys]\npause = "P"\n')
    settings = load_settings()[0]
    change(settings, less_motion=True)
    assert load_settings()[0].model_dump() == settings.model_dump()


@pytest.mark.parametrize("text", ["effects_volume = 900", "not toml", "format = 2", "\0"])
def test_a_bad_file_is_set_aside_and_never_overwritten(home, text):
    for number in (1, 2):
        write(home, text)
        settings, trouble = load_settings()
        assert settings == Settings()
        assert trouble.startswith("settings.toml:1:")
        assert f"settings.toml.damaged-{number}" in trouble
        assert (home / f"settings.toml.damaged-{number}").read_text() == text


def test_a_file_damaged_while_the_game_runs_is_kept_too(home):
    write(home, "half an edi")
    change(Settings(), less_motion=True)
    assert load_settings()[0].less_motion
    assert (home / "settings.toml.damaged-1").read_text() == "half an edi"
