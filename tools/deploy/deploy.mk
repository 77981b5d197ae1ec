# make deploy-drill [BUYERS=8] [DEADLINE=300ms] [PORT=N] and make deploy-mishaps; see docs/deploys.md.

.PHONY: deploy-drill deploy-mishaps
deploy-drill deploy-mishaps: deploy-%: all
	@PAZAR_BIN=$(OUT)/bin $(if $(PORT),PAZAR_TEST_PORT=$(PORT)) \
		$(PYTHON) -m pytest --quiet --capture=no tests/deploy/test_$*.py $(PYTEST_FLAGS)
