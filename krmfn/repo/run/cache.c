#include "repo/run/cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/buf.h"
#include "repo/files/disk.h"

enum { MAX_AGE_SECONDS = 30 * 24 * 60 * 60 };

const char *cache_folder(struct arena *arena)
{
    struct str base = str_of(getenv("XDG_CACHE_HOME"));
    struct str home = str_of(getenv("HOME"));
    if (str_starts(base, "/"))
        return str_format(arena, "%s/claimpin/renders", base.ptr).ptr;
    return str_starts(home, "/") ? str_format(arena, "%s/.cache/claimpin/renders", home.ptr).ptr : NULL;
}

static struct str checksum(struct arena *arena, struct digest key, struct str text)
{
    digest_add(&key, text);
    return digest_hex(arena, &key);
}

static const char *entry_path(struct arena *arena, const char *folder, const struct digest *key)
{
    return str_format(arena, "%s/%s", folder, digest_hex(arena, key).ptr).ptr;
}

bool cache_load(struct arena *arena, const char *folder, const struct digest *key, struct str *text)
{
    struct str entry;
    struct str sum;
    if (!disk_read(arena, entry_path(arena, folder, key), &entry) || !str_cut(entry, '\n', &sum, &entry) ||
        !str_equal(sum, checksum(arena, *key, entry)))
        return false;
    *text = entry;
    return true;
}

void cache_store(const char *folder, const struct digest *key, struct str text)
{
    struct arena scratch = {0};
    struct buf entry = {0};
    buf_printf(&entry, "%s\n", checksum(&scratch, *key, text).ptr);
    buf_add(&entry, text);
    const char *path = entry_path(&scratch, folder, key);
    const char *temporary = str_format(&scratch, "%s.%ld", path, (long)getpid()).ptr;
    if (!disk_create(temporary, buf_view(&entry)) || rename(temporary, path) != 0)
        unlink(temporary);
    buf_free(&entry);
    arena_free(&scratch);
}

void cache_remove(const char *folder, const struct digest *key)
{
    struct arena scratch = {0};
    unlink(entry_path(&scratch, folder, key));
    arena_free(&scratch);
}

void cache_sweep(const char *folder)
{
    struct arena scratch = {0};
    struct strs names = {0};
    time_t oldest = time(NULL) - MAX_AGE_SECONDS;
    disk_list(&scratch, folder, &names);
    for (size_t i = 0; i < names.len; i++) {
        const char *path = str_format(&scratch, "%s/%s", folder, names.at[i].ptr).ptr;
        struct stat status;
        if (lstat(path, &status) == 0 && status.st_mtime < oldest)
            unlink(path);
    }
    arena_free(&scratch);
}
