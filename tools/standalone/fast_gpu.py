"""Makes a Windows laptop with two GPUs give the game its faster one.

NVIDIA's and AMD's drivers do so for a program that exports a variable of a certain name, set to 1.
PyInstaller's launcher exports nothing, so the variables are added to the finished program.
"""

from pathlib import Path
from typing import Final

import lief

_VARIABLES: Final = ("NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance")
_ONE: Final = (1).to_bytes(4, "little")


def ask_for_the_fast_gpu(path: Path) -> None:
    program = lief.PE.parse(path.read_bytes())
    section = lief.PE.Section(".gpu")
    section.content = memoryview(_ONE)
    kinds = lief.PE.Section.CHARACTERISTICS
    section.characteristics = kinds.CNT_INITIALIZED_DATA.value | kinds.MEM_READ.value
    address = program.add_section(section).virtual_address

    entries = [lief.PE.ExportEntry(name, address) for name in sorted(_VARIABLES)]
    program.set_export(lief.PE.Export(path.name, entries))
    options = lief.PE.Builder.config_t()
    options.exports = True
    path.write_bytes(program.write_to_bytes(options))
