#include "claims/snapshot.h"

#include "base/closest.h"
#include "base/rules.h"
#include "kube/workload.h"

bool volume_names_claim(const struct object *volume, const struct object *claim)
{
    struct str namespace = volume_ref(volume, "namespace");
    return str_equal(volume_ref(volume, "name"), claim->id.name) && namespace.len &&
           object_may_be_in(claim, namespace);
}

const struct object *snapshot_find(const struct snapshot *snapshot, enum kind kind, struct str namespace,
                                   struct str name)
{
    struct match match = index_find(&snapshot->index, (struct query){kind, namespace, name});
    return match.other ? NULL : match.object;
}

const struct object *snapshot_other(const struct snapshot *snapshot, struct str kind, struct str namespace,
                                    struct str name)
{
    return dict_get(&snapshot->others_by_name, KEY(kind, namespace, name));
}

const struct object *snapshot_claim_with_uid(const struct snapshot *snapshot, struct str uid)
{
    const struct link *link = uid.len ? table_find(&snapshot->claims_by_uid, str_hash(0, uid)) : NULL;
    while (link && !str_equal(object_uid(link->value), uid))
        link = link->next;
    return link ? link->value : NULL;
}

const char *snapshot_hint(const struct snapshot *snapshot, enum kind kind, struct str wanted)
{
    struct closest closest = {.wanted = wanted};
    for (size_t i = 0; i < snapshot->of[kind].len; i++)
        closest_offer(&closest, str_of(object_path(snapshot->arena, snapshot->of[kind].at[i])));
    return closest_hint(snapshot->arena, &closest);
}

const struct object *snapshot_volume_of(const struct snapshot *snapshot, const struct object *claim)
{
    return snapshot_find(snapshot, KIND_VOLUME, STR(""), claim_volume_name(claim));
}

bool objects_are_bound(const struct object *claim, const struct object *volume)
{
    if (!claim || !volume || !object_is(claim, "Bound") || !object_is(volume, "Bound") ||
        !str_equal(claim_volume_name(claim), volume->id.name))
        return false;
    struct str uid = volume_ref(volume, "uid");
    if (uid.len && object_uid(claim).len)
        return str_equal(uid, object_uid(claim));
    return volume_names_claim(volume, claim) || !volume_ref(volume, "name").len;
}

struct reference {
    const struct object *from;
    const struct object *to;
};

static uint64_t reference_key(enum kind from, const struct object *to)
{
    return hash_mix(from, (uintptr_t)to);
}

struct objects snapshot_referrers(const struct snapshot *snapshot, enum kind kind,
                                  const struct object *target)
{
    struct objects found = {0};
    for (const struct link *link = table_find(&snapshot->referrers, reference_key(kind, target)); link;
         link = link->next) {
        const struct reference *reference = link->value;
        bool is_repeat = found.len && found.at[found.len - 1] == reference->from;
        if (reference->to == target && reference->from->kind == kind && !is_repeat)
            VEC_PUSH(snapshot->arena, found, reference->from);
    }
    return found;
}

static void refer(struct snapshot *snapshot, const struct object *from, enum kind kind, struct str namespace,
                  struct str name)
{
    if (!name.len)
        return;
    struct reference reference = {from, snapshot_find(snapshot, kind, namespace, name)};
    if (reference.to)
        table_add(snapshot->arena, &snapshot->referrers, reference_key(from->kind, reference.to),
                  arena_copy(snapshot->arena, &reference, sizeof reference));
}

static void add_references(struct snapshot *snapshot, const struct object *object)
{
    if (object->kind == KIND_VOLUME && volume_ref(object, "namespace").len)
        refer(snapshot, object, KIND_CLAIM, volume_ref(object, "namespace"), volume_ref(object, "name"));
    if (object->kind == KIND_CLAIM) {
        refer(snapshot, object, KIND_VOLUME, STR(""), claim_volume_name(object));
        if (object_uid(object).len)
            table_add(snapshot->arena, &snapshot->claims_by_uid, str_hash(0, object_uid(object)), object);
    }
    const struct node *volumes = object->volumes;
    for (size_t i = 0; i < node_items(volumes); i++)
        refer(snapshot, object, KIND_CLAIM, object->id.namespace, pod_volume_claim(node_item(volumes, i)));
}

