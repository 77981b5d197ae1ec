/* OpenSSL under a hiredis context, as conda-forge has no hiredis_ssl. Private to common/redis. */
#pragma once

#include <hiredis/hiredis.h>
#include <openssl/types.h>

#include "common/base/problem.h"

/* Paths of PEM files. Any may be NULL. */
typedef struct TlsFiles {
    /* Trusted in place of the system's. */
    const char *authorities;
    /* Our own, for a server that asks. Without `key`, it holds the key too. */
    const char *certificate;
    const char *key;
} TlsFiles;

/* The result lasts as long as the scope. */
const Problem *tls_prepare(TlsFiles files, SSL_CTX **tls);

/* Blocks, and uses no scope. Unless the server proves to be `host`, it sets the context's error. */
void tls_start(redisContext *context, SSL_CTX *tls, const char *host);
