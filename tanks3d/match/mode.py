"""What the shared code needs to know of a game. `modes/` has one of these for each."""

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

S = TypeVar("S", bound=AnyStage)
L = TypeVar("L")
Facts = dict[str, object]


class Bot(Protocol):
    def command(self) -> Command: ...


class Report(NamedTuple, Generic[S]):
    """A stage described as JSON, for `show` and `simulate`."""

    level: Callable[[S], Facts]
    tick: Callable[[S], Facts]
    end: Callable[[S], Facts]


@dataclass(frozen=True, kw_only=True)
class Mode(Generic[S, L]):
    name: str
    title: str
    sections: tuple[str, ...]
    """The parts of a preset that it plays by."""
    levels: Callable[[str | None, Legend, Preset, int], Pack[L]]
    """From the command line's LEVEL, legend, rules and seed."""
    read_level: Callable[[Source], L]
    write_level: Callable[[L], str]
    check_level: Callable[[L, Preset], None] = lambda level, preset: None
    start: Callable[[Sequence[L], Setup, Preset], AnyCampaign]
    bot: Callable[[S, int, Orders], Bot]
    report: Report[S]
    feat: Callable[[S, Credit], Feat] = lambda stage, credit: Feat(stage.ticks_taken)
    """Of a stage that is won, given who drove each tank."""
    likeness: Callable[[Any], Hashable] = lambda event: event
    """What stays the same of an event when a correction moves it."""
    is_grave: Callable[[Any], bool] = lambda event: False
    """Whether an event is too much to take back, and so is shown only once it is confirmed."""
    is_ranked: bool = True
    """Whether it has scores and saves."""
    seats: range = range(1, 2)
    has_handicaps: bool = False
    """Whether it can start with stars, or as practice."""
    draws_own_field: bool = False
    """If so, its pack is one level made from the seed, and its stages count on without end."""
    saves_between_stages: bool = False


AnyMode = Mode[Any, Any]
