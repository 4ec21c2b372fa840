/* Prints the units of a repository with their objects, which no command does, so that tests can compare
 * them with what the real programs give.
 *
 * usage: render REF PATH TEXT check --repo ...
 * Unless they are empty, REF is the commit to render, and TEXT stands in for the file PATH. */
#include <stdio.h>

#include "cli/commands.h"
#include "cli/repo.h"
#include "repo/files/data.h"

static void put_flag(struct arena *arena, struct node *map, const char *key, bool value)
{
    value_put(arena, map, str_of(key), value_plain(arena, value ? STR("true") : STR("false")));
}

static struct node *object_entry(struct arena *arena, const struct rendered *object)
{
    struct node *entry = value_entry(arena, "text", value_string(arena, object->text));
    const struct source *source = object->written.source;
    value_put_text(arena, entry, "namespace", object->id.namespace);
    if (source)
        value_put_text(
            arena, entry, "written",
            str_format(arena, "%s:%zu", source->name, source_line(source, object->written.offset)));
    value_put_text(arena, entry, "path", str_of(object->path));
    return entry;
}

static struct node *unit_entry(struct arena *arena, const struct unit *unit)
{
    static const char *const appliers[] = {"helm", "helm3", "flux", "argocd", "kubectl", "unknown"};
    const struct owner *owner = &unit->owner;
    struct node *entry =
        value_entry(arena, "id", value_string(arena, str_of(subject_title(arena, &owner->id))));
    value_put_text(arena, entry, "parent",
                   str_of(owner->parent ? subject_title(arena, &owner->parent->id) : NULL));
    value_put_text(arena, entry, "applier", str_of(appliers[owner->applier]));
    put_flag(arena, entry, "serverSide", owner->is_server_side);
    put_flag(arena, entry, "forces", owner->forces);
    put_flag(arena, entry, "prunes", owner->prunes);
    put_flag(arena, entry, "uninstalls", owner->uninstalls);
    value_put_text(arena, entry, "release", owner->release);
    value_put_text(arena, entry, "version", unit->chart_version);
    value_put_text(arena, entry, "beforePostRender", unit->before_post_render);
    value_put_text(arena, entry, "unexamined", str_of(unit->unexamined));
    value_put_text(arena, entry, "inputs", str_format(arena, "x%jx", (uintmax_t)unit->inputs));
    struct node *objects = value_list(arena);
    for (size_t i = 0; i < unit->objects.len; i++)
        value_push(arena, objects, object_entry(arena, unit->objects.at[i]));
    value_put(arena, entry, STR("objects"), objects);
    return entry;
}

int main(int count, char **words)
{
    if (count < 5)
        return 2;
    struct run run = {0};
    struct repository repository;
    struct repo_edit edit = {words[2], str_of(words[3])};
    struct repo_state state = {*words[1] ? words[1] : NULL, &edit, *words[2] != '\0'};
    run.findings.arena = &run.arena;
    run_open(&run, rules_collect(&run.arena));
    options_parse(&run.options, &run.findings, count - 3, words + 3);
    bool ok = !run.findings.all.len && repository_read(&run, &repository) &&
              ((!state.ref && !state.edit_count) || repo_render(repository.renderer, state, &repository.now));
    for (size_t i = 0; ok && i < repository.now.units.len; i++)
        printf("---\n%s", data_text(&run.arena, unit_entry(&run.arena, repository.now.units.at[i])).ptr);
    for (size_t i = 0; !ok && i < run.findings.all.len; i++)
        (void)fprintf(stderr, "%s\n", run.findings.all.at[i]->message);
    run_close(&run);
    return ok ? 0 : 2;
}
