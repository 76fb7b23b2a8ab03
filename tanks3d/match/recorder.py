"""From a game to its recording, and back."""

from collections.abc import Callable
from dataclasses import asdict

import msgspec

from tanks3d.errors import excerpt
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.collection.upgrade import true_pack_key
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.modes import MODES
from tanks3d.match.snapshot import Snapshot, restore_packed
from tanks3d.match.stored_levels import StoredLevels
from tanks3d.rules.game import Setup
from tanks3d.storage.presets import NamedPreset, preset_from
from tanks3d.storage.recordings.model import Recording
from tanks3d.text import tr


def record(game: Game) -> Callable[[], Recording]:
    """The game as a save, at this tick. This is quick: the function that it returns does the
    work, on any thread and however the game has gone on."""
    parts, snapshot = game.history.parts_so_far(), Snapshot.of(game.campaign)
    facts, reached, score = game.stage.facts(), game.campaign.number, sum(game.stage.scores)
    rules = game.preset.values
    seats = list(game.seats)
    stints = list(game.seating.credit.stints)
    devices = game.seating.devices.saved()
    return lambda: Recording(
        game=game.id,
        started=game.started,
        mode=game.mode.name,
        pack=game.pack.name,
        pack_key=game.pack.key,
        **asdict(game.setup),
        seats=seats,
        stints=stints,
        devices=devices,
        rules_name=game.preset.name,
        rules=msgspec.json.encode({name: getattr(rules, name) for name in game.mode.sections}),
        levels=[game.levels.packed(index) for index in range(len(game.levels))],
        parts=parts(),
        snapshot=snapshot.packed(),
        digest=digest(facts),
        reached=reached,
        score=score,
    )


def as_replay(save: Recording) -> Recording:
    """Fit to be sent to a friend: without the player's path, or the levels still to come."""
    openings = [part.opening for part in save.parts if part.opening]
    wins, count = sum(not opening.restarts for opening in openings), len(save.levels)
    levels = [
        level if (index - save.stage + 1) % count <= wins else b""
        for index, level in enumerate(save.levels)
    ]
    seats = [msgspec.structs.replace(seat, id="") for seat in save.seats]
    return msgspec.structs.replace(as_for_guests(save), levels=levels, seats=seats, stints=[])


def as_for_guests(save: Recording) -> Recording:
    """A save without what concerns only this computer."""
    return msgspec.structs.replace(save, pack_key="", devices=[])


def game_at_start(recording: Recording, origin: object) -> Game:
    """Call within `blaming(origin)`."""
    if not (mode := MODES.get(recording.mode)):
        raise ValueError(tr("unknown game {name}", name=excerpt(recording.mode)))
    preset = NamedPreset(recording.rules_name, preset_from(recording.rules_table(), whole=True))
    key = true_pack_key(recording)
    pack = Pack(recording.pack, key, StoredLevels(mode, preset.values, recording.levels, origin))
    setup = Setup(**{name: getattr(recording, name) for name in asdict(Setup())})
    game = Game(mode, pack, setup, preset, seats=recording.seats)
    game.id, game.started = recording.game, recording.started
    return game


def bring_to_end(game: Game, recording: Recording) -> None:
    """By its snapshot. Call within `blaming`."""
    restore_packed(game.campaign, recording.snapshot)
    seated = len(game.stage.scores) == len(game.seats)
    if not seated or digest(game.stage.facts()) != recording.digest:
        raise ValueError(tr("its state is not the one that was saved"))
    take_up_past(game, recording)


def take_up_past(game: Game, recording: Recording) -> None:
    """Give a game that has reached a recording's end its history, and who played it."""
    game.history.rewrite(recording.parts)
    seating = game.seating
    seats = range(len(game.stage.scores))
    seating.keep_first(len(seats))
    seating.restore_credit([stint for stint in recording.stints if stint.seat in seats])
    if recording.devices:
        seating.devices.restore(recording.devices)
    for seat in seats:
        if seat not in game.campaign.seated:
            seating.leave(seat)
