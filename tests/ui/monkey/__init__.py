"""Random keys, clicks and resizes. For a long run: python -m tests.ui.monkey EVENTS SEED"""
