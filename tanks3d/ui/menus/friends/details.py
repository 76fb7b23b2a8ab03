"""What a lobby tells its guests of the coming game: from the host's choices, and into words."""

from collections.abc import Sequence
from pathlib import PurePath

from tanks3d.errors import printable
from tanks3d.match.game import Game
from tanks3d.match.mode import AnyMode
from tanks3d.match.modes import MODES, VERSUS
from tanks3d.net.protocol import LONGEST_TEXT, Details, Table
from tanks3d.rules.battle.goals.table import MATCH_GOALS
from tanks3d.rules.battle.modes.versus import Match
from tanks3d.rules.difficulties import DIFFICULTIES
from tanks3d.storage.presets import NamedPreset
from tanks3d.text import tr
from tanks3d.ui.names import difficulty_name, rules_name
from tanks3d.ui.scenes.goals import goal_title


def details_of(mode: AnyMode, preset: NamedPreset, stage: int, teams: Sequence[int]) -> Details:
    return Details(
        stage=0 if mode.draws_own_field else stage,
        rules=PurePath(preset.name).name[:LONGEST_TEXT],  # its folder is nobody else's business
        difficulty=preset.difficulty,
        match=preset.values.versus.goal if mode is VERSUS else "",
        teams=tuple(teams),
    )


def details_of_game(game: Game) -> Details:
    campaign = game.campaign
    teams = []
    if isinstance(campaign, Match) and campaign.goal.has_teams:
        teams = [player.team for player in campaign.stage.players]
    return details_of(game.mode, game.preset, campaign.number, teams)


def details_in_words(table: Table) -> str:
    """One line. It leaves out whatever is unknown, since the table is from another computer."""
    if table.mode not in MODES:
        return ""
    details = table.details
    parts = []
    if details.match in MATCH_GOALS:
        parts.append(goal_title(MATCH_GOALS[details.match].name))
    if details.match:
        parts.append(tr("Arena {number}", number=details.stage))
    elif details.stage:
        parts.append(tr("Stage {number}", number=details.stage))
    if details.difficulty in DIFFICULTIES:
        parts.append(difficulty_name(details.difficulty))
    if details.rules:
        parts.append(rules_name(printable(details.rules)))
    return " · ".join(parts)
