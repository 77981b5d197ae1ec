#include "common/store/tables.h"

#include "common/sql/array.h"

enum {
    FIXED_COLUMNS = 3,
    MAX_COLUMNS = 32,
};

typedef struct Table {
    const char *read;
    const char *lock;
    const char *lock_at_once;
    const char *insert;
    const char *update;
    const char *delete;
    const ProtobufCFieldDescriptor *fields[MAX_COLUMNS];
    size_t n_fields;
} Table;

static Table *describe(const Aggregate *aggregate)
{
    Table *table = g_new0(Table, 1);
    Buffer names = {0};
    Buffer parameters = {0};
    Buffer assignments = {0};
    for (const char *const *column = aggregate->columns; column && *column; column++) {
        const ProtobufCFieldDescriptor *field =
            protobuf_c_message_descriptor_get_field_by_name(aggregate->type, *column);
        if (!field || table->n_fields == MAX_COLUMNS)
            g_error("%s cannot have the column %s", aggregate->table, *column);
        table->fields[table->n_fields++] = field;
        buffer_add_format(&names, ", \"%s\"", *column);
        buffer_add_format(&parameters, ", $%zu", FIXED_COLUMNS + table->n_fields);
        buffer_add_format(&assignments, ", \"%s\" = excluded.\"%s\"", *column, *column);
    }

    const char *name = aggregate->table;
    table->read = g_strdup_printf("SELECT key, version, state FROM %s WHERE key = ANY($1)", name);
    table->lock = g_strdup_printf("%s ORDER BY key FOR UPDATE", table->read);
    table->lock_at_once = g_strdup_printf("%s NOWAIT", table->lock);
    table->delete = g_strdup_printf("DELETE FROM %s WHERE key = ANY($1)", name);
    table->insert =
        g_strdup_printf("INSERT INTO %s (key, version, state%s) SELECT * FROM unnest($1, $2, $3%s)",
                        name, buffer_text(&names), buffer_text(&parameters));
    /* The rows exist and are locked. Unlike a join, this has no plan that can go wrong. */
    table->update = g_strdup_printf(
        "%s ON CONFLICT (key) DO UPDATE SET version = excluded.version, state = excluded.state%s",
        table->insert, buffer_text(&assignments));
    return table;
}

static const Table *table_of(const Aggregate *aggregate)
{
    static GHashTable *tables;
    if (!tables)
        tables = g_hash_table_new(NULL, NULL);
    Table *table = g_hash_table_lookup(tables, aggregate);
    if (!table) {
        table = describe(aggregate);
        g_hash_table_insert(tables, (void *)aggregate, table);
    }
    return table;
}

/* The rows of one table, within a batch's sorted rows. */
typedef struct Run {
    Row **rows;
    size_t count;
} Run;

static bool next_run(const GPtrArray *sorted, Run *run)
{
    if (sorted->len == 0)
        return false;
    Row **end = (Row **)sorted->pdata + sorted->len;
    run->rows = run->rows ? run->rows + run->count : (Row **)sorted->pdata;
    run->count = 0;
    while (run->rows + run->count < end &&
           run->rows[run->count]->aggregate == run->rows[0]->aggregate)
        run->count++;
    return run->count > 0;
}

/* Lists the keys that wait for `grip`. They count as absent unless the query finds them. */
static SqlArray claim_keys(Run run, Grip grip)
{
    SqlArray keys = {0};
    for (size_t i = 0; i < run.count; i++) {
        Row *row = run.rows[i];
        if (row->wanted == grip && row->loaded < grip) {
            sql_array_add(&keys, sql_text(row->key));
            row->loaded = grip;
            row->stored = row->current = (Content){0};
        }
    }
    return keys;
}

static void keep_rows(Batch *batch, const Aggregate *aggregate, const Rows *found)
{
    for (size_t i = 0; i < rows_count(found); i++) {
        Row *row = batch_row(batch, aggregate, rows_text(found, i, 0));
        row->stored = row->current = (Content){.exists = true,
                                               .version = rows_integer(found, i, 1),
                                               .packed = rows_bytes(found, i, 2)};
    }
}

