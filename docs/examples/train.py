"""Training with Stable-Baselines3:  python train.py STEPS"""

import sys

import gymnasium
import numpy as np

from tanks3d.agents import planes

REACH = 8  # cells around the tank
WALLS = (2, 3, 6, 8)  # steel, water, the eagle and the outside


def around_the_tank(observation):
    """What is near the tank, where it stands and faces, and the way to each of four foes."""
    mine = np.argwhere(observation[planes.TANK] == planes.OWN)
    row, column = mine[0] if len(mine) else (0, 0)
    layers = np.stack(
        [
            np.isin(observation[planes.TERRAIN], WALLS),
            observation[planes.BRICK] > 0,
            observation[planes.TANK] == planes.FOE,
            observation[planes.SHELL] == planes.FOE,
        ]
    )
    padded = np.pad(layers, [(0, 0), (REACH, REACH + 2), (REACH, REACH + 2)])
    window = padded[:, row : row + 2 * REACH + 2, column : column + 2 * REACH + 2]
    tiles = window.reshape(len(layers), REACH + 1, 2, REACH + 1, 2).max(axis=(2, 4))
    foes = sorted(np.argwhere(layers[2]) - (row, column), key=lambda way: abs(way).sum())
    ways = np.zeros((4, 2))
    ways[: len(foes[:4])] = np.reshape(foes[:4], (-1, 2))
    facing = np.arange(1, 5) == observation[planes.FACING, row, column]
    place = np.array([row, column]) / observation.shape[1:]
    parts = [tiles, np.tanh(ways / 2), ways / 24, facing, place]
    return np.concatenate([np.ravel(part) for part in parts], dtype=np.float32)


def make_env():
    env = gymnasium.make("tanks3d.env:tanks3d/Battle-v0", stage=1, frame_skip=8)
    size = len(around_the_tank(env.reset(seed=0)[0]))
    space = gymnasium.spaces.Box(-2, 2, (size,), np.float32)
    return gymnasium.wrappers.TransformObservation(env, around_the_tank, space)


if __name__ == "__main__":
    from stable_baselines3 import PPO
    from stable_baselines3.common.env_util import make_vec_env

    envs = make_vec_env(make_env, n_envs=32, seed=0)
    model = PPO(
        "MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=3, ent_coef=0.01, verbose=1
    )
    model.learn(int(sys.argv[1]))
    model.save("tank")
