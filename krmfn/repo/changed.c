#include "repo/changed.h"

#include "repo/files/data.h"
#include "repo/opaque.h"

struct comparison {
    struct arena *arena;
    struct changed changed;
    struct tree_files links, charts; /* all that the new state has */
    struct notes added;              /* the charts that are among the changed */
};

static bool is_chart(const struct tree_file *folder)
{
    return folder && tree_child(folder, STR("Chart.yaml"));
}

static void compare(struct comparison *own, struct tree_file *old, struct tree_file *now);

static void compare_folders(struct comparison *own, struct tree_file *old, struct tree_file *now)
{
    if (is_chart(now))
        VEC_PUSH(own->arena, own->charts, now);
    for (size_t i = 0; now && i < now->children.len; i++)
        compare(own, old ? tree_child(old, now->children.at[i]->name) : NULL, now->children.at[i]);
    for (size_t i = 0; old && i < old->children.len; i++)
        if (!now || !tree_child(now, old->children.at[i]->name))
            compare(own, old->children.at[i], NULL);
}

static struct tree_file *as_folder(struct tree_file *file)
{
    return file && file->kind == TREE_FOLDER && tree_read(file) ? file : NULL;
}

static void compare(struct comparison *own, struct tree_file *old, struct tree_file *now)
{
    if (as_folder(old) || as_folder(now))
        compare_folders(own, as_folder(old), as_folder(now));
    old = as_folder(old) ? NULL : old;
    now = as_folder(now) ? NULL : now;
    if (now && now->kind == TREE_LINK)
        VEC_PUSH(own->arena, own->links, now);
    if (old && now ? old->kind != now->kind || !str_equal(tree_identity(old), tree_identity(now))
                   : old || now)
        VEC_PUSH(own->arena, own->changed.files, (struct changed_file){old, now});
}

static struct str text_in(struct tree_file *folder, const char *name)
{
    struct tree_file *file = tree_file_in(folder, name);
    return file && tree_read(file) ? file->text : STR("");
}

static void add_names(struct arena *arena, struct strs *names, struct tree_file *chart)
{
    const char *problem = NULL;
    VEC_PUSH(arena, *names, chart->name);
    VEC_PUSH(arena, *names, TEXT_AT(data_map(arena, "", text_in(chart, "Chart.yaml"), &problem), "name"));
}

static void add_chart(struct comparison *own, struct tree_file *chart)
{
    if (!notes_add(own->arena, &own->added, chart, chart))
        return;
    add_names(own->arena, &own->changed.charts, chart);
    own->changed.is_wide |= !chart->parent;
}

static void add_charts_around(struct comparison *own, struct tree_file *file)
{
    if (!file)
        return;
    own->changed.is_wide |= file->kind != TREE_FILE || str_ends(file->name, ".tgz") ||
                            str_in(file->name, KEYS(".sourceignore", ".claimpin.yaml"));
    for (struct tree_file *folder = file->parent; folder; folder = folder->parent)
        if (is_chart(folder))
            add_chart(own, folder);
}

/* A link stands for its target, which is a changed file or lies above one. */
static void follow_links(struct comparison *own)
{
    struct texts paths = {0};
    for (size_t i = 0; own->links.len && i < own->changed.files.len; i++) {
        const struct changed_file *each = &own->changed.files.at[i];
        for (const struct tree_file *file = each->now ? each->now : each->old; file; file = file->parent)
            texts_add(own->arena, &paths, file->path);
    }
    for (size_t i = 0; i < own->links.len; i++) {
        struct tree_file *link = own->links.at[i];
        const struct tree_file *target = tree_find(link->parent, link->name).file;
        own->changed.is_wide |= opaque_may_be_input(link) && (!target || texts_have(&paths, target->path));
    }
}

static void add_dependents(struct comparison *own)
{
    for (size_t i = 0; i < own->changed.charts.len; i++) {
        for (size_t j = 0; j < own->charts.len; j++) {
            struct tree_file *chart = own->charts.at[j];
            struct str name = own->changed.charts.at[i];
            if (text_has_word(text_in(chart, "Chart.yaml"), name) ||
                text_has_word(text_in(chart, "requirements.yaml"), name))
                add_chart(own, chart);
        }
    }
}

static bool leads_on(struct tree_file *file)
{
    if (!opaque_may_be_input(file) || str_ends(file->name, ".tgz") || !tree_read(file))
        return false;
    for (size_t i = 0; i < file->children.len; i++)
        if (leads_on(file->children.at[i]))
            return true;
    return text_leads_on(file->text);
}

struct changed changed_files(const struct renderer *renderer, struct tree *old, struct tree *now)
{
    struct comparison own = {now->arena};
    compare(&own, &old->root, &now->root);
    for (size_t i = 0; i < own.changed.files.len; i++) {
        add_charts_around(&own, own.changed.files.at[i].old);
        add_charts_around(&own, own.changed.files.at[i].now);
    }
    follow_links(&own);
    add_dependents(&own);
    for (size_t i = 0; i < own.charts.len; i++)
        if (leads_on(own.charts.at[i]))
            add_names(own.arena, &own.changed.leading_charts, own.charts.at[i]);
    /* --source gives a chart's folder any name. */
    own.changed.is_wide |= own.changed.charts.len && renderer->settings->sources.len;
    return own.changed;
}

static bool is_looked_up(const struct rendered *object)
{
    return str_starts(object->id.api_version, "source.") || str_is(object->id.kind, "ConfigMap") ||
           str_contains(object->id.kind, "Secret") ||
           str_in(object->id.kind, KEYS("OnePasswordItem", "ResourceSetInputProvider"));
}

static void add_objects(struct changed *changed, const struct graph *graph, const struct graph *other)
{
    for (size_t i = 0; i < graph->tasks.len; i++) {
        const struct unit *unit = &graph->tasks.at[i]->unit;
        for (size_t j = 0; j < unit->objects.len; j++) {
            const struct rendered *object = unit->objects.at[j];
            const struct piece *first = is_looked_up(object) ? graph_find(graph, &object->id) : NULL;
            const struct piece *twin = first ? graph_find(other, &object->id) : NULL;
            if (!first || (twin && twin->digest == first->digest))
                continue;
            struct subject id = object->id;
            if (!str_starts(id.api_version, "source.") && !str_is(id.kind, "ConfigMap"))
                id = (struct subject){STR("Secret"), id.namespace,
                                      str_or(TEXT_AT(object->root, "spec", "target", "name"), id.name)};
            VEC_PUSH(graph->arena, changed->objects, id);
        }
    }
}

static void add_absent(struct changed *changed, const struct graph *graph, const struct graph *other)
{
    struct arena scratch = {0};
    struct dict same = {0};
    struct texts seen = {0};
    for (size_t i = 0; i < other->tasks.len; i++)
        dict_add(&scratch, &same, KEY(digest_view(&other->tasks.at[i]->inputs)), NULL);
    for (size_t i = 0; i < graph->tasks.len; i++) {
        const struct task *task = graph->tasks.at[i];
        for (size_t j = 0; !dict_find(&same, KEY(digest_view(&task->inputs))) && j < task->sight.absent.len;
             j++)
            if (texts_add(&scratch, &seen, task->sight.absent.at[j].name))
                VEC_PUSH(graph->arena, changed->absent, task->sight.absent.at[j].name);
    }
    arena_free(&scratch);
}

void changed_objects(struct changed *changed, const struct graph *old, const struct graph *now)
{
    changed->objects.len = changed->absent.len = 0;
    add_objects(changed, old, now);
    add_objects(changed, now, old);
    add_absent(changed, old, now);
    add_absent(changed, now, old);
}
