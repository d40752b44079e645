# Every target needs only Python 3.11 or newer and make: it creates .venv itself.
PYTHON ?= python3
BIN := .venv/bin
PYTEST := pytest --numprocesses auto --maxprocesses 8 --dist worksteal
# Where PYTHONDONTWRITEBYTECODE is set, every start would compile the sources anew.
COMPILE := $(BIN)/python -m compileall -q odsgen generated

.PHONY: demo test test-slow coverage lint generate

demo: .venv/.installed-test
	$(BIN)/odsgen gen examples/poly/poly.yaml -o build
	$(BIN)/odsgen opt --defs examples/poly/poly.yaml examples/poly/valid.mlir

test: .venv/.installed-test
	$(BIN)/$(PYTEST)

# Needs g++ and MLIR 22's headers.
test-slow: .venv/.installed-dev
	$(BIN)/pytest -m slow

coverage: .venv/.installed-dev
	$(BIN)/coverage erase
	$(BIN)/coverage run -m $(PYTEST)
	$(BIN)/coverage combine --quiet
	$(BIN)/coverage report

lint: .venv/.installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

generate: .venv/.installed-test
	$(BIN)/odsgen gen defs -o generated/odsgen_dialects
	$(BIN)/odsgen gen examples/logic/logic_dialect/logic.yaml -o examples/logic/logic_dialect
	$(BIN)/odsgen gen examples/toy/toy.yaml -o examples/toy
	$(BIN)/odsgen export markdown defs -o docs/dialects
	$(COMPILE)

# With the extra of that name in pyproject.toml.
.venv/.installed-%: pyproject.toml
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[$*]'
	$(COMPILE)
	touch $@
