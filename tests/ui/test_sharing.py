"""A pack with an enemy of its own, from its maker's computer to a friend's."""

import os
import shutil
import zipfile
from dataclasses import replace

import pytest

from tanks3d import assets
from tanks3d.errors import UserError
from tanks3d.levels.collection import library, packs, sharing
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.ours import native
from tanks3d.match.playback import Playback
from tanks3d.rules.battle.actors import LIVE
from tanks3d.storage import mods
from tanks3d.storage.shelves import RECENT
from tanks3d.ui.scenes import lore
from tanks3d.view.render.quality import NEAR
from tests.support import WALLED
from tests.view.test_mods import glb, make_mod, png

MAGENTA = (255, 0, 255)
HIVE = replace(WALLED, name="Hive", roster=("wasp",) * 3)
RULES = b"""[battle.enemies.wasp]
like = "basic"
model = "wasp"
shot_sound = "buzz"
"""
NEEDED = {
    "models/wasp.glb": glb(size=50, images=[{"uri": "skin.png"}]),
    "models/skin.png": png(MAGENTA),
    "textures/icons/wasp.png": png((255, 255, 255)),
    "sounds/buzz.wav": (assets.SHIPPED / "sounds/jet.wav").read_bytes(),
}
MOD = NEEDED | {"presets/wasps.toml": RULES, "textures/brick.png": png((0, 255, 255))}


@pytest.fixture
def gift(tmp_path):
    """The exported pack."""
    mods.switch_on([], [make_mod(tmp_path / "wasps.zip", MOD)], pytest.fail)
    assert sharing.export_pack(Pack("Gift", "", (HIVE,)), tmp_path / "Gift.zip", RULES) == []
    mods.switch_on([], [], pytest.fail)
    return tmp_path / "Gift.zip"


def wasps_in_sight(user):
    for _ in range(100):
        stage = getattr(user.app.scene, "stage", None)
        user.wait(2, fps=10)
        if not stage or any(enemy.phase is LIVE for enemy in stage.enemies):
            break
    red, green, blue = user.look().transpose(2, 0, 1)
    return ((red > 100) & (green < 30) & (abs(red - blue) < 30)).sum() > 300


def test_an_export_carries_what_its_rules_need_and_nothing_else(user):
    make_mod(mods.folder() / "wasps", MOD)
    library.add_pack(Pack("", "", (HIVE,)), "Gift")
    user.app.use_mods(["wasps"])
    user.app.change_settings(rules="wasps.toml")
    user.choose("Levels", "My packs", "Gift")
    user.wait_for("StagesScreen")
    user.choose("Export")
    with zipfile.ZipFile(mods.folder().with_name("exports") / "Gift.zip") as archive:
        carried = {name: archive.read(name) for name in archive.namelist()}
    assert carried == NEEDED | {"0001.txt": native.write(HIVE).encode(), "rules.toml": RULES}
    assert list(user.app.notices) == ["The rules wasps go with it, for their enemies."]


def test_a_friend_sees_the_enemy_in_the_game_its_save_and_its_replay_only(user, gift, monkeypatch):
    monkeypatch.chdir(gift.parent)
    user.choose("Levels", "Load levels", "Import from a file…", "Gift.zip")
    user.wait_for("TextPrompt")
    assert "Ready to import: 1 stage." in user.texts()
    user.type("From Ann")
    user.tap("enter")
    user.wait_for("StageChoice")
    gift.unlink()
    user.tap("enter")
    assert wasps_in_sight(user)
    assert assets.asset("sounds/buzz.wav").read_bytes() == NEEDED["sounds/buzz.wav"]
    user.tap("escape")
    user.choose("Quit to title")
    assert not assets.asset("models/wasp.glb").exists()
    user.relaunch()
    user.choose("Continue")
    user.tap("enter")
    user.wait_for("PauseScreen")
    assert wasps_in_sight(user)
    assert not list(user.app.notices)
    replay = Playback(RECENT.latest_first()[0]).game
    assert replay.pack.art.folder == library.find_pack("From Ann").resolve()


