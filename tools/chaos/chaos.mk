# make chaos [SEED=1] [ORDERS=10000] [FAULTS=40] [KINDS="kill cut"] [PORT=N]; see docs/reliability.md.

CHAOS = PYTHONPATH=tests/system PAZAR_BIN=$(OUT)/bin $(if $(PORT),PAZAR_TEST_PORT=$(PORT)) $(PYTHON)
CHAOS_OPTIONS = $(if $(SEED),--seed=$(SEED)) $(if $(ORDERS),--orders=$(ORDERS)) \
	$(if $(FAULTS),--faults=$(FAULTS))

.PHONY: chaos chaos-mutants
chaos: all
	@$(CHAOS) -m tests.chaos $(CHAOS_OPTIONS) $(if $(KINDS),--kinds $(KINDS))

chaos-mutants: all
	@MAKEFLAGS= MAKELEVEL=0 $(CHAOS) -m tests.chaos.mutants $(ONLY) $(CHAOS_OPTIONS)

# make overload [DURATION=20] [SIZES="times=3"]; make soak [DURATION=1200] [SIZES="rate=200"]
.PHONY: overload soak limits
overload: DURATION = 20
soak: DURATION = 1200
overload soak: override ONLY = $@
overload soak:
	@$(MAKE) SANITIZE= all
	@$(BENCH) --strain

limits:
	@$(MAKE) SANITIZE= all
	@PAZAR_BIN=build/bin $(if $(PORT),PAZAR_TEST_PORT=$(PORT)) $(PYTHON) -m pytest \
		tests/system/test_limits.py
