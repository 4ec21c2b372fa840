#include "repo/applied_twice.h"

#include "appliers/applier.h"
#include "change/describe.h"
#include "kube/sync_options.h"
#include "repo/owner_changes.h"
#include "repo/rules.h"
#include "repo/task.h"

static bool holds(const struct unit *unit, const struct subject *id)
{
    for (size_t i = 0; i < unit->objects.len; i++)
        if (subject_equal(&unit->objects.at[i]->id, id))
            return true;
    return false;
}

static bool may_delete(const struct repo_change *change, const struct rendered *claim)
{
    const struct owner *owner = &claim->unit->owner;
    const struct object *object =
        object_new(change->arena, claim->root, claim->id.api_version, claim->id.kind);
    struct owner_outlook outlook = repo_outlook(change, owner);
    if (outlook.fate == OWNER_UNINSTALLED)
        return owner_uninstalls(owner, object) && !applier_keeps_on_uninstall(owner->applier, object);
    return outlook.fate == OWNER_STAYS && !holds(unit_of(outlook.now), &claim->id) &&
           owner_prunes(outlook.now, object) && !applier_keeps(owner->applier, object);
}

void applied_twice_report(const struct repo *now, const struct repo *old, struct findings *findings)
{
    struct repo_change change = {.arena = findings->arena, .now = now};
    struct graph seen = {.arena = findings->arena};
    for (size_t i = 0; i < old->units.len; i++) {
        const struct unit *unit = old->units.at[i];
        for (size_t j = 0; j < unit->objects.len; j++) {
            const struct rendered *claim = unit->objects.at[j];
            if (!str_is(claim->id.kind, "PersistentVolumeClaim"))
                continue;
            graph_add(&seen, claim->id, (const struct piece *)claim);
            const struct unit *first = graph_find(&seen, &claim->id)->rendered.unit;
            if (first == unit || !may_delete(&change, claim))
                continue;
            findings_add(
                findings, &rule_not_examined, WARNING, claim->written,
                "not examined: %s applies it as well as %s, and now deletes it if it applied it last",
                owner_title(findings->arena, &unit->owner), owner_title(findings->arena, &first->owner))
                ->remedy = "Apply its keep marker from both places first, in a change of its own.";
        }
    }
}
