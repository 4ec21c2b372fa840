#include "repo/run/stage.h"

#include <unistd.h>

struct staged *stage_find(const struct staging *stage, struct str path)
{
    for (const struct link *link = table_find(&stage->by_path, str_hash(0, path)); link; link = link->next)
        if (str_equal(((const struct staged *)link->value)->path, path))
            return link->value;
    return NULL;
}

static struct staged *add(struct staging *stage, struct staged file)
{
    struct staged *staged = arena_copy(stage->arena, &file, sizeof file);
    VEC_PUSH(stage->arena, stage->files, staged);
    table_add(stage->arena, &stage->by_path, str_hash(0, file.path), staged);
    return staged;
}

struct staged *stage_text(struct staging *stage, struct str path, struct str text)
{
    struct staged file = {path, text, digest_of(text)};
    struct staged *staged = stage_find(stage, path);
    if (!staged)
        return add(stage, file);
    *staged = file;
    return staged;
}

void stage_file(struct staging *stage, struct str path, struct tree_file *file)
{
    if (!stage_find(stage, path))
        add(stage, (struct staged){path, file->text, file->digest, .from = file});
}

struct staging stage_copy(const struct staging *stage)
{
    struct staging copy = {stage->arena};
    for (size_t i = 0; i < stage->files.len; i++)
        add(&copy, *stage->files.at[i]);
    return copy;
}

size_t stage_size(const struct staging *stage)
{
    size_t size = 0;
    for (size_t i = 0; i < stage->files.len; i++)
        size += stage->files.at[i]->text.len;
    return size;
}

struct digest stage_digest(const struct staging *stage)
{
    struct digest digest = {0};
    for (size_t i = 0; i < stage->files.len; i++) {
        const struct staged *file = stage->files.at[i];
        digest_add(&digest, file->path);
        digest_add(&digest, file->is_link ? file->text : STR(""));
        digest_add(&digest, digest_view(&file->digest));
    }
    return digest;
}

bool stage_write(const struct staging *stage, const char *folder)
{
    struct arena scratch = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < stage->files.len; i++) {
        const struct staged *file = stage->files.at[i];
        const char *path = str_format(&scratch, "%s/%.*s", folder, SV(file->path)).ptr;
        ok = file->is_link ? disk_make_parents(path) && symlink(str_copy(&scratch, file->text).ptr, path) == 0
                           : disk_create(path, file->text);
    }
    arena_free(&scratch);
    return ok;
}
