#pragma once

#include "common/http/server.h"

Handler show_trace;
Handler show_overview;

Handler list_dead_letters, show_dead_letter;
Handler replay_dead_letter, discard_dead_letter, replay_cause, discard_cause;

Handler show_me, list_staff, add_staff, revoke_staff, show_roster;
Handler list_staff_actions;
