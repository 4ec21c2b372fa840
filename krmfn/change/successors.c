/* Which new workload takes the place of an old one: the one of the same name, else the only new one with the
 * same labels, else the only new one with the same image. */
#include "change/compare_steps.h"
#include "kube/names.h"
#include "kube/update_value.h"
#include "yaml/value.h"

struct trait {
    struct str text;
    const struct change *workload;
};

typedef struct str trait_of(struct arena *arena, const struct object *workload);

static struct str name_of(struct arena *arena, const struct object *workload)
{
    (void)arena;
    return workload->id.name;
}

/* The selector, unlike the pod's labels, holds no version. */
static struct entry_pairs selector_of(struct arena *arena, const struct object *workload)
{
    const struct node *selector = NODE_AT(workload->root, "spec", "selector", "matchLabels");
    return value_pair_entries(arena, node_flatten(arena, selector ? selector : pod_labels(workload)), NULL);
}

static struct str labels_of(struct arena *arena, const struct object *workload)
{
    struct entry_pairs labels = selector_of(arena, workload);
    struct buf text = {0};
    for (size_t i = 0; i < labels.len; i++)
        buf_printf(&text, "%.*s=%.*s,", SV(labels.at[i].key), SV(node_text(labels.at[i].a)));
    return buf_finish(&text, arena);
}

/* The first that mounts a claim, else the first: a sidecar may come before the program. */
static const struct node *main_container(struct arena *arena, const struct object *workload)
{
    struct container_mounts mounts = pod_mounts(arena, workload);
    for (size_t i = 0; i < mounts.len && !mounts.at[i].is_in_init_container; i++) {
        struct path container = mounts.at[i].path;
        container.len -= 2;
        if (mounts.at[i].template != NOT_FOUND || pod_mount_claim(workload, &mounts.at[i]).len)
            return path_get(workload->root, &container);
    }
    return node_item(NODE_AT(pod_spec(workload), "containers"), 0);
}

/* Without its registry, tag and digest, which upgrades change. The folder stays: many an image is "server".
 */
static struct str image_of(struct arena *arena, const struct object *workload)
{
    struct str image = TEXT_AT(main_container(arena, workload), "image");
    struct str head;
    struct str rest;
    str_cut(image, '@', &image, &rest);
    if (str_cut(image, '/', &head, &rest) &&
        (str_contains(head, ".") || str_contains(head, ":") || str_is(head, "localhost")))
        image = rest;
    str_cut(image, ':', &image, &rest);
    return str_starts(image, "library/") ? str_slice(image, strlen("library/"), image.len) : image;
}

struct kinship workload_kinship(struct arena *arena, const struct object *workload)
{
    struct kinship kinship = {0};
    struct entry_pairs labels = selector_of(arena, workload);
    struct str image = image_of(arena, workload);
    struct str folder;
    str_cut_last(image, '/', &folder, &image);
    if (image.len)
        kinship.signs[kinship.len++] = image;
    for (size_t i = 0; i < labels.len && kinship.len < COUNT(kinship.signs); i++)
        kinship.signs[kinship.len++] =
            str_format(arena, "%.*s=%.*s", SV(labels.at[i].key), SV(node_text(labels.at[i].a)));
    return kinship;
}

/* In the order in which they are tried. */
static const struct {
    trait_of *of;
    enum { SAME_NAMESPACE, UNSET_NAMESPACE, ANY_NAMESPACE } reach;
    bool mixes_tasks; /* else a Job does not take the place of a server */
} traits[] = {
    {name_of},
    {labels_of},
    {image_of},
    {name_of, ANY_NAMESPACE},
    {labels_of, UNSET_NAMESPACE},
    {image_of, UNSET_NAMESPACE},
    {name_of, UNSET_NAMESPACE, true},
};

static struct str key_of(struct arena *arena, size_t trait, const struct change *change,
                         const struct object *workload)
{
    struct str text = traits[trait].of(arena, workload);
    struct str namespace = traits[trait].reach == SAME_NAMESPACE ? change->id.namespace : STR("");
    bool is_task = !traits[trait].mixes_tasks && kind_is_task(change->kind);
    return text.len ? str_format(arena, "%d/%.*s/%.*s", is_task, SV(namespace), SV(text)) : text;
}

static const struct change *only(const struct table *table, struct str key)
{
    const struct change *found = NULL;
    for (const struct link *link = key.len ? table_find(table, str_hash(0, key)) : NULL; link;
         link = link->next) {
        const struct trait *trait = link->value;
        if (!str_equal(trait->text, key))
            continue;
        if (found)
            return NULL;
        found = trait->workload;
    }
    return found;
}

static void pair_by(struct comparison *comparison, size_t trait, struct notes *taken)
{
    struct arena *arena = comparison->arena;
    struct table old = {0};
    struct table next = {0};
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        bool is_old = change_leaves(change) && !change->successor;
        if (!kind_is_workload(change->kind) ||
            !(is_old || (change->next && !change->old && !notes_get(taken, change))))
            continue;
        struct trait found = {key_of(arena, trait, change, is_old ? change->old : change->next), change};
        table_add(arena, is_old ? &old : &next, str_hash(0, found.text),
                  arena_copy(arena, &found, sizeof found));
    }
    for (size_t i = 0; next.used && i < comparison->changes.len; i++) {
        struct change *change = comparison->changes.at[i];
        if (!kind_is_workload(change->kind) || !change_leaves(change) || change->successor)
            continue;
        struct str key = key_of(arena, trait, change, change->old);
        const struct change *found = only(&old, key) ? only(&next, key) : NULL;
        if (!found || (traits[trait].reach == UNSET_NAMESPACE &&
                       texts_differ(change->id.namespace, found->id.namespace)))
            continue;
        change->successor = found;
        notes_put(arena, taken, found, change);
    }
}

void changes_find_successors(struct comparison *comparison)
{
    struct notes taken = {0};
    bool any_leaves = false;
    for (size_t i = 0; i < comparison->changes.len; i++) {
        struct change *change = comparison->changes.at[i];
        if (kind_is_workload(change->kind) && change->old && change->next)
            change->successor = change;
        any_leaves |= kind_is_workload(change->kind) && change_leaves(change);
    }
    for (size_t trait = 0; any_leaves && trait < COUNT(traits); trait++)
        pair_by(comparison, trait, &taken);
}
