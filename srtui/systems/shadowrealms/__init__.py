"""ShadowRealms, in both its editions."""

from srtui.systems.shadowrealms.system import ShadowRealms as System

__all__ = ["System"]
