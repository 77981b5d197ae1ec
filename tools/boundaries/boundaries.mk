# The checks that let teams release alone.

BOUNDED_OBJECTS := $(call objects_of,$(call files_under,common services,*.c) \
	$(foreach folder,proto common services,$(call messages_under,$(folder))))

.PHONY: lint-includes lint-breaking
lint: lint-includes lint-breaking

lint-includes: $(BOUNDED_OBJECTS)
	@$(PYTHON) -B tools/boundaries/includes.py $(^:.o=.d)

lint-breaking: deps
	@tools/boundaries/breaking.sh $(ENV)/bin/buf
