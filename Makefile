# Needs only Python 3.11+ and make. uv, if it is not on the PATH, is installed into .uv/.
# It picks a Python that .python-versions allows, unless PYTHON names one. That file's name is
# plural since pyenv reads .python-version too, and fails on a range.
UV := $(or $(shell command -v uv),.uv/bin/uv)
BIN := .venv/bin
# The tests start many processes, and without bytecode each spends seconds on compiling.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: setup demo run test test-long soak lint format docs

setup: .venv/.synced

demo: setup
	$(BIN)/margrave demo $(GAME)

run: setup
	$(BIN)/margrave run

# Or glibc gives back the memory of every picture, and faults it in again for the next.
test test-long: export MALLOC_MMAP_THRESHOLD_ := 33554432
test test-long: export MALLOC_TRIM_THRESHOLD_ := 268435456
test test-long: export OPENBLAS_NUM_THREADS := 1
test: setup
	$(BIN)/pytest -n auto --dist worksteal -rfEs -m "not long"

test-long: setup
	$(BIN)/pytest -n auto --dist worksteal -rfEs -m long

soak: setup
	SOAK=1 $(BIN)/pytest -rfEs -m soak

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: setup
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

docs: setup
	$(BIN)/python -m docs.reference
	$(BIN)/python -m docs.rulebooks

.venv/.synced: pyproject.toml uv.lock | $(UV)
	$(UV) sync --frozen --all-extras $(if $(PYTHON),--python $(PYTHON))
	touch $@

.uv/bin/uv:
	$(or $(PYTHON),python3) -m venv .uv
	.uv/bin/pip install --quiet uv
