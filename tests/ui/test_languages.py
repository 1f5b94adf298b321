"""In a long pseudo-language, no screen has text that is untranslated, cut short or out of place."""

import random
import re
from collections import Counter
from functools import cache

import pytest

from mmv_arcade.challenge.generator_1.names import BEGINNINGS
from mmv_arcade.challenge.seeds import Challenge
from mmv_arcade.content.catalogues import catalogues_in, read_translations
from mmv_arcade.content.packs.files import write_files
from mmv_arcade.engine.recording import record
from mmv_arcade.formats.paths import home
from mmv_arcade.i18n import language
from mmv_arcade.i18n.pseudo import pseudo_language, pseudo_text
from mmv_arcade.profile import packs
from mmv_arcade.profile.settings import load_settings
from mmv_arcade.runtime.draft import Draft
from mmv_arcade.saves.archive import Archive
from mmv_arcade.saves.recordings import Replay, read_replay
from mmv_arcade.sim.board.rules import PRESETS
from mmv_arcade.ui.common import city_names
from mmv_arcade.ui.common.loading import browse_saves
from mmv_arcade.ui.editor.key_browser import KeyBrowser
from mmv_arcade.ui.toolkit import fonts, theme
from mmv_arcade.ui.toolkit.text_cache import wrap
from tests.challenge.racing import GOLDEN_RUN
from tests.making import city, is_over, match, offered, plant, start_match
from tests.ui.test_layout import check
from tools.translations import key, sources

HOSTING = ["Host a game", "port", lambda p: p.type("0"), "Open the lobby"]
# Each screen: how to reach it, by labels, ids and functions of the player; and how many clicks explore it.
SCREENS = {
    "settings": (["Settings"], 70),
    "saves": (["Board game", "Start", "Menu", "Save", "save", lambda p: browse_saves(p.screen)], 4),
    "campaign": (["Campaign"], 30),
    "packs": ([lambda p: install_pack(p), "Campaign", "Packs"], 8),
    "challenges": ([lambda p: p.window.open_challenge_picker(Challenge("hello"))], 8),
    "race results": ([lambda p: win_a_race(p)], 1),
    "board set-up": (["Board game"], 30),
    "classic board": (["Board game", "Classic", "Two dice", "Start"], 60),
    "makers": (["Board game", "Start"], 60),
    "board results": ([lambda p: watch(p, "classic"), lambda p: p.screen.show_results()], 1),
    "board replay": ([lambda p: watch(p, "makers")], 12),
    "hosting": (["Board game", "Host a game"], 3),
    "joining": (["Board game", "Join a game"], 5),
    "lobby": (["Board game", *HOSTING], 25),
    "network game": (["Board game", "Classic", **HOSTING, "start", lambda p: wait_for(p, lambda: hasattr(p.screen, "presenter"))], 25),
    "editor": ([lambda p: edit(p, "valley")], 150),
    "grid editor": ([lambda p: edit(p, "grid")], 200),
}
# They leave the screen, change the window, or start another process.
AVOIDED = re.compile(
    r"quit|title_screen|new_game|new_or_open|load|play|practise|ranked_run|bot_trial|open_lobby|host_game|"
    r"daily|weekly|random|diagnostic\..*|.*\.(kind|look|site|follows|answered|file|climate|weather|outcome)|"
    r"join_game|play_on_from_here|start|paste|setting\.(full_screen|language|interface_scale.*)|ruleset\..*"
)
# Names, codes and keys.
NAMES = re.compile(
    r"\S*\.(toml|png|epw)|\b[0-9A-F]{4}-[0-9A-F]{4}\b|MV\d-\S+|mmv://\S*|\S{22,}|\d{4}-W\d\d|F\d+|"
    r"(Aurora|Chicago|Miami|Port Angeles|Sand Point|Tucson)(, \w+)?|Makers Valley|English|Español|Ada|hello|"
    rf"({BEGINNINGS.replace(' ', '|')})[a-z]+ [A-Z][a-z]+"
)
ENGLISH = re.compile(r"[A-Za-z]{2,}|\$\d|\d,\d{3}\b")  # the pseudo-language writes 1.234 $


@cache
def translations():
    """Only for what the tool extracts, so that a text that it misses stays English."""
    return {key(one): language.Translation([pseudo_text(one.plural or one.text)]) for one in sources()}


@pytest.fixture
def reader(player, monkeypatch):
    monkeypatch.setattr(player.window, "apply_language", lambda: None)
    for name in ("PREFIXES", "SUFFIXES"):
        monkeypatch.setattr(city_names, name, pseudo_text(getattr(city_names, name)))
    monkeypatch.setattr("mmv_arcade.challenge.pars.Pars.of", lambda *_: None)
    # Diagnostics, and the values of a level's keys, stay English.
    monkeypatch.setattr("mmv_arcade.ui.editor.diagnostics.sentence", lambda _: "-")
    monkeypatch.setattr("mmv_arcade.ui.editor.key_browser._summary", lambda _: "-")
    monkeypatch.setattr(
        KeyBrowser, "_typed_row", lambda *row, typed=KeyBrowser._typed_row: typed(*row[:3], "-")
    )
    language.use(pseudo_language()._replace(translations=translations()))
    player.resize(1024, 640)
    player.window.show_title()
    yield player
    player.window.show_title()


def edit(player, ruleset):
    player.window.edit(
        Draft(f'name = "Λ"\nruleset = "{ruleset}"\nmap.terrain = "......"\n{city(0)}\n{plant("coal", 2)}\n')
    )


