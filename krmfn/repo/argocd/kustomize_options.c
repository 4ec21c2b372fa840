#include "repo/argocd/kustomize_options.h"

#include "repo/files/data.h"
#include "repo/kustomize/build.h"
#include "repo/kustomize/kustomize.h"

static void merge_into(struct arena *arena, struct node *kustomization, const char *key,
                       const struct node *map)
{
    if (map)
        data_merge(arena, kustomization, value_entry(arena, key, node_flatten(arena, map)));
}

/* "[OLD=]NAME[:TAG][@DIGEST]" as an entry of a kustomization's images. */
static const struct node *image_entry(struct arena *arena, struct str image)
{
    struct str old = {0};
    struct str digest = {0};
    struct str name;
    struct str tag;
    str_cut(image, '=', &old, &image);
    str_cut(image, '@', &image, &digest);
    if (str_cut_last(image, ':', &name, &tag) && !str_contains(tag, "/"))
        image = name;
    else
        tag = STR("");
    struct node *entry = value_entry(arena, "name", value_string(arena, str_or(old, image)));
    value_put_text(arena, entry, "newName", old.len ? image : old);
    value_put_text(arena, entry, "newTag", tag);
    value_put_text(arena, entry, "digest", digest);
    return entry;
}

/* Each takes the place of the kustomization's own entry for that image. */
static void set_images(struct arena *arena, struct node *kustomization, const struct node *images)
{
    const struct node *own = NODE_AT(kustomization, "images");
    struct node *all = value_list(arena);
    struct texts names = {0};
    for (size_t i = node_items(images); i-- > 0;) {
        const struct node *entry = image_entry(arena, node_text(node_item(images, i)));
        if (texts_add(arena, &names, TEXT_AT(entry, "name")))
            value_push(arena, all, entry);
    }
    for (size_t i = 0; i < node_items(own); i++)
        if (!texts_have(&names, TEXT_AT(node_item(own, i), "name")))
            value_push(arena, all, node_item(own, i));
    if (node_items(images))
        data_set(arena, kustomization, STR("images"), all);
}

void argocd_kustomize(struct task *task, struct tree_file *folder, const struct node *options)
{
    struct arena *arena = task->graph->arena;
    struct node *kustomization = kustomize_read(task, kustomize_file(folder));
    if (!kustomization)
        return;
    data_merge(arena, kustomization,
               data_pick(arena, options, KEYS("namePrefix", "nameSuffix", "namespace")));
    merge_into(arena, kustomization, "commonAnnotations", NODE_AT(options, "commonAnnotations"));
    if (NODE_AT(options, "commonLabels")) {
        struct node *entry =
            value_entry(arena, "pairs", node_flatten(arena, NODE_AT(options, "commonLabels")));
        if (data_is_true(NODE_AT(options, "labelWithoutSelector")))
            value_put(arena, entry, STR("includeTemplates"),
                      node_flatten(arena, NODE_AT(options, "labelIncludeTemplates")));
        else
            value_put(arena, entry, STR("includeSelectors"), value_plain(arena, STR("true")));
        struct node *labels = value_list(arena);
        value_push(arena, labels, entry);
        data_append(arena, kustomization, "labels", labels);
    }
    struct node *replicas = value_list(arena);
    for (size_t i = 0; i < node_items(NODE_AT(options, "replicas")); i++) {
        const struct node *item = node_item(NODE_AT(options, "replicas"), i);
        struct node *entry = data_pick(arena, item, KEYS("name"));
        value_put(arena, entry, STR("count"), value_plain(arena, TEXT_AT(item, "count")));
        value_push(arena, replicas, entry);
    }
    set_images(arena, kustomization, NODE_AT(options, "images"));
    data_append(arena, kustomization, "replicas", replicas);
    data_append(arena, kustomization, "patches", NODE_AT(options, "patches"));
    data_append(arena, kustomization, "components", NODE_AT(options, "components"));
    struct job job =
        job_new(arena, PROGRAM_KUSTOMIZE, KEYS("build", "--load-restrictor=LoadRestrictionsNone"));
    job_add(&job, "./%s", kustomize_path(arena, folder).ptr);
    kustomize_stage(task, &job, folder, kustomization);
    kustomize_run(task, &job, folder);
}
