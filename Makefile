# Every target needs only Python 3.11 or newer and make: it creates .venv itself.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed
# Where PYTHONDONTWRITEBYTECODE is set, every start would compile the sources anew.
COMPILE := $(BIN)/python -m compileall -q odsgen generated

.PHONY: demo test test-slow coverage lint generate

demo: $(INSTALLED)
	$(BIN)/odsgen gen examples/poly/poly.yaml -o build
	$(BIN)/odsgen opt --defs examples/poly/poly.yaml examples/poly/valid.mlir

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses auto --maxprocesses 8 --dist worksteal

# Needs g++ and MLIR 22's headers.
test-slow: $(INSTALLED)
	$(BIN)/pytest -m slow

coverage: $(INSTALLED)
	$(BIN)/coverage erase
	$(BIN)/coverage run -m pytest --numprocesses auto --maxprocesses 8 --dist worksteal
	$(BIN)/coverage combine --quiet
	$(BIN)/coverage report

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

generate: $(INSTALLED)
	$(BIN)/odsgen gen defs -o generated/odsgen_dialects
	$(BIN)/odsgen gen examples/logic/logic_dialect/logic.yaml -o examples/logic/logic_dialect
	$(BIN)/odsgen export markdown defs -o docs/dialects
	$(COMPILE)

$(INSTALLED): pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	$(COMPILE)
	touch $@
