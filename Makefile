# Every target needs only Python 3.11 or newer and make: it creates .venv itself.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test lint generate

demo: $(INSTALLED)
	$(BIN)/odsgen gen examples/poly/poly.yaml -o build
	$(BIN)/odsgen opt --defs examples/poly/poly.yaml examples/poly/valid.mlir

test: $(INSTALLED)
	$(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

generate: $(INSTALLED)
	$(BIN)/odsgen gen defs -o generated/odsgen_dialects

$(INSTALLED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
