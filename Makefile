# Each target installs what it needs. The README gives the same steps without make.
PYTHON ?= python3
BIN := .venv/bin
PACK ?= demo

# These reach commands through the environment, so that no character in them means anything to make or the shell.
$(foreach name,PACK TO TEXT FILE MODEL,$(eval override $(name) := $$(value $(name)))$(eval export $(name)))
WITH_MODEL = $(if $(MODEL),--model "$$MODEL")
# The example pack is made on first use.
THE_PACK = $(if $(filter demo,$(PACK)),demo/glossator.toml)

.PHONY: install demo test lint index translate chat serve bench reference

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --constraint constraints.txt --editable . >&2
	$(BIN)/python -m compileall -q agent indexes prompts
	touch $@

.venv/installed-%: .venv/installed
	$(BIN)/python -m pip install --constraint constraints.txt --editable ".[$*]" >&2
	touch $@

demo: install
	@$(BIN)/glossator demo

demo/glossator.toml: | install
	@$(BIN)/glossator demo > /dev/null

index: install $(THE_PACK)
	@$(BIN)/glossator build "$$PACK"

translate: install $(THE_PACK)
	@$(BIN)/glossator translate "$$PACK" --to "$$TO" $(WITH_MODEL) $(if $(FILE),--input "$$FILE") $(if $(TEXT),-- "$$TEXT")

chat serve: install $(THE_PACK)
	@$(BIN)/glossator $@ "$$PACK" $(WITH_MODEL)

test: .venv/installed-dev
	OMP_NUM_THREADS=1 $(BIN)/python -m pytest --numprocesses 2 --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/python .ci/link_types.py
	$(BIN)/mypy

# Write the command reference again. A test fails when it is stale.
reference: install
	$(BIN)/python .ci/reference.py

# ONLY="retrieval evidence" runs some of them.
bench: .venv/installed-bench
	$(BIN)/python -m benchmarks $(ONLY)
