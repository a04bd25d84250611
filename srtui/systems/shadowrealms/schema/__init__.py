"""What a ShadowRealms file may hold."""

from srtui.systems.shadowrealms.schema.book import Book
from srtui.systems.shadowrealms.schema.stat_block import StatBlock

__all__ = ["Book", "StatBlock"]
