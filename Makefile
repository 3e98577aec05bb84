AGENT = reference
TASKS = desktop
ARGS =

BIN = .venv/bin
# Through the environment, so that no shell reads the agent's command line.
export DESKWORK_MAKE_AGENT := $(value AGENT)
unexport AGENT

.PHONY: run setup lint test test-full bench lock

run: setup
	@$(BIN)/deskwork run $(TASKS) --agent "$$DESKWORK_MAKE_AGENT" $(ARGS)

setup:
	@scripts/setup.sh python engine sandbox image

lint:
	@scripts/setup.sh python
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

test: setup lint
	@scripts/setup.sh docker_client
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-full: test
	@scripts/setup.sh gvisor iproute uv vendor_agents browser_use
	$(BIN)/pytest -m full

bench: setup
	@scripts/setup.sh browsergym
	@missed=; for script in benchmarks/[a-z]*.py; do echo; echo $$script; $(BIN)/python $$script || missed="$$missed $$script"; done; \
	[ -z "$$missed" ] || { echo "A target was missed in:$$missed"; exit 1; }

lock:
	@scripts/setup.sh lock
