#include "common/http/gate.h"

#include <glib.h>

/* The most that one report moves the width. A gateful of them moves it by half. */
constexpr double largest_step = 0.5;

size_t gate_width(const Gate *gate)
{
    return (size_t)(GATE_USUAL_WIDTH + gate->widened_by);
}

bool gate_enter(Gate *gate)
{
    if (!gate->line.first && gate->inside < gate_width(gate)) {
        gate->inside++;
        return true;
    }
    if (gate->waiting == GATE_LONGEST_LINE)
        return false;

    gate->waiting++;
    bool has_place = task_wait(&gate->line, deadline_within(gate->patience_ms));
    gate->waiting--;
    return has_place;
}

void gate_leave(Gate *gate)
{
    gate->inside--;
    for (; gate->line.first && gate->inside < gate_width(gate); gate->inside++)
        wake_one(&gate->line);
}

void gate_report(Gate *gate, double strain)
{
    double step = largest_step * (1 - MIN(strain, GATE_MOST_STRAIN));
    /* Quick calls through a gate with room to spare say nothing of a wider one. */
    bool has_idle_room = gate->widened_by >= 0 && gate->inside < gate_width(gate) * 9 / 10;
    if (step < 0 || !has_idle_room)
        gate->widened_by = MAX(gate->widened_by + step, GATE_NARROWEST - GATE_USUAL_WIDTH);
}
