"""Opposed and prolonged tests, and prepared hazards."""
