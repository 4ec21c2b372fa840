#include "repo/owner_changes.h"

#include "kube/names.h"
#include "yaml/compare.h"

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
    for (size_t i = 0; applier_rules(old->owner.applier)->stores_release && i < COUNT(parts); i++)
        if (texts_differ(parts[i].before, parts[i].after))
            return str_format(arena, "changes its %s from %.*s to %.*s", parts[i].name, SV(parts[i].before),
                              SV(parts[i].after))
                .ptr;
    return NULL;
}

static bool has_same_spec(const struct unit *old, const struct unit *now)
{
    return node_equal(NODE_AT(old->owner.root, "spec"), NODE_AT(now->owner.root, "spec")) &&
           str_equal(old->chart_version, now->chart_version);
}

static bool is_idle(const struct unit *old, const struct unit *now)
{
    bool is_same = has_same_spec(old, now) && old->objects.len == now->objects.len;
    /* Other values make Helm upgrade, even if they render the same objects. */
    if (applier_rules(now->owner.applier)->stores_release || now->unexamined)
        is_same &= old->inputs == now->inputs;
    for (size_t i = 0; is_same && i < old->objects.len; i++)
        is_same = str_equal(old->objects.at[i]->text, now->objects.at[i]->text);
    return is_same;
}

/* Flux packages a chart from Git or a bucket anew only when the version in Chart.yaml changes. */
static const char *find_unreleased(const struct unit *old, const struct unit *now)
{
    const struct node *chart = NODE_AT(now->owner.root, "spec", "chart", "spec");
    if (!str_in(TEXT_AT(chart, "sourceRef", "kind"), KEYS("GitRepository", "Bucket")) ||
        str_is(TEXT_AT(chart, "reconcileStrategy"), "Revision") || !has_same_spec(old, now))
        return NULL;
    return "Flux releases a chart from Git only when the version in Chart.yaml changes";
}

static struct owner_outlook find_outlook(const struct repo_change *change, const struct owner *owner)
{
    const struct unit *old = unit_of(owner);
    const struct unit *now = owner->parent ? repo_unit(change->now, &owner->id) : change->now->units.at[0];
    bool is_hidden = repo_hides(change->now, owner);
    if (!now)
        return (struct owner_outlook){.leaves = !is_hidden, .is_hidden = is_hidden};
    /* Argo CD deletes nothing in a cluster that an Application has left. */
    if (now->is_elsewhere && !old->is_elsewhere && !now->objects.len)
        return (struct owner_outlook){.is_hidden = is_hidden};
    return (struct owner_outlook){&now->owner, .is_hidden = is_hidden, .is_idle = is_idle(old, now),
                                  .uninstalls = find_new_identity(change->arena, old, now),
                                  .unreleased = find_unreleased(old, now)};
}

struct owner_outlook repo_outlook(const void *context, const struct owner *old)
{
    struct repo_change *change = (struct repo_change *)context;
    struct owner_outlook *known = notes_get(&change->outlooks, old);
    if (!known) {
        struct owner_outlook found = find_outlook(change, old);
        known = arena_copy(change->arena, &found, sizeof found);
        notes_put(change->arena, &change->outlooks, old, known);
    }
    return *known;
}
