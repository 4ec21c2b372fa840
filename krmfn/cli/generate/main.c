#include <stdio.h>

#include "cli/generate/generate.h"

static const struct generator {
    const char *name;
    void (*write)(struct buf *out, struct arena *arena);
} generators[] = {
    {"manual", manual_write},      {"schema", schema_write},
    {"bash", bash_write},          {"zsh", zsh_write},
    {"fish", fish_write},          {"commands", commands_write},
    {"policy", policy_keys_write}, {"appliers", appliers_write},
};

static bool generate(const struct generator *generator, const char *path)
{
    struct arena arena = {0};
    struct buf text = {0};
    generator->write(&text, &arena);
    FILE *file = fopen(path, "w");
    bool ok = file && fwrite(text.ptr, 1, text.len, file) == text.len;
    ok = file && fclose(file) == 0 && ok;
    if (!ok)
        perror(path);
    buf_free(&text);
    arena_free(&arena);
    return ok;
}

int main(int count, char **words)
{
    for (size_t i = 0; count == 3 && i < COUNT(generators); i++)
        if (strcmp(words[1], generators[i].name) == 0)
            return generate(&generators[i], words[2]) ? EXIT_OK : EXIT_TROUBLE;
    (void)fputs("usage: generate manual|schema|bash|zsh|fish|commands|policy|appliers FILE\n", stderr);
    return EXIT_TROUBLE;
}
