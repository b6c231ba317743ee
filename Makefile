BIN := .venv/bin
# The Pythons that torch has builds for.
FITS := -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 14))'
PYTHON ?= $(shell for name in python3 python3.12 python3.13 python3.11 python3.14; do \
	$$name $(FITS) 2>/dev/null && echo $$name && break; done)
# A .venv that is missing, broken or of another Python is made anew.
VENV := $(shell $(BIN)/python $(FITS) 2>/dev/null || echo venv)

# On Linux, PyPI's torch brings 3 GB of CUDA. TORCH=cuda asks for it on a machine that shows no NVIDIA GPU.
TORCH ?= $(shell test "$$(uname)" = Linux && ! nvidia-smi >/dev/null 2>&1 && echo cpu)
TORCH_INDEX ?= https://download.pytorch.org/whl/cpu
GET_TORCH = $(BIN)/python -m pip install --no-deps $$(grep '^torch==' requirements.txt)
# The only hardware that a free account gets.
FLAVOR ?= zero-a10g

.PHONY: run test lint stage space venv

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
	$(BIN)/hf repos create "$(SPACE)" --type space --sdk gradio --flavor $(FLAVOR) --exist-ok
	$(BIN)/hf upload "$(SPACE)" build/space . --repo-type space --delete '*'

venv:
	@$(or $(PYTHON),false) $(FITS) || { echo "MedBrief needs Python 3.11 to 3.14: make PYTHON=/path/to/python3.12"; exit 2; }
	$(PYTHON) -m venv --clear .venv

# A torch that is installed stays. Then come pip's own sources, since a mirror may have the CPU build.
.venv/prepared: requirements.txt $(VENV)
	@$(BIN)/python -m pip --version >/dev/null 2>&1 || $(BIN)/python -m ensurepip
ifeq ($(TORCH),cpu)
	@$(GET_TORCH) --no-index 2>/dev/null || $(GET_TORCH)+cpu 2>/dev/null \
		$(if $(TORCH_INDEX),|| $(GET_TORCH)+cpu --index-url $(TORCH_INDEX) --retries 1 --timeout 20) \
		|| echo "The CPU build of torch wasn't found, so PyPI's larger one is used."
endif
	@touch $@

.venv/app-installed: .venv/prepared pyproject.toml
	$(BIN)/python -m pip install -e .
	touch $@

.venv/dev-installed: .venv/prepared pyproject.toml
	$(BIN)/python -m pip install -e '.[dev]'
	touch $@ .venv/app-installed
