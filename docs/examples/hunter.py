"""A hand-written agent:  tanks3d play --agent 2=hunter:act"""

import random

import numpy as np

from tanks3d.agents import actions, planes

STEPS = {actions.UP: (-1, 0), actions.RIGHT: (0, 1), actions.DOWN: (1, 0), actions.LEFT: (0, -1)}


def act(observation):
    mine = np.argwhere(observation[planes.TANK] == planes.OWN)
    foes = np.argwhere(observation[planes.TANK] == planes.FOE)
    if len(mine) == 0 or len(foes) == 0:
        return actions.NOTHING
    row, column = mine[0]
    down, across = min(foes - mine[0], key=lambda offset: abs(offset).sum())
    vertical = actions.DOWN if down > 0 else actions.UP
    horizontal = actions.RIGHT if across > 0 else actions.LEFT
    if abs(across) <= 1:
        way = vertical
    elif abs(down) <= 1:
        way = horizontal
    elif random.random() < 0.1:  # now and then, to get round whatever is in the way
        way = random.choice(list(STEPS))
    else:
        way = horizontal if abs(across) < abs(down) else vertical
    return way if faces_own_base(observation, row, column, way) else way + actions.SHOOT


def faces_own_base(observation, row, column, way):
    offsets = np.argwhere(observation[planes.BASE] == planes.OWN) - (row, column)
    ahead = offsets @ STEPS[way]
    aside = offsets @ STEPS[way][::-1]
    return any((ahead > 0) & (abs(aside) <= 2))
