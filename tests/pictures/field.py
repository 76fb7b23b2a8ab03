"""What each reference picture of the 3D scene shows.

The names come from the game's own tables, so a new theme, terrain or kind is given a picture here
by itself, and its test fails until that has been made and looked at.
"""

from functools import partial
from unittest.mock import patch

from tanks3d.match.modes import MODES
from tanks3d.rules.battle.actors import DRIVE, POSING, Peril, PowerUp
from tanks3d.rules.battle.data.catalogue import ENEMIES, POWER_UPS
from tanks3d.rules.battle.data.twists import TWISTS
from tanks3d.rules.battle.data.upgrades import FUSIONS, TANKS, UPGRADES
from tanks3d.rules.battle.goals.table import GOALS, LEVEL_GOALS
from tanks3d.rules.battle.modes.expedition import Expedition
from tanks3d.rules.battle.systems.boss_phases import begin_phase
from tanks3d.rules.battle.systems.upgrades import kit_of
from tanks3d.rules.battle.world import Flag
from tanks3d.rules.level import CELL, THEMES
from tanks3d.rules.terrain_table import paintable_terrains
from tanks3d.storage.settings import CAMERAS, QUALITIES
from tests.support import play

_BATTLEFIELD = """
................
................
##..~~~~..@@..%%
##..~~~~..@@..%%
##..........%%%%
##..........%%%%
..----..####....
..----..####....
................
......####......
......#..#......
......#..#......
"""
_CLEARING = "\n".join(["." * 12] * 12)
_MIDDLE = (6 * CELL, 6 * CELL)
_PLAYER_IN_THE_MIDDLE = "players: 6,6 1,11"
_TICKS_TO_APPEAR = 64
_MOST_STARS = 3


def _level(cells, *keys, theme="meadow"):
    return "\n".join(["tanks3d level 2", f"theme: {theme}", *keys, "map:", cells.strip(), ""])


def skirmish(studio, options, theme="meadow"):
    """Every classic terrain, with tanks, shells and a power-up among them."""
    level = _level(_BATTLEFIELD, "enemies: 1 armor, 1 fast, 1 basic", "interval: 20", theme=theme)
    stage = studio.play(options, level, buttons="U", skip=130)
    stage.power_up = PowerUp("star", 13 * CELL, 8 * CELL)
    studio.wait(15)


def close_skirmish(studio):
    skirmish(studio, "--quality high")
    studio.look_at((8 * CELL, 5 * CELL), span=34, yaw=-20, pitch=45)


def theme(studio, name, quality):
    """From low down, to take in the scenery, the horizon and the sky."""
    skirmish(studio, f"--quality {quality}", name)
    studio.look_at((8 * CELL, 2 * CELL), span=64, yaw=20, pitch=12)


def game(studio, name, quality):
    studio.play(f"--mode {name} --quality {quality}", buttons="F", skip=150)
    studio.wait(5)


def goal(studio, name):
    keys = [f"goal: {name}", "enemies: 1 basic", "spawns: 1,1"]
    if GOALS[name].needs_other_base:
        keys.append("other base: 6,1")
    if name == "boss":
        keys[1] = "enemies: 1 bull"
    mode = "versus" if GOALS[name].is_arena else "battle"
    studio.play(f"--mode {mode}", _level(_CLEARING, *keys), skip=_TICKS_TO_APPEAR)
    studio.wait(5)


def flags(studio):
    """One flag is on its stand. The other has been dropped."""
    level = _level(_CLEARING, "goal: versus", "spawns: 1,1", "other base: 6,1")
    stage = studio.play("--mode versus --flag", level, skip=_TICKS_TO_APPEAR)
    stage.flags[1] = Flag(2, 8 * CELL, 5 * CELL, returns_at=stage.tick + 400)
    studio.wait(5)


