#include "report/json_out.h"

cJSON *json_add(cJSON *parent, const char *key, cJSON *child)
{
    if (!child || !(key ? cJSON_AddItemToObject(parent, key, child) : cJSON_AddItemToArray(parent, child)))
        out_of_memory();
    return child;
}

cJSON *json_new_object(void)
{
    cJSON *object = cJSON_CreateObject();
    if (!object)
        out_of_memory();
    return object;
}

cJSON *json_add_object(cJSON *parent, const char *key)
{
    return json_add(parent, key, json_new_object());
}

cJSON *json_add_array(cJSON *parent, const char *key)
{
    return json_add(parent, key, cJSON_CreateArray());
}

/* 0 if the bytes at `at` are no character. */
static size_t character_length(struct str text, size_t at)
{
    unsigned char lead = (unsigned char)text.ptr[at];
    if (lead < 0xC2 || lead > 0xF4)
        return lead > 0 && lead < 0x80;
    size_t len = 2U + (lead >= 0xE0) + (lead >= 0xF0);
    for (size_t i = 1; i < len; i++)
        if (at + i == text.len || ((unsigned char)text.ptr[at + i] & 0xC0) != 0x80)
            return 0;
    return len;
}

cJSON *json_add_text(cJSON *parent, const char *key, struct str text)
{
    struct buf clean = {0};
    for (size_t at = 0; at < text.len;) {
        size_t len = character_length(text, at);
        buf_add(&clean, len ? str_slice(text, at, at + len) : STR("\xEF\xBF\xBD"));
        at += len ? len : 1;
    }
    buf_char(&clean, '\0');
    cJSON *child = json_add(parent, key, cJSON_CreateString(clean.ptr));
    buf_free(&clean);
    return child;
}

cJSON *json_add_count(cJSON *parent, const char *key, size_t count)
{
    return json_add(parent, key, cJSON_CreateNumber((double)count));
}

void json_finish(struct buf *out, cJSON *value, bool is_pretty)
{
    char *text = is_pretty ? cJSON_Print(value) : cJSON_PrintUnformatted(value);
    if (!text)
        out_of_memory();
    buf_puts(out, text);
    cJSON_free(text);
    cJSON_Delete(value);
}

void json_finish_line(struct buf *out, cJSON *entry)
{
    buf_puts(out, str_ends(buf_view(out), "[") ? "\n  " : ",\n  ");
    json_finish(out, entry, false);
}
