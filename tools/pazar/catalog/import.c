#include <inttypes.h>
#include <stdio.h>

#include "common/codec/codec.h"
#include "tools/pazar/catalog/admin.h"
#include "tools/pazar/catalog/subcommands.h"
#include "tools/pazar/catalog/upload.h"
#include "tools/pazar/print.h"

static const Problem *read_goods(const char *path, FileOptions options, Goods *goods)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *content = NULL;
    size_t length;
    if (!g_file_get_contents(path, &content, &length, &error))
        return problem_failed("%s.", error->message);
    return goods_read((Bytes){content, length}, options, goods);
}

/* A file's text must not drive the terminal. */
static const char *printable_lines(const char *text)
{
    char *shown = text_copy(text);
    for (char *at = shown; *at; at++)
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = ' ';
    return shown;
}

static json_t *json_list(void *const *messages, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        Bytes json = codec_to_json(messages[i]);
        json_array_append_new(list, json_loadb(json.data, json.length, 0, NULL));
    }
    return list;
}

static void print_as_json(const Upload *upload)
{
    const Goods *goods = upload->goods;
    json_t *report =
        json_pack("{s:b, s:I, s:I, s:I, s:I, s:I, s:I, s:I}", "dry_run", upload->dry_run,
                  "products", (json_int_t)goods->n_products, "skus", (json_int_t)goods->n_skus,
                  "products_created", upload->products_created, "products_updated",
                  upload->products_updated, "prices_changed", upload->prices_changed,
                  "stock_created", upload->stock_created, "stock_set", upload->stock_set);
    if (upload->dry_run)
        json_object_set_new(report, "read",
                            json_pack("{s:o, s:o, s:o}", "prices",
                                      json_list((void **)goods->prices, goods->n_skus), "stock",
                                      json_list((void **)goods->levels, goods->n_skus), "products",
                                      json_list((void **)goods->products, goods->n_products)));
    print_json(report);
}

static void print_summary(const Upload *upload)
{
    int64_t kept = (int64_t)upload->goods->n_skus - upload->stock_created - upload->stock_set;
    printf("%s %zu products with %zu SKUs.\n", upload->dry_run ? "Would import" : "Imported",
           upload->goods->n_products, upload->goods->n_skus);
    printf("  products: %" PRId64 " new, %" PRId64 " changed\n", upload->products_created,
           upload->products_updated);
    printf("  prices:   %" PRId64 " new or changed\n", upload->prices_changed);
    printf("  stock:    %" PRId64 " new, %" PRId64 " set, %" PRId64 " kept%s\n",
           upload->stock_created, upload->stock_set, kept, kept ? " (see --set-stock)" : "");
}

static const Problem *apply(Upload *upload)
{
    const Problem *problem = upload_send(upload);
    if (problem)
        return problem_failed("The import stopped part of the way. Run it again to finish. %s",
                              problem->detail);

    problem = upload_wait_for_checkout(upload);
    if (problem)
        return problem_failed("The goods are saved, but cannot be ordered yet. %s",
                              problem->detail);

    problem = upload_wait_for_search(upload);
    if (problem)
        print_progress("The goods can be ordered, and search will catch up. %s", problem->detail);
    return NULL;
}

const Problem *catalog_import(const char *path, ImportOptions options)
{
    Goods goods = {0};
    Upload trial = {.goods = &goods, .sets_stock = options.sets_stock, .dry_run = true};
    const Problem *problem = read_goods(path, options.file, &goods);
    if (!problem)
        problem = upload_send(&trial);
    if (problem)
        return problem_new(problem->status, problem->code, "Nothing was imported from %s.\n%s",
                           path, printable_lines(problem->detail));

    for (size_t i = 0; i < goods.n_notes; i++)
        print_progress("%s", printable_lines(goods.notes[i]));

    Upload real = {.goods = &goods, .sets_stock = options.sets_stock};
    problem = options.dry_run ? NULL : apply(&real);
    if (!problem)
        (json_wanted ? print_as_json : print_summary)(options.dry_run ? &trial : &real);
    return problem;
}
