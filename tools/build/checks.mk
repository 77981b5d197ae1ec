# The demo, the tests and the linters.

BIN := $(ENV)/bin
PYTEST = PAZAR_BIN=build/sanitize/bin UBSAN_OPTIONS=print_stacktrace=1 $(PYTHON) -m pytest

.PHONY: demo test unit
demo: all
	@build/bin/pazar up
	@$(PYTHON) deploy/demo/first_order.py build/bin/pazar

# The system tests run last and alone, so that compilers do not slow the stack down.
test: deps
	@echo "Building with the sanitizers, and for release"
	@$(MAKE) --silent QUIET=1 SANITIZE=1 all unit
	@$(MAKE) --silent QUIET=1 SANITIZE= all
	$(PYTEST) --durations=10 $(PYTEST_FLAGS)

# `make test-order` runs tests/unit/order, tests/system/test_order*.py and services/order/tests.
system_tests_of = $(wildcard tests/system/test_$(1).py tests/system/test_$(1)_*.py \
	services/$(1)/tests/test_*.py)

test-%: deps
	@test -d tests/unit/$* -o -n "$(call system_tests_of,$*)" || \
		{ echo "There are no tests named $*." >&2; exit 2; }
	@$(MAKE) --silent QUIET=1 SANITIZE=1 UNITS=$* all unit
	$(if $(call system_tests_of,$*),$(PYTEST) $(call system_tests_of,$*) $(PYTEST_FLAGS))

# A program that passes prints one line; one that fails prints everything.
UNIT_RUNS := $(addsuffix .run,$(filter $(OUT)/tests/unit/$(if $(UNITS),$(UNITS)/)%,$(UNIT_TESTS)))
.PHONY: $(UNIT_RUNS)
unit: $(UNIT_RUNS)
$(UNIT_RUNS): %.run: %
	@$< >$<.log 2>&1 || { cat $<.log; echo "FAILED $<"; exit 1; }
	@echo "$(<:$(OUT)/tests/%=%): $$(grep -c '^\[ *OK \]' $<.log) passed"

SOURCE_FOLDERS := common services tools tests deploy examples
C_FILES := $(call files_under,$(SOURCE_FOLDERS),*.[ch])
PYTHON_FILES := $(call files_under,$(SOURCE_FOLDERS),*.py)
TYPED_PYTHON_FILES := $(foreach file,$(PYTHON_FILES),$(if $(findstring /test_,$(file)),,$(file)))
SHELL_FILES := .ci/run $(call files_under,$(SOURCE_FOLDERS),*.sh)

# Other makefiles add their checks as prerequisites of `lint`.
.PHONY: lint lint-format lint-python lint-shell lint-messages lint-compose format tidy
lint: lint-format lint-python lint-shell lint-messages lint-compose tidy

format: deps
	@$(BIN)/clang-format -i $(C_FILES)
	@$(BIN)/ruff format --quiet $(PYTHON_FILES)

lint-format: deps
	@$(BIN)/clang-format --dry-run --Werror $(C_FILES)
	@$(BIN)/ruff format --quiet --check $(PYTHON_FILES)

lint-python: deps
	@$(BIN)/ruff check --quiet $(PYTHON_FILES)
	@$(BIN)/mypy --no-error-summary $(TYPED_PYTHON_FILES)

lint-shell: deps
	@$(BIN)/shellcheck $(SHELL_FILES)

lint-messages: deps
	@$(BIN)/buf lint

lint-compose: deps
	@$(BIN)/docker-compose config --quiet

# `make tidy FILES="services/order/*.c"` checks just those. A file that passed is checked again
# only after it, a header or the checks have changed.
FILES ?= $(C_FILES)
tidy: $(patsubst %.c,build/tidy/%.ok,$(filter %.c,$(wildcard $(FILES))))

build/tidy/%.ok: %.c .clang-tidy $(filter %.h,$(C_FILES)) $(GEN)/messages.stamp
	@mkdir -p $(@D)
	@$(BIN)/clang-tidy --quiet $< -- $(SOURCE_FLAGS) -Wno-error -w \
		-Xclang -analyzer-config -Xclang max-nodes=20000 >$@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@
