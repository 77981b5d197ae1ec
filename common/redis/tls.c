#include "common/redis/tls.h"

#include <errno.h>
#include <glib.h>
#include <hiredis/sds.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <unistd.h>

#include "common/base/scope.h"

/* The first error is the cause, and the others are its echoes. */
static const char *take_error(void)
{
    unsigned long error = ERR_get_error();
    ERR_clear_error();
    if (ERR_SYSTEM_ERROR(error))
        return g_strerror(ERR_GET_REASON(error));
    return text_or(ERR_reason_error_string(error), "the connection was closed");
}

static const Problem *unusable(const char *option)
{
    return problem_new(400, "bad_setting", "has a %s that cannot be used: %s", option,
                       take_error());
}

static void free_settings(void *tls)
{
    SSL_CTX_free(tls);
}

const Problem *tls_prepare(TlsFiles files, SSL_CTX **tls)
{
    SSL_CTX *made = *tls = scope_own(SSL_CTX_new(TLS_client_method()), free_settings);
    SSL_CTX_set_min_proto_version(made, TLS1_2_VERSION);
    SSL_CTX_set_verify(made, SSL_VERIFY_PEER, NULL);
    /* hiredis appends to its buffer between tries. */
    SSL_CTX_set_mode(made, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);

    if (files.authorities ? !SSL_CTX_load_verify_file(made, files.authorities)
                          : !SSL_CTX_set_default_verify_paths(made))
        return unusable("ca-file");
    if (!files.certificate)
        return NULL;
    if (!SSL_CTX_use_certificate_chain_file(made, files.certificate))
        return unusable("cert-file");
    if (!SSL_CTX_use_PrivateKey_file(made, text_or(files.key, files.certificate), SSL_FILETYPE_PEM))
        return unusable("key-file");
    return NULL;
}

/* Gives what hiredis expects of a read or write: a count, 0 to try again, or -1 and an error. */
static ssize_t outcome(redisContext *context, int count)
{
    if (count > 0)
        return count;

    int kind = SSL_get_error(context->privctx, count);
    bool must_wait = kind == SSL_ERROR_WANT_READ || kind == SSL_ERROR_WANT_WRITE;
    if (must_wait && !(context->flags & REDIS_BLOCK))
        return 0;

    long verdict = SSL_get_verify_result(context->privctx);
    const char *cause = must_wait ? "it does not answer" : take_error();
    context->err = REDIS_ERR_IO;
    g_snprintf(context->errstr, sizeof context->errstr, "TLS: %s%s%s", cause, verdict ? ": " : "",
               verdict ? X509_verify_cert_error_string(verdict) : "");
    return -1;
}

/* hiredis asks for 16 KiB, which a record never passes, so nothing stays unseen in OpenSSL. */
static ssize_t read_some(redisContext *context, char *buffer, size_t size)
{
    ERR_clear_error();
    return outcome(context, SSL_read(context->privctx, buffer, (int)size));
}

static ssize_t write_some(redisContext *context)
{
    ERR_clear_error();
    int size = (int)MIN(sdslen(context->obuf), INT_MAX);
    return outcome(context, SSL_write(context->privctx, context->obuf, size));
}

static void close_socket(redisContext *context)
{
    close(context->fd);
}

static void free_session(void *session)
{
    SSL_free(session);
}

void tls_start(redisContext *context, SSL_CTX *tls, const char *host)
{
    static const redisContextFuncs functions = {.close = close_socket,
                                                .free_privctx = free_session,
                                                .read = read_some,
                                                .write = write_some};

    SSL *session = SSL_new(tls);
    if (!session || !SSL_set_fd(session, context->fd) || !SSL_set1_host(session, host))
        g_error("no memory for a TLS session");
    if (!g_hostname_is_ip_address(host))
        SSL_set_tlsext_host_name(session, host);
    context->funcs = &functions;
    context->privctx = session;

    ERR_clear_error();
    outcome(context, SSL_connect(session));
}
