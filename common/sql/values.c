/* Parameters and results, in PostgreSQL's binary format. */
#include <glib.h>
#include <libpq-fe.h>
#include <string.h>

#include "common/sql/array.h"

/* From pg_type. */
enum {
    TYPE_BOOLEAN = 16,
    TYPE_BYTEA = 17,
    TYPE_BIGINT = 20,
    TYPE_TEXT = 25,
    TYPE_TIMESTAMPTZ = 1184,
};

static unsigned array_type_of(unsigned item_type)
{
    switch (item_type) {
    case TYPE_BOOLEAN:
        return 1000;
    case TYPE_BYTEA:
        return 1001;
    case TYPE_BIGINT:
        return 1016;
    case TYPE_TIMESTAMPTZ:
        return 1185;
    default:
        return 1009;
    }
}

/* PostgreSQL counts microseconds from the year 2000. */
static const Time postgres_epoch = 946684800 * SECONDS;

SqlValue sql_text(const char *text)
{
    return (SqlValue){TYPE_TEXT, !text, bytes_of(text_or(text, ""))};
}

SqlValue sql_integer(int64_t number)
{
    uint64_t encoded = GUINT64_TO_BE(number);
    return (SqlValue){TYPE_BIGINT, false, bytes_copy((Bytes){&encoded, sizeof encoded})};
}

SqlValue sql_boolean(bool value)
{
    return (SqlValue){TYPE_BOOLEAN, false, {value ? "\1" : "\0", 1}};
}

SqlValue sql_time(Time time)
{
    /* The years 1 to 9999, which is all that RFC 3339 can spell. */
    time = CLAMP(time, -62135596800 * SECONDS, 253402300799 * SECONDS);
    Bytes encoded = sql_integer((time - postgres_epoch) * 1000).bytes;
    return (SqlValue){TYPE_TIMESTAMPTZ, time == 0, encoded};
}

SqlValue sql_bytes(Bytes bytes)
{
    return (SqlValue){TYPE_BYTEA, false, bytes};
}

SqlValue sql_texts(const char *const *texts, size_t count)
{
    SqlArray array = {0};
    for (size_t i = 0; i < count; i++)
        sql_array_add(&array, sql_text(texts[i]));
    return sql_array(&array);
}

typedef struct ArrayHeader {
    uint32_t dimensions;
    uint32_t has_nulls;
    uint32_t item_type;
    uint32_t count;
    uint32_t first_index;
} ArrayHeader;

static void leave_room_for_header(SqlArray *array)
{
    if (!array->encoded.length)
        buffer_add(&array->encoded, &(ArrayHeader){0}, sizeof(ArrayHeader));
}

void sql_array_add(SqlArray *array, SqlValue item)
{
    leave_room_for_header(array);
    uint32_t length = g_htonl(item.is_null ? UINT32_MAX : item.bytes.length);
    buffer_add(&array->encoded, &length, sizeof length);
    if (!item.is_null)
        buffer_add(&array->encoded, item.bytes.data, item.bytes.length);
    array->item_type = item.type;
    array->count++;
}

SqlValue sql_array(SqlArray *array)
{
    leave_room_for_header(array);
    unsigned item_type = array->count ? array->item_type : TYPE_TEXT;
    ArrayHeader header = {g_htonl(1), 0, g_htonl(item_type), g_htonl(array->count), g_htonl(1)};
    memcpy(array->encoded.data, &header, sizeof header);
    return (SqlValue){array_type_of(item_type), false, buffer_bytes(&array->encoded)};
}

void sql_table_add(SqlTable *table, const SqlValue *row, size_t width)
{
    if (table->height++ == 0) {
        table->columns = NEW_ARRAY(SqlArray, width);
        table->width = width;
    }
    for (size_t i = 0; i < width; i++)
        sql_array_add(&table->columns[i], row[i]);
}

Sql sql_table(const char *text, SqlTable *table)
{
    SqlValue *values = NEW_ARRAY(SqlValue, table->width + 1);
    for (size_t i = 0; i < table->width; i++)
        values[i] = sql_array(&table->columns[i]);
    return (Sql){text, values};
}

static PGresult *result_of(const Rows *rows)
{
    return (PGresult *)rows;
}

size_t rows_count(const Rows *rows)
{
    return PQntuples(result_of(rows));
}

size_t rows_affected(const Rows *rows)
{
    return g_ascii_strtoull(PQcmdTuples(result_of(rows)), NULL, 10);
}

Bytes rows_bytes(const Rows *rows, size_t row, int column)
{
    return (Bytes){rows_text(rows, row, column), PQgetlength(result_of(rows), (int)row, column)};
}

const char *rows_text(const Rows *rows, size_t row, int column)
{
    const char *value = PQgetvalue(result_of(rows), (int)row, column);
    g_assert(value);
    return value;
}

int64_t rows_integer(const Rows *rows, size_t row, int column)
{
    Bytes bytes = rows_bytes(rows, row, column);
    const uint8_t *digits = bytes.data;
    g_assert(bytes.length <= sizeof(int64_t));
    uint64_t number = digits[0] & 0x80 ? UINT64_MAX : 0;
    for (size_t i = 0; i < bytes.length; i++)
        number = number << 8 | digits[i];
    return (int64_t)number;
}

bool rows_boolean(const Rows *rows, size_t row, int column)
{
    return rows_integer(rows, row, column) != 0;
}

Time rows_time(const Rows *rows, size_t row, int column)
{
    if (PQgetisnull(result_of(rows), (int)row, column))
        return 0;
    return rows_integer(rows, row, column) / 1000 + postgres_epoch;
}

void *rows_state(const Rows *rows, size_t row, int column, const MessageType *type)
{
    void *state = message_unpack(type, rows_bytes(rows, row, column));
    if (!state)
        g_error("a stored %s is damaged", type->name);
    return state;
}

static void read_field(const Rows *rows, size_t row, int column,
                       const ProtobufCFieldDescriptor *field, void *place)
{
    bool is_time = PQftype(result_of(rows), column) == TYPE_TIMESTAMPTZ;
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        *(const char **)place = rows_text(rows, row, column);
        break;
    case PROTOBUF_C_TYPE_ENUM:
        enum_parse(field->descriptor, rows_text(rows, row, column), place);
        break;
    case PROTOBUF_C_TYPE_INT64:
        *(int64_t *)place = (is_time ? rows_time : rows_integer)(rows, row, column);
        break;
    case PROTOBUF_C_TYPE_BOOL:
    case PROTOBUF_C_TYPE_INT32:
        *(int32_t *)place = (int32_t)rows_integer(rows, row, column);
        break;
    case PROTOBUF_C_TYPE_BYTES: {
        Bytes bytes = rows_bytes(rows, row, column);
        *(ProtobufCBinaryData *)place = (ProtobufCBinaryData){bytes.length, (uint8_t *)bytes.data};
        break;
    }
    default:
        g_error("the field %s cannot be read from a column", field->name);
    }
}

void *rows_message(const Rows *rows, size_t row, const MessageType *type)
{
    char *message = message_new(type);
    for (int column = 0; column < PQnfields(result_of(rows)); column++) {
        const ProtobufCFieldDescriptor *field =
            protobuf_c_message_descriptor_get_field_by_name(type, PQfname(result_of(rows), column));
        if (!field || PQgetisnull(result_of(rows), (int)row, column))
            continue;
        read_field(rows, row, column, field, message + field->offset);
        if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
            memcpy(message + field->quantifier_offset, &field->id, sizeof field->id);
    }
    return message;
}
