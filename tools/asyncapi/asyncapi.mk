# The event reference. `make asyncapi` writes it; `make check-asyncapi` fails if it is stale or invalid.

ASYNCAPI_SPECS := $(DEPS_FOLDER)/asyncapi

.PHONY: asyncapi check-asyncapi generated build/asyncapi.yaml
lint: check-asyncapi
generated: asyncapi

build/asyncapi.yaml: | deps
	@PYTHONPATH=tools/build $(PYTHON) -B tools/asyncapi/reference.py $(ENV)/bin > $@

asyncapi: build/asyncapi.yaml
	cp $< docs/asyncapi.yaml

$(ASYNCAPI_SPECS)/package.json: tools/asyncapi/package.json | web-linters
	@mkdir -p $(@D) && cp $< $@
	@$(NODE_RUN) npm install --prefix $(@D) --silent --no-package-lock --no-audit --ignore-scripts

check-asyncapi: build/asyncapi.yaml $(ASYNCAPI_SPECS)/package.json
	@diff -u docs/asyncapi.yaml $< || { echo "docs/asyncapi.yaml is stale: run make asyncapi"; exit 1; }
	@$(PYTHON) -B tools/asyncapi/validate.py docs/asyncapi.yaml \
		$(ASYNCAPI_SPECS)/node_modules/@asyncapi/specs/schemas
