"""No other game, and no clock, decides which autosave goes or which is the newest."""

import os
import time

from mmv_arcade.profile import save_slots
from mmv_arcade.profile.autosaves import Autosaves
from tests.files.test_saves import save


def ticks():
    return [save_slots.read_summary(kept.path)[0].ticks for kept in save_slots.saves()]


def played(*moments, source=None):
    game = Autosaves("New Valley")
    if source:
        game.continue_from(source)
    for tick in moments:
        game.write(save(tick))
    return game


def test_games_of_one_name_each_keep_their_last_three():
    played(1, 2, 3, 4)
    played(11, 12, 13, 14, 15)
    assert ticks() == [15, 14, 13, 4, 3, 2]


def test_the_newest_stays_first_when_the_clock_is_put_back():
    game = played(1, 2, 3)
    for age, kept in enumerate(save_slots.saves()):
        os.utime(kept.path, (time.time() + 3600 - age,) * 2)
    game.write(save(4))
    assert ticks() == [4, 3, 2]
    played(5, source=save_slots.saves()[0].path)
    save_slots.write_named_save("Mine", save(6))
    assert ticks() == [6, 5, 4, 3]


def test_going_on_from_an_earlier_autosave_leaves_the_later_one():
    played(1, 2, 3)
    played(21, 22, 23, source=save_slots.saves()[1].path)
    assert ticks() == [23, 22, 21, 3]


def test_two_copies_that_go_on_from_one_autosave_both_keep_theirs():
    first = played(1, 2, 3)
    source = save_slots.saves()[0].path
    one, other = played(source=source), played(source=source)
    for tick in range(10, 14):
        one.write(save(tick))
        other.write(save(tick + 10))
    assert ticks() == [23, 13, 22, 12, 21, 11]
    assert not first.is_on_disk, "so it autosaves again when it ends"
