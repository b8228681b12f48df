# Each target first makes the environment that it needs, in .venv.
VENV ?= .venv
ifeq ($(OS),Windows_NT)
PYTHON ?= py -3
BIN := $(VENV)/Scripts
else
PYTHON ?= python3
BIN := $(VENV)/bin
endif

TESTS :=

.PHONY: run test quick dev lint dist wheel wheel-check floors-check dist-check js js-check js-tools-check builds-check
.PHONY: native native-check native-dist-check fuzz

# The engine, or a command: make run ARGS=play
run: $(VENV)/.installed
	@$(BIN)/python -m shrine_ai $(ARGS)

# The engine is started first, or each of the test processes would compile it.
test quick: $(VENV)/.installed-test
	echo isready | $(BIN)/python -m shrine_ai
	$(BIN)/python -m pytest -n auto --maxprocesses 8 --dist loadfile --ignore=tests/js --ignore=tests/native $(TESTS) $(ARGS)

# From the rules up to the engine, less the files that spend their time on compiling.
QUICK := test_layers.py test_docs.py core belief nets search game engine explain
NOT_QUICK := core/test_playout.py core/test_yardstick.py nets/test_critic.py search/test_rollout.py
quick: TESTS = $(addprefix tests/,$(QUICK)) $(addprefix --ignore=tests/,$(NOT_QUICK))

dev: $(VENV)/.installed-dev

lint: dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

LINKER := lld-19:lld-19

dist: $(VENV)/.installed-dist
	tools/need $(LINKER) objdump:binutils
	$(BIN)/python -m tools.wheels
	$(BIN)/python -m tools.program

# Only the source package and the wheel for x86-64 Linux.
wheel: $(VENV)/.installed-dist
	tools/need $(LINKER)
	$(BIN)/python -m tools.wheels --only linux-x86_64

# One processor's build is enough for each commit. `dist-check` has them all.
wheel-check: $(VENV)/.installed-dist
	tools/need $(LINKER)
	$(BIN)/python -m tools.wheels --only linux-x86_64 --plain --out build/plain
	$(BIN)/python -m tools.check_here --dist build/plain wheel source

floors-check: wheel
	$(BIN)/python -m tools.check_here extras

EMULATORS := wine:wine,wine64 qemu-aarch64:qemu-user /usr/aarch64-linux-gnu/lib/libc.so.6:libc6-arm64-cross

dist-check: dist
	tools/need $(EMULATORS)
	$(BIN)/python -m tools.check_here wheel source program
	$(BIN)/python -m tools.check_emulated processors arm windows

# The C library and shrine-ugi: make native [ARGS="--only linux-x86_64"]
native: $(VENV)/.installed-native
	tools/need $(LINKER)
	$(BIN)/python -m tools.native $(ARGS)

BINDINGS := cc:gcc,libc6-dev c++:g++ mcs:mono-mcs mono:mono-runtime javac:default-jdk-headless /usr/share/java/jna.jar:libjna-java

native-check: dev
	tools/need $(LINKER) $(BINDINGS)
	$(BIN)/python -m tools.native --only linux-x86_64 --plain --out build/plain
	$(BIN)/python -m pytest tests/native

native-dist-check: dev native
	tools/need $(BINDINGS) $(EMULATORS)
	$(BIN)/python -m pytest tests/native
	$(BIN)/python -m pytest tests/native/elsewhere.py

fuzz: $(VENV)/.installed-native
	tools/need clang:clang,libclang-rt-dev
	$(BIN)/python -m tools.native.fuzz $(ARGS)

js: $(VENV)/.installed js/node_modules/.installed
	tools/need $(LINKER)
	$(BIN)/python -m tools.javascript
	cd js && npm run --silent build
	mkdir -p dist && npm pack --silent ./js/build/package --pack-destination dist

js-check: dev js
	cd js && npm run --silent lint
	$(BIN)/python -m pytest tests/js

js-tools-check: dev js
	tools/need WebKitWebDriver:webkit2gtk-driver Xvfb:xvfb
	$(BIN)/python -m pytest tests/js/other_tools.py

js/node_modules/.installed: js/package-lock.json
	tools/need node:nodejs npm:npm
	cd js && npm ci --silent --ignore-scripts
	@touch $@

# One after the other, since CI runs the tests beside them.
builds-check:
	$(MAKE) --jobs=1 wheel-check native-check js-check

# The streams belong to the protocol, so set-up reads no input and writes only to stderr.
$(VENV)/.made:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	@$(PYTHON) -m venv $(VENV) </dev/null >&2
	@touch $@

$(VENV)/.installed: pyproject.toml | $(VENV)/.made
	@$(BIN)/python -m pip install --disable-pip-version-check -e . </dev/null >&2
	@touch $@

$(VENV)/.installed-%: pyproject.toml | $(VENV)/.made
	@$(BIN)/python -m pip install --disable-pip-version-check -e '.[$*]' </dev/null >&2
	@touch $@ $(VENV)/.installed $(if $(filter dev,$*),$(VENV)/.installed-test $(VENV)/.installed-dist $(VENV)/.installed-native)
