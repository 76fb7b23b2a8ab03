"""A player's folder as each release wrote it. Never record these again to make a test pass."""

import gzip
import json
import shutil
from hashlib import sha256

import pytest

from tanks3d.levels.collection import library
from tanks3d.levels.collection.boards import feats
from tanks3d.match.game import board_of
from tanks3d.match.modes import MODES
from tanks3d.match.playback import Playback
from tanks3d.rules.battle.modes.expedition import Act
from tanks3d.rules.battle.systems.upgrades import fusions_of
from tanks3d.rules.game import Setup
from tanks3d.storage.presets import read_preset
from tanks3d.storage.records import Feat, Records, Score
from tanks3d.storage.shelves import SAVES
from tests.support import DATA
from tests.ui.test_online import until

FIRST = DATA / "released" / "0.1.1"
SECOND = DATA / "released" / "0.2.0"
THIRD = DATA / "released" / "0.3.0"
RELEASES = sorted((DATA / "released").iterdir())


def expected(release):
    return json.loads((release / "expected.json").read_text(encoding="utf-8"))


def hashed(text):
    return sha256(text.encode()).hexdigest()


def summary(game):
    stage, terrain = game.stage, game.mode.report.end(game.stage)["terrain"]
    facts = {"outcome": stage.outcome, "ticks": stage.tick, "score": sum(stage.scores)}
    return facts | {"terrain_sha256": hashed("\n".join(terrain))}


@pytest.fixture
def first(user_folders):
    return shutil.copytree(FIRST / "home", user_folders)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_every_replay_verifies_and_every_pack_reads(release, user_folders):
    shutil.copytree(release / "home", user_folders)
    for name, wanted in expected(release)["recordings"].items():
        assert summary(Playback(user_folders / name).game) == wanted, name
    for name, hashes in expected(release)["packs"].items():
        pack = library.resolve(name)
        stages = [
            MODES["battle"].start(pack.levels, Setup(n), read_preset("classic").values).stage
            for n in range(1, len(pack.levels) + 1)
        ]
        assert [
            hashed(json.dumps([s.level.name, s.level.cells, s.roster])) for s in stages
        ] == hashes


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_every_save_continues_in_the_window_and_is_saved_again(release, user_folders, user):
    shutil.copytree(release / "home", user_folders, dirs_exist_ok=True)
    saves = {n: facts for n, facts in expected(release)["recordings"].items() if "saves/" in n}
    user.relaunch()
    user.app.change_settings(language="en", quality="fast")
    keys = user.app.settings.keys
    for _ in saves:
        user.choose("Continue")
        if "Older games…" in [item.label for item in user.screen.items()]:
            user.choose("Older games…")
        user.screen.selected = user.screen._listed.index(SAVES.latest_first()[-1])
        user.tap("enter")
        until(user, lambda: user.on in ("PauseScreen", "DeviceQuestion"))
        was_asked = user.on == "DeviceQuestion"
        if was_asked:  # these releases did not save whose keys are whose
            user.rest()
            user.tap(keys["p1_fire"], keys["p2_fire"])
        if user.on == "DeviceQuestion":  # a third person would need a pad
            user.tap(keys["camera"])
        user.wait_for("PauseScreen")
        game = user.app.screens[-2].game
        assert was_asked == (len(game.people) > 1)
        assert summary(game) == saves[f"saves/{game.id}.t3r"]
        preset = read_preset(game.preset.name).at(game.preset.values.battle.difficulty.name)
        preset = preset.changed("onslaught", upgrades=game.preset.values.onslaught.upgrades)
        assert game.board == board_of(game.mode, preset, game.pack.key)
        user.tap("escape")
        user.wait(3, fps=20)
        user.tap("escape")
        user.choose("Quit to title")
        assert summary(Playback(game.save_path).game) == summary(game)
    assert not list(user.app.notices)


def test_settings_scores_wins_packs_preset_and_draft_all_appear(first, user):
    user.relaunch()
    settings = user.app.settings
    assert (settings.camera, settings.speed, settings.keys["p1_fire"]) == ("iso", 90, "j")
    assert read_preset(settings.rules).values.battle.lives == 9
    user.choose("Levels", "Load levels", "Weekend")
    user.wait_for("StageChoice")
    assert "Stage 2 · " in "".join(user.texts()), "the first is won"
    user.tap("escape")
    user.choose("High scores")
    assert {"4,400", "2,200"} <= set(user.texts())
    user.tap("escape", "escape")
    user.choose("Levels", "Level editor")
    user.wait(2)
    user.choose("Recover it")
    assert user.screen.draft.unsaved


