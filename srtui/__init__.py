"""srtui runs tabletop combat. What this module exports is its public API; all else is internal."""

from srtui.api import Fight, load
from srtui.errors import SrtuiError

__all__ = ["Fight", "SrtuiError", "load"]
