PYTHON ?= python3
CORES ?= all
BIN = .venv/bin
# The recognizer's benchmarks start from the run on AN4 that whole_runs leaves in results/.
BENCH ?= hundred_hours weights_at_scale simulations scan cue_speed track_speed whole_runs alignment \
	recognition_speed search_speed classifier_speed
PYTEST = $(BIN)/pytest --numprocesses auto --maxprocesses 4 --dist loadgroup --no-loadscope-reorder

.PHONY: run test test-quick test-cluster test-pretrained lint bench pin

run: .venv/ready
	$(BIN)/cuetrade run --cores $(CORES) $(ARGS)

test: .venv/ready
	$(PYTEST) $(ARGS)

# Mark a test `slow` if it shows among the durations.
test-quick: .venv/ready
	$(PYTEST) -m "not slow and not pretrained" --durations 5 --durations-min 3 $(ARGS)

test-cluster: .venv/ready
	$(BIN)/python tests/check_cluster.py

test-pretrained: .venv/ready
	$(BIN)/pip install --quiet --requirement envs/pretrained.txt --editable ".[pretrained,tools]"
	$(BIN)/pytest -m pretrained $(ARGS)

lint: .venv/ready
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(BIN)/mypy --platform darwin --cache-dir .mypy_cache/darwin
	PATH="$(CURDIR)/$(BIN):$$PATH" snakefmt --check Snakefile workflow/rules
	$(BIN)/snakemake --lint

bench: .venv/ready
	$(BIN)/uv pip install --quiet --python $(BIN)/python --requirement envs/peers.txt
	for name in $(BENCH); do echo "== $$name"; $(BIN)/python tests/benchmarks/$$name.py || exit; done

pin: .venv/ready
	$(BIN)/uv pip compile pyproject.toml --quiet --universal --python-version 3.11 --extra test \
		--no-header --no-annotate --output-file envs/requirements.txt

# uv installs several times faster than pip. Without bytecode, every job would start slowly.
.venv/ready: pyproject.toml envs/requirements.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint envs/requirements.txt uv
	$(BIN)/uv pip install --quiet --system-certs --python $(BIN)/python --compile-bytecode \
		--requirement envs/requirements.txt --editable .
	$(BIN)/python -m compileall -q workflow/cuetrade
	touch $@
