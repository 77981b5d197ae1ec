# The API reference. `make openapi` writes it; `make check-openapi` fails if it is stale or invalid.

# Those that are not drafts.
LISTED_MANIFESTS := $(shell grep -L '^draft *= *true' services/*/manifest.ini)
SERVICE_BINARIES := $(LISTED_MANIFESTS:services/%/manifest.ini=$(OUT)/bin/pazar-%)

$(OUT)/openapi.yaml: tools/build/openapi.py tools/openapi/base.yaml $(SERVICE_BINARIES) \
		$(GEN)/messages.stamp
	@$(PYTHON) -B $< $(ENV)/bin $(SERVICE_BINARIES) > $@

.PHONY: openapi check-openapi
lint: check-openapi

openapi: $(OUT)/openapi.yaml
	cp $< docs/openapi.yaml

check-openapi: $(OUT)/openapi.yaml
	@diff -u docs/openapi.yaml $< || { echo "docs/openapi.yaml is stale: run make openapi"; exit 1; }
	@$(PYTHON) -m openapi_spec_validator docs/openapi.yaml
