#include "services/order/number.h"

#include <glib.h>

#include "common/runtime/task.h"
#include "common/sql/sql.h"

/* The increment of the sequence `order_numbers`. */
enum {
    BLOCK_SIZE = 100
};

/* The next to be taken is last. */
static GArray *spare;
static bool is_drawing;
static Waiters drawn;

static const Problem *draw_block(void)
{
    Rows *rows;
    is_drawing = true;
    const Problem *problem = sql_run(SQL("SELECT nextval('order_numbers')"), &rows);
    is_drawing = false;
    wake_all(&drawn);
    if (problem)
        return problem;

    for (int64_t offset = BLOCK_SIZE - 1; offset >= 0; offset--)
        number_give_back(rows_integer(rows, 0, 0) + offset);
    return NULL;
}

const Problem *number_take(int64_t *number)
{
    if (!spare)
        spare = g_array_new(false, false, sizeof(int64_t));

    while (spare->len == 0) {
        if (!is_drawing) {
            const Problem *problem = draw_block();
            if (problem)
                return problem;
        } else if (!task_wait(&drawn, scope_current()->deadline)) {
            return problem_unavailable("The database did not answer in time.");
        }
    }
    *number = g_array_index(spare, int64_t, spare->len - 1);
    g_array_set_size(spare, spare->len - 1);
    return NULL;
}

void number_give_back(int64_t number)
{
    g_array_append_val(spare, number);
}
