# `make` builds every program into build/bin; `make SANITIZE=1` into build/sanitize/bin.
# `make demo`, `make test` and `make lint` do their own set-up.

MAKEFLAGS += --no-builtin-rules --jobs=$(shell nproc)
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

DEPS ?= .deps
ENV := $(shell realpath -m $(DEPS))/env
PYTHON := $(ENV)/bin/python

.PHONY: all clean
all:

include tools/build/deps.mk
include tools/build/programs.mk
include tools/build/checks.mk

clean:
	rm -rf build