const Problem *tables_load(Connection *connection, Batch *batch, bool is_first)
{
    GPtrArray *sorted = batch_sorted_rows(batch);
    Statements queries = {0};
    const Aggregate **sources = NULL;
    size_t n_sources = 0;
    if (is_first) {
        APPEND(&queries, items, sql_table("BEGIN", &(SqlTable){0}));
        PUSH(sources, n_sources, NULL);
        for (guint i = 0; i < sorted->len; i++)
            ((Row *)sorted->pdata[i])->loaded = GRIP_NONE;
    }

    /* Reads come last, so that they are not older than the wait for the locks. */
    for (Grip grip = GRIP_LOCK; grip > GRIP_NONE; grip--) {
        for (Run run = {0}; next_run(sorted, &run);) {
            SqlArray keys = claim_keys(run, grip);
            if (!keys.count)
                continue;
            const Table *table = table_of(run.rows[0]->aggregate);
            const char *lock = is_first ? table->lock : table->lock_at_once;
            const char *text = grip == GRIP_LOCK ? lock : table->read;
            APPEND(&queries, items, sql_table(text, &(SqlTable){&keys, 1, keys.count}));
            PUSH(sources, n_sources, run.rows[0]->aggregate);
        }
    }

    Rows **results = NEW_ARRAY(Rows *, queries.n_items);
    const Problem *problem =
        connection_run(connection, queries.items, queries.n_items, results, STORE_TIMEOUT_MS);
    for (size_t i = 0; i < n_sources && !problem; i++)
        keep_rows(batch, sources[i], results[i]);
    return problem;
}

static SqlValue column_value(const void *state, const ProtobufCFieldDescriptor *field)
{
    const void *place = (const char *)state + field->offset;
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        return sql_text(text_or(*(const char *const *)place, NULL));
    case PROTOBUF_C_TYPE_ENUM:
        return sql_text(*(const int *)place ? enum_name(field->descriptor, *(const int *)place)
                                            : NULL);
    case PROTOBUF_C_TYPE_BOOL:
        return sql_boolean(*(const protobuf_c_boolean *)place);
    case PROTOBUF_C_TYPE_INT32:
        return sql_integer(*(const int32_t *)place);
    case PROTOBUF_C_TYPE_INT64:
        return (field_rule(message_type(state), field)->time ? sql_time : sql_integer)(
            *(const int64_t *)place);
    default:
        g_error("the field %s cannot be a column", field->name);
    }
}

static void add_row(SqlTable *written, const Table *table, const Row *row)
{
    SqlValue values[FIXED_COLUMNS + MAX_COLUMNS];
    values[0] = sql_text(row->key);
    values[1] = sql_integer(row->current.version);
    values[2] = sql_bytes(row->current.packed);
    for (size_t i = 0; i < table->n_fields; i++)
        values[FIXED_COLUMNS + i] = column_value(row->current.state, table->fields[i]);
    sql_table_add(written, values, FIXED_COLUMNS + table->n_fields);
}

static void add_statement(Statements *statements, const char *text, SqlTable *rows)
{
    if (rows->height)
        APPEND(statements, items, sql_table(text, rows));
}

void tables_write(const Batch *batch, Statements *statements)
{
    GPtrArray *sorted = batch_sorted_rows(batch);
    for (Run run = {0}; next_run(sorted, &run);) {
        const Table *table = table_of(run.rows[0]->aggregate);
        SqlTable inserted = {0};
        SqlTable updated = {0};
        SqlTable deleted = {0};
        for (size_t i = 0; i < run.count; i++) {
            const Row *row = run.rows[i];
            if (row->current.is_edited && row->current.exists)
                add_row(row->stored.exists ? &updated : &inserted, table, row);
            else if (row->current.is_edited && row->stored.exists)
                sql_table_add(&deleted, (SqlValue[]){sql_text(row->key)}, 1);
        }
        add_statement(statements, table->delete, &deleted);
        add_statement(statements, table->update, &updated);
        add_statement(statements, table->insert, &inserted);
    }
}
