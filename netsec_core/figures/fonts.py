"""Fonts for pictures. matplotlib's own lacks many scripts, and it never looks for another."""

from functools import cache

from matplotlib import font_manager

__all__ = ["families_for"]

_BUNDLED = "DejaVu Sans"


def families_for(text: str) -> list[str]:
    """The bundled family, then an installed one for each script in the text that it lacks."""
    families = [_BUNDLED]
    for character in sorted(set(text)):
        if not any(_has(family, character) for family in families):
            families += _family_with(character)
    return [*families, "sans-serif"]  # for an SVG on a machine that has none of them


@cache
def _files() -> dict[str, str]:
    """Of each family's regular font, with sans serifs first."""
    fonts = sorted(
        font_manager.fontManager.ttflist,
        key=lambda font: ("Sans" not in font.name, "Mono" in font.name, font.name),
    )
    return {
        font.name: font.fname
        for font in fonts
        if (font.style, font.weight) == ("normal", 400)
        and "Color" not in font.name  # it has no outlines
        and "Last Resort" not in font.name  # it has only boxes
    }


@cache
def _family_with(character: str) -> list[str]:
    return next(([family] for family in _files() if _has(family, character)), [])


@cache
def _has(family: str, character: str) -> bool:
    try:
        return bool(font_manager.get_font(_files()[family]).get_char_index(ord(character)))
    except OSError, RuntimeError:  # a broken font is no reason to have no picture
        return False
