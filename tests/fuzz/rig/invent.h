/*
 * Messages that keep their rules, with values that the fuzzer chooses. Random bytes seldom pass
 * the decoder, and these do, so they reach the code behind it.
 */
#pragma once

#include "common/codec/message.h"

/* It fits most formats, so that invented messages, keys and paths tend to name the same thing. */
#define USUAL_ID "00000000-0000-7000-8000-000000000001"
#define USUAL_TIME INT64_C(1800000000000)

/* Takes about a byte for each field. Zeros, or no bytes, give an ordinary and complete message. */
void *invent_message(const MessageType *type, Bytes *choices);

const char *invent_text(Bytes *choices);
