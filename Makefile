AGENT = reference
TASKS = desktop
ARGS =
EXTRAS = all

BIN = .venv/bin
# Through the environment, so that no shell reads the agent's command line.
export DESKWORK_MAKE_AGENT := $(value AGENT)
unexport AGENT

.PHONY: run setup lint test test-full bench lock

# The extras that this run needs, and no others.
NEEDED = $(if $(or $(filter model:%,$(value AGENT)),$(findstring model:,$(ARGS)),$(findstring --judge,$(ARGS))),models) \
	$(if $(findstring --ray,$(ARGS)),ray) $(if $(findstring --credentials,$(ARGS)),drive) \
	$(if $(filter-out file,$(origin EXTRAS)),$(EXTRAS))

run:
	@EXTRAS='$(NEEDED)' scripts/setup.sh engine sandbox python_and_desktop
	@$(BIN)/deskwork run $(TASKS) --agent "$$DESKWORK_MAKE_AGENT" $(ARGS)

setup:
	@EXTRAS='$(EXTRAS)' scripts/setup.sh engine sandbox python_and_image

lint:
	@EXTRAS='all dev' scripts/setup.sh python
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache

test: setup lint
	@scripts/setup.sh docker_client
	$(BIN)/pytest --numprocesses 2 --dist loadfile

test-full: test
	@scripts/setup.sh docker_engine gvisor iproute uv vendor_agents browser_use
	$(BIN)/pytest -m full --numprocesses 2 --dist loadfile

bench: setup
	@EXTRAS='all dev' scripts/setup.sh python browsergym harbor
	@missed=; for script in benchmarks/[a-z]*.py; do echo; echo $$script; $(BIN)/python $$script || missed="$$missed $$script"; done; \
	[ -z "$$missed" ] || { echo "A target was missed in:$$missed"; exit 1; }

lock:
	@scripts/setup.sh lock
