"""Names, timing, records, `verify`, `challenge rank` and assisted runs."""

import json
import os
from html.parser import HTMLParser
from pathlib import Path

import pytest

from mmv_arcade.challenge import pars
from mmv_arcade.challenge.bot_match import match_with_bot
from mmv_arcade.challenge.comparisons import standard_comparisons, time_lost
from mmv_arcade.challenge.ghosts import RivalGhost
from mmv_arcade.challenge.race import Race
from mmv_arcade.challenge.records import Records, folder_of
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.engine.session import StampedOrder
from mmv_arcade.engine.tiles import Tile
from mmv_arcade.formats.json_lines import write_lines
from mmv_arcade.formats.orders import order_lines
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.header import read_header
from mmv_arcade.sim.buildings.orders import Build, Scrap, Upgrade
from mmv_arcade.sim.grid.orders import Connect, Disconnect
from tests.challenge.racing import GOLDEN_RUN, HELLO, WINNING, replay_of, run_ticks, won_race
from tests.making import edited, members_of

# A ranked run as the released game wrote it.
NAMELESS = edited(GOLDEN_RUN.read_bytes(), "makers-valley.json", '"ranked": false', '"ranked": true')
MARKUP = "<script>x</script>[b]&\x1b[2J\u202e\n../é"


def stamped(*orders):
    return [StampedOrder(tick, order) for tick, order in enumerate(orders)]


@pytest.fixture
def golden_bot(monkeypatch):
    """The bot plays the golden run, without searching. Returns a list with an entry for each time."""
    calls = []
    monkeypatch.setattr(pars, "_best_run", lambda *_: calls.append(1) or GOLDEN_RUN.read_bytes())
    return calls


def test_verify_prints_the_name_the_timing_and_what_it_cannot_prove(cli, golden_bot):
    Path("r").write_bytes(replay_of(won_race(), "Ann"))
    attempt = json.loads(cli("verify", "r", "--json").stdout)["attempt"]
    assert (attempt["runner"], attempt["assisted"], attempt["bot_match"]["flagged"]) == ("Ann", False, True)
    assert attempt["pauses"] == [
        {"tick": 0, "real_time": 0, "length": 3000},
        {"tick": 20, "real_time": pytest.approx(4000, abs=1), "length": pytest.approx(2000, abs=1)},
    ]
    assert [(change["tick"], change["speed"]) for change in attempt["speeds"]] == [(0, 1), (20, 8)]
    expected = [
        6000 + (tick - 20) * 6.25 if tick > 20 else tick and 3000 + tick * 50 for tick, _, _ in WINNING.orders
    ]
    assert attempt["order_times"] == pytest.approx(expected, abs=1)

    said = cli("verify", "r").stdout
    for words in (
        "Runner    Ann",
        "2, for 0:05.00",
        "1x for 0:01.00; 8x",
        "build kind=",
        "FLAGGED",
        "Unproven  who",
    ):
        assert words in said
    assert len(golden_bot) == 1, "the second call finds the bot's run in the cache"


def test_new_data_is_in_a_member_that_the_released_game_passes_over():
    def attempt_keys(data):
        return json.loads(members_of(data)["makers-valley.json"])["attempt"].keys()

    assert attempt_keys(replay_of(won_race(), "Ann")) == attempt_keys(GOLDEN_RUN.read_bytes())


def test_a_copy_of_the_bot_is_flagged_despite_other_ticks_tiers_and_padding():
    bot = stamped(*(Build("gas", Tile(x, 0)) for x in range(4)), Connect("line", Tile(0, 0), Tile(5, 5)))
    copy = stamped(
        *(Build("wind", Tile(x, 9)) for x in range(30)),
        *(Build("gas", Tile(x, 0), 2) for x in range(3)),
        Connect("line", Tile(5, 5), Tile(0, 0)),
    )
    assert match_with_bot(copy, bot) == (5, 4, 0) and match_with_bot(copy, bot).flagged
    assert not match_with_bot(copy[:-1], bot).flagged and not match_with_bot([], []).flagged


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"runner": "x" * 41}, "name is above the limit of 40 characters"),
        ({"order_times": [0] * 20_001}, "above the limit of 20,000 entries"),
        ({"order_times": [0, 0]}, "2 order times for 1 orders"),
        ({"order_times": [10**6]}, "its order times go back, or pass the run's end"),
        ({"order_times": [-1]}, "damaged: in attempt.json"),
        ({"assisted": True}, "both ranked and assisted"),
    ],
)
def test_bad_details_are_refused(cli, changes, said):
    race = Race(HELLO)
    race.order([WINNING.orders[0].order], "")
    Path("r").write_bytes(pack_details(race, changes))
    result = cli("verify", "r", "--no-bot")
    assert result.exit_code == 1 and said in result.stderr


