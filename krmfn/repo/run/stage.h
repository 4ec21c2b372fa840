/* The files that one run of a program gets. It is started in a new folder that holds these and nothing
 * else, and they make its key in the cache. So a file that was overlooked makes the render fail; it can
 * never make the cache stale. */
#pragma once

#include "repo/files/tree.h"

struct staged {
    struct str path, text; /* a link's text is its target */
    struct digest digest;
    bool is_link;
    struct tree_file *from; /* or NULL */
};

/* Zero, but for the arena, is empty. */
struct staging {
    struct arena *arena;
    VEC(struct staged *) files;
    struct table by_path;
    struct texts visited; /* the folders that were walked to fill it */
};

struct staged *stage_find(const struct staging *stage, struct str path);
/* It replaces what is there. */
struct staged *stage_text(struct staging *stage, struct str path, struct str text);
/* It leaves what is there. The file has been read. */
void stage_file(struct staging *stage, struct str path, struct tree_file *file);
/* One whose files can be replaced without a change to the original. */
struct staging stage_copy(const struct staging *stage);
/* The bytes of all its files. */
size_t stage_size(const struct staging *stage);
struct digest stage_digest(const struct staging *stage);
/* Leaves the cause of a failure in errno. */
bool stage_write(const struct staging *stage, const char *folder);
