#include "common/codec/registry.h"

#define MESSAGE(descriptor) extern const MessageType descriptor;
#include "proto/registry.h"
#undef MESSAGE

static const MessageType *const types[] = {
#define MESSAGE(descriptor) &(descriptor),
#include "proto/registry.h"
#undef MESSAGE
};

const MessageType *message_type_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_equal(types[i]->name, name))
            return types[i];
    }
    return NULL;
}
