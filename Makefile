# `make` builds every program into build/bin; `make SANITIZE=1` into build/sanitize/bin.
# `make demo`, `make test` and `make lint` do their own set-up.

MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
MAKEFLAGS += --jobs=$(shell nproc)
endif
.DELETE_ON_ERROR:
.SECONDEXPANSION:

DEPS ?= .deps
DEPS_FOLDER := $(shell realpath -m $(DEPS))
ENV := $(DEPS_FOLDER)/env
PYTHON := $(ENV)/bin/python

.PHONY: all clean
all:

include tools/build/deps.mk
include tools/build/programs.mk
include tools/build/checks.mk
include $(filter-out tools/build/%,$(wildcard tools/*/*.mk))

clean:
	rm -rf build
