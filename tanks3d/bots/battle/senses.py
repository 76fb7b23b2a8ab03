"""What the bot knows of its foes. With a reaction time, it sees the past and guesses the rest."""

from collections import deque
from typing import Final, NamedTuple

from tanks3d.bots.battle import demolition
from tanks3d.bots.battle.dangers import volley_lanes
from tanks3d.bots.battle.foes import Foe, enemy_as_foe, rival_as_foe
from tanks3d.bots.battle.gunnery import room_ahead
from tanks3d.rules.battle.actors import LIVE, WAIT, WIND_UP, Enemy, Hazard, Peril, Player, Shell
from tanks3d.rules.battle.darkness import Visibility
from tanks3d.rules.battle.ground.terrain import HIDES
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.battle.systems.flags import carries_a_flag
from tanks3d.rules.buttons import DX, DY
from tanks3d.rules.level import TILE

REACTIONS: Final = {"easy": 30, "normal": 15, "hard": 0}
"""The bot's reaction against rivals, in ticks. A person takes about 15."""


class Sight(NamedTuple):
    foes: list[Foe]
    shells: list[Shell]
    hazards: list[Hazard]


class _Glimpse(NamedTuple):
    """How things stood on one tick."""

    foes: list[Foe]
    shells_fired: int


class Senses:
    def __init__(self, stage: Stage, seat: int, reaction: int) -> None:
        self._stage = stage
        self._seat = seat
        self._reaction = reaction
        self._glimpses: deque[_Glimpse] = deque(maxlen=reaction + 1)
        self._rivals_last_seen: dict[int, Foe] = {}
        self._enemies_last_seen: dict[tuple[int, int], Foe] = {}
        """By slot and serial number, in a dark stage."""

    def look(self) -> Sight:
        """Call on every tick."""
        stage = self._stage
        team = stage.players[self._seat].team
        self._glimpses.append(_Glimpse(self._foes_now(team), stage.shells_fired))
        noticed = self._glimpses[0]
        foes = noticed.foes
        if self._reaction:
            foes = [self._where_by_now(foe) for foe in foes]
        shells = [
            shell
            for shell in stage.shells
            if shell.team != team and shell.serial <= noticed.shells_fired
        ]
        hazards = [
            hazard
            for hazard in stage.hazards
            if hazard.team != team
            and hazard.kind is not Peril.SPLASH
            and hazard.laid_at <= stage.tick - self._reaction
        ]
        if any(foe.is_boss and foe.mind is WIND_UP for foe in foes):
            hazards += volley_lanes(stage)
        return Sight(foes, shells, hazards + demolition.yet_to_be_lit(stage, hazards))

    def _foes_now(self, team: int) -> list[Foe]:
        stage = self._stage
        pierce = stage.kits[self._seat].pierce
        enemies = [enemy for enemy in stage.enemies if enemy.phase is LIVE]
        if stage.twist.sight:
            foes = self._foes_in_the_dark(enemies, pierce)
        else:
            foes = [enemy_as_foe(stage, enemy, pierce) for enemy in enemies]
        for player in stage.players:
            if player.team != team and player.phase is LIVE:
                foes.append(self._see_rival(player))
        return foes

    def _foes_in_the_dark(self, enemies: list[Enemy], pierce: int) -> list[Foe]:
        """An unlit enemy is taken to be where it was last seen, until that place is lit."""
        visibility = Visibility(self._stage)
        known = {}
        for enemy in enemies:
            key = enemy.slot, enemy.serial
            last_seen = self._enemies_last_seen.get(key)
            if visibility.shows(*enemy.centre):
                known[key] = enemy_as_foe(self._stage, enemy, pierce)
            elif last_seen and last_seen.mind is not WAIT:
                known[key] = self._gone_into_the_dark(last_seen)
            elif last_seen and not visibility.shows(*last_seen.centre):
                known[key] = last_seen
        self._enemies_last_seen = known
        return list(known.values())

    def _gone_into_the_dark(self, foe: Foe) -> Foe:
        """It is looked for a little further along its way."""
        driven = room_ahead(self._stage, foe.x, foe.y, foe.facing, TILE)
        guess = foe.moved(driven * DX[foe.facing], driven * DY[foe.facing])
        guess.mind = WAIT
        return guess

    def _see_rival(self, rival: Player) -> Foe:
        """Under trees, a rival who holds their fire is taken to be where they were last seen."""
        stage = self._stage
        last_seen = self._rivals_last_seen.get(rival.slot)
        is_firing = any(shell.slot == rival.slot for shell in stage.shells)
        gives_itself_away = is_firing or carries_a_flag(stage, rival.seat)
        if last_seen and HIDES[stage.terrain.at(*rival.centre)] and not gives_itself_away:
            last_seen.mind = WAIT
            return last_seen
        self._rivals_last_seen[rival.slot] = rival_as_foe(stage, rival)
        return self._rivals_last_seen[rival.slot]

    def _where_by_now(self, foe: Foe) -> Foe:
        """A foe that was seen a moment ago is taken to have driven straight on."""
        most = int(foe.pixels_a_tick(self._stage) * self._reaction)
        if not most:
            return foe
        driven = room_ahead(self._stage, foe.x, foe.y, foe.facing, most)
        return foe.moved(driven * DX[foe.facing], driven * DY[foe.facing])
