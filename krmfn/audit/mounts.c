/* What mounts each claim. */
#include "edit/mounts.h"

#include "audit/steps.h"

struct mounts {
    struct audit *audit;
    struct notes by_manifest;
    struct dict by_name; /* the claims that have no manifest */
    struct dict listed;
};

static void add_mount(struct mounts *mounts, struct audited *claim, struct str kind, struct str name)
{
    struct audit *audit = mounts->audit;
    struct key key = {{kind, name}, {(uintptr_t)claim}};
    if (dict_find(&mounts->listed, key))
        return;
    dict_add(audit->arena, &mounts->listed, key, claim);
    VEC_PUSH(audit->arena, claim->mounted_by, str_format(audit->arena, "%.*s/%.*s", SV(kind), SV(name)).ptr);
}

/* `manifest` is the claim in sight, or NULL. */
static void note_mount(struct mounts *mounts, struct custom_mount mount, const struct object *manifest,
                       bool is_ours)
{
    struct audit *audit = mounts->audit;
    struct audited *claim = manifest ? notes_get(&mounts->by_manifest, manifest)
                                     : dict_get(&mounts->by_name, KEY(mount.namespace, mount.claim));
    if (claim)
        add_mount(mounts, claim, mount.kind, mount.name);
    else if (is_ours)
        audit_assume(
            audit, NULL,
            str_format(audit->arena,
                       "%.*s%s%.*s is looked after elsewhere: it is mounted here, but nothing here makes it",
                       SV(mount.namespace), mount.namespace.len ? "/" : "", SV(mount.claim))
                .ptr);
}

static void note_workload(struct mounts *mounts, const struct workload *workload)
{
    const struct subject *id = &workload->state.object->id;
    struct mount mount;
    for (size_t at = 0; workload_next_mount(mounts->audit->analysis, workload, &at, &mount);)
        note_mount(mounts, (struct custom_mount){id->namespace, mount.name, id->kind, id->name},
                   mount.claim ? mount.claim->state.object : NULL, state_is_ours(&workload->state));
}

static void note_custom_resource(struct mounts *mounts, const struct custom_mounts *all, bool is_ours)
{
    for (size_t i = 0; i < all->len; i++) {
        struct custom_mount mount = all->at[i];
        mount.namespace = str_or(mount.namespace, mounts->audit->analysis->policy->namespace);
        struct match match = index_find(&mounts->audit->analysis->sight,
                                        (struct query){KIND_CLAIM, mount.namespace, mount.claim});
        note_mount(mounts, mount, match.other ? NULL : match.object, is_ours);
    }
}

void audit_find_mounts(struct audit *audit)
{
    const struct analysis *analysis = audit->analysis;
    struct mounts mounts = {audit};
    for (size_t i = 0; i < audit->claims.len; i++) {
        struct audited *claim = audit->claims.at[i];
        const struct subject *user = claim->set     ? &claim->set->state.object->id
                                     : claim->maker ? &claim->maker->id
                                                    : NULL;
        for (const struct audited *own = claim; own; own = own->twin)
            if (own->manifest)
                notes_put(audit->arena, &mounts.by_manifest, own->manifest, claim);
        if (!claim->manifest)
            dict_add(audit->arena, &mounts.by_name, KEY(claim->id.namespace, claim->id.name), claim);
        if (user)
            add_mount(&mounts, claim, user->kind, user->name);
    }
    for (size_t i = 0; i < analysis->workloads.len; i++)
        note_workload(&mounts, analysis->workloads.at[i]);
    note_custom_resource(&mounts, &analysis->scene.input->custom_mounts, true);
    note_custom_resource(&mounts, &analysis->scene.with->custom_mounts, false);
}
