"""Resting for the night, and first aid. Start from `system.py`."""
