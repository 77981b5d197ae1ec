# make bench [ONLY="orders reserve"] [DURATION=10] [PORT=28000] [STACK=HOME]; see tests/bench/README.md.

.PHONY: bench
bench:
	@$(MAKE) SANITIZE= all
	@$(PYTHON) -m tests.bench $(ONLY) $(if $(DURATION),--seconds $(DURATION)) \
		$(if $(PORT),--port $(PORT)) $(if $(STACK),--home $(STACK))
