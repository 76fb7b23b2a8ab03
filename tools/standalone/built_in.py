"""Libraries that are compiled into Python or a wheel, and bring no notice of their own.

Panda3D's are those that its manual lists and whose names its libraries contain.
"""

from typing import Final, NamedTuple


class Part(NamedTuple):
    name: str
    licence: str
    """As SPDX names it, such as `MIT OR Apache-2.0`."""
    credit: str
    """Whose it is. Most licences ask that this is repeated with them."""


_ZLIB: Final = Part("zlib", "Zlib", "Copyright Jean-loup Gailly and Mark Adler")

PYTHON: Final = (
    Part("bzip2", "bzip2-1.0.6", "Copyright Julian R Seward"),
    Part(
        "Expat",
        "MIT",
        "Copyright Thai Open Source Software Center Ltd, Clark Cooper and the Expat maintainers",
    ),
    Part("libffi", "MIT", "Copyright Anthony Green, Red Hat, Inc. and others"),
    Part("libuuid", "BSD-3-Clause", "Copyright Theodore Ts'o and Andreas Dilger"),
    Part("mpdecimal", "BSD-2-Clause", "Copyright Stefan Krah"),
    Part("OpenSSL", "Apache-2.0", "Copyright The OpenSSL Project Authors"),
    Part("SQLite", "blessing", "In the public domain"),
    Part("xz", "0BSD", "Copyright The XZ Utils authors and contributors"),
    _ZLIB,
)

_PANDA3D: Final = (
    Part("Bullet", "Zlib", "Copyright Erwin Coumans"),
    Part("Eigen", "MPL-2.0", "Its source is at https://eigen.tuxfamily.org"),
    Part("FreeType", "FTL", "Copyright David Turner, Robert Wilhelm and Werner Lemberg"),
    Part(
        "HarfBuzz",
        "MIT-Modern-Variant",
        "Copyright Google, Inc., Behdad Esfahbod and the others named in Pillow's notice",
    ),
    Part("libjpeg", "IJG", "Copyright Thomas G. Lane and Guido Vollbeding"),
    Part(
        "libpng",
        "Libpng",
        "Copyright Glenn Randers-Pehrson, Andreas Dilger, Guy Eric Schalnat and Group 42, Inc.",
    ),
    Part("libsquish", "MIT", "Copyright Simon Brown"),
    Part("libtiff", "libtiff", "Copyright Sam Leffler and Silicon Graphics, Inc."),
    Part("Ogg, Vorbis and opusfile", "BSD-3-Clause", "Copyright Xiph.Org Foundation"),
    Part(
        "OpenEXR",
        "BSD-3-Clause",
        "Copyright Industrial Light & Magic, a division of Lucas Digital Ltd. LLC",
    ),
    Part(
        "OpenSSL",
        "OpenSSL",
        "Copyright The OpenSSL Project and Eric Young. It includes software written by Tim Hudson",
    ),
    Part(
        "Opus",
        "BSD-3-Clause",
        "Copyright Xiph.Org, Skype Limited and the others named in pysdl2-dll's notice",
    ),
    _ZLIB,
)

IN_WHEELS: Final = {
    "panda3d": _PANDA3D,
    "pysdl2-dll": (Part("SDL and SDL_mixer", "Zlib", "Copyright Sam Lantinga"),),
}
"""By the package's name in lower case."""
