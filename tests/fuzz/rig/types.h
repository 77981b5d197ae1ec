/* Lists that tools/fuzz/fuzz.mk makes from the .proto files. */
#pragma once

#include "common/codec/message.h"

typedef struct Types {
    const MessageType *const *items;
    size_t count;
} Types;

/* Stored states and providers' JSON included. */
extern const Types all_types;

/* Those that are declared beside the events. */
extern const Types event_types;
