"""Runs the sections that are named, or all of them.

   xvfb-run -s "-screen 0 1280x720x24" python -m tools.benchmark [SECTION...]

Each section runs in a process of its own, with empty user folders.
"""

import os
import subprocess
import sys
import tempfile
from argparse import ArgumentParser

from tools.benchmark.budgets import load, modes, qualities
from tools.benchmark.drawing import evenness, frames, parts, stages
from tools.benchmark.footprint import memory, resting
from tools.benchmark.hitches import hitches
from tools.benchmark.ticking import rules
from tools.benchmark.waiting import launch, responses

_DRAWING = (frames, qualities, load, modes, parts, evenness, hitches, stages)
SECTIONS = {s.__name__: s for s in (*_DRAWING, rules, launch, responses, memory, resting)}


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    names = parser.parse_args().sections or list(SECTIONS)
    if len(names) > 1:
        for name in names:
            subprocess.run([sys.executable, "-m", "tools.benchmark", name], check=True)
        return
    with tempfile.TemporaryDirectory() as home:
        os.environ["TANKS3D_HOME"] = home
        for line in SECTIONS[names[0]]():
            print(f"{names[0]:10} {line}", flush=True)


if __name__ == "__main__":
    main()
