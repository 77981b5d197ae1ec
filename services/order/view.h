/* Orders as the API shows them. They are read from order's own row, so a buyer sees their write. */
#pragma once

#include "common/http/server.h"
#include "services/order/order.h"

OrderView *view_for_buyer(const Order *order);
StaffOrderView *view_for_staff(const Order *order);

const Problem *get_order_as_buyer(Request *request);
const Problem *get_order_as_staff(Request *request);
const Problem *get_order_for_trace(Request *request);
