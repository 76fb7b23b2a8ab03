"""Making a recording of a game, and a game of a recording."""

from collections.abc import Callable
from dataclasses import asdict, fields
from pathlib import Path

import msgspec
from msgspec import structs

from tanks3d.errors import excerpt
from tanks3d.levels.collection.library import art_for
from tanks3d.levels.collection.packs import Pack
from tanks3d.levels.collection.upgrade import true_pack_key
from tanks3d.match.digest import digest
from tanks3d.match.game import Game
from tanks3d.match.modes import MODES
from tanks3d.match.snapshot import Snapshot, restore_packed
from tanks3d.match.stored_levels import StoredLevels
from tanks3d.rules.game import Setup
from tanks3d.storage.files import write_atomically
from tanks3d.storage.presets import NamedPreset, preset_from
from tanks3d.storage.recordings.files import encode
from tanks3d.storage.recordings.model import Recording
from tanks3d.text import tr


def record(game: Game) -> Callable[[], Recording]:
    """Copy a game at this tick, quickly. The function that is returned makes a save of the copy.

    That is the slow part. It may run on any thread, however the game has gone on meanwhile.
    """
    pack_parts = game.history.parts_so_far()
    snapshot = Snapshot.of(game.campaign)
    facts = game.stage.facts()
    reached = game.campaign.number
    score = sum(game.stage.scores)
    seats = list(game.seats)
    stints = list(game.seating.credit.stints)
    devices = game.seating.devices.saved()
    picks = dict(game.picks)

    def make_recording() -> Recording:
        rules = {name: getattr(game.preset.values, name) for name in game.mode.sections}
        return Recording(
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
            rules=msgspec.json.encode(rules),
            levels=[game.levels.packed(index) for index in range(len(game.levels))],
            parts=pack_parts(),
            picks=picks,
            snapshot=snapshot.packed(),
            digest=digest(facts),
            reached=reached,
            score=score,
        )

    return make_recording


def as_replay(save: Recording) -> Recording:
    """A save made fit to share: without the players' ids, or any level that it can do without."""
    levels = save.levels if MODES[save.mode].needs_every_level else _levels_reached(save)
    seats = [structs.replace(seat, id="") for seat in save.seats]
    return structs.replace(as_for_guests(save), levels=levels, seats=seats, stints=[])


def _levels_reached(save: Recording) -> list[bytes]:
    """The levels of a game that is played in order, with those still to come left empty."""
    stages_won = len([part for part in save.parts if part.opening and not part.opening.restarts])
    count = len(save.levels)
    in_playing_order = [(save.stage - 1 + step) % count for step in range(count)]
    played = [index for index in in_playing_order if index + 1 not in save.skipped]
    reached = set(played[: stages_won + 1])
    return [level if index in reached else b"" for index, level in enumerate(save.levels)]


def write_replay(game: Game, path: Path) -> None:
    """Write what has been played, unless an error has left the game in the middle of a tick."""
    if not game.mid_tick:
        finish_recording = record(game)
        write_atomically(path, encode(as_replay(finish_recording())))


def as_for_guests(save: Recording) -> Recording:
    """A save without what concerns only this computer."""
    return structs.replace(save, pack_key="", devices=[])


def game_at_start(recording: Recording, origin: object) -> Game:
    """A recording's game, before its first tick. Call this within `blaming(origin)`."""
    mode = MODES.get(recording.mode)
    if not mode:
        raise ValueError(tr("unknown game {name}", name=excerpt(recording.mode)))
    preset = NamedPreset(recording.rules_name, preset_from(recording.rules_table(), whole=True))
    levels = StoredLevels(mode, preset.values, recording.levels, origin, recording.skipped)
    key = true_pack_key(recording)
    pack = Pack(recording.pack, key, levels, art=art_for(recording, key))
    # A recording has each field of a setup, under the same name.
    setup = Setup(**{field.name: getattr(recording, field.name) for field in fields(Setup)})
    game = Game(mode, pack, setup, preset, seats=recording.seats)
    game.id = recording.game
    game.started = recording.started
    return game


def bring_to_end(game: Game, recording: Recording) -> None:
    """Bring a game to a recording's last tick, by its snapshot. Call this within `blaming`."""
    restore_packed(game.campaign, recording.snapshot)
    has_a_tank_per_seat = len(game.stage.scores) == len(game.seats)
    if not has_a_tank_per_seat or digest(game.stage.facts()) != recording.digest:
        raise ValueError(tr("its state is not the one that was saved"))
    take_up_past(game, recording)


def _is_on_offer(game: Game, seat: int, upgrade: str) -> bool:
    campaign = game.campaign
    return upgrade in (*campaign.offers(seat), *campaign.offers(seat, rerolled=True))


def take_up_past(game: Game, recording: Recording) -> None:
    """Give a game that has reached a recording's end its history, and who played it."""
    game.history.rewrite(recording.parts)
    for seat, pick in recording.picks.items():
        if seat < len(game.stage.scores) and _is_on_offer(game, seat, pick):
            game.picks[seat] = pick
    seating = game.seating
    seats = range(len(game.stage.scores))
    seating.keep_first(len(seats))
    seating.restore_credit([stint for stint in recording.stints if stint.seat in seats])
    if recording.devices:
        seating.devices.restore(recording.devices)
    for seat in seats:
        if seat not in game.campaign.seated:
            seating.leave(seat)
