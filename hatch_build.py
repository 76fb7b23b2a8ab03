"""Makes `pip install -e .` work in a folder whose name is not in English letters.

Such an install leaves a .pth file that names the project's folder. Hatchling writes that in UTF-8,
but Python 3.11 on Windows reads it in the system's code page, and then fails to start or to find
the game. So we write the file ourselves, in ASCII with escapes.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PathFileInAscii(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            return
        self._scratch = TemporaryDirectory()  # it lasts as long as this hook
        path_file = Path(self._scratch.name, "_tanks3d.pth")
        path_file.write_text(f"import sys; sys.path.append({self.root!a})\n", "ascii")
        build_data["force_include_editable"] = {str(path_file): path_file.name}
