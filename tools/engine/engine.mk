# The HTTP load engine, which pazar-load and `pazar rehearse` share.

$(OUT)/obj/tools/load.a $(OUT)/obj/tools/pazar.a: $(call objects_of,$(wildcard tools/engine/*.c))
