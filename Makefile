PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint stage space

run: .venv/app-installed
	$(BIN)/medbrief $(ARGS)

test: .venv/dev-installed
	$(BIN)/pytest $(ARGS)

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# Exactly the files that a Space needs, as last committed.
stage:
	rm -rf build/space && mkdir -p build/space
	git archive HEAD README.md LICENSE app.py requirements.txt summarizers assets docs | tar -x -C build/space

space: .venv/app-installed
	@test -n "$(SPACE)" || { echo "Name it: make space SPACE=user/medbrief"; exit 2; }
	$(MAKE) stage
	$(BIN)/hf upload "$(SPACE)" build/space . --repo-type space

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("MedBrief needs Python 3.11 or later: make PYTHON=python3.12 ...")'
	$(PYTHON) -m venv .venv

.venv/app-installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e .
	touch $@

.venv/dev-installed: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install -e '.[dev]'
	touch $@ .venv/app-installed