def watch(player, preset):
    session = start_match(match(house=PRESETS[preset]))
    while not is_over(session.world):
        session.execute(offered(session.world)[0])
        session.step()
    player.window.watch(Replay(record(session), None, checksum_ok=True))
    player.screen.presenter.seek(session.tick if preset == "classic" else session.tick // 2)


def win_a_race(player):
    player.window.race(Challenge("hello"))
    screen, recording = player.screen, read_replay(Archive(GOLDEN_RUN)).recording
    player.click("Play")
    for tick, order, _ in recording.orders:
        player.wait((tick - screen.game.session.tick) / 20)
        screen.state.order([order], "")
    player.wait((recording.ticks - screen.game.session.tick) / 20 + 1)


def install_pack(player):
    folder = home() / "source"
    write_files({"pack.toml": 'id = "λ"\nname = "Λ"\nauthor = "Λ"\nrules.max_tier = 3'.encode()}, folder)
    packs.install(folder)


def follow(player, way):
    for step in way:
        step(player) if callable(step) else player.click(step)
        player.wait(0.05)


def faults(player):
    """Of the modal if one is open, or else of the screen."""
    try:
        check(player)
    except AssertionError as error:
        yield str(error).partition("\n")[0]
    ui = player.window.ui
    if player.screen.modal:
        ui.build_ui(player.screen.modal.draw)
    tips = [part for hit in ui.draw_list.hit_regions for part in hit.tip.split("\n")]
    for text in (*(drawn.text for drawn in ui.draw_list.texts), *tips):
        if ENGLISH.search(NAMES.sub("", text)):
            yield f"{text!r} is not translated"
    yield from (f"{tip!r} is cut" for tip in tips if "…" in "".join(ui.wrap(tip, 280, theme.SMALL)))


def explore(player, clicks, luck):
    """Click at random, most often on what has been tried least, for as long as it is the same screen."""
    screen, first_modal, tried = player.screen, player.screen.modal, Counter()
    for _ in range(clicks):
        yield from faults(player)
        page = screen.draw_list
        hits = [hit for hit in page.hit_regions if hit.action and page.hit_test(hit.box.centre) is hit]
        if hits := [hit for hit in hits if not AVOIDED.fullmatch(hit.id)]:
            (hit,) = luck.choices(hits, [0.1 ** min(tried[hit.id], 3) for hit in hits])
            tried[hit.id] += 1
            player.click_point(hit.box.centre)
        player.wait(0.05)
        if player.screen is not screen:
            return
        if first_modal and not screen.modal:
            screen.show(first_modal)


@pytest.mark.parametrize("name", SCREENS)
def test_every_screen_is_translated_and_fits(reader, name):
    way, clicks = SCREENS[name]
    follow(reader, way)
    found = dict.fromkeys(explore(reader, clicks, random.Random(name)))
    assert not found, "\n".join(found)


def test_default_names_are_stored_and_sent_in_english(reader):
    follow(reader, ["Board game", "Start"])
    assert reader.sees(pseudo_text("Red")) and reader.screen.presenter.shown.match.seats[0].name == "Red"
    reader.window.show_title()
    follow(reader, ["Board game", *HOSTING])
    assert reader.sees(pseudo_text("Red")) and reader.screen.net_session.guest.roster.at(1).name == "Red"


def test_a_tutorial_points_at_a_button_by_its_english_label(reader, play):
    screen = play("...", '[[step]]\ntext = "Λ"\nbuttons = ["Shop"]')
    screen.show(None)
    shop = reader.find("shop")
    assert screen.tutorial.highlighted_button(screen.draw_list).centre == shop


def test_the_setting_changes_the_language_at_once_and_is_kept(player, monkeypatch, tmp_path):
    (path := tmp_path / "locale" / "es.po").parent.mkdir()
    path.write_text('msgid "Done"\nmsgstr "Listo"\nmsgid "Editor\'s keys"\nmsgstr "Editor"', encoding="utf-8")
    monkeypatch.setattr(catalogues_in, "__defaults__", (tmp_path,))
    monkeypatch.setenv("LANGUAGE", "es_ES")
    player.window.apply_language()
    player.click("Settings")
    assert player.sees("Listo") and not player.sees("Editor's keys")
    player.click("setting.language")
    assert player.sees("Done") and player.sees("Editor's keys") and load_settings()[0].language == "en"
    player.click("setting.language")
    assert player.sees("Listo") and player.sees("Español") and load_settings()[0].language == "es"


def test_the_shipped_catalogues_are_sound_and_the_games_fonts_cover_them():
    assert {"es", "zh_Hans"} <= catalogues_in().keys()
    for path in catalogues_in().values():
        usable, diagnostics = read_translations(path)
        assert not diagnostics
        letters = {letter for one in usable.values() for letter in "".join(one.forms) if not letter.isspace()}
        covered = {*fonts.own_font().face.unicodes, *fonts.font_for(frozenset("谷")).face.unicodes}
        assert not {letter for letter in letters if ord(letter) not in covered}


def test_chinese_lines_break_between_characters_but_not_before_a_stop():
    text = "建造一座发电厂，然后购买燃料。城市（共12座）每天支付$1,500，直到天黑！"  # noqa: RUF001
    for width in range(70, 200, 7):
        lines = wrap(text, 14, width, 20)
        assert "".join(lines) == text and any("$1,500" in line for line in lines)
        assert not any(line[0] in "，。）！" or line[-1] == "（" for line in lines)  # noqa: RUF001
