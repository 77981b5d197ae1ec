#include "common/service/service.h"
#include "services/cart/carts.h"
#include "services/cart/copy.h"
#include "services/cart/handlers.h"
#include "services/cart/ordered.h"

static const Route routes[] = {
    {"POST", "/v1/carts", ACCESS_BUYER, create_cart, .gives = &cart__descriptor, .status = 201,
     .summary = "Start a guest's cart, or with a session get the account's one cart."},
    {"GET", "/v1/carts/{id}", ACCESS_BUYER, show_cart, .gives = &cart__descriptor,
     .summary = "Read a cart, priced now."},
    {"PATCH", "/v1/carts/{id}", ACCESS_BUYER, choose_for_cart, .takes = &cart_choices__descriptor,
     .gives = &cart__descriptor, .summary = "Choose a cart's coupon, shipping method or country."},
    {"POST", "/v1/carts/{id}/lines", ACCESS_BUYER, add_line, .takes = &line__descriptor,
     .gives = &cart__descriptor, .summary = "Add a line, or add to the same line's quantity."},
    {"PATCH", "/v1/carts/{id}/lines/{line}", ACCESS_BUYER, change_quantity,
     .takes = &cart_quantity__descriptor, .gives = &cart__descriptor,
     .summary = "Set a line's quantity."},
    {"DELETE", "/v1/carts/{id}/lines/{line}", ACCESS_BUYER, remove_line, .gives = &cart__descriptor,
     .summary = "Remove a line."},
    {"POST", "/v1/carts/{id}/merge", ACCESS_BUYER, merge_cart, .gives = &cart__descriptor,
     .summary = "Move a guest's cart into the signed-in account's, and get that."},
    {0},
};

static const Chore chores[] = {
    {"follow-copied-topics", SECONDS / 2, follow_copied_topics},
    {0},
};

static const Problem *start(void)
{
    const Problem *problem = redis_open(&durable_redis);
    if (problem)
        return problem;

    feed_start(&placed_orders);
    /* The chore repeats this, so its problem need not stop the service. */
    follow_copied_topics();
    return NULL;
}

int main(int argc, char **argv)
{
    const Service cart = {
        .routes = routes,
        .chores = chores,
        .settings = SETTINGS(redis_settings, cart_settings),
        .start = start,
    };
    return service_main(&cart, argc, argv);
}
