#include "services/cart/decode.h"

#include <inttypes.h>

#include "common/codec/codec.h"
#include "common/observe/log.h"
#include "common/observe/metrics.h"

static Metric skipped = {.name = "pazar_cart_skipped_events_total",
                         .help = "Events that cart could not decode.",
                         .labels = {"topic"}};

const void *decode_event(const Event *event, const MessageType *type)
{
    if (!text_equal(event->type, type->short_name))
        return NULL;

    const void *message = NULL;
    const Problem *problem = codec_from_protobuf(type, event->payload, (void *)&message);
    if (!problem)
        return message;

    log_error("Skipped offset %" PRId64 " of %s/%" PRId32 ": %s", event->offset, event->topic,
              event->partition, problem->detail);
    metric_count(&skipped, LABELS(event->topic), 1);
    return NULL;
}
