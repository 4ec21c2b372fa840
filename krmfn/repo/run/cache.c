#include "repo/run/cache.h"

#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "repo/files/disk.h"

#define SEALED ".sealed"

enum {
    MAX_AGE_SECONDS = 30 * 24 * 60 * 60,
    NONCE = crypto_secretbox_NONCEBYTES,
    HEADER = NONCE + crypto_secretbox_MACBYTES,
};

const char *cache_folder(struct arena *arena)
{
    struct str base = str_of(getenv("XDG_CACHE_HOME"));
    struct str home = str_of(getenv("HOME"));
    if (str_starts(base, "/"))
        return str_format(arena, "%s/claimpin/renders", base.ptr).ptr;
    return str_starts(home, "/") ? str_format(arena, "%s/.cache/claimpin/renders", home.ptr).ptr : NULL;
}

/* The name gives nothing of the key away. */
static const char *entry_path(struct arena *arena, const char *folder, struct digest key)
{
    digest_add(&key, STR("name"));
    return str_format(arena, "%s/%s" SEALED, folder, digest_hex(arena, &key).ptr).ptr;
}

bool cache_load(struct arena *arena, const char *folder, const struct digest *key, struct str *text)
{
    struct arena scratch = {0};
    struct str entry;
    bool ok = disk_read(&scratch, entry_path(&scratch, folder, *key), &entry) && entry.len >= HEADER;
    if (ok) {
        const uint8_t *bytes = (const uint8_t *)entry.ptr;
        char *opened = arena_zeroed(arena, entry.len - HEADER + 1, 1);
        ok = crypto_secretbox_open_easy((uint8_t *)opened, bytes + NONCE, entry.len - NONCE, bytes,
                                        key->bytes) == 0;
        if (ok)
            *text = (struct str){opened, entry.len - HEADER};
    }
    arena_free(&scratch);
    return ok;
}

void cache_store(const char *folder, const struct digest *key, struct str text)
{
    struct arena scratch = {0};
    uint8_t *bytes = arena_alloc(&scratch, HEADER + text.len);
    randombytes_buf(bytes, NONCE);
    crypto_secretbox_easy(bytes + NONCE, (const uint8_t *)str_chars(text), text.len, bytes, key->bytes);
    const char *path = entry_path(&scratch, folder, *key);
    const char *temporary = str_format(&scratch, "%s.%ld", path, (long)getpid()).ptr;
    if (!disk_create(temporary, (struct str){(const char *)bytes, HEADER + text.len}) ||
        rename(temporary, path) != 0)
        unlink(temporary);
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
        if (!str_contains(names.at[i], SEALED) || (lstat(path, &status) == 0 && status.st_mtime < oldest))
            unlink(path);
    }
    arena_free(&scratch);
}
