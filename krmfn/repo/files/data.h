/* Trees as plain data, for what is handed to a program. */
#pragma once

#include "base/finding.h"
#include "yaml/stream.h"
#include "yaml/value.h"

/* Every document that is not empty, with nothing folded. Each item of a List is a document of its own.
 * Returns what is wrong, without quoting the text, or NULL. */
const char *data_parse(struct arena *arena, const struct source *source, struct documents *documents);
/* A flat copy of the first document; an empty map if there is none. NULL if it is no map. */
struct node *data_map(struct arena *arena, const char *name, struct str text, const char **problem);
/* As block YAML. */
struct str data_text(struct arena *arena, const struct node *node);

/* These change a map from node_flatten or value_map. A NULL value changes nothing. */
void data_set(struct arena *arena, struct node *map, struct str key, const struct node *value);
void data_append(struct arena *arena, struct node *map, const char *key, const struct node *items);
/* Maps are merged key by key; anything else in `over` replaces what is there. */
void data_merge(struct arena *arena, struct node *map, const struct node *over);
/* A flat map of those of these keys that `map` has. `keys` ends in NULL. */
struct node *data_pick(struct arena *arena, const struct node *map, const char *const *keys);

bool data_is_true(const struct node *node);
bool data_is_false(const struct node *node);
/* Whether an object has this kind, in this API group. */
bool data_is_kind(const struct node *root, const char *group, const char *kind);
/* Where `part` first stands in `text`, or NULL. */
const char *text_find(struct str text, struct str part);
