"""TOML in: includes, templates, validation, errors with lines. TOML out: carry-over."""
