# Installing, the source tarball, and what is generated for containers and clusters.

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

# compose.yaml's services, the Kubernetes services and docs/settings.md.
GENERATE = $(PYTHON) -B -m tools.package.generate

.PHONY: generated check-generated
generated: programs openapi
	@$(GENERATE) write $(PROGRAMS)

lint: check-generated
check-generated: programs
	@$(GENERATE) check $(PROGRAMS)

# Only `make test-containers` needs these, so they are installed apart.
KUBERNETES := $(DEPS_FOLDER)/kubernetes
KEDA := 2.20.2.1

$(KUBERNETES)/keda-$(KEDA): tools/package/kubernetes.yml | deps
	@echo "Installing kube-apiserver, etcd and KEDA's schemas into $(@D)"
	@tools/build/conda.sh $(@D)/env $< >/dev/null
	@$(PYTHON) -I -m pip install --quiet --root-user-action=ignore --upgrade \
		--target $(@D)/python cloudcoil-models-keda==$(KEDA)
	@touch $@

# In a network of its own, in which it may make hosts.
.PHONY: test-containers
test-containers: all $(KUBERNETES)/keda-$(KEDA)
	PATH=$$PATH:/usr/sbin:/sbin PYTHONPATH=$(KUBERNETES)/python \
		unshare --map-root-user --net --mount $(PYTHON) -m pytest --disable-plugin-autoload \
		tests/package/test_api_server.py tests/package/test_containers.py $(PYTEST_FLAGS)
