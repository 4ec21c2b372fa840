#include "checks/whole_repository.h"

#include "base/near.h"
#include "checks/changes.h"

extern const struct check check_claim_missing, check_claim_unmounted;

static void report_missing(const struct comparison *comparison, struct findings *findings)
{
    struct arena *arena = comparison->arena;
    const struct inventory *after = comparison->after;
    struct near_names names = {0};
    for (size_t i = 0; after->unmade.len && i < after->claims.len; i++)
        near_add(arena, &names, after->claims.at[i]->item.id.name);
    struct dict known = {0};
    for (size_t i = 0; i < comparison->before->unmade.len; i++)
        dict_add(arena, &known,
                 KEY(comparison->before->unmade.at[i].namespace, comparison->before->unmade.at[i].claim),
                 comparison);
    for (size_t i = 0; i < after->unmade.len; i++) {
        const struct custom_mount *mount = &after->unmade.at[i];
        const struct link *user = inventory_named(after, mount->kind, mount->namespace, mount->name);
        /* A claim that existed is either kept by a marker, or its deletion is the finding. */
        if (!user || !inventory_sees_all(after, mount->namespace) || text_is_unknown(mount->claim) ||
            comparison->sides.live || dict_find(&known, KEY(mount->namespace, mount->claim)) ||
            inventory_claim(comparison->before, mount->namespace, mount->claim) ||
            inventory_claim(after, mount->namespace, mount->claim))
            continue;
        struct str near = near_find(arena, &names, mount->claim);
        const char *hint = !near.len ? ""
                           : str_equal(near, mount->claim)
                               ? "; another namespace has a claim of that name"
                               : str_format(arena, "; the closest is %.*s", SV(near)).ptr;
        findings_add(findings, &check_claim_missing.rule, WARNING, ((const struct item *)user->value)->place,
                     "comes to mount the claim %.*s, which nothing in the repository makes%s",
                     SV(mount->claim), hint)
            ->remedy = "Correct the name, or add the claim. If the claim was made by hand, pass a dump or a "
                       "lock with --live.";
    }
}

/* An emptyDir that is meant to be empty mostly says so in its name. */
static struct str find_data_dir(const struct object *workload)
{
    for (size_t i = 0; i < node_items(workload->volumes); i++) {
        const struct node *volume = node_item(workload->volumes, i);
        struct str name = TEXT_AT(volume, "name");
        bool is_scratch = TEXT_AT(volume, "emptyDir", "medium").len;
        for (const char *const *word =
                 KEYS("tmp", "temp", "cache", "run", "log", "shm", "empty", "scratch", "sock");
             *word; word++)
            is_scratch |= str_contains(name, *word);
        if (!is_scratch && node_entries(volume) && node_find_key(volume, STR("emptyDir")))
            return name;
    }
    return STR("");
}

static struct key key_beside(const struct change *change, const struct owner *owner)
{
    return KEY(change->id.namespace, owner->id.kind, owner->id.namespace, owner->id.name);
}

/* A workload is beside a claim if it is in that namespace, and the claim's owner applies it or its release.
 */
static void report_unmounted(const struct comparison *comparison, struct findings *findings)
{
    struct arena *arena = comparison->arena;
    struct dict workloads = {0};
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        if (!change->next || !kind_is_workload(change->kind) || kind_is_task(change->kind) ||
            !find_data_dir(change->next).len)
            continue;
        dict_add(arena, &workloads, key_beside(change, change->next_owner), change);
        if (change->next_owner->parent)
            dict_add(arena, &workloads, key_beside(change, change->next_owner->parent), change);
    }
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *claim = comparison->changes.at[i];
        const struct claim_record *record =
            claim->action == ACTION_CREATE ? record_of(inventory_item(comparison->after, claim->next)) : NULL;
        const struct change *workload =
            record ? dict_get(&workloads, key_beside(claim, claim->next_owner)) : NULL;
        if (!workload || record->mounts.len || !inventory_sees_all(comparison->after, claim->id.namespace) ||
            record_is_expendable(comparison->after, record))
            continue;
        findings_add(findings, &check_claim_unmounted.rule, WARNING, claim->place,
                     "is new and nothing mounts it, while %s keeps its volume %.*s on an emptyDir, which "
                     "goes with each pod",
                     change_title(arena, workload), SV(find_data_dir(workload->next)))
            ->remedy = "Mount the claim there. In a chart, check the spelling of the values, often "
                       "persistence.existingClaim.";
    }
}

void whole_repository_report(const struct comparison *comparison, struct findings *findings)
{
    report_missing(comparison, findings);
    report_unmounted(comparison, findings);
}
