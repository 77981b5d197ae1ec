# Installs the libraries, servers and tools into $(DEPS).

.PHONY: deps
deps:
	@CC='$(CC)' tools/build/setup.sh '$(DEPS_FOLDER)'
