"""A challenge on the live grid, played through the window."""

from pathlib import Path

from arcade import key

from mmv_arcade.bots import grid
from mmv_arcade.challenge.records import Records
from mmv_arcade.challenge.seeds import Challenge, daily, weekly
from mmv_arcade.challenge.splits import game_time
from mmv_arcade.challenge.verification import verify_replay
from mmv_arcade.formats.atomic import atomic_write
from mmv_arcade.formats.paths import home
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import read_replay
from tests.ui.test_layout import check

HELLO = Challenge("hello", 2)
RUN = Path(__file__).parents[1] / "golden" / "challenge-2.replay"


def test_the_picker_offers_the_grid_first_and_a_code_picks_its_own_generator(player, monkeypatch):
    monkeypatch.setattr(player.window.pars, "of", lambda challenge: None)
    player.resize(1024, 640)
    player.click("Challenges")
    assert player.sees(daily(version=2).fingerprint)
    check(player)
    player.click("Weekly")
    assert player.sees(weekly(version=2).fingerprint)
    player.click("Classic")
    assert player.sees(weekly().fingerprint)
    player.type(HELLO.code)
    player.wait(0.5)
    assert player.sees(HELLO.fingerprint)
    player.click("Classic")
    assert player.sees(Challenge("hello").fingerprint)


def test_a_ranked_run_has_the_grid_s_clock_a_par_and_no_hints_and_verifies(player):
    winning = read_replay(Archive(RUN)).recording
    atomic_write(home() / "pars" / f"{HELLO.fingerprint}-{grid.VERSION}.replay", RUN.read_bytes())
    player.resize(1024, 640)
    player.window.race(HELLO)
    race = player.screen.race
    player.press(key.H)
    assert player.sees("A ranked run has no hints.")

    def run_to(tick):
        race.paused = False
        while race.session.tick < tick:
            race.advance(1 / race.ticks_per_second)
        race.paused = True

    for tick, order, _ in winning.orders:
        run_to(tick)
        assert race.order([order], "") is None
    run_to(winning.ticks - 1)
    race.take_events()  # their dialogs have been answered
    player.wait(0.5)  # for the forecast to catch up
    assert player.sees(f"Par {game_time(winning.ticks, HELLO.level)}")
    assert player.sees(f"{race.session.tick // 600}:{race.session.tick % 600 / 10:05.2f}")
    check(player)

    player.click("Play")
    player.wait(0.2)
    assert player.sees("Gold medal: a personal best!")
    check(player)
    (run,) = Records(HELLO).ranking
    session, challenge, attempt = verify_replay(Archive(run.replay))
    assert (challenge, attempt.ranked, session.hash()) == (HELLO, True, winning.hash)
