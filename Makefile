# Each target does its own set-up, in .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-slow test-browser lint

run: .venv/.run
	$(BIN)/rulespal serve $(ARGS)

test: .venv/.dev
	$(BIN)/pytest $(ARGS)

test-slow: .venv/.dev
	$(BIN)/pytest -m slow $(ARGS)

test-browser: .venv/.dev
	$(BIN)/pytest -m browser $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "RulesPal needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev,ocr]'
	touch $@ .venv/.run