def pack_details(race, changes):
    data = replay_of(race)
    details = members_of(data)["attempt.json"].decode()
    return edited(data, "attempt.json", details, json.dumps(json.loads(details) | changes))


def test_a_run_that_passes_the_timing_limit_goes_on_and_still_verifies(cli, monkeypatch):
    monkeypatch.setattr("mmv_arcade.challenge.timing.TIMING_ENTRIES", 2)
    race = Race(HELLO)
    race.paused = False
    for race.speed in (1, 2, 4):
        run_ticks(race, 2)
        race.pass_real_time(1, in_menu=True)
    Path("r").write_bytes(replay_of(race))
    assert len(race.attempt().pauses) == 2 and "reached its limit" in cli("verify", "r", "--no-bot").stdout


def test_a_friends_run_in_the_records_folder_is_a_rival_even_under_the_same_name(home, monkeypatch):
    monkeypatch.setenv("MMV_ARCADE_HOME", str(home / "friend"))
    friends = replay_of(won_race(), "Sam")
    monkeypatch.setenv("MMV_ARCADE_HOME", str(home))
    folder_of(HELLO).mkdir(parents=True)
    (folder_of(HELLO) / "friend.replay").write_bytes(friends)
    records = Records(HELLO)
    assert (records.attempts, records.best_segments, len(records.rivals)) == ([], [], 1)

    (folder_of(HELLO) / "own.replay").write_bytes(replay_of(won_race(40), "Sam"))
    assert Records(HELLO).best.replay.name == "own.replay"
    (folder_of(HELLO) / "old.replay").write_bytes(NAMELESS)
    records = Records(HELLO)
    assert [run.replay.name for run in records.ranking] == ["old.replay", "own.replay"]

    best, segments, bot = standard_comparisons(records, [5])
    slower = won_race(40).splits.ticks
    assert sum(time_lost(slower, best)) == slower[-1] - WINNING.ticks > 0
    assert segments.splits[-1] <= best.splits[-1] and time_lost(slower, bot) == [slower[0] - 5]


def test_records_open_only_the_replays_that_are_new_or_changed(monkeypatch):
    folder_of(HELLO).mkdir(parents=True)
    one, other = folder_of(HELLO) / "one.replay", folder_of(HELLO) / "other.replay"
    one.write_bytes(replay_of(won_race()))
    assert len(Records(HELLO).attempts) == 1

    opened, read = [], Archive._read
    monkeypatch.setattr(Archive, "_read", lambda archive, path: opened.append(path) or read(archive, path))
    other.write_bytes(replay_of(won_race(40)))
    assert len(Records(HELLO).attempts) == 2 and set(opened) == {other}
    one.write_bytes(edited(one.read_bytes(), "makers-valley.json", '"ranked": true', '"ranked": false'))
    assert [run.replay for run in Records(HELLO).attempts] == [other]


def test_ghosts_follow_the_orders():
    a, b, c = (Tile(x, 0) for x in range(3))
    lines = Connect("line", a, b), Connect("line", b, c)
    ghosts = RivalGhost(stamped(Build("gas", a), Upgrade(a), *lines, Disconnect(c, b), Scrap(a)))
    seen = []
    for tick in range(6):
        ghosts.advance_to(tick)
        seen.append(([built.tier for built in ghosts.buildings.values()], len(ghosts.lines)))
    assert seen == [([1], 0), ([2], 0), ([2], 1), ([2], 2), ([2], 1), ([], 0)]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_a_folder_is_ranked_with_its_refused_files(cli, golden_bot):
    fast = replay_of(won_race(), MARKUP)
    files = {
        "a-cut": fast[:300],
        "fast": fast,
        "fast-again": fast,
        "forged": edited(fast, "makers-valley.json", '"splits": [', '"splits": [1, '),
        "more/slow": replay_of(won_race(40), "Bo"),
        "old": NAMELESS,
        "other": (GOLDEN_RUN.parent / "landscape-1.replay").read_bytes(),
        "tool": replay_of(won_race(), "Tool", ranked=False, assisted=True),
        "unfinished": replay_of(Race(HELLO)),
        ".verified": b"",
    }
    Path("runs/more").mkdir(parents=True)
    for name, data in files.items():
        Path("runs", name).write_bytes(data)
    result = json.loads(cli("challenge", "rank", "runs", "--json", "--html", "runs/page.html").stdout)
    (board,) = result["leaderboards"]
    assert board["code"] == HELLO.code and len(golden_bot) == 1
    assert [(run["place"], run["file"], run["runner"]) for run in board["runs"]] == [
        (1, "fast", MARKUP),
        (1, "old", ""),
        (3, "more/slow", "Bo"),
        (None, "tool", "Tool"),
    ]
    reasons = {one["file"]: one["reason"] for one in result["refused"]}
    expected = {
        "a-cut": "damaged",
        "fast-again": "a copy of fast",
        "forged": "differs in its splits",
        "other": "not a run of a challenge",
        "unfinished": "does not reach the goal",
    }
    assert reasons.keys() == expected.keys() and all(expected[name] in reasons[name] for name in expected)

    page = Page(Path("runs/page.html").read_text(encoding="utf-8"))
    assert "script" not in page.tags and r"<script>x</script>[b]&\x1b[2J\u202e\n../é" in page.texts
    assert {"assisted, matches the bot", "this is a copy of fast"} <= set(page.texts)