static bool is_same_version(const struct object *a, const struct object *b)
{
    bool is_storage = a->kind == KIND_VOLUME || a->kind == KIND_CLAIM;
    return str_equal(object_uid(a), object_uid(b)) &&
           (!is_storage || str_equal(TEXT_AT(a->root, "metadata", "resourceVersion"),
                                     TEXT_AT(b->root, "metadata", "resourceVersion")));
}

bool snapshot_is_consistent(const struct snapshot *snapshot, struct findings *findings)
{
    bool is_consistent = true;
    for (size_t i = 0; i < snapshot->index.all.len; i++) {
        const struct object *object = snapshot->index.all.at[i];
        const struct object *first =
            index_follow(&snapshot->index, object, object->kind, object->id.name).object;
        if (!first || first == object || is_same_version(first, object))
            continue;
        is_consistent = false;
        findings_add(findings, &rule_bad_input, ERROR, object_place(object),
                     "is in the dump twice, in different versions")
            ->remedy = "Use one dump, of one cluster.";
    }
    return is_consistent;
}

bool snapshot_has(const struct snapshot *snapshot, enum kind kind)
{
    return snapshot->of[kind].len > 0;
}

const struct snapshot *snapshot_with(const struct snapshot *like, const struct objects *objects)
{
    struct arena *arena = like->arena;
    struct snapshot *snapshot = NEW(arena, struct snapshot);
    *snapshot = (struct snapshot){.arena = arena,
                                  .index.arena = arena,
                                  .others = like->others,
                                  .is_whole = like->is_whole,
                                  .others_by_name = like->others_by_name,
                                  .first_user = like->first_user,
                                  .flux_signs = like->flux_signs,
                                  .custom_mounts = like->custom_mounts,
                                  .services = like->services,
                                  .sole_namespace = like->sole_namespace,
                                  .lock = like->lock};
    index_reserve(&snapshot->index, objects->len);
    for (size_t i = 0; i < objects->len; i++) {
        const struct object *object = objects->at[i];
        if (!index_add(&snapshot->index, object) && object->id.name.len)
            VEC_PUSH(arena, snapshot->of[object->kind], object);
        if (object->kind == KIND_STORAGE_CLASS && class_is_default(object->root) &&
            (!snapshot->default_class || class_outranks(object->root, snapshot->default_class->root)))
            snapshot->default_class = object;
    }
    for (size_t kind = 0; kind < KIND_COUNT; kind++)
        for (size_t i = 0; i < snapshot->of[kind].len; i++)
            add_references(snapshot, snapshot->of[kind].at[i]);
    return snapshot;
}

const struct snapshot *snapshot_of(const struct input *input)
{
    struct snapshot notes = {.arena = input->files->findings->arena,
                             .is_whole = input->reads_all,
                             .first_user = input->first_user,
                             .flux_signs = input->flux_signs,
                             .custom_mounts = input->custom_mounts,
                             .services = input->services,
                             .sole_namespace = input->sole_namespace,
                             .lock = input->lock};
    notes.others = (struct objects){(const struct object **)input->others.at, input->others.len};
    for (size_t i = 0; i < notes.others.len; i++) {
        const struct subject *id = &notes.others.at[i]->id;
        dict_add(notes.arena, &notes.others_by_name, KEY(id->kind, id->namespace, id->name),
                 notes.others.at[i]);
    }
    struct objects objects = {(const struct object **)input->objects.at, input->objects.len};
    return snapshot_with(&notes, &objects);
}
