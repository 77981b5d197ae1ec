#include "tests/unit/order/shop.h"

#include "services/order/pause.h"
#include "services/order/recovery.h"

static void a_checkout_is_pending_and_silent_until_it_is_placed(void **state)
{
    (void)state;
    Admission *checkout = one_mug();
    assert_string_equal(admit(checkout, "key"), "");
    assert_string_equal(status_of(checkout->id), "pending");
    assert_int_equal(stored(checkout->id)->expires_at, OPENING_TIME + 5 * SECONDS);
    assert_int_equal(PUBLISHED(order_placed), 0);

    conclude((Outcome){.order_id = checkout->id});
    conclude((Outcome){.order_id = checkout->id});
    assert_string_equal(status_of(checkout->id), "placed");
    assert_int_equal(stored(checkout->id)->expires_at, 0);
    assert_int_equal(PUBLISHED(order_placed), 1);
    const OrderPlaced *placed = LAST(order_placed);
    assert_int_equal(placed->order->total, 1000);
    assert_int_equal(placed->order->placed_at, OPENING_TIME);
    assert_int_equal(placed->order->payment_kind, PAYMENT_KIND_CARD);
}

static void another_total_is_refused_with_the_quote_and_claims_nothing(void **state)
{
    (void)state;
    Admission *checkout = one_mug();
    set_price("mug", 1200);
    assert_string_equal(admit(checkout, "key"), "price_changed");
    assert_null(stored(checkout->id));
    const PriceChangedDetails *details = scene_run(scene, admit_checkout, checkout)->extension;
    assert_int_equal(details->quote->total, 1200);

    body_of(checkout)->expected_total = 1200;
    assert_string_equal(admit(checkout, "key"), "");
}

static void a_key_answers_with_its_order_even_after_the_price_moved(void **state)
{
    (void)state;
    Admission *first = one_mug();
    Admission *retry = one_mug();
    admit(first, "key");
    assert_string_equal(admit(retry, "key"), "request_in_progress");

    conclude((Outcome){.order_id = first->id});
    set_price("mug", 1200);
    body_of(retry)->email = "ISIL@Example.com";
    assert_string_equal(admit(retry, "key"), "");
    assert_true(retry->is_replay);
    assert_string_equal(retry->order->summary->id, first->id);
    assert_null(stored(retry->id));

    body_of(retry)->expected_total = 1200;
    assert_string_equal(admit(retry, "key"), "idempotency_key_reused");
}

static void a_key_belongs_to_its_buyer(void **state)
{
    (void)state;
    admit(one_mug(), "key");

    Admission *other_guest = one_mug();
    body_of(other_guest)->email = "can@example.com";
    assert_string_equal(admit(other_guest, "key"), "");

    Admission *account = one_mug();
    account->buyer.customer_id = "c1";
    assert_string_equal(admit(account, "key"), "");
    body_of(account)->email = "office@example.com";
    assert_string_equal(admit(account, "key"), "idempotency_key_reused");
}

static void a_failure_is_final_frees_the_key_and_undoes_the_holds(void **state)
{
    (void)state;
    Admission *checkout = one_mug();
    admit(checkout, "key");
    decline(checkout);
    decline(checkout);
    conclude((Outcome){.order_id = checkout->id});
    HEAR(payment_authorized, checkout->id, "");

    assert_string_equal(status_of(checkout->id), "failed");
    assert_int_equal(PUBLISHED(order_failed), 1);
    assert_int_equal(PUBLISHED(order_placed), 0);
    assert_true(scene_scheduled(scene, &release_stock_job, checkout->id));
    assert_true(scene_scheduled(scene, &void_payment_job, checkout->id));

    assert_string_equal(admit(checkout, "key"), "");
    assert_false(checkout->is_replay);
}

static void only_what_may_be_held_is_undone(void **state)
{
    (void)state;
    Admission *checkout = one_mug();
    admit(checkout, "key");
    conclude((Outcome){
        .order_id = checkout->id, .failure = problem_unavailable("slow"), .holds = HOLDS_STOCK});
    assert_true(scene_scheduled(scene, &release_stock_job, checkout->id));
    assert_false(scene_scheduled(scene, &void_payment_job, checkout->id));
}

static void the_sweeper_cannot_fail_an_order_that_got_further(void **state)
{
    (void)state;
    Admission *challenged = one_mug();
    admit(challenged, "key");
    challenge(challenged);
    const char *placed = place(one_mug());

    Outcome sweep = {.failure = problem_unavailable("late"), .only_if_pending = true};
    sweep.order_id = challenged->id;
    assert_int_equal(conclude(sweep)->status, ORDER_STATUS_REQUIRES_ACTION);
    sweep.order_id = placed;
    assert_int_equal(conclude(sweep)->status, ORDER_STATUS_PLACED);
    assert_int_equal(PUBLISHED(order_failed), 0);
}

