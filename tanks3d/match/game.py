"""A game in progress: what is being played, and under which name its scores are kept."""

from collections.abc import Sequence
from uuid import uuid4

from tanks3d.rules.battle.campaign import Campaign, Setup
from tanks3d.rules.battle.events import Event
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import Command
from tanks3d.storage.levels.packs import Pack
from tanks3d.storage.records import Records


def board_of(pack: Pack) -> str:
    return f"battle/classic/{pack.key}"


class Game:
    def __init__(self, pack: Pack, setup: Setup, counts: bool = True) -> None:
        """A game that `counts` goes into the records. One with a head start never does."""
        pack.level(setup.stage)  # refuses a stage that the pack does not have
        self.pack, self.setup = pack, setup
        self.counts = counts and not setup.practice and not setup.stars
        self.campaign = Campaign(pack.levels, setup)
        self.id, self.board = uuid4().hex, board_of(pack)

    @property
    def stage(self) -> Stage:
        return self.campaign.stage

    def step(self, commands: Sequence[Command]) -> list[Event]:
        return self.campaign.stage.step(commands)

    def keep_score(self, records: Records) -> None:
        """Safe to call at any time."""
        if not self.counts:
            return
        number = self.campaign.number
        for player in self.stage.players:
            if player.career.score:
                records.add_score(self.board, self.id, player.slot + 1, player.career.score, number)
        if self.stage.over and not self.stage.lost:
            records.add_clear(self.board, number, self.stage.tick)
