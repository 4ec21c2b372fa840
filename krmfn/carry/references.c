/* Whatever names a claim that carry-over does away with would wait for it for ever. */
#include "carry/steps.h"
#include "catalog/backups/backups.h"

static const char stays_on_claim[] = "the workload stays on the claim that it had";

struct follower {
    struct carry *carry;
    const struct comparison *comparison;
    const struct notes *replaced;
};

static void exchange_name(struct carry *carry, struct carried *workload, struct path holder, struct str a,
                          struct str b, const char *reason)
{
    struct path path = PATH_UNDER(holder, "name");
    struct str name = node_text(path_get(workload->now->root, &path));
    if (str_equal(name, a) || str_equal(name, b))
        carried_set_text(carry, workload, path, str_equal(name, a) ? b : a, reason);
}

void carried_exchange_names(struct carry *carry, struct carried *workload, struct str a, struct str b,
                            const char *reason)
{
    struct container_mounts mounts = pod_mounts(carry->arena, workload->now);
    for (size_t i = 0; i < mounts.len; i++)
        exchange_name(carry, workload, mounts.at[i].path, a, b, reason);
    for (size_t i = 0; i < node_items(workload->now->volumes); i++)
        exchange_name(carry, workload, path_index(workload_volumes_path(workload->now), i), a, b, reason);
}

static void follow_in_pod_volume(struct carry *carry, const struct change *workload, size_t index,
                                 const struct change *claim)
{
    struct carried *object = carried_of(carry, workload->next);
    struct str name = TEXT_AT(node_item(object->now->volumes, index), "name");
    struct path volume = path_index(workload_volumes_path(workload->next), index);
    carried_set_text(carry, object, PATH_UNDER(volume, "persistentVolumeClaim", "claimName"), claim->id.name,
                     stays_on_claim);
    if (claim->made.set != workload)
        return;
    /* The set keeps this claim's template, and a pod must not have one claim under two names. */
    struct str template = template_name(node_item(workload->old->templates, claim->made.template));
    if (workload_find_volume(object->now, template) == NOT_FOUND &&
        workload_find_template(object->now, template) == NOT_FOUND)
        carried_exchange_names(carry, object, name, template, stays_on_claim);
}

static void follow_in_workload(const struct follower *follower, const struct change *workload)
{
    const struct carried *object = carried_of(follower->carry, workload->next);
    for (size_t i = 0; object && i < node_items(object->now->volumes); i++) {
        struct str name = pod_volume_claim(node_item(object->now->volumes, i));
        const struct change *claim =
            name.len ? notes_get(follower->replaced,
                                 comparison_mounted(follower->comparison, workload->next, name))
                     : NULL;
        if (claim)
            follow_in_pod_volume(follower->carry, workload, i, claim);
    }
}

/* A claim has one volume, so no other is reserved for it. */
static void follow_in_volume(const struct follower *follower, const struct change *volume)
{
    struct carried *object = carried_of(follower->carry, volume->next);
    const struct change *named = comparison_claim(follower->comparison, volume_ref(object->now, "namespace"),
                                                  volume_ref(object->now, "name"));
    const struct change *claim = notes_get(follower->replaced, named);
    if (claim && (!claim->volume || notes_get(&follower->comparison->by_object, claim->volume) == volume))
        carried_set_text(follower->carry, object, PATH("spec", "claimRef", "name"), claim->id.name,
                         "its claim keeps this name");
}

static void follow_in_clone(const struct follower *follower, const struct change *clone)
{
    for (const char *const *key = KEYS("dataSource", "dataSourceRef"); *key; key++) {
        const struct node *source = NODE_AT(clone->next->root, "spec", *key);
        if (!str_is(TEXT_AT(source, "kind"), kind_name(KIND_CLAIM)))
            continue;
        const struct change *claim = notes_get(
            follower->replaced,
            comparison_claim(follower->comparison, str_or(TEXT_AT(source, "namespace"), clone->id.namespace),
                             TEXT_AT(source, "name")));
        struct carried *object = claim ? carried_of(follower->carry, clone->next) : NULL;
        if (object)
            carried_set_text(follower->carry, object, PATH("spec", *key, "name"), claim->id.name,
                             "its source keeps this name");
    }
}

void carry_references(struct carry *carry, const struct comparison *comparison, const struct notes *replaced,
                      const struct change *change)
{
    struct follower follower = {carry, comparison, replaced};
    if (kind_is_workload(change->kind))
        follow_in_workload(&follower, change);
    else if (change->kind == KIND_VOLUME && change->old)
        follow_in_volume(&follower, change);
    else if (change->kind == KIND_CLAIM)
        follow_in_clone(&follower, change);
}

void carry_backups(struct carry *carry, const struct comparison *comparison, const struct notes *replaced)
{
    for (size_t i = 0; replaced->used && i < carry->input->others.len; i++) {
        const struct object *object = carry->input->others.at[i];
        struct backup_references references = backup_references_of(carry->arena, object);
        for (size_t n = 0; n < references.len; n++) {
            const struct backup_reference *reference = &references.at[n];
            if (!str_is(str_of(reference->kind), kind_name(KIND_CLAIM)))
                continue;
            const struct change *claim =
                notes_get(replaced, comparison_claim(comparison, reference->namespace, reference->name));
            if (claim)
                carried_set_text(carry, carried_of(carry, object), reference->path, claim->id.name,
                                 "the claim that it backs up or restores keeps this name");
        }
    }
}
