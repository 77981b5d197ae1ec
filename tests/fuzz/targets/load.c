/* The load tool's answers and scenarios. */
#include "tests/fuzz/rig/target.h"
#include "tools/load/scenario.h"

FUZZ(response, "HTTP/1.1 201 Created\r\nContent-Length: 2\r\nConnection: close\r\n\r\n{}",
     "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2;a=b\r\n{}\r\n0\r\n\r\n")
{
    for (int ended = 0; ended <= 1; ended++) {
        char *data = text_from(input);
        Response response;
        if (response_parse(data, input.length, ended, &response) != PROGRESS_DONE)
            continue;
        REQUIRE(response.head.length + response.body.length <= input.length);
        bytes_copy(response.body);
        response_header(&response, "Location");
    }
}

static void play(const Steps *steps, Bytes answer)
{
    char *kept[MAX_KEPT];
    for (size_t i = 0; i < MAX_KEPT; i++)
        kept[i] = g_strdup("kept");

    g_autoptr(GString) request = g_string_new(NULL);
    Response response;
    bool is_answered =
        response_parse(text_from(answer), answer.length, true, &response) == PROGRESS_DONE;
    for (const Step *step = steps->steps; step < steps->steps + steps->n_steps; step++) {
        if (!step_write(step, &(Filling){7, kept}, request) && is_answered)
            step_accept(step, &response, kept);
    }
    for (size_t i = 0; i < MAX_KEPT; i++)
        g_free(kept[i]);
}

FUZZ(scenario,
     "# A comment\n@once\n@keep cart /id\n@keep tag ETag\nPOST /v1/carts\nA: b\n\n{}\n###\n"
     "@expect id\nGET /v1/carts/{{cart}}?n={{number}}\n"
     "|HTTP/1.1 200 OK\r\nETag: a\r\n\r\n{\"id\": \"b\"}",
     "@default lines 2\n@protobuf ReserveRequest\nPOST /internal/reserve\n\n"
     "{\"order_id\": \"{{uuid}}\", \"items\": [{{repeat lines}}{\"sku\": \"{{sku}}\"}{{end}}]}")
{
    Variables variables = {0};
    Variable *sku = variable_named(&variables, "sku");
    APPEND(sku, values, "A");

    Scenario scenario;
    if (scenario_parse(text_from(take_until(&input, "|")), "", &variables, &scenario))
        return;
    play(&scenario.preparation, input);
    play(&scenario.loop, input);
}
