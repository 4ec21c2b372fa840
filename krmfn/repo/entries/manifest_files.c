#include "repo/entries/manifest_files.h"

static void add_files(struct arena *arena, struct tree_file *folder, struct tree_files *files)
{
    tree_read(folder);
    for (size_t i = 0; i < folder->children.len; i++) {
        struct tree_file *file = folder->children.at[i];
        if (file->kind == TREE_FOLDER && !str_starts(file->name, ".") && !str_is(file->name, "node_modules"))
            add_files(arena, file, files);
        else if (file->kind == TREE_FILE && tree_is_yaml(file) && tree_read(file))
            VEC_PUSH(arena, *files, file);
    }
}

struct tree_files manifest_files(struct arena *arena, struct tree_file *folder)
{
    struct tree_files files = {0};
    add_files(arena, folder, &files);
    return files;
}

bool path_is_shelved(struct str path)
{
    const char *const *names = KEYS("archive", "archived", "archives", "attic", "graveyard", "deprecated",
                                    "disabled", "retired", "unused", "old", "doc", "docs", "example",
                                    "examples", "sample", "samples", "tests", "testdata", "fixtures");
    for (struct str folder; str_cut(path, '/', &folder, &path);) {
        while (str_starts(folder, "_"))
            folder = str_slice(folder, 1, folder.len);
        for (const char *const *name = names; *name; name++)
            if (str_is_any_case(folder, *name))
                return true;
    }
    return false;
}
