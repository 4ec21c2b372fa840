/* cJSON for building reports, with its failed allocations turned into the program's one exit. */
#pragma once

#include <cjson/cJSON.h>

#include "base/buf.h"

/* Each adds to `parent` under `key`, or to the end of an array if `key` is NULL, and returns the child. */
cJSON *json_add(cJSON *parent, const char *key, cJSON *child);
cJSON *json_add_object(cJSON *parent, const char *key);
cJSON *json_add_array(cJSON *parent, const char *key);
/* Bytes that are not UTF-8, as a file name may hold, become U+FFFD. */
cJSON *json_add_text(cJSON *parent, const char *key, struct str text);
cJSON *json_add_count(cJSON *parent, const char *key, size_t count);

cJSON *json_new_object(void);
/* Prints the value and deletes it. */
void json_finish(struct buf *out, cJSON *value, bool is_pretty);
/* The same, as the next line of an array that `out` has opened. */
void json_finish_line(struct buf *out, cJSON *entry);
