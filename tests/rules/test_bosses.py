from dataclasses import replace
from pathlib import PurePath

import pytest

from tanks3d.bots.battle.bot import BattleBot
from tanks3d.bots.orders import Orders
from tanks3d.errors import UserError
from tanks3d.levels.collection.packs import built_in
from tanks3d.levels.ours import native
from tanks3d.rules.battle.actors import (
    DRIVE,
    LIVE,
    POSING,
    SPENT,
    Blow,
    Career,
    Patch,
    Peril,
    square,
)
from tanks3d.rules.battle.audit import audit
from tanks3d.rules.battle.data.scaling import for_upgrades
from tanks3d.rules.battle.data.tables import CLASSIC
from tanks3d.rules.battle.events import Happening
from tanks3d.rules.battle.ground.terrain import STOPS_TANKS
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems import boss_phases, damage, effects, openings
from tanks3d.rules.buttons import FIRE, IDLE, UP
from tanks3d.rules.game import Outcome
from tanks3d.rules.level import BARREL, EMPTY, STEEL, WATER, Level, ring
from tanks3d.storage.source import Source
from tanks3d.ui.editor.resizing import resized

ARENAS = {
    level.roster[0]: level
    for level in built_in("expedition", "Expedition").levels
    if level.goal == "boss"
}
BARE = replace(Level.usual("", ["." * 26] * 26), goal="boss")


def fight(name, level=BARE, players=1):
    careers = [Career(3, 1) for _ in range(players)]
    stage = Stage(replace(level, roster=(name,)), careers, rules=for_upgrades(CLASSIC))
    stage.step([IDLE] * players)
    return stage, stage.enemies[0]


def play(stage, ticks, *commands):
    """Nothing harms the players meanwhile."""
    events = []
    for _ in range(ticks):
        for player in stage.players:
            player.shield = 9
        events += stage.step(commands or [IDLE] * len(stage.players))
    return events


def play_until(stage, done):
    for _ in range(3000):
        if done():
            return
        play(stage, 1)
    pytest.fail("it never happened")


def strike(stage, boss, hits=999):
    player = stage.players[0]
    damage.blast(stage, boss, Blow(*boss.centre, player.slot, player.team, damage=hits))


def test_an_entrance_ends_by_itself_or_once_every_player_has_pressed_fire():
    stage, boss = fight("bull")
    play(stage, boss_phases.ENTRANCE_TICKS - 1)
    assert boss.mind is POSING
    play(stage, 1)
    assert boss.mind is DRIVE

    stage, boss = fight("bull", players=2)
    play(stage, 80)
    play(stage, 1, FIRE, IDLE)
    play(stage, 20)
    assert boss.mind is POSING
    play(stage, 1, IDLE, FIRE)
    assert boss.mind is DRIVE


