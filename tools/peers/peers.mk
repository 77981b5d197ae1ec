# make bench-peers takes the options of make bench. See tests/bench/README.md.

.PHONY: bench-peers
bench-peers:
	@$(MAKE) SANITIZE= all
	@for peer in $(or $(ONLY),debezium vendure); do \
		tools/peers/install.sh '$(DEPS_FOLDER)' $$peer || exit; \
	done
	@$(BENCH) --peers
