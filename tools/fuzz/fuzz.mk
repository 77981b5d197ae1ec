# make fuzz [SECONDS=60] [ONLY=order/events], make fuzz-api [EXAMPLES=200] [SEED=1].
# See docs/security.md.

CLANG := $(DEPS_FOLDER)/clang/clang
FUZZ_FLAGS := -O0 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_MAKE = $(MAKE) --silent QUIET=1 FUZZING=1 OUT=build/fuzz CC=$(CLANG) MODE_FLAGS='$(FUZZ_FLAGS)'

.PHONY: clang fuzz fuzz-short fuzz-api
clang: deps
	@tools/fuzz/install_clang.sh $(dir $(CLANG))

fuzz: clang
	+@$(FUZZ_MAKE) --keep-going run-fuzzers CORPORA=build/fuzz/corpora \
		FUZZ_OPTIONS=-max_total_time=$(or $(SECONDS),60)
	@find build/fuzz/corpora -name '*.log' -printf '%P\n' | sed 's/\.log$$//' | \
		grep -Eq '$(or $(ONLY),.)' || { echo "No fuzz target matches $(ONLY)." >&2; exit 2; }

# It begins from the seeds alone.
test: fuzz-short
fuzz-short: clang
	@rm -rf build/fuzz/short
	+@$(FUZZ_MAKE) run-fuzzers CORPORA=build/fuzz/short FUZZ_OPTIONS='-seed=1 -runs=1000'

fuzz-api: deps
	@$(MAKE) --silent QUIET=1 SANITIZE=1 all
	PAZAR_FUZZ_EXAMPLES=$(or $(EXAMPLES),200) PAZAR_FUZZ_SEED=$(or $(SEED),$(shell date +%s)) \
		$(PYTEST) tests/system/test_api_fuzz.py $(PYTEST_FLAGS)

ifdef FUZZING

# Each service has a fuzzer. So has each other file of tests/fuzz/targets, named after its tool.
FUZZED_SERVICES := $(notdir $(filter services/%,$(PROGRAM_FOLDERS)))
FUZZERS := $(sort $(FUZZED_SERVICES) $(basename $(notdir $(wildcard tests/fuzz/targets/*.c))))
LIBFUZZER := $(shell $(CLANG) --print-file-name=lib/linux/libclang_rt.fuzzer_no_main-$$(uname -m).a)

TYPE_HEADERS_all := $(filter-out $(GEN)/tests/%,$(MESSAGE_SOURCES:.c=.h))
TYPE_HEADERS_event := $(filter %_events.pb-c.h %/pricing_rules.pb-c.h,$(TYPE_HEADERS_all))

.PRECIOUS: $(GEN)/tests/fuzz/%_types.c
$(GEN)/tests/fuzz/%_types.c: tools/fuzz/types.sh $(GEN)/messages.stamp
	@mkdir -p $(@D)
	@$< $*_types $(TYPE_HEADERS_$*) >$@

$(OUT)/obj/tests/fuzz.a: $(call objects_of,tests/fuzz/rig/invent.c $(TYPE_HEADERS_all:.h=.c) \
	$(GEN)/tests/fuzz/all_types.c $(GEN)/tests/fuzz/event_types.c)

service_rig = $(call objects_of,$(addprefix tests/fuzz/rig/,service.c doors.c stand_ins.c) \
	services/$(1)/main.c)

# Of two definitions the linker takes the first, which is how stand-ins replace what needs a server.
$(FUZZERS:%=$(OUT)/fuzzers/%): $(OUT)/fuzzers/%: \
		$$(call objects_of,tests/fuzz/rig/target.c $$(wildcard tests/fuzz/targets/$$*.c)) \
		$$(if $$(filter $$*,$(FUZZED_SERVICES)),$$(call service_rig,$$*)) \
		$$(addprefix $(OUT)/obj/,$$(addsuffix .a,$$(filter services/$$* tools/$$*,$(PROGRAM_FOLDERS)))) \
		$(OUT)/obj/common.a $(OUT)/obj/tests/fuzz.a
	@mkdir -p $(@D)
	@$(LINK) -Wl,--allow-multiple-definition,--start-group $^ -Wl,--end-group $(LIBFUZZER) \
		$(PACKAGE_LIBS) -l:libstdc++.so.6 -lm -o $@

.PHONY: run-fuzzers $(FUZZERS:%=run-fuzzer-%)
run-fuzzers: $(FUZZERS:%=run-fuzzer-%)
$(FUZZERS:%=run-fuzzer-%): run-fuzzer-%: $(OUT)/fuzzers/%
	@tools/fuzz/run.sh $< $(CORPORA) '$(or $(ONLY),.)' $(FUZZ_OPTIONS)

endif
