# make failover and make restore-drill [RATE=50] [ORDERS=200] [ONLY="kafka redis"] [PORT=N];
# see docs/servers.md and docs/backup.md.

.PHONY: failover restore-drill
failover restore-drill: all
	@$(CHAOS) -m tests.clusters $@ $(if $(RATE),--rate=$(RATE)) $(if $(ORDERS),--orders=$(ORDERS)) \
		$(if $(ONLY),--only $(ONLY))
