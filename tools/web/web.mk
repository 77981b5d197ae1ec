# The pages in web/ need no build. This gives them their API reference, a browser and linters.

JAVASCRIPT := web tools/peers/*/*.mjs
NODE := $(DEPS_FOLDER)/node
NODE_RUN := PATH=$(NODE)/node_modules/.bin:$$PATH
PRETTIER := $(NODE_RUN) prettier --print-width 100 --object-wrap collapse --log-level warn \
	$(JAVASCRIPT) tools/web/*.js

# Browsers cannot read YAML. The gateway serves this as /openapi.json.
all: build/openapi.json
build/openapi.json: docs/openapi.yaml | deps
	@$(PYTHON) -c 'import json, sys, yaml; json.dump(yaml.safe_load(sys.stdin), sys.stdout)' <$< >$@

.PHONY: chromium web-linters lint-web format-web
test test-storefront test-console: chromium
chromium: deps
	@tools/web/install_chromium.sh $(DEPS_FOLDER)/chromium

web-linters: deps
	@tools/web/install_linters.sh $(NODE)

build/api.d.ts: tools/web/api_types.py $(OUT)/openapi.yaml
	@$(PYTHON) -B $^ >$@

lint: lint-web
lint-web: web-linters build/api.d.ts
	@$(PRETTIER) --check
	@$(NODE_RUN) eslint --config $(NODE)/eslint.config.js --max-warnings 0 $(JAVASCRIPT)
	@$(NODE_RUN) tsc --project tools/web

format: format-web
format-web: web-linters
	@$(PRETTIER) --write