@pytest.mark.parametrize("name", ARENAS)
def test_no_damage_skips_an_attack_or_a_phase_and_each_phase_has_its_arena(name):
    stage, boss = fight(name, ARENAS[name])
    attacks = set()
    hits_at_changes = []
    while boss.holds_ground:
        attacks |= {event.kind for event in play(stage, 1) if event.what is Happening.WIND_UP}
        phase = boss.boss_phase
        strike(stage, boss)
        if boss.boss_phase > phase:
            hits_at_changes.append(boss.hits)
            effects.daze(stage, boss, 10)  # as a grenade would
            strike(stage, boss)
            assert (boss.mind, boss.hits) == (POSING, hits_at_changes[-1])
            play(stage, boss_phases.CHANGE_TICKS - 1)
            assert stage.accepts(stage.snapshot())
            drawn = "".join(stage.level.later_maps[phase - 1])
            built = "".join(row[::2] for row in stage.terrain.piece_rows()[::2])
            waiting = sum(len(patch.cells) for patch in stage.patches)
            assert sum(a != b for a, b in zip(drawn, built, strict=True)) == waiting
            assert all(STOPS_TANKS[patch.terrain] for patch in stage.patches)
    assert attacks == set(stage.kind_of(boss).attacks)
    assert hits_at_changes == [boss.most_hits * 2 // 3, boss.most_hits // 3]


def lay_barrel(stage, boss):
    x, y = boss.centre
    stage.terrain.fill([(x // 8, y // 8 + 2)], BARREL)
    stage.lay(Peril.BARREL, stage.players[0], square(x + 4, y + 20, 40), ticks=0)


def lay_own_bomb(stage, boss):
    stage.lay(Peril.BOMB, boss, square(*boss.centre, 28), ticks=0)


@pytest.mark.parametrize(
    ("name", "trick", "works"),
    [("bull", lay_barrel, True), ("mammoth", lay_own_bomb, True), ("bull", lay_own_bomb, False)],
)
def test_its_weakness_staggers_a_boss_once_for_each_attack(name, trick, works):
    stage, boss = fight(name)
    play_until(stage, lambda: boss.mind is SPENT)
    stage.hazards = []
    staggers = 0
    for _ in range(2):
        trick(stage, boss)
        staggers += [event.what for event in play(stage, 1)].count(Happening.BOSS_STAGGERED)
    assert staggers == works
    assert (boss.hits <= boss.most_hits - openings.full_opening(stage, boss)) == works


def test_the_scorpion_comes_up_where_the_player_stood_and_is_staggered_by_its_mine():
    stage, boss = fight("scorpion")
    player = stage.players[0]
    play_until(stage, lambda: any(each.kind is Peril.TREMOR for each in stage.hazards))
    x, y = player.centre
    stage.traffic.put(player, 0, 96)
    stage.lay(Peril.MINE, boss, square(x, y, 8), ticks=0)
    play_until(stage, lambda: boss.mind is SPENT)
    assert abs(boss.centre[0] - x) + abs(boss.centre[1] - y) <= 8
    assert openings.is_staggered(stage, boss)


def test_a_mirror_turns_the_beam_of_the_eclipse_and_a_shell_that_staggers_it():
    rows = ["." * 26] * 26
    rows[12] = rows[13] = "." * 8 + "//" + "." * 16
    stage, boss = fight("eclipse", replace(BARE, cells=tuple(rows)))
    play_until(stage, lambda: boss.mind is DRIVE)
    stage.traffic.put(boss, 160, 88)
    stage.traffic.put(stage.players[0], 112, 96)
    boss.due = stage.tick
    boss.pace = (0,) * 8
    play(stage, 1)
    assert [beam.area for beam in stage.hazards] == [(80, 96, 80, 16), (64, 112, 16, 96)]

    stage.traffic.put(stage.players[0], 64, 192)
    play_until(stage, lambda: boss.mind is SPENT)
    assert stage.players[0].facing == UP
    events = play(stage, 1, FIRE) + play(stage, 60)
    assert Happening.BOSS_STAGGERED in [event.what for event in events]


@pytest.mark.parametrize("cells", [[(5, 5)], ring((5, 5), 2)], ids=["under it", "round it"])
def test_a_wall_waits_while_it_would_crush_or_trap_a_tank(cells):
    stage, _ = fight("bull", replace(BARE, later_maps=(BARE.cells,)))
    player = stage.players[0]
    play_until(stage, lambda: player.phase is LIVE)
    stage.traffic.put(player, 40, 40)
    stage.patches = [Patch(WATER, tuple(cells))]
    play(stage, 20)
    assert stage.terrain.at_cell(cells[0]) == EMPTY
    stage.traffic.put(player, 120, 120)
    play(stage, 20)
    assert stage.terrain.at_cell(cells[0]) == WATER


def test_a_snapshot_with_a_patch_off_the_field_is_refused():
    stage, _ = fight("bull")
    stage.patches = [Patch(STEEL, ((99, 0),))]
    assert not stage.accepts(stage.snapshot())


def read(text):
    return native.read(Source(PurePath("a.txt"), text.encode()))


def test_later_maps_are_sound_and_outlast_the_file_and_the_editor():
    for level in ARENAS.values():
        assert read(native.write(level)) == level
        assert not any(audit(replace(level, cells=rows)) for rows in level.later_maps)
        larger = resized(level, level.width + 4, level.height + 2)
        assert read(native.write(larger)) == larger
        assert resized(larger, level.width, level.height).later_maps == level.later_maps


def test_a_row_that_begins_with_a_mirror_is_no_comment():
    level = replace(BARE, cells=("//" + "." * 24,) * 2 + BARE.cells[2:], name="A")
    assert read(native.write(level) + "// the end\n") == level


@pytest.mark.parametrize(
    ("more", "cause"),
    [("phase 3:\n......\n", "comes phase 2"), ("phase 2:\n......\n", "same size"),
     ("phase 2:\n", "same size")],
)  # fmt: skip
def test_a_faulty_later_map_is_refused_with_its_cause(more, cause):
    with pytest.raises(UserError, match=cause):
        read(native.write(BARE) + more)


def test_the_bot_skips_the_entrance_and_wins_while_every_state_is_sound():
    stage, boss = fight("scorpion", ARENAS["scorpion"])
    stage.players[0].career.lives = 99
    bot = BattleBot(stage, 0, Orders(reaction=15))
    while stage.outcome is Outcome.UNFINISHED and stage.tick < 12_000:
        stage.step([bot.command()])
        assert stage.tick != 100 or boss.mind is not POSING
        assert stage.tick % 50 or stage.accepts(stage.snapshot())
    assert stage.outcome is Outcome.WON
