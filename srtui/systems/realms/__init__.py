"""Realms: graded d20 rolls, Action Points, and sides that take turns about."""

from srtui.systems.realms.system import Realms as System

__all__ = ["System"]
