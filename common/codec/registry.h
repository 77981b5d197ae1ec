/* Finds the messages of proto/ by name. A program that uses this carries all of them. */
#pragma once

#include "common/codec/message.h"

/* Takes a name such as "OrderPlaced". NULL if there is none. */
const MessageType *message_type_named(const char *name);
