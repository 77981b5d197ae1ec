#include "common/service/shop.h"
#include "tools/pazar/catalog/subcommands.h"
#include "tools/pazar/command.h"
#include "tools/pazar/home.h"

static gboolean dry_run;
static gboolean set_stock;
static gboolean for_excel;
static char *encoding;
static char *decimal;

static const GOptionEntry options[] = {
    {"dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run,
     "import: check and count, and change nothing; with --json, show what was read", NULL},
    {"set-stock", 0, 0, G_OPTION_ARG_NONE, &set_stock,
     "import: also set the stock of SKUs that already have one", NULL},
    {"encoding", 0, 0, G_OPTION_ARG_STRING, (void *)&encoding,
     "import: the file's encoding, such as windows-1254 (default: UTF-8)", "NAME"},
    {"decimal", 0, 0, G_OPTION_ARG_STRING, (void *)&decimal,
     "import: the decimal mark (default: what the file's numbers show)", "point|comma"},
    {"excel", 0, 0, G_OPTION_ARG_NONE, &for_excel,
     "export: begin with the byte order mark by which Excel knows UTF-8", NULL},
    {0},
};

static void learn_currency(void)
{
    for (const Pair *setting = home_overrides("pricing"); setting->name; setting++)
        if (text_equal(setting->name, "currency"))
            shop.currency = setting->value;
}

static const Problem *import(const char *path)
{
    ImportOptions chosen = {.file.encoding = encoding, .dry_run = dry_run, .sets_stock = set_stock};
    if (text_equal(decimal, "point"))
        chosen.file.decimal_mark = '.';
    else if (text_equal(decimal, "comma"))
        chosen.file.decimal_mark = ',';
    else if (decimal)
        return problem_in_usage("--decimal takes point or comma.");
    return catalog_import(path, chosen);
}

static const Problem *catalog(char **arguments)
{
    const char *verb = arguments[0];
    const char *path = arguments[1];
    learn_currency();
    if (text_equal(verb, "import") && path)
        return import(path);
    if (dry_run || set_stock || encoding || decimal)
        return problem_in_usage("That option belongs to `pazar catalog import FILE`.");
    if (text_equal(verb, "export"))
        return catalog_export(path, for_excel);
    if (text_equal(verb, "reindex") && !path)
        return catalog_reindex();
    return problem_in_usage("Usage: pazar catalog import FILE | export [FILE] | reindex");
}

const Command catalog_command = {
    .name = "catalog",
    .arguments = "import|export|reindex [FILE]",
    .summary = "Load or save products as CSV, or rebuild the search index",
    .min_arguments = 1,
    .max_arguments = 2,
    .options = options,
    .run = catalog,
};
