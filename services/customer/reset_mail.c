#include "services/customer/reset_mail.h"

#include <glib.h>
#include <string.h>

#include "common/base/embedded.h"
#include "common/base/secret.h"
#include "common/mail/mail.h"
#include "common/service/shop.h"
#include "common/store/store.h"
#include "services/customer/accounts.h"
#include "services/customer/throttle.h"

/* The texts in assets/ state these. */
#define RESET_LIFETIME HOURS
#define INVITATION_LIFETIME (7 * DAYS)

enum {
    SECRET_BYTES = 24
};

typedef struct Link {
    const char *customer_id;
    const char *token;
} Link;

const char *reset_token_customer(const char *token)
{
    return text_from((Bytes){token, strcspn(token, "_")});
}

bool reset_token_opens(const char *token, const Account *account, Time now)
{
    return account && now < account->reset_expires_at &&
           secret_equal(account->reset_digest, digest_of(bytes_of(token)));
}

static bool is_invited(const Account *account)
{
    return text_is_empty(account->password_hash);
}

static const Problem *remember_link(Change *change, void *input)
{
    const Link *link = input;
    Account *account = change_get(change, &accounts, link->customer_id);
    if (!account)
        return problem_not_found("customer");

    account->reset_digest = digest_of(bytes_of(link->token));
    account->reset_expires_at =
        change_now(change) + (is_invited(account) ? INVITATION_LIFETIME : RESET_LIFETIME);
    return NULL;
}

static const char *template_for(const Account *account)
{
    const char *kind = is_invited(account) ? "invitation" : "reset";
    const char *language = text_or(account->language, shop.language);
    const EmbeddedFile *file = embedded_file(text_format("assets/%s.%s.txt", kind, language));
    return (file ? file : embedded_file(text_format("assets/%s.en.txt", kind)))->content;
}

/* A template's first line is the subject. */
static Mail compose(const Account *account, const char *token)
{
    g_autoptr(GString) text = g_string_new(template_for(account));
    g_string_replace(text, "{link}", text_format("%s/#/reset?token=%s", shop.url, token), 0);
    g_string_replace(text, "{shop}", shop.name, 0);
    size_t subject_length = strcspn(text->str, "\n");
    return (Mail){.to = account->email,
                  .subject = text_from((Bytes){text->str, subject_length}),
                  .text = text_copy(text->str + subject_length + strlen("\n\n")),
                  .id = text_format("password.%s", id_new())};
}

/* A second run sends another mail, with a link that replaces the first. */
static const Problem *send_reset_mail(const Job *job)
{
    const PasswordResetRequest *asked = job->input;
    Account *account = NULL;
    const Problem *problem = account_by_email(asked->email, &account);
    if (problem || !account)
        return problem;

    Link link = {account->id, text_format("%s_%s", account->id, secret_new(SECRET_BYTES))};
    problem = store_run(remember_link, &link);
    if (problem)
        return problem;

    Mail mail = compose(account, link.token);
    return mail_send(&mail);
}

const JobKind reset_mail_job = {.name = "reset-mail",
                                .run = send_reset_mail,
                                .input = &password_reset_request__descriptor,
                                .concurrency = 8};

void schedule_reset_mail(Change *change, const char *email)
{
    PasswordResetRequest *asked = password_reset_request_new();
    asked->email = email;
    change_schedule(change, &reset_mail_job, email_digest(email), asked, 0);
}
