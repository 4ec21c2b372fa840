#include "repo/owner_changes.h"

#include "appliers/applier.h"
#include "change/describe.h"
#include "kube/names.h"
#include "kube/sync_options.h"
#include "repo/task.h"

/* Whether its old parent deletes the manifest, which that parent no longer has. */
static bool is_dropped_by_parent(const struct repo_change *change, const struct owner *old)
{
    if (!old->parent)
        return false;
    struct owner_outlook parent = repo_outlook(change, old->parent);
    const struct object *manifest = object_new(change->arena, old->root, old->id.api_version, old->id.kind);
    if (parent.fate == OWNER_UNINSTALLED)
        return (!old->parent->uninstalls_on_request || owner_uninstalls(old->parent, manifest)) &&
               !applier_keeps_on_uninstall(old->parent->applier, manifest);
    return parent.fate == OWNER_STAYS && owner_prunes(parent.now, manifest) &&
           !applier_keeps(old->parent->applier, manifest);
}

/* helm-controller takes any of these for another release, and uninstalls the old one first. */
static const char *find_new_identity(struct arena *arena, const struct unit *old, const struct unit *now)
{
    bool keeps_release =
        str_is(TEXT_AT(now->owner.root, "spec", "upgrade", "chartNameChangeStrategy"), "InPlaceUpdate");
    const struct {
        const char *name;
        struct str before, after;
    } parts[] = {
        {"release name", old->owner.release, now->owner.release},
        {"target namespace", old->owner.release_namespace, now->owner.release_namespace},
        {"storage namespace", old->owner.storage_namespace, now->owner.storage_namespace},
        {"chart name", keeps_release ? STR("") : old->chart, now->chart},
    };
    for (size_t i = 0; applier_is_helm(old->owner.applier) && i < COUNT(parts); i++)
        if (texts_differ(parts[i].before, parts[i].after))
            return str_format(arena, "changes its %s from %.*s to %.*s", parts[i].name, SV(parts[i].before),
                              SV(parts[i].after))
                .ptr;
    return NULL;
}

struct owner_outlook repo_outlook(const void *context, const struct owner *old)
{
    const struct repo_change *change = context;
    const struct unit *now = old->parent ? repo_unit(change->now, &old->id) : change->now->units.at[0];
    bool uninstalls = (old->uninstalls || old->uninstalls_on_request) && !old->is_suspended;
    const char *why = now ? find_new_identity(change->arena, unit_of(old), now) : NULL;
    bool has_moved = now && old->parent && !subject_equal(&old->parent->id, &now->owner.parent->id);
    if (!why && has_moved && uninstalls && is_dropped_by_parent(change, old))
        why = str_format(
                  change->arena, "moves from %s to %s, and the first may delete it before the second has it",
                  owner_title(change->arena, old->parent), owner_title(change->arena, now->owner.parent))
                  .ptr;
    if (why)
        return (struct owner_outlook){OWNER_UNINSTALLED, .why = why};
    if (repo_hides(change->now, old))
        return (struct owner_outlook){OWNER_HIDDEN};
    /* Argo CD deletes nothing in a cluster that an Application has left. */
    if (now && now->is_elsewhere && !unit_of(old)->is_elsewhere && !now->objects.len)
        return (struct owner_outlook){OWNER_LEFT_BEHIND};
    if (now)
        return (struct owner_outlook){OWNER_STAYS, &now->owner};
    if (uninstalls && is_dropped_by_parent(change, old))
        return (struct owner_outlook){OWNER_UNINSTALLED, .why = "is removed"};
    return (struct owner_outlook){OWNER_LEFT_BEHIND};
}
