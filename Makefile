# Keep to what GNU make 3.81 knows: it is the one that macOS has.

BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check
INSTALL := $(PIP) install --quiet --constraint constraints.txt --editable
PYTHONS := $(or $(PYTHON),python3 python3.14 python3.13 python3.12 python3.11 python)

.PHONY: help run test test-slow fuzz faults failovers lint format pins bench bench-scale bench-audit
.PHONY: test-long bench-greedy bench-archive bench-rebuild bench-standings

help:
	@echo "make run      Serve Tapete. Takes PORT=8000 and DATA=.tapete"
	@echo "make test     Run the quick tests; test-slow and test-long run the rest"
	@echo "make faults   Play through hundreds of faults. Takes ROUNDS=4 and SEED=1"
	@echo "make failovers  Play through 32 failovers, of Sentinel and a Cluster"
	@echo "make fuzz     Check the API against its OpenAPI document. Takes FUZZ_SECONDS=150 and SEED=1"
	@echo "make lint     Check style, types and the direction of imports"
	@echo "make bench    Measure moves a second; bench-scale, -archive, -rebuild, -standings, -greedy and -audit measure the rest"
	@echo "make format   Mend what style it can"
	@echo "make pins     Pin the newest versions in constraints.txt"

run: .venv/has-runtime
	@exec $(BIN)/tapete serve $(if $(PORT),--port "$(PORT)") $(if $(DATA),--data "$(DATA)")

test: .venv/has-test
	$(BIN)/pytest -n 2 --dist loadfile tests/quick

# xdist would start the files with the fewest tests last, and those are the longest.
test-slow: .venv/has-test node_modules
	@$(BIN)/python -m tests.slow.web.chromium
	$(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder tests/slow
	@# The long tier does not run here, but a change must not keep it from loading.
	$(BIN)/pytest -qq --collect-only tests/long --ignore tests/long/bots

test-long: .venv/has-test .venv/has-train node_modules
	@$(BIN)/python -m tests.slow.web.chromium
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder tests/long --ignore tests/long/bots
	@# Training runs apart, since other tests fork, which can deadlock once JAX has its threads.
	$(BIN)/pytest -n 2 --dist loadfile tests/long/bots

faults: .venv/has-test
	$(BIN)/python -m tests.faults --rounds "$(or $(ROUNDS),4)" --seed "$(or $(SEED),1)"

failovers: .venv/has-test
	$(BIN)/python -m tests.faults --rounds 2 --seed "$(or $(SEED),1)" --setup sentinel --setup cluster --only failover

fuzz: .venv/has-test
	FUZZ_SECONDS=$(or $(FUZZ_SECONDS),150) FUZZ_SEED=$(or $(SEED),1) \
		$(BIN)/pytest -s tests/slow/operation/test_fuzz.py

bench-audit: .venv/has-test
	$(BIN)/python -m tests.benchmarks.audit

lint: .venv/has-lint node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint

bench: .venv/has-test
	$(BIN)/python -m tests.benchmarks.moves $(if $(PEER),--peer "$(PEER)")

bench-scale: .venv/has-test
	$(BIN)/python -m tests.benchmarks.scale $(PARTS)

bench-archive: .venv/has-test
	$(BIN)/python -m tests.benchmarks.archive --scale "$(or $(SCALE),1)" $(PARTS)

bench-rebuild: .venv/has-test
	$(BIN)/python -m tests.benchmarks.rebuild --tables "$(or $(TABLES),10000)"

bench-standings: .venv/has-test
	$(BIN)/python -m tests.benchmarks.standings

bench-greedy: .venv/has-test
	$(BIN)/python -m tests.benchmarks.greedy

format: .venv/has-lint
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

# Resolved in a new environment, so that nothing installed by hand gets pinned.
pins: | $(BIN)/pip
	$(BIN)/python -m venv --clear build/pins
	build/pins/bin/python -m pip install --quiet --editable ".[test,lint,train]"
	echo '# Written by `make pins`.' > build/pins/constraints.txt
	build/pins/bin/python -m pip list --format freeze --exclude tapete --exclude pip \
		--exclude setuptools >> build/pins/constraints.txt
	mv build/pins/constraints.txt constraints.txt
	rm -rf build/pins

node_modules: package.json
	npm install --silent --no-package-lock --no-audit --no-fund
	@touch $@

.venv/has-runtime: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Tapete into .venv"
	@$(INSTALL) .
	@touch $@

.venv/has-test .venv/has-lint .venv/has-train: .venv/has-%: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing Tapete and its $* tools into .venv"
	@$(INSTALL) ".[$*]"
	@touch $@ .venv/has-runtime

# Debian and Ubuntu ship a Python whose venv cannot install pip; the system's pip then can.
$(BIN)/pip:
	@for python in $(PYTHONS); do \
		"$$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || continue; \
		found=$$python; \
		"$$python" -m venv .venv >/dev/null 2>&1 && exit 0; \
		"$$python" -m pip --python $(BIN)/python install --quiet pip 2>/dev/null && exit 0; \
		rm -f $(BIN)/python*; \
	done; \
	if [ -n "$$found" ]; then \
		echo "Could not make .venv. Run '$$found -m venv .venv' to see why."; \
	else \
		echo "Tapete needs Python 3.11 or newer, and found none among: $(PYTHONS)"; \
		echo "Install one, or name yours: make $(MAKECMDGOALS) PYTHON=/path/to/python"; \
	fi >&2; \
	exit 1
