#pragma once

#include "common/http/server.h"

/* register.c */
Handler register_customer;
Handler invite_customer;

/* sign_in.c */
Handler sign_in;
Handler sign_out;
Handler show_me;

/* reset_password.c */
Handler request_reset;
Handler reset_password;

/* my_orders.c */
Handler list_my_orders;

/* manage.c */
Handler list_customers;
Handler show_customer;
Handler change_terms;
