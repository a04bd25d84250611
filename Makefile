PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test check check-page format docs snapshots bench

run: .venv/.run
	@$(BIN)/srtui $(ARGS)

# Many tests start srtui afresh, and without cached bytecode each start would compile it again.
test: .venv/.dev
	PYTHONDONTWRITEBYTECODE= $(BIN)/pytest --numprocesses auto --dist worksteal $(ARGS)

check: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Apart from `check`, since it needs Node. ARGS=--write fixes what it can.
check-page:
	npx --yes @biomejs/biome@2.3.11 check --error-on-warnings $(ARGS)

format: .venv/.dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

docs: .venv/.dev
	$(BIN)/python -m tools.reference

snapshots: .venv/.dev
	NEW_SNAPSHOTS=1 $(BIN)/pytest tests/ui/test_snapshots.py tests/ui/seat/test_seat_snapshots.py

bench: .venv/.bench
	$(BIN)/python -m benchmarks.screen
	$(BIN)/python -m benchmarks.odds
	$(BIN)/python -m benchmarks.simulation
	$(BIN)/python -m benchmarks.scale
	$(BIN)/python -m benchmarks.adventure
	$(BIN)/python -m benchmarks.seats

RECENT := import sys; sys.exit(sys.version_info < (3, 11))

# A failed setup can leave a .venv that has no pip or too old a Python, so it is tried, not just looked for.
define ensure-venv
@if ! $(BIN)/python -c 'import pip; $(RECENT)' 2>/dev/null; then \
  if ! $(PYTHON) -c '$(RECENT)'; then \
    echo "srtui needs Python 3.11 or later, and $(PYTHON) is older or missing." >&2; \
    echo "Install one. If it has another name, give that: make run PYTHON=python3.12" >&2; \
    exit 1; \
  fi; \
  rm -rf .venv; \
  if ! $(PYTHON) -m venv .venv; then \
    rm -rf .venv; \
    echo "$(PYTHON) couldn't make .venv. It needs its venv module and pip." >&2; \
    echo "On Debian or Ubuntu, install python3-venv, and run make again." >&2; \
    exit 1; \
  fi; \
fi
endef

.venv/.run: pyproject.toml
	$(ensure-venv)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/.dev: pyproject.toml
	$(ensure-venv)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/.run

.venv/.bench: .venv/.dev
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[bench]'
	@touch $@
