#include "tools/pazar/deploy/binary.h"

#include <elf.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/probe.h"
#include "tools/pazar/stack/supervisor.h"

/* In the list of earlier binaries, it comes before the id of one that was the build's own. */
#define BUILD_MARK "build:"

enum {
    ID_LENGTH = 12,
    MOST_REMEMBERED = 5,
};

static void unmap(void *file)
{
    g_mapped_file_unref(file);
}

static bool contains(Bytes content, const char *text)
{
    return memmem(content.data, content.length, text, strlen(text)) != NULL;
}

/* Only what looks like a service is ever run. */
static const Problem *read_program(const char *path, Bytes *content)
{
    if (access(path, R_OK) != 0)
        return problem_failed("Cannot read %s: %s.", path, strerror(errno));
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return problem_failed("%s is not a file.", path);

    g_autoptr(GError) error = NULL;
    GMappedFile *file = g_mapped_file_new(path, false, &error);
    if (!file)
        return problem_failed("%s", error->message);
    scope_own(file, unmap);

    *content = (Bytes){g_mapped_file_get_contents(file), g_mapped_file_get_length(file)};
    if (content->length < SELFMAG || memcmp(content->data, ELFMAG, SELFMAG) != 0)
        return problem_failed("%s is not a compiled program.", path);
    if (!contains(*content, "manifest.ini") || !contains(*content, "--describe"))
        return problem_failed("%s is a program, but not one of Pazar's services.", path);
    return NULL;
}

static const char *id_of(Bytes content)
{
    g_autofree char *hash =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, content.data, content.length);
    return text_from((Bytes){hash, ID_LENGTH});
}

static const Problem *write_program(const char *path, Bytes content)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_autoptr(GError) error = NULL;
    GFileSetContentsFlags flags = G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE;
    if (file_exists(path) ||
        g_file_set_contents_full(path, content.data, (gssize)content.length, flags, 0700, &error))
        return NULL;
    return problem_failed("%s", error->message);
}

static const Problem *ask(const char *program, const char *shown_as, json_t **answer)
{
    const char *libraries = text_format("LD_LIBRARY_PATH=%s", release_libraries());
    /* It is run from its folder, since `env` would take a path with = in it for a variable. */
    g_autofree char *folder = g_path_get_dirname(program);
    const char *words[] = {
        "timeout",    "30", "env", libraries, text_format(".%s", strrchr(program, '/')),
        "--describe", NULL};
    g_autoptr(GError) error = NULL;
    g_autofree char *output = NULL, *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)words, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output,
                      &complaint, &status, &error))
        return problem_failed("%s", error->message);

    *answer = status == 0 ? json_loads(output, 0, NULL) : NULL;
    if (*answer)
        return NULL;
    const char *ending = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "no answer";
    return problem_failed(
        "%s does not run here as a service. It may be damaged, or another program: %s.", shown_as,
        text_or(g_strstrip(complaint), ending));
}

static const Problem *describe(const char *service, const char *id, const char *shown_as,
                               Binary *binary)
{
    json_t *answer = NULL;
    const Problem *problem = ask(release_program(service, id), shown_as, &answer);
    if (problem)
        return problem;

    Manifest *manifest = NEW(Manifest);
    const json_t *warm = json_object_get(answer, "warm");
    *binary = (Binary){.id = id,
                       .manifest = manifest,
                       .manifest_text = json_text(answer, "manifest"),
                       .warm = NEW_ARRAY(const char *, json_array_size(warm) + 1),
                       .oldest_version = json_text(answer, "oldest_version")};
    for (size_t i = 0; i < json_array_size(warm); i++)
        binary->warm[i] = json_string_value(json_array_get(warm, i));

    problem = manifest_parse(binary->manifest_text, shown_as, service, manifest);
    if (manifest->name && !text_equal(manifest->name, service))
        return problem_failed("%s is the %s service, not %s.", shown_as, manifest->name, service);
    return problem;
}

const Problem *binary_take(const char *service, const char *path, Binary *binary)
{
    Bytes content = {0};
    const Problem *problem = read_program(path, &content);
    if (problem)
        return problem;

    const char *id = id_of(content);
    problem = write_program(release_program(service, id), content);
    return problem ? problem : describe(service, id, path, binary);
}

const Problem *binary_in_service(const char *service, Binary *binary)
{
    const char *id = release_id(service);
    const char *path = release_program(service, id);
    if (id)
        return describe(service, id, path, binary);

    const ProcessState *states = NULL;
    const Problem *problem = supervisor_states(&states);
    for (const Process **replica = processes_named(service); *replica; replica++) {
        int64_t pid = state_of(states, (*replica)->instance).pid;
        if (pid && process_health(*replica).answers)
            path = text_format("/proc/%" PRId64 "/exe", pid);
    }
    if (!problem)
        problem = binary_take(service, path, binary);
    binary->is_the_builds = true;
    return problem;
}

/* The latest comes first. */
static char **remembered(const char *service)
{
    return keys_list(home.state, release_group(service), "earlier");
}

static const char *without_mark(const char *entry)
{
    return entry + (g_str_has_prefix(entry, BUILD_MARK) ? strlen(BUILD_MARK) : 0);
}

static bool build_has(const char *service, const char *id)
{
    Bytes content = {0};
    return !read_program(release_program(service, NULL), &content) &&
           text_equal(id_of(content), id);
}

const Problem *binary_before(const char *service, Binary *binary)
{
    const char *entry = *remembered(service);
    if (!entry)
        return problem_failed("There is no earlier version of %s in this home to go back to.",
                              service);

    const char *id = without_mark(entry);
    const Problem *problem = describe(service, id, release_program(service, id), binary);
    binary->is_the_builds = id != entry && build_has(service, id);
    return problem;
}

void binary_choose(const Binary *binary)
{
    const char *group = release_group(binary->manifest->name);
    if (binary->is_the_builds) {
        g_key_file_remove_key(home.state, group, "binary", NULL);
        g_key_file_remove_key(home.state, group, "manifest", NULL);
    } else {
        g_key_file_set_string(home.state, group, "binary", binary->id);
        g_key_file_set_string(home.state, group, "manifest", binary->manifest_text);
    }
}

static void set_remembered(const char *service, char **entries)
{
    g_key_file_set_string_list(home.state, release_group(service), "earlier",
                               (const char *const *)entries,
                               MIN(g_strv_length(entries), MOST_REMEMBERED));
}

void binary_remember(const Binary *binary)
{
    const char *service = binary->manifest->name;
    g_autofree char *others = g_strjoinv(";", remembered(service));
    const char *mark = binary->is_the_builds ? BUILD_MARK : "";
    set_remembered(service, list_from(text_format("%s%s;%s", mark, binary->id, others), ";"));
}

void binary_forget_latest(const char *service)
{
    set_remembered(service, remembered(service) + 1);
}

static bool is_named(const char *service, const char *id)
{
    char **entry = remembered(service);
    while (*entry && !text_equal(without_mark(*entry), id))
        entry++;
    return *entry || text_equal(release_id(service), id);
}

void binaries_prune(const char *service)
{
    const char *folder = home_file("releases/%s", service);
    g_autoptr(GDir) copies = g_dir_open(folder, 0, NULL);
    for (const char *id; copies && (id = g_dir_read_name(copies));) {
        if (!is_named(service, id))
            program_run(folder, (const char *[]){"rm", "-rf", "--", id, NULL});
    }
}
