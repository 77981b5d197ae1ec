/*
 * Takes the place of service_main, so that a service's own main.c says what there is to fuzz:
 * each subscription, feed and route is a door. An input is a few steps in one scene. A step is a
 * door, a manner and what goes through the door; after NEXT_ANSWER come the answers to the calls
 * that it and its jobs make.
 */
#include "common/service/service.h"

#include "common/events/consumer.h"
#include "common/service/shop.h"
#include "common/service/staff.h"
#include "tests/fuzz/rig/doors.h"
#include "tests/fuzz/rig/invent.h"
#include "tests/fuzz/rig/stand_ins.h"
#include "tests/fuzz/rig/target.h"
#include "tests/fuzz/rig/types.h"

#define NEXT_STEP "\n#"

enum {
    MAX_STEPS = 8,
    MAX_JOBS_PER_STEP = 3,
    /* Zeros in a seed, which give the fuzzer a byte to change for each of the first fields. */
    ROOM_FOR_CHOICES = 96,
    REQUEST_TIMEOUT_MS = 5,
};

typedef enum Manner {
    MANNER_INVENTED,
    MANNER_RAW,
    MANNER_COUNT,
} Manner;

static const Service *fuzzed;
static Door *doors;
static size_t door_count;
/* They come first. */
static size_t event_door_count;

static void open_topic(const Feed *feed, const char *topic, const MessageType *type)
{
    size_t count = type ? 1 : event_types.count;
    for (size_t i = 0; i < count; i++)
        PUSH(doors, door_count, ((Door){feed, topic, type ? type : event_types.items[i], NULL}));
}

static void find_doors(void)
{
    for (const Feed *const *feed = started_feeds(); *feed; feed++) {
        const Subscription *table = consumer_subscriptions(*feed);
        for (const Subscription *each = table; each && each->topic; each++)
            open_topic(*feed, each->topic, each->type);
        for (const char *const *topic = (*feed)->topics; !table && *topic; topic++)
            open_topic(*feed, *topic, NULL);
    }
    event_door_count = door_count;
    for (const Route *route = fuzzed->routes; route && route->path; route++)
        PUSH(doors, door_count, ((Door){.route = route}));
}

static const char *placeholder_for(const Setting *setting)
{
    if (text_equal(setting->name, "smtp-url"))
        return "smtp://mail.invalid";
    if (text_equal(setting->name, "peers"))
        return "order=http://order.invalid";
    if (g_str_has_prefix(setting->name, "from-"))
        return "TR";
    if (g_str_has_suffix(setting->name, "-url"))
        return "http://server.invalid";
    bool is_secret =
        g_str_has_suffix(setting->name, "-secret") || g_str_has_suffix(setting->name, "-key");
    return is_secret || !setting->fallback ? USUAL_ID : NULL;
}

static const Problem *load_settings(const Setting *table)
{
    char **options = NULL;
    size_t count = 0;
    PUSH(options, count, "");
    for (const Setting *setting = table; setting->name; setting++) {
        const char *value = text_is_empty(setting->fallback) ? placeholder_for(setting) : NULL;
        if (value)
            PUSH(options, count, text_format("--%s=%s", setting->name, value));
    }
    return settings_load((const Setting *[]){table, NULL}, (int)count, options);
}

static void start_service(void)
{
    surroundings_reset();
    surroundings.is_starting = true;
    const Problem *problem = load_settings(shop_settings);
    if (!problem)
        problem = load_settings(staff_settings);
    for (const Setting *const *table = fuzzed->settings; table && *table && !problem; table++)
        problem = load_settings(*table);
    if (!problem && fuzzed->start)
        problem = fuzzed->start();
    if (problem)
        g_error("Cannot start: %s", problem->detail);

    if (fuzzed->subscriptions)
        consumer_start(fuzzed->subscriptions, false);
    find_doors();
}

int service_main(const Service *service, int argc, char **argv)
{
    fuzzed = service;
    return fuzz_main(argc, argv, start_service);
}

static void take_step(Bytes step, size_t usable_doors)
{
    const Door *door = &doors[take_index(&step, usable_doors)];
    Manner manner = take_byte(&step) % MANNER_COUNT;
    Bytes content = take_until(&step, NEXT_ANSWER);
    surroundings.answers = step;
    scope_current()->trace = trace_from(USUAL_ID, NULL, NULL, NULL);
    scope_current()->deadline = deadline_in(REQUEST_TIMEOUT_MS);

    door_send(door, manner == MANNER_RAW ? content : door_invent(door, content));
    for (int i = 0; i < MAX_JOBS_PER_STEP && scene_run_job(surroundings.scene);)
        i++;
}

static void take_steps(Bytes input, size_t usable_doors)
{
    surroundings_reset();
    for (int i = 0; i < MAX_STEPS && input.length && usable_doors; i++)
        take_step(take_until(&input, NEXT_STEP), usable_doors);
}

static void add_step(Buffer *seed, size_t door, Manner manner)
{
    Bytes content = {NEW_ARRAY(char, ROOM_FOR_CHOICES), ROOM_FOR_CHOICES};
    if (manner == MANNER_RAW)
        content = door_invent(&doors[door], content);
    buffer_add(seed, index_bytes(door).data, 2);
    buffer_add_char(seed, (char)manner);
    buffer_add(seed, content.data, content.length);
    buffer_add_text(seed, NEXT_STEP);
}

/* A table's first door tends to make what the others act on. */
static void sow(size_t usable_doors)
{
    for (size_t door = 0; door < usable_doors; door++) {
        for (Manner manner = 0; manner < MANNER_COUNT; manner++) {
            Buffer seed = {0};
            if (door > 0)
                add_step(&seed, 0, MANNER_INVENTED);
            add_step(&seed, door, manner);
            seed_add(buffer_bytes(&seed));
        }
    }
}

static void sow_events(void)
{
    sow(event_door_count);
}

static void sow_everything(void)
{
    sow(door_count);
}

FUZZ_SOWN(events, sow_events)
{
    take_steps(input, event_door_count);
}

FUZZ_SOWN(requests_and_events, sow_everything)
{
    take_steps(input, door_count);
}
