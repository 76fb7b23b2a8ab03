"""Letting a Python function play a seat, as `--agent` does.

This is the only place where the game runs code that is not its own.
"""

import os
import reprlib
import sys
import traceback
from collections.abc import Callable, Mapping
from dataclasses import replace
from importlib import import_module
from operator import index
from typing import Any, NamedTuple

from tanks3d.agents import actions
from tanks3d.agents.observer import Observation, Observer
from tanks3d.bots.orders import Orders
from tanks3d.errors import UserError, excerpt
from tanks3d.match.mode import AnyMode, Bot
from tanks3d.rules.battle.stage import Stage
from tanks3d.rules.buttons import IDLE, Command
from tanks3d.text import tr


class Agent(NamedTuple):
    name: str
    """As on the command line: `MODULE:NAME`."""
    act: Callable[[Observation], Any]


def _ending_with_traceback(name: str, error: Exception) -> SystemExit:
    """An exit that shows the agent's own error, from the agent's own frame down."""
    below_ours = error.__traceback__.tb_next if error.__traceback__ else None
    lines = traceback.format_exception(type(error), error, below_ours)
    return SystemExit("".join(lines) + tr("The agent {name} failed.", name=name))


def load_agent(name: str) -> Agent:
    """Import `MODULE:NAME`, from the current folder or from Python's path."""
    module_name, _, function_name = name.partition(":")
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        module = import_module(module_name)
    except Exception as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if missing and f"{module_name}.".startswith(f"{missing}."):
            cause = tr("--agent: there is no module named {name}", name=excerpt(module_name))
            raise UserError(cause) from error
        raise _ending_with_traceback(name, error) from error
    act = getattr(module, function_name, None)
    if not callable(act):
        about = {"module": module_name, "name": excerpt(function_name)}
        raise UserError(tr("--agent: {module} has no function named {name}", **about))
    return Agent(name, act)


class _AgentBot:
    """Asks the agent for an action on every fourth tick, as an environment does."""

    def __init__(self, agent: Agent, stage: Stage, seat: int) -> None:
        self._agent = agent
        self._stage = stage
        self._seat = seat
        self._observer = Observer(stage, seat)
        self._command = IDLE

    def command(self) -> Command:
        if self._stage.tick % actions.FRAME_SKIP == 0:
            self._command = self._ask()
        return self._command

    def _ask(self) -> Command:
        observation = self._observer.observe()
        try:
            answer = self._agent.act(observation)
        except Exception as error:
            raise _ending_with_traceback(self._agent.name, error) from error
        try:
            return actions.command_for(index(answer), self._stage.players[self._seat])
        except (TypeError, ValueError) as error:
            cause = tr(
                "The agent {name} returned {answer}. An action is a whole number from 0 to {most}.",
                name=self._agent.name,
                answer=reprlib.repr(answer),
                most=actions.COUNT - 1,
            )
            raise SystemExit(cause) from error


def with_agents(mode: AnyMode, agents: Mapping[int, Agent]) -> AnyMode:
    """The mode, with these agents in place of our bot. Their seats must be the computer's."""

    def bot(stage: Stage, seat: int, orders: Orders) -> Bot:
        if seat in agents:
            return _AgentBot(agents[seat], stage, seat)
        return mode.bot(stage, seat, orders)

    return replace(mode, bot=bot)
