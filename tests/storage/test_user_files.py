import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tanks3d.storage.last_room import last_room
from tanks3d.storage.records import Feat, Records, Score
from tanks3d.storage.settings import DEFAULT_KEYS, DEFAULT_PAD, Settings
from tanks3d.storage.settings_file import SettingsFile


@pytest.fixture
def messages():
    return []


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


def test_a_change_keeps_the_players_comments_and_another_copys_changes(path, messages):
    path.write_bytes(b'\xef\xbb\xbf# mine\r\nCamera = "ISO"  # best\r\n')
    one, other = SettingsFile(messages.append, path), SettingsFile(messages.append, path)
    one.change(speed=70)
    other.change(mute=True)
    assert SettingsFile(messages.append, path).values == Settings(camera="iso", speed=70, mute=True)
    assert "# best" in path.read_text()
    assert not messages


def test_rebinding_keeps_the_comments_among_the_keys(path, messages):
    path.write_text('[keys] # mine\n# left hand\nP1_up = "w" # forward\np1_fire = "j" # index\n')
    file = SettingsFile(messages.append, path)
    file.change(keys=file.values.keys | {"p1_up": "i"}, mute=True)
    assert all(note in path.read_text() for note in ("mine", "left hand", "forward", "index"))
    assert (SettingsFile(messages.append, path).values, messages) == (file.values, [])


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("speed = 7", "speed"), ("sped = 70", "sped"), ('keys.camera = "w"', "both p1_up and camera")],
)
def test_a_wrong_setting_is_named_and_passed_over(path, messages, entry, cause):
    path.write_text(f"calm = true\n{entry} # why\n")
    file = SettingsFile(messages.append, path)
    assert (file.values, cause in messages[0]) == (Settings(calm=True), True)
    file.change(mute=True)
    assert f"{entry} # why" in path.read_text()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("calm = true # süß".encode("cp1252"), "UTF-8"),
        ("calm = true".encode("utf-16"), "UTF-8"),
        (b"calm = tr", "broken TOML"),
        (b"version = 99\nspeed = 7", "newer"),
    ],
)
def test_settings_that_cannot_be_read_are_left_alone(path, messages, data, cause):
    path.write_bytes(data)
    file = SettingsFile(messages.append, path)
    file.change(mute=True)
    assert (file.values.mute, path.read_bytes()) == (True, data)
    assert cause in messages[0]


def test_a_disk_that_cannot_be_written_is_reported(tmp_path, messages):
    (tmp_path / "file").touch()
    SettingsFile(messages.append, tmp_path / "file" / "settings.toml").change(mute=True)
    Records(messages.append, tmp_path / "file" / "records").add_score("b", Score(100, 1, 1, "g"))
    assert len(messages) == 2


def test_scores_are_ranked_by_board_and_a_game_counts_once(messages):
    records = Records(messages.append)
    for board, game, points in (
        ("a", "1", 100),
        ("a", "2", 500),
        ("a", "1", 900),
        ("b", "3", 9999),
    ):
        records.add_score(board, Score(points, 1, 1, game))
    for ticks in (500, 300, 400):
        records.add_clear("a", 2, Feat(ticks))
    assert [score.points for score in records.best_scores("a")] == [900, 500]
    assert (records.clears("a"), records.clears("b"), messages) == ({2: Feat(300)}, {}, [])


def test_damaged_scores_are_set_aside(tmp_path, messages):
    (tmp_path / "records.sqlite").write_bytes(b"junk" * 99)
    records = Records(messages.append, tmp_path / "records.sqlite")
    records.add_score("a", Score(100, 1, 1, "1"))
    assert len(records.best_scores("a")) == len(messages) == 1
    assert (tmp_path / "records.damaged.sqlite").read_bytes() == b"junk" * 99


def test_scores_from_a_newer_version_are_left_alone(tmp_path, messages):
    path = tmp_path / "records.sqlite"
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    Records(messages.append, path).add_score("a", Score(100, 1, 1, "1"))
    assert path.read_bytes() == before
    assert "newer" in messages[0]


