# `make run` and `make test` each work as the first command on a machine with Python 3.11.
PYTHON ?= $(shell command -v python3.11 || command -v python3)
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --constraint constraints.txt

.PHONY: run test lint install publish

run: install
	@$(BIN)/snakemake --cores all --quiet rules host

test: lint
	$(BIN)/pytest

lint: .venv/dev-installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile rules
	$(BIN)/snakemake --lint

# Copy a finished `laptop` run into the repository: its tables, and its ranker into the package.
RUN ?= results/laptop
READY := src/spanrank/answering/ready_calibrator
publish:
	rm -rf results/published/tables results/published/figures $(READY)
	mkdir -p results/published $(READY)
	cp -r $(RUN)/tables $(RUN)/figures $(RUN)/provenance.json results/published/
	cp $(RUN)/models/tinyroberta/ranker/article/pooled/all/rereads/* $(READY)/

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt tools/install_torch.py
	$(PYTHON) -m venv .venv
	$(BIN)/python tools/install_torch.py
	$(PIP) --editable .
	touch $@

.venv/dev-installed: .venv/installed
	$(PIP) --editable '.[dev]'
	touch $@
