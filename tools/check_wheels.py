"""Checks that each Python and system in pyproject.toml can install the game without a compiler.

python -m tools.check_wheels       (it needs uv on the path)
"""

import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Final

from packaging.specifiers import SpecifierSet

_PROJECT_FILE: Final = Path(__file__).resolve().parents[1] / "pyproject.toml"
_CANDIDATE_PYTHONS: Final = [f"3.{minor}" for minor in range(8, 30)]


def fault_in_resolving(python: str, system: str) -> str:
    """What uv says if some package has no wheel there. Empty if all have one."""
    command = ["uv", "pip", "compile", str(_PROJECT_FILE), "--quiet", "--extra", "test"]
    command += ["--python-version", python, "--python-platform", system, "--only-binary", ":all:"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode == 0:
        return ""
    return f"Python {python} on {system}:\n{done.stderr}"


def main() -> None:
    project = tomllib.loads(_PROJECT_FILE.read_text("utf-8"))
    pythons = list(SpecifierSet(project["project"]["requires-python"]).filter(_CANDIDATE_PYTHONS))
    systems = project["tool"]["tanks3d"]["systems"]
    with ThreadPoolExecutor() as pool:  # most of the time goes in waiting for the package index
        checks = [
            pool.submit(fault_in_resolving, python, system)
            for python in pythons
            for system in systems
        ]
    faults = "".join(check.result() for check in checks)
    if faults:
        sys.exit(faults)
    print(f"Python {', '.join(pythons)}: there are wheels for all {len(systems)} systems.")


if __name__ == "__main__":
    main()
