#include "tools/pazar/home.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "common/base/secret.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

Home home;

static const char *parent_of(const char *path)
{
    return scope_own(g_path_get_dirname(path), g_free);
}

/* An installation is a checkout without its sources, which its users may not write to. */
static const char *default_path(void)
{
    if (file_exists(text_format("%s/Makefile", home.checkout)))
        return text_format("%s/.pazar", home.checkout);
    return text_format("%s/pazar", g_get_user_data_dir());
}

const Problem *home_locate(const char *path)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    home.programs = parent_of(text_or(program, "/"));
    home.checkout = home.programs;
    while (!file_exists(text_format("%s/deploy/local", home.checkout))) {
        if (text_equal(home.checkout, "/"))
            return problem_failed(
                "This pazar was moved from its files. Link to it, or `make install`.");
        home.checkout = parent_of(home.checkout);
    }
    home.dependencies = text_format("%s/build/deps", home.checkout);

    path = text_or(path, text_or(g_getenv("PAZAR_HOME"), default_path()));
    home.path = scope_own(g_canonicalize_filename(path, NULL), g_free);
    return manifests_read(home.checkout, &home.manifests);
}

const char *home_file(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *name = text_format_list(format, arguments);
    va_end(arguments);
    return text_format("%s/%s", home.path, name);
}

static const Problem *take_lock(void)
{
    int lock = open(home_file("run/lock"), O_CREAT | O_RDWR | O_CLOEXEC, 0600);
    if (lock < 0)
        return problem_failed("Cannot lock %s: %s.", home.path, strerror(errno));

    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        print_progress("Waiting for another pazar command in this home to end.");
        flock(lock, LOCK_EX);
    }
    return NULL;
}

static const Problem *read_home(bool lock)
{
    const Problem *problem = lock ? take_lock() : NULL;
    if (!problem)
        problem = keys_read(home_file("state.ini"), &home.state);
    if (problem)
        return problem;

    home.port = g_key_file_get_integer(home.state, "stack", "port", NULL);
    home.in_containers = g_key_file_get_boolean(home.state, "stack", "in-containers", NULL);
    return keys_read(home_file("settings.ini"), &home.settings);
}

const Problem *home_open(bool lock)
{
    if (!file_exists(home_file("state.ini")))
        return problem_failed("There is no stack in %s. `pazar up` makes one.", home.path);
    return read_home(lock);
}

const Problem *home_create(void)
{
    /* Under root, two servers may run as `nobody`, who must be able to reach their data. */
    const struct {
        const char *name;
        int mode;
    } folders[] = {{"data", 0711}, {"config", 0711}, {"run", 0700}, {"logs", 0700}};

    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (g_mkdir_with_parents(home_file("%s", folders[i].name), folders[i].mode) != 0)
            return problem_failed("Cannot make the home %s: %s.", home.path, strerror(errno));

    const Problem *problem = read_home(true);
    if (problem)
        return problem;

    if (!keys_text(home.state, "stack", "secret"))
        g_key_file_set_value(home.state, "stack", "secret", secret_new(32));
    if (file_exists(home_file("settings.ini")))
        return NULL;

    const char *example;
    problem = file_read(text_format("%s/deploy/local/settings.ini", home.checkout), &example);
    return problem ? problem : file_write(home_file("settings.ini"), example, NULL);
}

const Problem *home_save(void)
{
    g_key_file_set_integer(home.state, "stack", "port", home.port);
    g_key_file_set_boolean(home.state, "stack", "in-containers", home.in_containers);
    return keys_write(home_file("state.ini"), home.state);
}

const Manifest *home_manifest(const char *service)
{
    for (const Manifest **manifest = home.manifests; *manifest; manifest++)
        if (text_equal((*manifest)->name, service))
            return *manifest;
    return NULL;
}

void home_keep_environment(bool adding)
{
    if (!adding)
        g_key_file_remove_group(home.state, "environment", NULL);

    /* The others steer this tool and the tests, or must differ from process to process. */
    const char *settings =
        "^PAZAR_(?!TEST_|(HOME|BIN|LISTEN|SOCKET_FILE|INSTANCE|DATABASE_URL)$)[A-Z0-9_]+$";
    g_auto(GStrv) variables = g_listenv();
    for (char **variable = variables; *variable; variable++) {
        if (!g_regex_match_simple(settings, *variable, 0, 0))
            continue;
        g_autofree char *name = g_ascii_strdown(*variable + strlen("PAZAR_"), -1);
        g_autofree char *value = g_uri_escape_string(g_getenv(*variable), ":/@", false);
        g_key_file_set_value(home.state, "environment", g_strdelimit(name, "_", '-'), value);
    }
}

const Pair *home_overrides(const char *service)
{
    Pair *pairs = NULL;
    size_t count = 0;
    for (char **name = keys_in(home.settings, "all"); *name; name++)
        PUSH(pairs, count, ((Pair){*name, keys_text(home.settings, "all", *name)}));

    for (char **name = keys_in(home.state, "environment"); *name; name++) {
        char *value = g_uri_unescape_string(keys_text(home.state, "environment", *name), NULL);
        PUSH(pairs, count, ((Pair){*name, text_or(scope_own(value, g_free), "")}));
    }

    if (service)
        for (char **name = keys_in(home.settings, service); *name; name++)
            PUSH(pairs, count, ((Pair){*name, keys_text(home.settings, service, *name)}));
    PUSH(pairs, count, (Pair){0});
    return pairs;
}

const char *home_secret(const char *name)
{
    Bytes seed = bytes_of(text_or(keys_text(home.state, "stack", "secret"), ""));
    const char *secret = hex_of(signature_of(seed, bytes_of(name)));
    for (const Pair *override = home_overrides(NULL); override->name; override++)
        if (text_equal(override->name, name))
            secret = override->value;
    return secret;
}
