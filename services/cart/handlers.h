#pragma once

#include "common/http/server.h"

Handler create_cart;
Handler show_cart;
Handler choose_for_cart;
Handler add_line;
Handler change_quantity;
Handler remove_line;
Handler merge_cart;
