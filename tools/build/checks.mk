# Tests and linters.

.PHONY: unit
unit: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done