def test_the_second_releases_language_names_scores_medals_and_draft_appear(user_folders, user):
    shutil.copytree(SECOND / "home", user_folders, dirs_exist_ok=True)
    user.relaunch()
    settings, records = user.app.settings, user.app.records
    assert (settings.names, settings.colours) == (["Аня", "小明", "Zoë", "Sam"], [4, 1, 6, 3])
    assert (settings.difficulty, settings.camera, settings.pad["lb"]) == ("hard", "chase", "mute")
    assert read_preset(settings.rules).values.battle.enemies["scout"].hits == 2
    for board, wanted in expected(SECOND)["boards"].items():
        scores = [[score.name, score.points] for score in records.best_scores(board)]
        medals = [feat.medals for feat in records.clears(board).values()]
        assert (scores, medals) == (wanted["scores"], list(wanted["medals"].values()))
    board = board_of(MODES["battle"], read_preset("scouts"), "pack:holiday")
    assert feats(records, board, library.resolve("Holiday"))[1].medals == 7
    user.choose("Уровни", "Редактор уровней")
    user.wait(2)
    user.choose("Восстановить")
    assert (user.screen.draft.level.name, user.screen.draft.level.goal) == ("Черновик", "versus")
    assert not list(user.app.notices)


def test_the_third_releases_settings_scores_medals_and_arena_draft_appear(user_folders, user):
    shutil.copytree(THIRD / "home", user_folders, dirs_exist_ok=True)
    user.relaunch()
    settings, records = user.app.settings, user.app.records
    assert (settings.language, settings.resolution, settings.names) == ("zh", 75, ["Аня", "小明"])
    for board, wanted in expected(THIRD)["boards"].items():
        scores = [[score.name, score.points] for score in records.best_scores(board)]
        medals = {str(stage): feat.medals for stage, feat in records.clears(board).items()}
        assert (scores, medals) == (wanted["scores"], wanted["medals"])
    board = board_of(MODES["battle"], read_preset("giants"), library.resolve("Belts").key)
    assert board in expected(THIRD)["boards"]
    user.app.change_settings(language="en")
    user.choose("Levels", "Level editor")
    user.wait(2)
    user.choose("Recover it")
    level = user.screen.draft.level
    assert (level.name, level.act, len(level.later_maps)) == ("草稿", 3, 2)


def test_a_run_saved_by_the_third_release_keeps_its_numbers_and_its_board():
    game = Playback(THIRD / "home/saves/20270104-043307-expedition-2b4a.t3r").game
    rules = game.preset.values.battle
    assert len(fusions_of(rules, tuple(rules.upgrades))) == 8
    assert (rules.upgrades["mirror"].mirror, rules.enemies["bull"].hits) == (1, 60)
    assert set(game.preset.values.expedition.acts) == {Act()}
    todays_board = board_of(game.mode, read_preset("classic").at("easy"), game.pack.key)
    assert game.board == todays_board == "expedition/classic+easy/campaign"


def test_every_score_is_on_the_board_that_the_game_looks_at(first):
    records, found = Records(pytest.fail), []
    for mode, rules, pack in (
        ("battle", "classic", "campaign"),
        ("battle", "arcade", "campaign"),
        ("battle", "tough", "pack:weekend"),
        ("onslaught", "classic", "random"),
        ("ricochet", "classic", "campaign"),
    ):
        board = board_of(MODES[mode], read_preset(rules), pack)
        found += [score.points for score in records.best_scores(board)]
    assert sorted(found) == expected(FIRST)["scores"]


def test_scores_that_went_to_a_pack_called_recorded_are_rescued(user, user_folders):
    shutil.copytree(FIRST / "home", user_folders, dirs_exist_ok=True)
    records, lost = Records(pytest.fail), "battle/classic/recorded"
    records.add_score(lost, Score(77_700, 9, 1, "20270103-013627-battle-2e82"))
    records.add_score(lost, Score(100, 1, 1, "a game whose replay is gone"))
    records.add_clear(lost, 8, Feat(500))
    user.relaunch()
    assert records.best_scores("battle/classic/campaign")[0].points == 77_700
    assert 8 in records.clears("battle/classic/campaign")
    assert [score.points for score in records.best_scores(lost)] == [100]


def test_a_save_of_such_a_game_goes_on_under_its_true_pack(first):
    path = first / "saves" / "20270103-013628-battle-ea32.t3r"
    text = gzip.decompress(path.read_bytes()[17:]).replace(b"/pack:weekend", b"/recorded")
    path.write_bytes(b"tanks3d replay 1\n" + gzip.compress(text))
    assert Playback(path).game.board.endswith("/pack:weekend")
