#include <glib.h>

#include "common/base/secret.h"
#include "tests/unit/order/shop.h"

static Admission *suspect_on(const char *network, const char *email)
{
    Admission *checkout = one_mug();
    body_of(checkout)->email = email;
    checkout->network = network;
    checkout->is_suspect = true;
    return checkout;
}

/* How many cards are declined before a checkout is refused. Without `email`, each has a new one. */
static int cards_tried(const char *network, const char *email)
{
    for (int count = 0; count < 1000; count++) {
        Admission *checkout = suspect_on(network, email ? email : id_new());
        const char *code = admit(checkout, id_new());
        if (*code) {
            assert_string_equal(code, "too_many_attempts");
            return count;
        }
        decline(checkout);
    }
    return -1;
}

static void a_stranger_uses_up_only_their_own_tries(void **)
{
    assert_int_equal(cards_tried("a", "ayse@example.com"), 10);
    assert_int_equal(cards_tried("a", "AYSE@example.com"), 0);
    assert_int_equal(cards_tried("b", "ayse@example.com"), 3);
    assert_string_equal(admit(suspect_on("home", "ayse@example.com"), "key"), "");
}

static void a_network_has_a_looser_limit_unless_it_is_unknown(void **)
{
    assert_int_equal(cards_tried("a", NULL), 100);
    assert_int_equal(cards_tried("", NULL), -1);
}

static void a_burst_past_the_limit_lengthens_the_wait(void **)
{
    Admission *burst[30];
    for (size_t i = 0; i < COUNT_OF(burst); i++)
        assert_string_equal(admit(burst[i] = suspect_on("a", "ayse@example.com"), id_new()), "");
    for (size_t i = 0; i < COUNT_OF(burst); i++)
        decline(burst[i]);

    scene_set_time(scene, OPENING_TIME + 45 * MINUTES - 1);
    assert_int_equal(cards_tried("a", "ayse@example.com"), 0);
    scene_set_time(scene, OPENING_TIME + 45 * MINUTES);
    assert_int_equal(cards_tried("a", "ayse@example.com"), 10);
}

static void a_barred_buyer_still_learns_of_the_order_that_they_placed(void **)
{
    Admission *checkout = suspect_on("a", "ayse@example.com");
    assert_string_equal(admit(checkout, "key"), "");
    assert_string_equal(conclude((Outcome){.order_id = checkout->id})->network, "");
    cards_tried("a", "ayse@example.com");

    assert_string_equal(admit(checkout, "key"), "");
    assert_true(checkout->is_replay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_stranger_uses_up_only_their_own_tries),
        SCENE(a_network_has_a_looser_limit_unless_it_is_unknown),
        SCENE(a_burst_past_the_limit_lengthens_the_wait),
        SCENE(a_barred_buyer_still_learns_of_the_order_that_they_placed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