def terrain(studio, kind, quality):
    """A patch of it, with a notch to show its inner corners."""
    bare = "." * 12
    rows = [bare] * 4 + ["....xxxx...."] * 2 + ["....xx......"] * 2 + [bare] * 4
    cells = "\n".join(rows).replace("x", kind.symbol)
    studio.play(f"--practice --quality {quality}", _level(cells))
    studio.look_at(_MIDDLE, span=22, yaw=-25, pitch=45)
    studio.wait(1)


def twist(studio, name, quality):
    """The field once the first flare has burnt out, and three enemies have come."""
    level = _level(_BATTLEFIELD, "enemies: 6 basic", "carriers: none", "interval: 10")
    with patch.object(Expedition, "twist", TWISTS[name]):
        studio.play(f"--mode expedition --seed 1 --quality {quality}", level, skip=110)
    studio.wait(1)


def enemy(studio, kind):
    level = _level(_CLEARING, f"enemies: 1 {kind}", "spawns: 6,4")
    stage = studio.play(level=level, skip=_TICKS_TO_APPEAR)
    tank = next(tank for tank in stage.enemies if tank.kind == kind and tank.holds_ground)
    if tank.mind is POSING:  # a boss is shown without its entrance and its shield
        tank.mind = DRIVE
        tank.opening = 1
    studio.wait(10)
    studio.look_at(tank.centre, span=tank.size * 0.8, yaw=30)


def boss_changing_phase(studio):
    """Its shield, and the marks of the water and the steel that are coming."""
    rows = ["." * 12] * 8 + ["..~~~~..@@.."] * 2 + ["." * 12] * 2
    maps = "\n".join([_CLEARING, "phase 2:", *rows])
    stage = studio.play(level=_level(maps, "goal: boss", "enemies: 1 bull", "spawns: 5,3"), skip=80)
    boss = stage.enemies[0]
    boss.hits = boss.most_hits // 2
    begin_phase(stage, boss)
    studio.wait(10)
    studio.look_at(_MIDDLE, span=36, yaw=20, pitch=50)


def power_up(studio, kind):
    stage = studio.play("--practice", _level(_CLEARING))
    stage.power_up = PowerUp(kind, 5 * CELL, 5 * CELL)
    studio.look_at(_MIDDLE, span=12, yaw=0, pitch=50)
    studio.wait(1)


def _lone_player(studio, options="--practice", skip=0):
    stage = studio.play(options, _level(_CLEARING, _PLAYER_IN_THE_MIDDLE), skip=skip)
    studio.look_at(_MIDDLE, span=12)
    return stage


def player(studio, stars):
    _lone_player(studio, f"--practice --stars {stars}")
    studio.wait(1)


def upgrade(studio, kind):
    stage = _lone_player(studio)
    stage.players[0].career.upgrades = (kind,)
    stage.players[0].plates = UPGRADES[kind].plates
    studio.look_at(_MIDDLE, span=10, yaw=40, pitch=45)
    studio.wait(1)


def fusion(studio, kind):
    stage = _lone_player(studio)
    stage.players[0].career.upgrades = FUSIONS[kind].parts
    stage.kits[0] = kit_of(stage.rules, FUSIONS[kind].parts)
    studio.look_at(_MIDDLE, span=22, yaw=130, pitch=40)
    studio.wait(1)


def starting_tank(studio, kind):
    _lone_player(studio).players[0].career.tank = kind
    studio.look_at(_MIDDLE, span=13, yaw=130, pitch=40)
    studio.wait(1)


def appearing(studio):
    _lone_player(studio, options="", skip=10)
    studio.wait(1)


def shield(studio):
    _lone_player(studio, options="", skip=_TICKS_TO_APPEAR)
    studio.wait(1)


def ship_and_plating(studio):
    tank = _lone_player(studio).players[0]
    tank.career.ship = True
    tank.career.plated = True
    tank.floats = True
    studio.wait(1)


def shell(studio):
    stage = _lone_player(studio)
    play(stage, 1, "F")
    studio.wait(8)
    flying = stage.shells[0]
    studio.look_at((flying.x, flying.y), span=12, yaw=90)


