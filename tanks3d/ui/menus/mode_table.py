"""Every mode as the interface knows it, one row each, in the order of the Play screen."""

from typing import Final

from tanks3d.match.modes import BATTLE, DASH, EXPEDITION, ONSLAUGHT, RICOCHET, VERSUS
from tanks3d.text import phrase
from tanks3d.ui.menus.battle_cards import CampaignCard, VersusCard
from tanks3d.ui.menus.bonus import DashCard, RicochetCard
from tanks3d.ui.menus.cards import ModeRow
from tanks3d.ui.menus.expedition import ExpeditionCard
from tanks3d.ui.menus.host_versus_card import HostVersusCard
from tanks3d.ui.menus.onslaught import OnslaughtCard
from tanks3d.ui.play.flows.bonus import BonusFlow
from tanks3d.ui.play.flows.campaign import CampaignFlow
from tanks3d.ui.play.flows.expedition import expedition_flow
from tanks3d.ui.play.flows.versus import VersusFlow
from tanks3d.ui.scenes.battle import BattleScene, OnslaughtScene
from tanks3d.ui.scenes.bonus import DashScene, RicochetScene
from tanks3d.ui.scenes.missions import ExpeditionScene, VersusScene

_ROWS: Final = (
    ModeRow(
        BATTLE,
        phrase("The classic game: stage after stage, with an eagle to defend."),
        BattleScene,
        CampaignFlow,
        CampaignCard,
        own_title=phrase("Campaign"),
    ),
    ModeRow(
        EXPEDITION,
        phrase("Our sequel: four acts of new enemies, bosses, and a tank that you build up."),
        ExpeditionScene,
        expedition_flow,
        ExpeditionCard,
    ),
    ModeRow(
        ONSLAUGHT,
        phrase("Forty tanks at once, wave after wave. How long can you last?"),
        OnslaughtScene,
        CampaignFlow,
        OnslaughtCard,
    ),
    ModeRow(
        VERSUS,
        phrase("Two to four players against each other. First to three rounds wins."),
        VersusScene,
        VersusFlow,
        VersusCard,
        host_card=HostVersusCard,
    ),
    ModeRow(
        RICOCHET,
        phrase("Keep the shell in the air, and break every block."),
        RicochetScene,
        BonusFlow,
        RicochetCard,
    ),
    ModeRow(
        DASH,
        phrase("A tank with jump jets, against the clock. Keep off the spikes."),
        DashScene,
        BonusFlow,
        DashCard,
    ),
)
MODE_ROWS: Final = {row.mode.name: row for row in _ROWS}
