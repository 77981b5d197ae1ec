#include "common/mail/mail.h"

#include <glib.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/base/crash.h"
#include "common/base/scope.h"
#include "common/http/address.h"
#include "common/mail/connection.h"
#include "common/mail/headers.h"
#include "common/service/shop.h"

enum {
    TIMEOUT_MS = 45000,
    SMTP_NEEDS_LOGIN = 530,
};

static struct {
    const char *url;
    const char *user;
    const char *password;
    const char *tls;
    const char *ca_file;
    const char *from;
    int64_t connections;
} smtp;

const Setting mail_settings[] = {
    {"smtp-url", "The mail server: smtp://host:587 for STARTTLS, or smtps://host:465.",
     .text = &smtp.url},
    {"smtp-user", "The user to log in as, if any.", "", .text = &smtp.user},
    {"smtp-password", "That user's password.", "", .text = &smtp.password},
    {"smtp-tls", "auto requires TLS, unless the host is loopback and there is no smtp-ca-file.",
     "auto", .text = &smtp.tls, .choices = "auto|required|off"},
    {"smtp-ca-file", "A PEM file of the authorities to trust, instead of the usual ones.", "",
     .text = &smtp.ca_file},
    {"smtp-connections", "The most mails that one replica sends at once.", "16",
     .number = &smtp.connections, .min = 1, .max = 64},
    {"mail-from", "The sender, as `Name <address>`. Unless given, no-reply at the shop's host.", "",
     .text = &smtp.from},
    {0},
};

static const Problem *find_sender(Mailbox *sender)
{
    if (text_is_empty(smtp.from)) {
        const char *host = url_host(text_or(shop.url, ""));
        if (!host || host_is_private(host) || host[0] == '[')
            host = "localhost";
        *sender = (Mailbox){text_or(shop.name, ""), text_format("no-reply@%s", host)};
    } else if (!mailbox_parse(smtp.from, sender)) {
        return problem_unavailable("mail-from must be an address, or `Name <address>`.");
    }
    return NULL;
}

const Problem *mail_check(void)
{
    bool is_smtp = g_str_has_prefix(smtp.url, "smtp://") || g_str_has_prefix(smtp.url, "smtps://");
    if (!is_smtp || !url_host(smtp.url))
        return problem_unavailable("smtp-url must be like smtp://host:587 or smtps://host:465.");
    if (!text_is_empty(smtp.ca_file) && access(smtp.ca_file, R_OK) != 0)
        return problem_unavailable("smtp-ca-file: %s cannot be read.", smtp.ca_file);

    Mailbox sender;
    return find_sender(&sender);
}

static bool requires_tls(void)
{
    if (!text_equal(smtp.tls, "auto"))
        return text_equal(smtp.tls, "required");
    return !text_is_empty(smtp.ca_file) || !host_is_loopback(text_or(url_host(smtp.url), ""));
}

static void set_server(CURL *handle)
{
    curl_easy_setopt(handle, CURLOPT_URL, smtp.url);
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "smtp,smtps");
    curl_easy_setopt(handle, CURLOPT_PROXY, "");
    if (requires_tls())
        curl_easy_setopt(handle, CURLOPT_USE_SSL, (long)CURLUSESSL_ALL);
    if (!text_is_empty(smtp.ca_file))
        curl_easy_setopt(handle, CURLOPT_CAINFO, smtp.ca_file);
    if (!text_is_empty(smtp.user)) {
        curl_easy_setopt(handle, CURLOPT_USERNAME, smtp.user);
        curl_easy_setopt(handle, CURLOPT_PASSWORD, smtp.password);
    }
}

/* libcurl only reads its lists, so they can live in the scope. */
static struct curl_slist *list_of(const char *const *lines)
{
    if (!*lines)
        return NULL;
    struct curl_slist *item = NEW(struct curl_slist);
    *item = (struct curl_slist){.data = (char *)*lines, .next = list_of(lines + 1)};
    return item;
}

static void add_part(curl_mime *body, const char *type, const char *text)
{
    Buffer with_crlf = {0};
    for (; *text; text++) {
        if (*text == '\n')
            buffer_add_text(&with_crlf, "\r\n");
        else if (*text != '\r')
            buffer_add_char(&with_crlf, *text);
    }

    curl_mimepart *part = curl_mime_addpart(body);
    curl_mime_data(part, buffer_text(&with_crlf), with_crlf.length);
    curl_mime_type(part, type);
    curl_mime_encoder(part, "quoted-printable");
}

static curl_mime *body_of(const Mail *mail, CURL *handle)
{
    curl_mime *body = curl_mime_init(handle);
    add_part(body, "text/plain; charset=utf-8", mail->text);
    if (mail->html)
        add_part(body, "text/html; charset=utf-8", mail->html);
    return body;
}

/*
 * A refused greeting, login or sender is wrong for every mail, so those wait for the operator.
 * The server's own words are left out, as they often quote the recipient.
 */
static const Problem *explain(CURL *handle, CURLcode result, const char *error)
{
    long code = 0;
    curl_off_t uploaded = 0;
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &code);
    curl_easy_getinfo(handle, CURLINFO_SIZE_UPLOAD_T, &uploaded);

    bool about_this_mail = uploaded > 0 || g_str_has_prefix(error, "RCPT failed");
    if (code >= 500 && code != SMTP_NEEDS_LOGIN && about_this_mail)
        return problem_new(422, "mail_refused", "The mail server refused it, with %ld.", code);
    if (code >= 400)
        return problem_unavailable("The mail server answered %ld.", code);
    return problem_unavailable("No answer from the mail server: %s.", curl_easy_strerror(result));
}

const Problem *mail_send(const Mail *mail)
{
    if (!mail_address_is_plain(mail->to))
        return problem_new(422, "mail_refused", "The recipient is not a plain e-mail address.");
    Mailbox sender;
    const Problem *problem = find_sender(&sender);
    if (problem)
        return problem;

    Deadline deadline = deadline_within(TIMEOUT_MS);
    SmtpConnection *connection = smtp_take(smtp.connections, deadline);
    if (!connection)
        return problem_unavailable("Every connection to the mail server stayed busy.");

    CURL *handle = smtp_handle(connection);
    curl_mime *body = body_of(mail, handle);
    char error[CURL_ERROR_SIZE] = "";
    set_server(handle);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, error);
    curl_easy_setopt(handle, CURLOPT_MAIL_FROM, sender.address);
    curl_easy_setopt(handle, CURLOPT_MAIL_RCPT, list_of((const char *[]){mail->to, NULL}));
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, list_of(mail_headers(mail, &sender, time_now())));
    curl_easy_setopt(handle, CURLOPT_MIMEPOST, body);

    crash_point("before_call", "smtp");
    CURLcode result = smtp_perform(connection, deadline);
    crash_point("after_call", "smtp");
    problem = result == CURLE_OK ? NULL : explain(handle, result, error);
    smtp_give_back(connection);
    curl_mime_free(body);
    return problem;
}