def test_the_art_is_there_when_the_zip_is_played_as_it_is_or_passed_on(gift, tmp_path):
    pack = packs.read_pack(gift)
    assert {name: path.read_bytes() for name, path in packs.own_art(pack).items()} == NEEDED
    assert sharing.export_pack(pack, tmp_path / "again.zip", pack.rules.data) == []
    assert packs.own_art(packs.read_pack(tmp_path / "again.zip")).keys() == NEEDED.keys()


def test_a_missing_model_is_named_on_export_and_in_play(user, tmp_path):
    warnings = sharing.export_pack(Pack("Gift", "", (HIVE,)), tmp_path / "bare.zip", RULES)
    assert [warning.split()[3] for warning in warnings] == ["models/wasp,", "sounds/buzz,"]
    library.add_pack(packs.read_pack(tmp_path / "bare.zip"), "Bare")
    user.choose("Levels", "Load levels", "Bare")
    user.wait_for("StageChoice")
    user.tap("enter")
    assert not wasps_in_sight(user)
    assert list(user.app.notices) == ["The model 'wasp' is missing, so another stands in."]


def test_art_has_a_mods_limits_and_the_rest_of_a_zip_a_level_files(gift, tmp_path, monkeypatch):
    def with_file(name):
        path = shutil.copy(gift, tmp_path / "large.zip")
        with zipfile.ZipFile(path, "a") as archive:
            archive.writestr(name, os.urandom(5 << 20))
        return path

    with pytest.raises(UserError, match="larger than the limit of 4 MB"):
        packs.read_pack(with_file("0002.txt"))
    assert "sounds/song.ogg" in packs.own_art(packs.read_pack(with_file("sounds/song.ogg")))
    monkeypatch.setattr(mods, "MOST_BYTES", 4 << 20)
    with pytest.raises(UserError, match="a mod holds at most"):
        packs.read_pack(tmp_path / "large.zip")


def test_another_games_sounds_beside_its_levels_are_not_taken(tmp_path):
    files = {"1.txt": native.write(WALLED), "sounds/shot.wav": b""}
    for name in ("theirs", "theirs.zip"):
        assert packs.read_pack(make_mod(tmp_path / name, files)).art is None


@pytest.mark.parametrize("place", ["", "packs/Hive/"])
def test_the_field_guide_shows_a_mods_kinds_whatever_rules_are_chosen(user, place):
    files = {place + name: data for name, data in NEEDED.items()}
    make_mod(mods.folder() / "m", files | {f"{place or 'presets/'}rules.toml": RULES})
    user.app.use_mods(["m"])
    user.choose("Field guide")
    user.select("wasp")
    assert wasps_in_sight(user)
    assert not list(user.app.notices)


def test_a_kind_scales_and_turns_its_model_in_play(user, tmp_path):
    rules = RULES + b"model_percent = 200\nmodel_turn = 45"
    make_mod(mods.folder() / "m", NEEDED | {"presets/big.toml": rules})
    user.app.use_mods(["m"])
    user.choose("Field guide")
    user.select("wasp")
    assert wasps_in_sight(user)
    view = user.app.scene._view
    [wasp] = [tank for tank in view.tanks.values() if tank.model_name == "wasp"]
    points = wasp.shape(NEAR).vertices[:, :3].round(2).tolist()
    assert sorted(points) == [[-16, 0, 0], [0, 0, -16], [0, 0, 16], [16, 0, 0]]


def test_the_editor_warns_of_a_boss_goal_with_no_boss_and_the_pack_plays_without_it(user):
    lair = replace(WALLED, name="Lair", goal="boss")
    library.add_pack(Pack("", "", (lair, WALLED)), "Mixed")
    user.choose("Levels", "My packs", "Mixed")
    user.wait_for("StagesScreen")
    user.choose("Lair", "Edit")
    assert "It cannot be played yet. Lair: its enemies must" in " ".join(user.texts())
    user.tap("n")
    user.select(lore.ENEMIES["bull"].title)
    user.tap("arrow_right", "escape")
    assert "cannot be played" not in " ".join(user.texts())
    user.relaunch()
    user.choose("Levels", "Load levels", "Mixed")
    user.wait_for("StageChoice")
    user.tap("enter")
    assert user.screen.game.campaign.number == 2
    assert next(iter(user.app.notices)).startswith("Stage 1 is skipped. Lair:")
