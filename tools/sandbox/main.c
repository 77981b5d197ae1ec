/* pazar-sandbox: stands in for Stripe, EasyPost and a mail server. */
#include <stdlib.h>

#include "common/observe/log.h"
#include "common/runtime/worker.h"
#include "tools/sandbox/audit.h"
#include "tools/sandbox/config.h"
#include "tools/sandbox/easypost/easypost.h"
#include "tools/sandbox/faults.h"
#include "tools/sandbox/journal.h"
#include "tools/sandbox/ledger.h"
#include "tools/sandbox/mail/inbox.h"
#include "tools/sandbox/mail/smtp.h"
#include "tools/sandbox/stripe/stripe.h"
#include "tools/sandbox/web.h"

static const Problem *show_readiness(Request *request)
{
    return reply_json(request, 200, "{\"ready\":true,\"consuming\":true}");
}

static const Route own_routes[] = {
    {"GET", "/healthz", .handle = show_readiness},
    {"GET", "/readyz", .handle = show_readiness},
    {"GET", "/ledger", .handle = show_ledger},
    {"GET", "/ledger/totals", .handle = show_totals},
    {"POST", "/internal/audit/facts", .handle = audit_ledger},
    {"GET", "/faults", .handle = show_faults},
    {"PUT", "/faults", .handle = set_faults, .takes = &sandbox_faults__descriptor},
    {"GET", "/challenge/{intent}", .handle = show_challenge},
    {"POST", "/challenge/{intent}", .handle = answer_challenge},
    {"GET", "/labels/{shipment}", .handle = show_label},
    {"POST", "/tracking", .handle = advance_tracker, .takes = &sandbox_tracking__descriptor},
    {"GET", "/mails", .handle = show_inbox},
    {"GET", "/mails/{message_id}", .handle = show_mail_source},
    {"GET", "/mails/{message_id}/text", .handle = show_mail_text},
    {0},
};

static const Route stripe_routes[] = {
    {"POST", "/v1/payment_intents", .handle = create_intent},
    {"GET", "/v1/payment_intents/{id}", .handle = get_intent},
    {"POST", "/v1/payment_intents/{id}/confirm", .handle = confirm_intent},
    {"POST", "/v1/payment_intents/{id}/capture", .handle = capture_intent},
    {"POST", "/v1/payment_intents/{id}/cancel", .handle = cancel_intent},
    {"POST", "/v1/refunds", .handle = create_refund},
    {"GET", "/v1/refunds", .handle = list_refunds},
    {"GET", "/v1/refunds/{id}", .handle = get_refund},
    {0},
};

static const Route easypost_routes[] = {
    {"POST", "/v2/shipments", .handle = create_shipment},
    {"GET", "/v2/shipments/{id}", .handle = get_shipment},
    {"POST", "/v2/shipments/{id}/buy", .handle = buy_shipment},
    {"POST", "/v2/shipments/{id}/refund", .handle = refund_shipment},
    {"GET", "/v2/trackers/{id}", .handle = get_tracker},
    {0},
};

static const Problem *start(void)
{
    static const Route *const tables[] = {stripe_routes, easypost_routes, own_routes, NULL};
    static ServerOptions options = {
        .tables = tables,
        .cors_origins = "",
        .max_requests = 10000,
        .request_timeout_ms = 2 * HOURS,
    };
    options.listen = config.listen;

    const Problem *problem = journal_open(config.data_file);
    if (problem)
        return problem;

    problem = smtp_start(config.smtp_listen);
    if (problem)
        return problem;

    return server_start(&options);
}

static void serve(void *exit_status)
{
    const Problem *problem = start();
    if (problem) {
        log_error("%s", problem->detail);
        *(int *)exit_status = EXIT_FAILURE;
    } else {
        log_info("Serving HTTP on %s and SMTP on %s.", config.listen, config.smtp_listen);
        task_wait_for_stop_signal();
        faults_clear();
        server_drain(deadline_in(2 * SECONDS));
    }
    smtp_stop(deadline_in(2 * SECONDS));
    workers_stop(deadline_in(2 * SECONDS));
}

int main(int argc, char **argv)
{
    const Setting *const settings[] = {config_settings, NULL};
    if (argc == 2 && text_equal(argv[1], "--help")) {
        puts("pazar-sandbox stands in for Stripe, EasyPost and a mail server.\n");
        settings_describe(settings, stdout);
        return EXIT_SUCCESS;
    }
    const Problem *problem = settings_load(settings, argc, argv);
    if (problem) {
        fprintf(stderr, "pazar-sandbox: %s\n", problem->detail);
        return 2;
    }
    config.public_url = text_or(config.public_url, text_format("http://%s", config.listen));

    int exit_status = EXIT_SUCCESS;
    log_set_service("sandbox");
    runtime_run(serve, &exit_status);
    return exit_status;
}
