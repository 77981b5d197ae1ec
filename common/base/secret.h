/* Ids, tokens, digests and signatures. */
#pragma once

#include "common/base/text.h"

/* A UUIDv7. */
char *id_new(void);

/* `size` random bytes, in hex. */
char *secret_new(size_t size);

/* Takes the same time wherever they differ. NULL or empty equals nothing. */
bool secret_equal(const char *left, const char *right);

/* 128 bits of BLAKE2b, in hex. */
char *digest_of(Bytes bytes);

/* HMAC-SHA256. */
Bytes signature_of(Bytes key, Bytes message);

char *hex_of(Bytes bytes);
