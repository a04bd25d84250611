"""Paths to Eternity: one d20, rolled under a Success Rating."""

from srtui.systems.paths_to_eternity.system import PathsToEternity as System

__all__ = ["System"]