_SEEN_AS_THEY_STRIKE = (Peril.SPLASH, Peril.FLAME, Peril.RAIL, Peril.ARC, Peril.BOLT, Peril.QUAKE)


def hazard(studio, kind):
    stage = _lone_player(studio)
    width, height = (16, 32) if kind in (Peril.BEAM, Peril.LANE) else (16, 16)
    area = (_MIDDLE[0] - width // 2, CELL, width, height)
    warning_ticks = 5 if kind in _SEEN_AS_THEY_STRIKE else 12
    stage.lay(kind, stage.players[0], area, warning_ticks)
    studio.look_at(stage.hazards[0].centre, span=16, yaw=70, pitch=50)
    studio.wait(8)


def base(studio, ticks_after_shot):
    """Player 1 stands below the base, and shoots it unless there are no ticks to wait."""
    level = _level(_CLEARING, "base: 6,6", "players: 6,9 1,11", "enemies: 1 basic", "spawns: 1,1")
    stage = studio.play(level=level, skip=_TICKS_TO_APPEAR)
    studio.look_at(_MIDDLE, span=18, yaw=-60)
    if ticks_after_shot:
        play(stage, 1, "F")
    studio.wait(1 + ticks_after_shot)


def _scenes():
    for quality in QUALITIES:
        yield f"quality {quality}", partial(skirmish, options=f"--quality {quality}")
    yield "quality high close", close_skirmish
    for kind in paintable_terrains():
        for quality in ("fast", "medium"):
            yield f"terrain {kind.name} {quality}", partial(terrain, kind=kind, quality=quality)
    for name in ("elites", "mines", "darkness"):  # the others add nothing new to the picture
        yield f"twist {name} fast", partial(twist, name=name, quality="fast")
    yield "twist darkness medium", partial(twist, name="darkness", quality="medium")
    for name in THEMES:
        for quality in ("fast", "medium"):
            yield f"theme {name} {quality}", partial(theme, name=name, quality=quality)
    for name in MODES:
        yield f"game {name} fast", partial(game, name=name, quality="fast")
    for name in ("ricochet", "dash"):
        yield f"game {name} medium", partial(game, name=name, quality="medium")
    for name in CAMERAS:
        yield f"camera {name}", partial(skirmish, options=f"--camera {name}")
    yield "camera split in 2", partial(skirmish, options="--camera chase --players 2")
    four = "--camera chase --players 4 --quality medium"
    yield "camera split in 4", partial(skirmish, options=four)
    for name in [each.name for each in LEVEL_GOALS]:
        yield f"goal {name}", partial(goal, name=name)
    yield "goal flag", flags
    for kind in ENEMIES:
        yield f"enemy {kind}", partial(enemy, kind=kind)
    yield "boss changing phase", boss_changing_phase
    for kind in POWER_UPS:
        yield f"power up {kind}", partial(power_up, kind=kind)
    for kind in UPGRADES:
        yield f"upgrade {kind}", partial(upgrade, kind=kind)
    for kind in FUSIONS:
        yield f"fusion {kind}", partial(fusion, kind=kind)
    for kind in TANKS:
        yield f"tank {kind}", partial(starting_tank, kind=kind)
    for kind in Peril:
        yield f"hazard {kind}", partial(hazard, kind=kind)
    for stars in range(_MOST_STARS + 1):
        yield f"player {stars} stars", partial(player, stars=stars)
    yield "player appearing", appearing
    yield "player shield", shield
    yield "player ship and plating", ship_and_plating
    yield "shell", shell
    yield "base whole", partial(base, ticks_after_shot=0)
    yield "base exploding", partial(base, ticks_after_shot=14)
    yield "base wrecked", partial(base, ticks_after_shot=100)


SCENES = {name.replace(" ", "-"): arrange for name, arrange in _scenes()}
"""By the picture's name: a function that arranges it in a `Studio`."""