static void a_passed_challenge_places_the_order_and_a_stale_failure_is_ignored(void **state)
{
    (void)state;
    Admission *checkout = one_mug();
    admit(checkout, "key");
    assert_int_equal(challenge(checkout)->expires_at, OPENING_TIME + 15 * MINUTES);
    assert_true(scene_scheduled(scene, &expire_challenge_job, checkout->id));

    Admission *retry = one_mug();
    assert_string_equal(admit(retry, "key"), "");
    assert_non_null(retry->order->next_action);

    HEAR(payment_authorized, checkout->id, "");
    HEAR(payment_authorized, checkout->id, "");
    HEAR(payment_declined, checkout->id, "");
    assert_string_equal(status_of(checkout->id), "placed");
    assert_null(stored(checkout->id)->next_action);
    assert_int_equal(PUBLISHED(order_placed), 1);
}

static void the_result_of_a_challenge_may_overtake_the_request(void **state)
{
    (void)state;
    Admission *passed = one_mug();
    admit(passed, "one");
    HEAR(payment_authorized, passed->id, "");
    assert_int_equal(challenge(passed)->status, ORDER_STATUS_PLACED);

    Admission *refused = one_mug();
    admit(refused, "two");
    HEAR(payment_declined, refused->id, "\"reason\": \"Wrong code.\"");
    assert_string_equal(challenge(refused)->failure->detail, "Wrong code.");
}

static void while_stock_is_down_only_a_replay_is_answered(void **state)
{
    (void)state;
    Admission *mug = one_mug();
    assert_string_equal(admit(mug, "placed"), "");
    conclude((Outcome){.order_id = mug->id});

    mug->stock_is_down = true;
    assert_string_equal(admit(mug, "placed"), "");
    assert_string_equal(admit(mug, "new"), "unavailable");
}

static void a_free_order_needs_no_payment_even_while_cards_are_down(void **state)
{
    (void)state;
    set_price("sample", 0);
    Admission *sample = checkout_of("[{\"sku\": \"sample\", \"quantity\": 1}]", 0);
    body_of(sample)->payment_method = "";
    sample->cards_are_down = true;
    assert_null(admission_check(sample->request));
    assert_int_equal(stored(place(sample))->summary->payment_kind, PAYMENT_KIND_NONE);

    Admission *mug = one_mug();
    mug->cards_are_down = true;
    assert_string_equal(admit(mug, "key"), "unavailable");
    assert_null(stored(mug->id));
    body_of(mug)->payment_method = "";
    assert_string_equal(admission_check(mug->request)->errors[0].pointer, "/payment_method");
}

static void an_account_pays_its_own_price_and_by_invoice_if_approved(void **state)
{
    (void)state;
    set_account_price("trade", "mug", 700);
    Admission *checkout = one_mug();
    body_of(checkout)->expected_total = 700;
    body_of(checkout)->payment_method = "invoice";
    assert_string_equal(admit(checkout, "key"), "price_changed");

    checkout->buyer = (Buyer){.customer_id = "c1", .price_list = "trade"};
    assert_string_equal(admit(checkout, "key"), "invalid_field");

    checkout->buyer.may_pay_by_invoice = true;
    const Order *order = stored(place(checkout));
    assert_int_equal(order->summary->payment_kind, PAYMENT_KIND_INVOICE);
    assert_true(visitor_owns(&(Visitor){.buyer.customer_id = "c1"}, order));
    assert_false(visitor_owns(&(Visitor){.buyer.customer_id = "c2"}, order));
    assert_false(visitor_owns(&(Visitor){0}, stored(place(one_mug()))));
}

static void set_pause(const char *sku, bool paused)
{
    assert_null(scene_run(scene, switch_pause, &(PauseSwitch){.sku = sku, .paused = paused}));
}

static void a_pause_refuses_new_orders_but_still_answers_retries(void **state)
{
    (void)state;
    Admission *before = one_mug();
    admit(before, "before");
    conclude((Outcome){.order_id = before->id});

    set_pause("", true);
    assert_string_equal(admit(one_mug(), "key"), "checkout_paused");
    assert_string_equal(admit(one_mug(), "before"), "");
    set_pause("", false);

    set_pause("plate", true);
    set_pause("mug", true);
    set_pause("bowl", true);
    assert_string_equal(admit(one_mug(), "key"), "sku_paused");
    place(checkout_of("[{\"sku\": \"pen\", \"quantity\": 1}]", 500));
    set_pause("mug", false);
    assert_string_equal(admit(one_mug(), "key"), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_checkout_is_pending_and_silent_until_it_is_placed),
        SCENE(another_total_is_refused_with_the_quote_and_claims_nothing),
        SCENE(a_key_answers_with_its_order_even_after_the_price_moved),
        SCENE(a_key_belongs_to_its_buyer),
        SCENE(a_failure_is_final_frees_the_key_and_undoes_the_holds),
        SCENE(only_what_may_be_held_is_undone),
        SCENE(the_sweeper_cannot_fail_an_order_that_got_further),
        SCENE(a_passed_challenge_places_the_order_and_a_stale_failure_is_ignored),
        SCENE(the_result_of_a_challenge_may_overtake_the_request),
        SCENE(while_stock_is_down_only_a_replay_is_answered),
        SCENE(a_free_order_needs_no_payment_even_while_cards_are_down),
        SCENE(an_account_pays_its_own_price_and_by_invoice_if_approved),
        SCENE(a_pause_refuses_new_orders_but_still_answers_retries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
