"""Shadowdark, with d100 tables for critical hits and misses. srtui is independent of the game's publisher."""

from srtui.systems.shadowdark.system import Shadowdark as System

__all__ = ["System"]
