/* The few file operations that rendering needs. They report nothing, and leave the cause in errno. */
#pragma once

#include "base/str.h"

struct strs {
    struct str *at;
    size_t len, cap;
};

/* A regular file of at most SOURCE_MAX_BYTES. A link is not followed. */
bool disk_read(struct arena *arena, const char *path, struct str *text);
/* The same for a file that is open, from its start. */
bool disk_read_open(struct arena *arena, int descriptor, struct str *text);
/* Makes the folders that lead to `path`, for the user alone. */
bool disk_make_parents(const char *path);
/* A file that is not there yet, for the user alone. */
bool disk_create(const char *path, struct str text);
/* The names in a folder, each ending in NUL. */
bool disk_list(struct arena *arena, const char *path, struct strs *names);
void disk_remove_all(const char *path);

/* `path` from `folder`, without ".", ".." and slashes at the ends. False if it climbs out of the root. */
bool path_join(struct arena *arena, struct str folder, struct str path, struct str *joined);
/* Whether `path` is `folder` or lies in it. Both come from path_join. */
bool path_within(struct str path, struct str folder, struct str *rest);
