# Installing, and the source tarball.

PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^version=//p' tools/pazar/manifest.ini)
TARBALL := build/pazar-$(VERSION).tar.gz

.PHONY: install install-files uninstall dist test-install
install install-files uninstall: export PREFIX := $(PREFIX)
install install-files uninstall: export DESTDIR := $(DESTDIR)

install: all
	+@tools/package/install.sh everything

# Leaves out the libraries and servers, for a test that brings its own.
install-files: all
	+@tools/package/install.sh files

uninstall:
	@tools/package/install.sh nothing

dist:
	@test -e .git || { echo "make dist needs a git clone." >&2; exit 2; }
	@git diff --quiet HEAD || echo "Changes that are not committed are left out." >&2
	@mkdir -p build
	@git archive --prefix=pazar-$(VERSION)/ --output=$(TARBALL) HEAD
	@echo $(TARBALL)

test-install: dist deps
	$(PYTHON) -m pytest tests/package/test_install.py $(PYTEST_FLAGS)
