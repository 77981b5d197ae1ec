# The table of commands is made from the names of the files in commands/.

COMMANDS := $(sort $(basename $(notdir $(wildcard tools/pazar/commands/*.c))))
COMMAND_TABLE := $(GEN)/tools/pazar/command_table.c

$(COMMAND_TABLE): tools/pazar/commands
	@mkdir -p $(@D)
	@{ echo '#include "tools/pazar/command.h"'; \
	  printf 'extern const Command %s_command;\n' $(COMMANDS); \
	  echo 'const Command *const commands[] = {$(COMMANDS:%=&%_command,) NULL};'; } >$@

$(OUT)/obj/tools/pazar.a: $(call objects_of,$(COMMAND_TABLE))
