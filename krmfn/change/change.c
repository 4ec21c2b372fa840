/* Questions about one change. */
#include "appliers/applier.h"
#include "change/compare_steps.h"

static struct match find_now(const struct index *index, struct query query)
{
    /* With `from`, an object that names no namespace finds its like before any other. */
    struct object anonymous = {0};
    query.from = index->earlier.used ? NULL : &anonymous;
    struct match match = index_find(index, query);
    return match.is_earlier ? (struct match){0} : match;
}

struct match side_find(const struct snapshot *side, enum kind kind, struct str namespace, struct str name)
{
    return side ? find_now(&side->index, (struct query){kind, namespace, name}) : (struct match){0};
}

struct change *comparison_claim(const struct comparison *comparison, struct str namespace, struct str name)
{
    struct match match = find_now(&comparison->claims, (struct query){KIND_CLAIM, namespace, name});
    return match.other ? NULL : notes_get(&comparison->by_object, match.object);
}

struct change *comparison_mounted(const struct comparison *comparison, const struct object *workload,
                                  struct str name)
{
    struct match match = index_follow(&comparison->sides.next->index, workload, KIND_CLAIM, name);
    struct change *claim = match.other ? NULL : notes_get(&comparison->by_object, match.object);
    const struct change *user = notes_get(&comparison->by_object, workload);
    return claim ? claim
                 : comparison_claim(comparison, user ? user->id.namespace : workload->id.namespace, name);
}

struct owner_outlook comparison_outlook(const struct comparison *comparison, const struct owner *old)
{
    const struct sides *sides = &comparison->sides;
    if (sides->outlook && old != &sides->owner)
        return sides->outlook(sides->context, old);
    return (struct owner_outlook){old, .uninstalls = sides->is_uninstall ? "uninstalls the release" : NULL};
}

struct change *comparison_discarded(const struct comparison *comparison, const struct claim_name *name)
{
    struct change *claim = comparison_claim(
        comparison, str_or(name->namespace, comparison->sides.policy->namespace), name->name);
    return claim || name->namespace.len ? claim : comparison_claim(comparison, STR(""), name->name);
}

bool sides_know_owner(const struct sides *sides)
{
    return sides->applied || sides->owner_name.len;
}

bool comparison_sees_every_claim(const struct comparison *comparison)
{
    const struct sides *sides = &comparison->sides;
    bool has_dump = sides->live && snapshot_has(sides->live, KIND_CLAIM) && !sides->listed_kinds;
    return has_dump ||
           (inventory_sees_all(comparison->before, STR("")) && !sides->is_narrowed && !sides->is_partial);
}

bool change_is_new_claim(const struct change *change)
{
    return change->kind == KIND_CLAIM && !change->old && (change->next || change->next_made.set);
}

/* A Job that backs a claim up does not stand for the server that had it. */
bool change_is_unused(const struct change *claim)
{
    if (claim->kind != KIND_CLAIM || !claim->old || claim->next_custom_user)
        return false;
    if (!claim->user)
        return claim->custom_user && !claim->next_user && !claim->is_hidden;
    return (!claim->next_user ||
            (kind_is_task(claim->next_user->kind) && !kind_is_task(claim->user->kind))) &&
           !claim->user->is_hidden;
}

bool change_is_rejected(const struct change *change)
{
    for (size_t i = 0; i < change->fields.len; i++)
        if (change->fields.at[i].verdict == FIELD_REJECTED)
            return true;
    return false;
}

bool change_leaves(const struct change *change)
{
    return change->old && change->is_owned && !change->next && !change->is_hidden;
}

bool change_loses_data(const struct change *change)
{
    return change->kind == KIND_CLAIM &&
           (change->deletion || change->relocations.len || change->candidates || change->custom_move);
}

bool change_drops_marker(const struct change *change)
{
    enum applier applier = change->next_owner->applier;
    return (change->kind == KIND_CLAIM || change->holds_claims) && change->applied && change->old &&
           change->next && applier_keep_marker(applier) &&
           applier_keeps(change->owner->applier, change->applied) && !applier_keeps(applier, change->next) &&
           !change_skipped_by(change);
}

const char *change_skipped_by(const struct change *change)
{
    return applier_skips_update(change->next_owner->applier, change->next, change->old);
}

bool change_may_delete_claims(const struct change *change)
{
    return change->deletion && change->unseen.type == UNSEEN_OF_OPERATOR;
}

bool change_is_cloned_to(const struct change *claim, const struct change *next)
{
    const struct node *spec = next && next->next && !next->old ? NODE_AT(next->next->root, "spec") : NULL;
    const struct node *source =
        NODE_AT(spec, "dataSource") ? NODE_AT(spec, "dataSource") : NODE_AT(spec, "dataSourceRef");
    return str_is(TEXT_AT(source, "kind"), kind_name(KIND_CLAIM)) &&
           str_equal(TEXT_AT(source, "name"), claim->id.name);
}

bool change_is_unbound(const struct change *change)
{
    return change->kind == KIND_CLAIM && change->live && object_is(change->live, "Pending") &&
           !claim_volume_name(change->live).len;
}

static size_t known_replicas(const struct object *set, size_t otherwise)
{
    return workload_replicas(set) == REPLICAS_UNKNOWN ? otherwise : workload_replicas(set);
}

size_t change_old_replicas(const struct change *set)
{
    return known_replicas(set->old, 1);
}

size_t change_next_replicas(const struct change *set)
{
    size_t before = set->old && !set->is_gone ? change_old_replicas(set) : 1;
    /* A count that the applier never wrote stays as an autoscaler or a person set it. */
    bool is_written = NODE_AT(set->next->root, "spec", "replicas") ||
                      (set->applied && NODE_AT(set->applied->root, "spec", "replicas"));
    return is_written ? known_replicas(set->next, before) : before;
}

bool change_had_pod(const struct template_claim *made)
{
    return made->ordinal - stateful_set_first_ordinal(made->set->old) < change_old_replicas(made->set);
}
