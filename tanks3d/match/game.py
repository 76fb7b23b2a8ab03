"""A game in progress. Every command goes through here, so every game is recorded."""

from collections.abc import Collection, Sequence
from dataclasses import asdict
from datetime import datetime
from secrets import randbelow, token_hex
from typing import Any

from tanks3d.errors import UserError
from tanks3d.match.clock import clock_time
from tanks3d.match.digest import check_byte, digest
from tanks3d.match.modes import BATTLE, Bot, Mode
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.rules.game import Outcome, Setup
from tanks3d.storage import recordings
from tanks3d.storage.files import discard
from tanks3d.storage.levels.packs import Pack
from tanks3d.storage.presets import NamedPreset
from tanks3d.storage.recordings import Part, Recording
from tanks3d.storage.records import Records

CLASSIC_RULES = NamedPreset()


def random_seed() -> int:
    """Short enough to tell to a friend."""
    return randbelow(1_000_000)


def board_of(mode: Mode, preset: NamedPreset, pack_key: str) -> str:
    """The name under which scores and progress are kept."""
    return f"{mode.name}/{preset.key(mode.sections)}/{pack_key}"


class Game:
    def __init__(
        self,
        pack: Pack[Any],
        setup: Setup,
        mode: Mode = BATTLE,
        preset: NamedPreset = CLASSIC_RULES,
        bots: Collection[int] = (),
    ) -> None:
        """`bots` are the slots that the computer plays. A pack with no key leaves no records."""
        if not mode.in_waves:
            pack.level(setup.stage)  # refuses a stage that the pack does not have
        if mode.bonus and (setup.players > 1 or setup.stars or setup.practice):
            raise UserError(
                f"{mode.name.capitalize()} is for one player, with no stars or practice"
            )
        self.pack, self.setup, self.mode, self.preset = pack, setup, mode, preset
        self.bots = sorted(slot for slot in set(bots) if slot < setup.players)
        self.started = f"{datetime.now():%Y-%m-%d %H:%M}"
        self.id = f"{datetime.now():%Y%m%d-%H%M%S}-{mode.name}-{token_hex(2)}"
        fair = not (
            setup.practice or setup.stars or 0 in bots or (mode.in_waves and setup.stage > 1)
        )
        self.board = board_of(mode, preset, pack.key) if fair and pack.key else ""
        self.campaign = mode.start(pack.levels, setup, preset.values)
        self.recorded = True
        self.parts: list[Part] = []
        self.checks = bytearray()
        """One for each tick played."""
        self._reached: set[int] = set()
        self._begin(restarted=False)

    def _begin(self, restarted: bool) -> None:
        self.parts.append(Part(restarted))
        self._reached.add((self.campaign.number - 1) % len(self.pack.levels))
        self._drivers: dict[int, Bot] = {}

    @property
    def stage(self) -> Any:
        """Of whichever kind the mode plays."""
        return self.campaign.stage

    @property
    def under_way(self) -> bool:
        return bool(self.checks)

    def next_stage(self) -> None:
        self.campaign.next_stage()
        self._begin(restarted=False)

    def restart_stage(self) -> None:
        self.campaign.restart_stage()
        self._begin(restarted=True)

    def step(self, commands: Sequence[Command]) -> Sequence[Any]:
        """Play a tick. The commands given for the computer's slots are passed over."""
        both = [*commands, IDLE, IDLE]
        for slot in self.bots:
            if slot not in self._drivers:
                self._drivers[slot] = self.mode.bot(self.stage, slot)
            both[slot] = self._drivers[slot].command()
        return self.apply(both[0], both[1])

    def apply(self, first: Command, second: Command) -> Sequence[Any]:
        runs, stage = self.parts[-1].runs, self.campaign.stage
        if not self.recorded:
            return stage.step((first, second))
        ticks = runs.pop()[0] if runs and runs[-1][1:] == (first, second) else 0
        runs.append((ticks + 1, first, second))
        events = stage.step((first, second))
        self.checks.append(check_byte(stage))
        return events

    def recording(self, resumable: bool = False) -> Recording:
        """To be `resumable` it needs the levels that are still to come, too."""
        levels = [
            self.mode.write_level(level) if resumable or index in self._reached else ""
            for index, level in enumerate(self.pack.levels)
        ]
        return Recording(
            game=self.id,
            started=self.started,
            mode=self.mode.name,
            pack=self.pack.name,
            board=self.board if resumable else "",  # it can hold a path, which is private
            bots=self.bots,
            rules_name=self.preset.name,
            rules={name: asdict(getattr(self.preset.values, name)) for name in self.mode.sections},
            levels=levels,
            parts=self.parts,
            checks=bytes(self.checks),
            digest=digest(self.stage),
            caption=self._caption(),
            **asdict(self.setup),
        )

    def _caption(self) -> str:
        points, length = sum(self.stage.scores), clock_time(len(self.checks))
        caption = f" {self.campaign.number} · {length}"
        return f"{caption} · {points:,} points" if points else caption

    def keep(self, records: Records) -> None:
        """Store the score, the replay and, unless it is finished, the game. Safe at any time."""
        if sum(run[0] for part in self.parts for run in part.runs) != len(self.checks):
            return  # a crash has cut a tick short, so what was stored before is the best there is
        stage, number = self.campaign.stage, self.campaign.number
        if self.board:
            for slot, points in enumerate(stage.scores):
                if points and slot not in self.bots:
                    records.add_score(self.board, self.id, slot + 1, points, number)
            if stage.outcome is Outcome.WON and stage.over:
                records.add_clear(self.board, number, stage.ticks_taken)
        save = recordings.place_on("saves", self.id)
        if stage.outcome.is_loss or (
            stage.over and (self.campaign.on_last_level or self.mode.bonus)
        ):
            discard(save)
        elif self.under_way and self.pack.key and not self.setup.practice and 0 not in self.bots:
            recordings.write_recording(save, self.recording(resumable=True))
        if self.under_way:
            recordings.add_recent(self.recording())
