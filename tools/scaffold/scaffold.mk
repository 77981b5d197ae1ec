# `make new-service NAME=loyalty` writes services/loyalty and proto/loyalty_events.proto.

# Some systems have a NAME in the environment, which does not count.
.PHONY: new-service
new-service: export NEW_SERVICE := $(if $(filter command,$(origin NAME)),$(value NAME))
new-service: deps
	@PYTHONPATH=tools/build $(PYTHON) -B tools/scaffold/new_service.py $(ENV)/bin "$$NEW_SERVICE"
