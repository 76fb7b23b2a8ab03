"""A `Mode` is all that the shared code knows of one kind of game. `modes/` has the rows."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from tanks3d.bots.orders import Orders
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.others.grids.legend import Legend
from tanks3d.match.credit import Credit
from tanks3d.rules.buttons import Command
from tanks3d.rules.game import AnyCampaign, AnyStage, Setup
from tanks3d.rules.preset import Preset
from tanks3d.storage.records import Feat
from tanks3d.storage.source import Source

StageType = TypeVar("StageType", bound=AnyStage)
LevelType = TypeVar("LevelType")
Facts = dict[str, object]


class Bot(Protocol):
    def command(self) -> Command: ...


class Report(NamedTuple, Generic[StageType]):
    """How `show` and `simulate` describe a stage as JSON: its level, each tick, and its end."""

    level: Callable[[StageType], Facts]
    tick: Callable[[StageType], Facts]
    end: Callable[[StageType], Facts]


@dataclass(frozen=True, kw_only=True)
class Mode(Generic[StageType, LevelType]):
    name: str
    """As on the command line and in stored files."""
    title: str
    sections: tuple[str, ...]
    """The parts of a preset that it plays by."""
    levels: Callable[[str | None, Legend, Preset, int], Pack[LevelType]]
    """Finds a pack, given the command line's LEVEL, legend, rules and seed."""
    read_level: Callable[[Source], LevelType]
    write_level: Callable[[LevelType], str]
    check_level: Callable[[LevelType, Preset], None] = lambda level, preset: None
    """Raises UserError for a level that cannot be played by these rules."""
    start: Callable[[Sequence[LevelType], Setup, Preset], AnyCampaign]
    run_length: Callable[[Sequence[LevelType], Setup, Preset], int | None] = lambda *_: None
    """Gives the number of stages where they are drawn from the levels, and else None."""
    pack_of_the_day: Callable[[Preset], tuple[Pack[LevelType], int]] | None = None
    """Gives today's pack and seed. They are the same everywhere, and have scores of their own."""
    bot: Callable[[StageType, int, Orders], Bot]
    """Makes the bot for a seat."""
    report: Report[StageType]
    feat: Callable[[StageType, Credit], Feat] = lambda stage, credit: Feat(stage.ticks_taken)
    """Says how well a stage was won, given who drove each tank."""
    likeness: Callable[[Any], Hashable] = lambda event: event
    """Gives what stays the same of an event when a network game's correction moves it."""
    is_grave: Callable[[Any], bool] = lambda event: False
    """Says whether an event is too much to take back, and so is shown only once confirmed."""
    is_ranked: bool = True
    """Whether it has scores and saves."""
    seats: range = range(1, 2)
    """The numbers of players that it can have."""
    has_handicaps: bool = False
    """Whether it can start with stars, or as practice."""
    draws_own_field: bool = False
    """If so, its pack is one level made from the seed, and its stages count on without end."""
    needs_every_level: bool = False
    """Whether the levels that are not played bear on a game too, so that a replay must hold all."""
    saves_between_stages: bool = False
    """Whether a game whose stage is won can be continued at the next."""


AnyMode = Mode[Any, Any]
