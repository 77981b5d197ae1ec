# Checks of the alert rules.

PROMTOOL := $(DEPS_FOLDER)/promtool

$(PROMTOOL): | deps
	@tools/monitoring/promtool.sh $@

# Where promtool cannot be had, the tests that need it are skipped, but `make lint` fails.
.PHONY: promtool-if-possible lint-alerts
test: promtool-if-possible
promtool-if-possible: deps
	@test -x $(PROMTOOL) || tools/monitoring/promtool.sh $(PROMTOOL) || true

lint: lint-alerts
lint-alerts: $(PROMTOOL)
	@$(PROMTOOL) check rules deploy/monitoring/alerts.yml >/dev/null
	@$(PROMTOOL) test rules deploy/monitoring/alerts_test.yml >/dev/null
