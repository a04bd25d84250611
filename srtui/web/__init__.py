"""The gateway for phones, and its page."""
