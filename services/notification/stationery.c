#include "services/notification/stationery.h"

#include <glib.h>
#include <string.h>

#include "common/base/embedded.h"
#include "common/service/shop.h"

#define ASSETS "assets/"
#define LAYOUT "layout.html"
#define CONTENT_MARK "{{>content}}"
#define SUBJECT_MARK "Subject: "
#define FILE_NAME "^(placed|shipped|cancelled|refunded)\\.[a-z]{2}\\.(txt|html)$"

const char *template_folder;

const Setting stationery_settings[] = {
    {"mail-templates", "A folder of e-mail templates that replace the built-in ones.", "",
     .text = &template_folder},
    {0},
};

static Stationery *loaded;
static size_t loaded_count;

static const Problem *bad_file(const char *name, const char *complaint)
{
    return problem_new(422, "invalid_template", "mail-templates: %s: %s", name, complaint);
}

static char *replace_all(const char *text, const char *old, const char *replacement)
{
    GString *result = g_string_new(text);
    g_string_replace(result, old, replacement, 0);
    return scope_own(g_string_free_and_steal(result), g_free);
}

static const Problem *read_file(const char *folder, const char *name, GHashTable *files)
{
    if (!text_equal(name, LAYOUT) && !g_regex_match_simple(FILE_NAME, name, 0, 0))
        return bad_file(name, "A template's name is like placed.en.txt or placed.en.html.");

    g_autofree char *content = NULL;
    size_t length = 0;
    if (!g_file_get_contents(text_format("%s/%s", folder, name), &content, &length, NULL))
        return bad_file(name, "It cannot be read.");
    if (!g_utf8_validate_len(content, length, NULL))
        return bad_file(name, "It is not UTF-8.");

    char *text = replace_all(replace_all(content, "\uFEFF", ""), "\r\n", "\n");
    g_hash_table_insert(files, text_copy(name), text);
    return NULL;
}

static const char *with_ending(const char *name, const char *ending)
{
    return text_format("%.*s.%s", (int)(strrchr(name, '.') - name), name, ending);
}

static const Problem *read_folder(const char *folder, GHashTable *files)
{
    g_autoptr(GDir) directory = g_dir_open(folder, 0, NULL);
    if (!directory)
        return bad_file(folder, "It is not a folder that can be read.");

    for (const char *name; (name = g_dir_read_name(directory));) {
        const Problem *problem = name[0] == '.' ? NULL : read_file(folder, name, files);
        if (problem)
            return problem;
    }
    return NULL;
}

/* Our HTML beside the shop's own text would hide the shop's words from most readers. */
static void add_built_in(GHashTable *files)
{
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    for (const EmbeddedFile *file = embedded_files; file->name; file++) {
        if (!g_str_has_prefix(file->name, ASSETS))
            continue;
        const char *name = file->name + strlen(ASSETS);
        if (!g_hash_table_contains(files, name) &&
            !g_hash_table_contains(files, with_ending(name, "txt")))
            g_ptr_array_add(missing, (void *)file);
    }
    for (unsigned i = 0; i < missing->len; i++) {
        const EmbeddedFile *file = missing->pdata[i];
        g_hash_table_insert(files, (char *)file->name + strlen(ASSETS), (char *)file->content);
    }
}

static const Problem *parse(const char *name, const char *source, Template **parsed)
{
    const Problem *problem = template_parse(source, &letter_fields__descriptor, parsed);
    return problem ? bad_file(name, problem->detail) : NULL;
}

static const Problem *check_layout(const char *layout)
{
    if (!strstr(layout, CONTENT_MARK))
        return bad_file(LAYOUT, "It must have " CONTENT_MARK " where a mail's own HTML goes.");
    Template *unused = NULL;
    return parse(LAYOUT, replace_all(layout, CONTENT_MARK, ""), &unused);
}

static const Problem *load_mail(const char *name, GHashTable *files)
{
    const char *source = g_hash_table_lookup(files, name);
    if (!g_str_has_prefix(source, SUBJECT_MARK))
        return bad_file(name, "Its first line must begin with `" SUBJECT_MARK "`.");

    const char *subject = source + strlen(SUBJECT_MARK);
    const char *body = strchrnul(subject, '\n');
    size_t kind_length = strcspn(name, ".");
    Stationery stationery = {
        .kind = text_from((Bytes){name, kind_length}),
        .language = text_from((Bytes){name + kind_length + 1, 2}),
    };
    const Problem *problem =
        parse(name, text_from((Bytes){subject, (size_t)(body - subject)}), &stationery.subject);
    if (!problem)
        problem = parse(name, body + strspn(body, "\n"), &stationery.text);

    const char *html_name = with_ending(name, "html");
    const char *html = g_hash_table_lookup(files, html_name);
    if (!problem && html)
        problem =
            parse(html_name, replace_all(g_hash_table_lookup(files, LAYOUT), CONTENT_MARK, html),
                  &stationery.html);
    if (!problem)
        PUSH(loaded, loaded_count, stationery);
    return problem;
}

const Problem *stationery_load(const char *folder)
{
    g_autoptr(GHashTable) files = g_hash_table_new(g_str_hash, g_str_equal);
    const Problem *problem = text_is_empty(folder) ? NULL : read_folder(folder, files);
    if (problem)
        return problem;

    add_built_in(files);
    problem = check_layout(g_hash_table_lookup(files, LAYOUT));
    loaded = NULL;
    loaded_count = 0;

    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(files, NULL);
    for (const char **name = names; *name && !problem; name++) {
        const char *text_name = with_ending(*name, "txt");
        if (text_equal(*name, text_name))
            problem = load_mail(*name, files);
        else if (!text_equal(*name, LAYOUT) && !g_hash_table_contains(files, text_name))
            problem = bad_file(*name, text_format("It needs %s beside it.", text_name));
    }
    return problem;
}

const Stationery *stationery_for(const char *kind, const char *language)
{
    const char *choices[] = {language, shop.language, "en"};
    for (size_t choice = 0; choice < COUNT_OF(choices); choice++) {
        for (size_t i = 0; i < loaded_count; i++) {
            if (text_equal(loaded[i].kind, kind) && text_equal(loaded[i].language, choices[choice]))
                return &loaded[i];
        }
    }
    g_error("No template is built in for the mail `%s`", kind);
}
