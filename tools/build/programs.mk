# Compiles the C. A folder under services/ or tools/ that has a main.c is a program.

ifdef SANITIZE
OUT := build/sanitize
MODE_FLAGS := -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
else
OUT := build
# Not -fhardened: it marks programs as fit for shadow stacks, which the coroutines are not.
MODE_FLAGS := -O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -Wformat-security \
	-fstack-protector-strong -fstack-clash-protection -ftrivial-auto-var-init=zero
endif

# Where the programs go, and where they look for libraries. `make install` gives others.
PROGRAMS := $(OUT)/bin
LIBRARIES := $(ENV)/lib

GEN := build/gen
PACKAGES := rdkafka libmicrohttpd hiredis libprotobuf-c libpq libcurl libuv jansson libsodium \
	glib-2.0 openssl
pkg_config = $(shell PKG_CONFIG_PATH=$(ENV)/lib/pkgconfig $(ENV)/bin/pkg-config $(1))

# These expand on first use, which is after `deps` has installed pkg-config.
PACKAGE_FLAGS = $(eval PACKAGE_FLAGS := \
	$(patsubst -I%,-isystem %,$(call pkg_config,--cflags $(PACKAGES))))$(PACKAGE_FLAGS)
PACKAGE_LIBS = $(eval PACKAGE_LIBS := $(call pkg_config,--libs $(PACKAGES)))$(PACKAGE_LIBS)

SOURCE_FLAGS = -std=gnu23 -D_GNU_SOURCE -Wall -Wextra -Wshadow -Werror -I. -I$(GEN) $(PACKAGE_FLAGS)
CODE_FLAGS = -g -fPIE -fno-omit-frame-pointer $(MODE_FLAGS) $(CFLAGS)
LINK = $(CC) $(CODE_FLAGS) -pie -Wl,-z,relro,-z,now,--as-needed,-rpath,$(LIBRARIES) \
	-Wl,-rpath-link,$(ENV)/lib $(LDFLAGS)

files_under = $(sort $(shell find $(1) -type f -name '$(2)' 2>/dev/null))
say = $(if $(QUIET),:,echo '$(1)')
objects_of = $(patsubst %.c,$(OUT)/obj/%.o,$(1))

# Messages: the shared ones in proto/, and each owner's stored state beside its code.

PROTOS := $(call files_under,proto common services tools tests,*.proto)
MESSAGE_SOURCES := $(PROTOS:%.proto=$(GEN)/%.pb-c.c)
messages_under = $(filter $(GEN)/$(1)/%,$(MESSAGE_SOURCES))

# The folder's time tells of a deleted file, whose messages must leave the registry.
$(GEN)/messages.stamp: $(PROTOS) proto tools/build/protogen.py | deps
	@mkdir -p $(@D)
	@$(PYTHON) tools/build/protogen.py $(ENV)/bin $(GEN) $(PROTOS)
	@touch $@

$(MESSAGE_SOURCES) $(MESSAGE_SOURCES:.c=.h) $(GEN)/proto/registry.h: $(GEN)/messages.stamp ;

$(OUT)/obj/%.o: %.c | $(GEN)/messages.stamp
	@mkdir -p $(@D)
	@$(call say,cc $<)
	@$(CC) $(SOURCE_FLAGS) $(CODE_FLAGS) -MMD -MP -c $< -o $@

%.a:
	@rm -f $@
	@$(AR) rcsT $@ $^

$(OUT)/obj/common.a: $(call objects_of,$(call files_under,common,*.c) \
	$(call messages_under,common) $(call messages_under,proto))

# A program carries its manifest, migrations and assets inside its binary. The folders are
# prerequisites too, so that a file that is deleted or renamed leaves it.
.PRECIOUS: $(GEN)/%/embedded.c
$(GEN)/%/embedded.c: tools/build/embed.py $$(wildcard $$*/manifest.ini) \
		$$(shell find common/migrations $$*/migrations $$*/assets 2>/dev/null) | deps
	@mkdir -p $(@D)
	@$(PYTHON) $< $@ $* $(filter-out $<,$^)

# $(1) is the folder, $(2) its last part and $(3) the binary. tests/unit/$(2)/ tests it.
define program
$(OUT)/obj/$(1).a: $(call objects_of,$(filter-out $(1)/main.c,$(call files_under,$(1),*.c)) \
	$(call messages_under,$(1)) $(GEN)/$(1)/embedded.c)

$(PROGRAMS)/$(3): $(OUT)/obj/$(1)/main.o $(OUT)/obj/$(1).a $(OUT)/obj/common.a
	@mkdir -p $$(@D)
	@$$(call say,link $$@)
	@$$(LINK) -Wl,--start-group $$^ -Wl,--end-group $$(PACKAGE_LIBS) -lm -o $$@

$(filter $(OUT)/tests/unit/$(2)/%,$(UNIT_TESTS)): $(OUT)/obj/$(1).a

.PHONY: $(2)
$(2): $(PROGRAMS)/$(3)
programs: $(2)
endef

.PHONY: programs
all: programs

UNIT_TESTS := $(patsubst %.c,$(OUT)/%,$(call files_under,tests/unit,*_test.c))

# A test links the other C files of its folder, which hold what its neighbours share.
$(UNIT_TESTS): $(OUT)/%: $(OUT)/obj/%.o $(OUT)/obj/common.a \
		$$(call objects_of,$$(shell find $$(*D) -maxdepth 1 -name '*.c' ! -name '*_test.c')) \
		$$(call objects_of,$$(call messages_under,$$(*D)))
	@mkdir -p $(@D)
	@$(LINK) -Wl,--start-group $^ -Wl,--end-group $(PACKAGE_LIBS) -lcmocka -lm -o $@

PROGRAM_FOLDERS := $(patsubst %/main.c,%,$(wildcard services/*/main.c tools/*/main.c))
binary_of = $(patsubst pazar-pazar,pazar,pazar-$(notdir $(1)))
$(foreach folder,$(PROGRAM_FOLDERS), \
	$(eval $(call program,$(folder),$(notdir $(folder)),$(call binary_of,$(folder)))))

-include $(call files_under,$(OUT)/obj,*.d)
