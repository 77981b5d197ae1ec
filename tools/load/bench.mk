# make bench [ONLY="orders reserve"] [DURATION=10] [SIZES="name=N ..."] [PORT=28000] [STACK=HOME]
# See tests/bench/README.md.

BENCH = $(PYTHON) -m tests.bench $(ONLY) $(if $(DURATION),--seconds $(DURATION)) \
	$(if $(PORT),--port $(PORT)) $(if $(STACK),--home $(STACK)) $(if $(SIZES),--sizes $(SIZES))

.PHONY: bench
bench:
	@$(MAKE) SANITIZE= all
	@$(BENCH)
