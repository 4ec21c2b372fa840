#include "source/custom_resources.h"

#include "yaml/value.h"

static struct subject subject_of(struct arena *arena, const struct scope *scope, const struct node *root)
{
    const struct node *metadata = NODE_AT(root, "metadata");
    return (struct subject){str_copy(arena, TEXT_AT(root, "kind")),
                            str_copy(arena, str_or(TEXT_AT(metadata, "namespace"), scope->namespace)),
                            str_copy(arena, TEXT_AT(metadata, "name"))};
}

/* Rollouts, DeploymentConfigs, operators' resources and the like keep their volumes where pods do. */
static void note_mounts(struct input *input, const struct scope *scope, const struct node *root)
{
    struct arena *arena = input->files->findings->arena;
    const struct node *spec = NODE_AT(root, "spec");
    const struct node *pod = NODE_AT(spec, "template", "spec");
    const struct node *volumes = NODE_AT(pod ? pod : spec, "volumes");
    for (size_t i = 0; i < node_items(volumes); i++) {
        struct str claim = pod_volume_claim(node_item(volumes, i));
        if (!claim.len)
            continue;
        struct subject id = subject_of(arena, scope, root);
        VEC_PUSH(arena, input->custom_mounts,
                 (struct custom_mount){id.namespace, str_copy(arena, claim), id.kind, id.name});
    }
}

static const struct node *copy_labels(struct arena *arena, const struct node *labels)
{
    struct node *copy = value_map(arena);
    if (labels->flags & NODE_HAS_MERGE)
        labels = node_flatten(arena, labels);
    for (size_t i = 0; i < node_entries(labels); i++)
        value_put(arena, copy, str_copy(arena, node_key(labels, i)),
                  value_string(arena, str_copy(arena, node_text(node_value(labels, i)))));
    return copy;
}

void custom_resource_note(struct input *input, const struct source *source, const struct scope *scope,
                          const struct node *root)
{
    struct arena *arena = input->files->findings->arena;
    const struct node *selector = NODE_AT(root, "spec", "selector");
    bool is_service =
        input->keeps_services && node_entries(selector) && str_is(TEXT_AT(root, "kind"), "Service");
    note_mounts(input, scope, root);
    if (is_service)
        VEC_PUSH(arena, input->services,
                 (struct custom_resource){subject_of(arena, scope, root), source, root->start, scope->owner,
                                          copy_labels(arena, selector)});
}
