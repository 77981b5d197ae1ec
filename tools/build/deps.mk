# Installs the libraries, servers and tools into $(DEPS).

.PHONY: deps
deps:
	@test -x $(PYTHON)