WRITER = """
import sys
from tanks3d.storage.last_room import LastRoom, remember_room
from tanks3d.storage.records import Feat, Records, Score
from tanks3d.storage.settings_file import SettingsFile
records, settings = Records(sys.exit), SettingsFile(sys.exit)
for n in range(int(sys.argv[2])):
    records.add_score("a", Score(n, 1, 1, f"{sys.argv[1]} {n}"))
    records.add_earned_tank(f"{sys.argv[1]} {n}")
    remember_room(LastRoom(1, code=sys.argv[1], internet=False, port=n))
    settings.change(speed=50 + n % 50, calm=True)
    print(n, flush=True)
"""


def writer(name, count):
    command = [sys.executable, "-c", WRITER, name, str(count)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ)


def test_two_copies_at_once_lose_no_score(messages):
    with writer("one", 30) as one, writer("two", 30) as two:
        assert (one.wait(), two.wait()) == (0, 0)
    assert len(Records(messages.append).best_scores("a", 99)) == 60


def test_a_kill_during_writes_loses_nothing(messages):
    for round_number in range(1, 5):
        with writer(str(round_number), 10**6) as process:
            process.stdout.readline()
            time.sleep(round_number * 0.007)
            process.kill()
            finished = 1 + len(process.stdout.readlines())
        games = [score.game for score in Records(messages.append).best_scores("a", 10**6)]
        assert sum(game.startswith(f"{round_number} ") for game in games) >= finished
        assert f"{round_number} {finished - 1}" in Records(messages.append).earned_tanks()
        assert last_room().code == str(round_number)
        assert SettingsFile(messages.append).values.calm
    assert not messages


def test_a_worse_retry_in_the_same_game_does_not_lower_its_score(messages):
    records = Records(messages.append)
    for points in (430, 20):
        records.add_score("a", Score(points, 1, 1, "game"))
    assert ([score.points for score in records.best_scores("a")], messages) == ([430], [])


@pytest.mark.parametrize(
    "typo", ['p1_down = "ss"', 'p1_dwn = "k"', "p1_down = 5", 'p1_down = "j"', 'p1_down = "m"']
)
def test_one_wrong_key_spoils_no_other_and_survives_a_rebinding(path, messages, typo):
    path.write_text(f'[keys]\np1_up = "i"\np1_fire = "j"\n{typo}\n')
    file = SettingsFile(messages.append, path)
    assert file.values.keys == DEFAULT_KEYS | {"p1_up": "i", "p1_fire": "j"}
    assert len(messages) == 1
    file.change(keys=file.values.keys | {"pause": "o"})
    assert typo in path.read_text()
    assert SettingsFile(messages.append, path).values == file.values


def test_an_action_whose_default_key_has_been_given_away_gets_a_spare_one(path, messages):
    path.write_text('[keys]\np1_up = "ss"\np1_down = "w"\np1_fire = "1"\n')
    keys = SettingsFile(messages.append, path).values.keys
    assert keys == DEFAULT_KEYS | {"p1_up": "s", "p1_down": "w", "p1_fire": "1", "camera1": "space"}
    assert len(messages) == 1


def test_one_wrong_name_colour_button_or_mod_spoils_no_other(path, messages):
    path.write_text(
        'names = ["Ann", "Far too long a name", "Cat"]\ncolours = [5, 99, 7]\nmods = ["A", 3]\n'
        '[pad]\nlb = "mute"\nlt = "fier"\nzz = "fire"\n'
    )
    file = SettingsFile(messages.append, path)
    assert file.values == Settings(
        names=["Ann", "", "Cat"], colours=[5, 1, 7], mods=["A"], pad=DEFAULT_PAD | {"lb": "mute"}
    )
    assert "names 2" in messages[0]
    file.change(names=["Bob", "", "Cat", ""], pad=file.values.pad | {"rs": "pause"})
    assert 'names = ["Bob", "Far too long a name", "Cat", ""]' in path.read_text()
    assert 'lt = "fier"' in path.read_text()
    assert SettingsFile(messages.append, path).values == file.values