def test_the_plain_leaderboard_keeps_names_as_text_and_survives_odd_files(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    Path("runs").mkdir()
    Path("runs/r").write_bytes(replay_of(won_race(), MARKUP))
    if hasattr(os, "mkfifo"):
        os.mkfifo("runs/pipe")
    said = cli("challenge", "rank", "runs", "--no-bot").stdout
    assert r"[b]&\x1b[2J\u202e\n" in said and "\x1b" not in said and "Not proven" in said
    assert cli("challenge", "rank", "runs", "--html", "runs/r").exit_code == 2
    assert "not a folder" in cli("challenge", "rank", "runs/r").stderr
    monkeypatch.setattr("mmv_arcade.formats.limits.RIVAL_DAYS", 1)
    assert "above the limit of 1 day" in cli("challenge", "rank", "runs").stdout
    monkeypatch.setattr("mmv_arcade.formats.limits.FOLDER_FILES", 0)
    result = cli("challenge", "rank", "runs")
    assert result.exit_code == 1 and "above the limit of 0 files" in result.stderr


def test_a_run_of_a_code_is_assisted_and_has_splits_even_in_two_parts(cli):
    Path("orders").write_bytes(write_lines(order_lines(WINNING.orders)))
    splits = read_header(Archive(GOLDEN_RUN)).attempt.splits
    said = cli(
        "run", HELLO.code, "--orders", "orders", "--ticks", splits[0], "--save", "s", "--runner", "Tool"
    )
    assert "tool-assisted" in said.stdout and "Splits" in said.stdout
    rest = WINNING.ticks - splits[0]
    report = json.loads(
        cli("run", "s", "--orders", "orders", "--ticks", rest, "--record", "r", "--json").stdout
    )
    checked = json.loads(cli("verify", "r", "--no-bot", "--json").stdout)
    assert report["challenge"] == checked["challenge"] and report["challenge"]["splits"] == splits
    assert (checked["attempt"]["assisted"], checked["attempt"]["runner"]) == (True, "Tool")
    folder_of(HELLO).mkdir(parents=True)
    Path("r").rename(folder_of(HELLO) / "r.replay")
    assert not Records(HELLO).attempts


@pytest.mark.parametrize(
    ("source", "name", "said"),
    [
        (HELLO.code, "x" * 41, "limit of 40"),
        (HELLO.code, "\udcff", "not Unicode"),
        ("river-valley", "x", "is for a"),
    ],
)
def test_a_bad_runner_option_is_refused(cli, source, name, said):
    result = cli("run", source, "--ticks", 0, "--runner", name)
    assert result.exit_code == 2 and said in result.stderr


def test_the_grids_runs_are_timed_at_ten_ticks_a_second(cli):
    race = Race(Challenge("hello", 2))
    race.paused = False
    run_ticks(race, 30)
    Path("r").write_bytes(replay_of(race))
    assert "1x for 0:03.00" in cli("verify", "r", "--no-bot").stdout
    cli("run", race.challenge.code, "--ticks", 30, "--record", "t", "--hours", "h")
    assert (
        "tool-assisted" in cli("verify", "t", "--no-bot").stdout
        and len(Path("h").read_text().splitlines()) == 3
    )
