PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test quick lint bench fuzz schema constraints

run: $(READY)
	@PATH="$(CURDIR)/$(BIN):$$PATH" examples/tour.sh

test: lint
	$(BIN)/pytest -n auto

quick: $(READY)
	$(BIN)/pytest -q -n auto -m "not slow"

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: $(READY)
	cd benchmarks && npm install --silent --no-package-lock --no-audit --no-fund
	$(BIN)/uv pip install -q --python $(BIN)/python rumdl==0.3.5
	$(BIN)/python benchmarks/speed.py
	$(if $(CODEV),$(BIN)/python benchmarks/real_speed.py "$(CODEV)" "$(OPENSPEC)",@echo "Give CODEV=DIR OPENSPEC=DIR to measure real repositories too.")

fuzz: $(READY)
	$(BIN)/pytest -n auto --hypothesis-profile=fuzz tests/test_any_input.py

schema: $(READY)
	$(BIN)/python -m pcheck.config.schema > schemas/checks.schema.json.new
	mv schemas/checks.schema.json.new schemas/checks.schema.json
	$(BIN)/python -m pcheck.api.payloads.schemas schemas/output

constraints: $(READY)
	$(BIN)/uv pip compile -q pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate -o constraints.txt

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install -q -c constraints.txt uv
	$(BIN)/uv pip install -q --python $(BIN)/python -c constraints.txt -e ".[dev]"
	@touch $@

VSCODE := editors/vscode

.PHONY: vsix screenshot

vsix: $(VSCODE)/pcheck.vsix

screenshot: $(READY)
	PYTHONPATH=tests $(BIN)/python tests/editors/vscode/screenshot.py
	PYTHONPATH=tests $(BIN)/python tests/editors/vscode/report_screenshot.py

$(VSCODE)/pcheck.vsix: $(VSCODE)/node_modules/.package-lock.json \
		$(wildcard $(VSCODE)/src/* $(VSCODE)/media/* $(VSCODE)/media/*/* $(VSCODE)/*.json $(VSCODE)/*.md) \
		pyproject.toml $(shell find server protocols schemas -type f -not -name '*.pyc')
	cd $(VSCODE) && npm run --silent package

$(VSCODE)/node_modules/.package-lock.json: $(VSCODE)/package-lock.json
	cd $(VSCODE) && npm ci
