import pytest

from mmv_arcade.formats.paths import RESOURCES
from mmv_arcade.ui.common import window as base_window
from mmv_arcade.ui.render import sprites
from mmv_arcade.ui.render.gpu_resources import GpuResources
from mmv_arcade.ui.toolkit import text_cache
from mmv_arcade.ui.toolkit.atlas import read_image
from mmv_arcade.ui.toolkit.context import UiContext
from tests.making import city
from tests.ui.seeing import MEADOW, is_grey, patch

WHOLE = (RESOURCES / "icons" / "window.png").read_bytes()


@pytest.mark.parametrize("contents", [b"", b"text", WHOLE[:20], WHOLE[:300], WHOLE[:100] + bytes(len(WHOLE))])
def test_a_damaged_picture_is_named_in_a_warning(tmp_path, caplog, contents):
    (path := tmp_path / "icon.png").write_bytes(contents)
    assert read_image(path) is None
    assert f"{path}: It is damaged" in caplog.text
    caplog.clear()


def test_the_game_plays_on_with_no_pictures_at_all(player, play, monkeypatch, tmp_path, caplog):
    window = player.window
    sprites.manifest()
    monkeypatch.setattr(sprites, "FOLDER", tmp_path)
    monkeypatch.setattr(sprites, "_silhouette", sprites._silhouette.__wrapped__)
    monkeypatch.setattr(base_window, "ICONS", tmp_path)
    monkeypatch.setattr(window, "gpu", GpuResources(window.ctx))
    monkeypatch.setattr(window, "ui", UiContext(window.ctx, window.gpu.sprites, tmp_path))
    text_cache.icon_image.cache_clear()
    try:
        window.change_setting("full_screen", False)  # which sets the window's icon
        play(MEADOW, city(4, 4))
        assert is_grey(patch(player, (4, 4)))
        player.click("Shop")
        assert player.look() and player.sees("Power plants")
    finally:
        text_cache.icon_image.cache_clear()
    assert "window.png" in caplog.text and ".body.png" in caplog.text
    caplog.clear()
