/* Which objects of the three sides are one object, and which of them exist. */
#include "appliers/applier.h"
#include "change/compare_steps.h"
#include "kube/names.h"
#include "yaml/compare.h"
#include "yaml/value.h"

static bool is_compared(const struct object *object)
{
    bool is_storage = object->kind == KIND_CLAIM || object->kind == KIND_VOLUME;
    return object->origin != ORIGIN_ELSEWHERE &&
           (is_storage || object->kind == KIND_NAMESPACE || object->kind == KIND_STORAGE_CLASS ||
            kind_is_workload(object->kind));
}

/* An object of the other side that no change has yet. */
static const struct object *take(const struct comparison *comparison, struct change *change,
                                 struct match match)
{
    bool is_taken = notes_get(&comparison->by_object, match.object);
    change->is_ambiguous |= match.other || (is_taken && match.is_assumed);
    return match.other || is_taken || !match.object || !is_compared(match.object) ? NULL : match.object;
}

static const struct object *find_live(const struct comparison *comparison, struct change *change)
{
    const struct sides *sides = &comparison->sides;
    struct match match = side_find(sides->live, change->kind, change->id.namespace, change->id.name);
    const struct link *link =
        match.other ? index_namesakes(&sides->live->index, change->kind, change->id.name) : NULL;
    for (; link; link = link->next) {
        const struct object *namesake = link->value;
        if (namesake->kind == change->kind && str_equal(namesake->id.name, change->id.name) &&
            applier_owns(sides->owner.applier, sides->owner_name, namesake))
            return take(comparison, change, (struct match){namesake});
    }
    return take(comparison, change, match);
}

static bool has_bound_volume(const struct comparison *comparison, const struct object *claim)
{
    const struct object *volume = snapshot_volume_of(comparison->sides.live, claim);
    return volume && object_is(volume, "Bound") && volume_names_claim(volume, claim);
}

/* A dump may hold only some kinds, so it tells nothing about a kind that it lacks altogether. The exception
 * is a cluster with nothing in its namespaces yet. A lock may be older than the old manifests. */
bool comparison_lacks(const struct comparison *comparison, const struct object *object)
{
    const struct snapshot *live = comparison->sides.live;
    if (!live || (live->lock && comparison->sides.applied) ||
        (object->kind == KIND_CLAIM && has_bound_volume(comparison, object)))
        return false;
    bool has_empty_namespaces =
        (live->lock || snapshot_has(live, KIND_NAMESPACE)) && !comparison->dumped_namespaces.table.used;
    return comparison->sides.listed_kinds >> object->kind & 1 || snapshot_has(live, object->kind) ||
           !live->index.all.len || (kind_is_namespaced(object->kind) && has_empty_namespaces);
}

/* `assumed` is what it is taken to be if no dump tells, and may be NULL. */
static struct change *add(struct comparison *comparison, struct change draft, const struct object *assumed)
{
    struct change *change = arena_copy(comparison->arena, &draft, sizeof draft);
    if (!change->live)
        change->live = find_live(comparison, change);
    change->old = change->live;
    if (!change->live && assumed && (change->is_ambiguous || !comparison_lacks(comparison, assumed)))
        change->old = assumed;
    change->is_undumped =
        assumed && !change->old && kind_is_namespaced(change->kind) &&
        !(comparison->sides.listed_kinds >> change->kind & 1) &&
        !(change->id.namespace.len ? texts_have(&comparison->dumped_namespaces, change->id.namespace)
                                   : comparison->dumped_namespaces.table.used > 0);
    change->is_gone = assumed && !change->old && kind_is_workload(change->kind);
    if (change->is_gone)
        change->old = assumed;
    if (change->live)
        change->id.namespace = str_or(change->id.namespace, change->live->id.namespace);
    const struct sides *sides = &comparison->sides;
    if (!change->live && change->old && sides->live && sides->live->lock)
        change->discord = "the lock lacks it, and so may be out of date";
    change->is_owned =
        change->applied || (!sides->applied && change->live &&
                            applier_owns(sides->owner.applier, sides->owner_name, change->live));
    change->owner = change->applied && change->applied->owner ? change->applied->owner : &sides->owner;
    change->next_owner = change->next && change->next->owner ? change->next->owner : &sides->owner;
    change->is_hidden = !change->next && comparison_outlook(comparison, change->owner).is_hidden;
    change->is_owner_unknown = !sides_know_owner(sides) && sides->owner.prunes && !change->next;
    change->place.subject = &change->id;

    const struct object *versions[] = {change->applied, change->live, change->next};
    for (size_t i = 0; i < COUNT(versions); i++)
        if (versions[i])
            notes_put(comparison->arena, &comparison->by_object, versions[i], change);
    if (change->kind == KIND_CLAIM) {
        struct object *name =
            arena_copy(comparison->arena, &(struct object){change->id, KIND_CLAIM}, sizeof *name);
        index_add(&comparison->claims, name);
        notes_put(comparison->arena, &comparison->by_object, name, change);
    }
    VEC_PUSH(comparison->arena, comparison->changes, change);
    return change;
}

static struct change draft_of(const struct object *object)
{
    return (struct change){object->kind, object->id, object_place(object)};
}

static void add_next(struct comparison *comparison, const struct object *next)
{
    struct change change = draft_of(next);
    change.next = next;
    change.applied =
        take(comparison, &change,
             side_find(comparison->sides.applied, next->kind, next->id.namespace, next->id.name));
    if (change.applied)
        change.id.namespace = str_or(change.id.namespace, change.applied->id.namespace);
    add(comparison, change, change.applied);
}

static void add_applied(struct comparison *comparison, const struct object *applied)
{
    struct change change = draft_of(applied);
    change.applied = applied;
    add(comparison, change, applied);
}

static struct change *add_live(struct comparison *comparison, const struct object *live)
{
    struct change *known = notes_get(&comparison->by_object, live);
    struct change change = draft_of(live);
    change.live = live;
    return known ? known : add(comparison, change, NULL);
}

/* Of a new manifest that is compared, or that is an operator's resource. NULL if the dump has none or
 * several. */
static const struct object *dumped_version(const struct sides *sides, const struct object *next)
{
    if (next->kind == KIND_OTHER)
        return operator_kind_of(next->id.api_version, next->id.kind) ? dumped_copy(sides->live, next) : NULL;
    struct match match = side_find(sides->live, next->kind, next->id.namespace, next->id.name);
    return is_compared(next) && !match.other ? match.object : NULL;
}

/* The owner that has marked the dump's copies of the new manifests, if they all agree. */
static struct str marked_owner(const struct comparison *comparison)
{
    const struct sides *sides = &comparison->sides;
    const struct applier_rules *rules = applier_rules(sides->owner.applier);
    struct subject owner = {0};
    const struct objects *known = &sides->next->index.all;
    for (size_t i = 0; rules->has_applied && i < known->len + sides->next->others.len; i++) {
        const struct object *live =
            dumped_version(sides, i < known->len ? known->at[i] : sides->next->others.at[i - known->len]);
        if (!live || !rules->has_applied(live))
            continue;
        struct subject marks = rules->marks(live);
        if (texts_differ(owner.name, marks.name) || texts_differ(owner.namespace, marks.namespace))
            return STR("");
        owner = marks;
    }
    return owner.namespace.len
               ? str_format(comparison->arena, "%.*s/%.*s", SV(owner.namespace), SV(owner.name))
               : owner.name;
}

/* Owners in several namespaces may share a name. The one that has objects of the new manifests is meant, else
 * for Helm the one of -n. */
static void qualify_owner(struct comparison *comparison)
{
    struct sides *sides = &comparison->sides;
    struct str home = {0};
    if (!sides->owner_name.len || str_contains(sides->owner_name, "/"))
        return;
    for (size_t i = 0; i < comparison->changes.len; i++) {
        const struct change *change = comparison->changes.at[i];
        struct str marked =
            change->is_owned ? applier_marks(sides->owner.applier, change->live).namespace : STR("");
        if (texts_differ(home, marked))
            return;
        home = str_or(home, marked);
    }
    if (applier_rules(sides->owner.applier)->stores_release)
        home = str_or(home, sides->policy->namespace);
    if (home.len)
        sides->owner_name = str_format(comparison->arena, "%.*s/%.*s", SV(home), SV(sides->owner_name));
}

/* Controllers copy labels and annotations to what they make, the applier's marks among them. */
static bool is_marked_as_applied(const struct sides *sides, const struct object *live)
{
    return applier_owns(sides->owner.applier, sides->owner_name, live) &&
           !node_items(NODE_AT(live->root, "metadata", "ownerReferences"));
}

static void add_owned(struct comparison *comparison, const struct object *live)
{
    if (is_marked_as_applied(&comparison->sides, live))
        add_live(comparison, live);
}

/* After a failed upgrade, `helm get manifest` prints the failed revision, and the next upgrade starts from
 * the deployed one. A claim with a keep marker may be left from any earlier revision. */
static void add_unlisted(struct comparison *comparison, const struct object *live)
{
    const struct sides *sides = &comparison->sides;
    if (live->kind != KIND_CLAIM || applier_keeps(sides->owner.applier, live) ||
        !is_marked_as_applied(sides, live))
        return;
    struct change *claim = add_live(comparison, live);
    claim->is_owned = true;
    claim->discord =
        "the dump marks it as its owner's although --from lacks it, so --from may be a failed revision";
}

/* Whoever owns it, a workload in the dump is succeeded by a new one of its name and of another kind. */
static void add_namesake(struct comparison *comparison, const struct change *workload)
{
    for (enum kind kind = 0; kind < KIND_COUNT; kind++) {
        if (!kind_is_workload(kind) || kind_is_task(kind) != kind_is_task(workload->kind))
            continue;
        struct match match =
            side_find(comparison->sides.live, kind, workload->id.namespace, workload->id.name);
        if (match.object && !match.other && !notes_get(&comparison->by_object, match.object) &&
            !node_items(NODE_AT(match.object->root, "metadata", "ownerReferences"))) {
            add_live(comparison, match.object)->successor = workload;
            return;
        }
    }
}

static void add_all(struct comparison *comparison, const struct snapshot *side,
                    void (*add_one)(struct comparison *, const struct object *))
{
    for (size_t kind = 0; side && kind < KIND_COUNT; kind++)
        for (size_t i = 0; i < side->of[kind].len; i++)
            if (is_compared(side->of[kind].at[i]) && !notes_get(&comparison->by_object, side->of[kind].at[i]))
                add_one(comparison, side->of[kind].at[i]);
}

static bool holds_storage(const struct object *object)
{
    bool has_claim =
        object->kind == KIND_CLAIM || object->kind == KIND_VOLUME || node_items(object->templates);
    for (size_t i = 0; !has_claim && i < node_items(object->volumes); i++)
        has_claim = pod_volume_claim(node_item(object->volumes, i)).len;
    return has_claim;
}

/* The further versions of one object on a side, each a spec. */
struct twins {
    VEC(const struct node *) specs;
};

/* Helm may have an object once as a hook and once not, and a repository may apply one from two places. */
static struct notes find_twins(struct comparison *comparison, const struct snapshot *side)
{
    struct notes found = {0};
    for (size_t i = 0; side && i < side->index.all.len; i++) {
        const struct object *object = side->index.all.at[i];
        if (notes_get(&comparison->by_object, object) || !is_compared(object) ||
            object_annotation(object, HELM_HOOK))
            continue;
        const struct object *first = index_follow(&side->index, object, object->kind, object->id.name).object;
        const struct change *change = notes_get(&comparison->by_object, first);
        if (!change || !(holds_storage(first) || holds_storage(object)) ||
            node_equal(NODE_AT(first->root, "spec"), NODE_AT(object->root, "spec")))
            continue;
        if (!notes_get(&found, change))
            notes_put(comparison->arena, &found, change, NEW(comparison->arena, struct twins));
        VEC_PUSH(comparison->arena, ((struct twins *)notes_get(&found, change))->specs,
                 NODE_AT(object->root, "spec"));
    }
    return found;
}

static bool are_same_twins(const struct twins *a, const struct twins *b)
{
    if (!a || !b)
        return a == b;
    bool is_same = a->specs.len == b->specs.len;
    for (size_t i = 0; is_same && i < a->specs.len; i++)
        is_same = node_equal(a->specs.at[i], b->specs.at[i]);
    return is_same;
}

/* Which of them counts is not known, which does not matter as long as both sides have the same. */
static void mark_twins(struct comparison *comparison)
{
    struct notes next = find_twins(comparison, comparison->sides.next);
    struct notes applied = find_twins(comparison, comparison->sides.applied);
    for (size_t i = 0; (next.used || applied.used) && i < comparison->changes.len; i++) {
        struct change *change = comparison->changes.at[i];
        change->is_twice = !are_same_twins(notes_get(&next, change), notes_get(&applied, change));
    }
}

static void add_dumped(struct comparison *comparison)
{
    const struct sides *sides = &comparison->sides;
    if (sides->only_updates || sides->is_deployed)
        return;
    qualify_owner(comparison);
    add_all(comparison, sides->live, sides->applied ? add_unlisted : add_owned);
    for (size_t i = 0, count = sides_know_owner(sides) ? 0 : comparison->changes.len; i < count; i++)
        if (kind_is_workload(comparison->changes.at[i]->kind) && !comparison->changes.at[i]->old)
            add_namesake(comparison, comparison->changes.at[i]);
}

static void take_inventories(struct comparison *comparison)
{
    struct sides *sides = &comparison->sides;
    struct stock stock = {sides->applied, sides->with,   sides->live,     sides->policy,
                          &sides->owner,  sides->unseen, sides->are_apart};
    comparison->before = inventory_open(comparison->arena, stock);
    for (size_t i = 0; i < comparison->changes.len; i++) {
        struct change *change = comparison->changes.at[i];
        if (change->old)
            change->item = inventory_add(comparison->before, change->applied, change->live,
                                         change->is_owned ? change->owner : NULL);
    }
    bool has_only_dump = sides->live && !sides->applied && !sides->only_updates;
    for (size_t i = 0; has_only_dump && i < sides->live->others.len; i++)
        if (is_marked_as_applied(sides, sides->live->others.at[i]))
            inventory_add(comparison->before, NULL, sides->live->others.at[i], &sides->owner);
    inventory_complete(comparison->before);
    for (size_t i = 0; i < comparison->changes.len; i++)
        if (comparison->changes.at[i]->item)
            comparison->changes.at[i]->is_owned = comparison->changes.at[i]->item->owner;
    stock.manifests = sides->next;
    comparison->after = sides->only_updates ? NULL : inventory_of(comparison->arena, stock);
}

void changes_match(struct comparison *comparison)
{
    struct sides *sides = &comparison->sides;
    for (size_t i = 0; sides->live && i < sides->live->index.all.len; i++)
        if (sides->live->index.all.at[i]->id.namespace.len)
            texts_add(comparison->arena, &comparison->dumped_namespaces,
                      sides->live->index.all.at[i]->id.namespace);
    /* Only a release is sure to be whole on both sides. */
    if (sides->live && !sides->only_updates && !sides->owner_name.len &&
        (!sides->applied || applier_rules(sides->owner.applier)->stores_release))
        sides->owner_name = marked_owner(comparison);
    add_all(comparison, sides->next, add_next);
    add_all(comparison, sides->applied, add_applied);
    mark_twins(comparison);
    add_dumped(comparison);
    take_inventories(comparison);
}

struct change *changes_add_record(struct comparison *comparison, const struct claim_record *record)
{
    const struct item *item = &record->item;
    struct change *known = notes_get(&comparison->by_object, item->object);
    known = known ? known : comparison_claim(comparison, item->id.namespace, item->id.name);
    if (known && (known->old || known->applied))
        return known;
    if (known) /* the new manifests take over a claim that was in use */
        known->old = comparison_lacks(comparison, item->object) ? NULL : item->object;
    else
        known = add(comparison, (struct change){KIND_CLAIM, item->id, item->place, .live = item->live},
                    item->object);
    known->is_owned &= item->owner != NULL;
    known->is_owner_unknown &= !record->maker;
    known->item = known->old ? (struct item *)item : NULL;
    return known;
}

struct change *changes_add_new_claim(struct comparison *comparison, const struct item *item)
{
    struct change *known = comparison_claim(comparison, item->id.namespace, item->id.name);
    return known ? known : add(comparison, (struct change){KIND_CLAIM, item->id, item->place}, NULL);
}

struct change *changes_add_resource(struct comparison *comparison, const struct item *item)
{
    struct change *change = notes_get(&comparison->by_object, item->object);
    if (change)
        return change;
    const struct item *next = inventory_namesake(comparison->after, item);
    change = NEW(comparison->arena, struct change);
    *change = (struct change){KIND_OTHER,
                              item->id,
                              next ? next->place : item->place,
                              item->manifest,
                              .next = next ? next->manifest : NULL,
                              .old = item->object,
                              .item = (struct item *)item,
                              .owner = item->owner ? item->owner : &comparison->sides.owner,
                              .next_owner = next ? next->owner : &comparison->sides.owner,
                              .is_owned = item->owner};
    change->is_hidden = !next && comparison_outlook(comparison, change->owner).is_hidden;
    change->place.subject = &change->id;
    const struct object *versions[] = {item->object, change->applied, change->next};
    for (size_t i = 0; i < COUNT(versions); i++)
        if (versions[i])
            notes_put(comparison->arena, &comparison->by_object, versions[i], change);
    VEC_PUSH(comparison->arena, comparison->changes, change);
    return change;
}

struct change *changes_imply_claim(struct comparison *comparison, const struct change *workload,
                                   const struct node *template, struct str name, bool was_used)
{
    struct arena *arena = comparison->arena;
    struct change *known = comparison_claim(comparison, workload->id.namespace, name);
    if (known && (known->old || !was_used || known->applied))
        return known;
    const struct claim_record *record = inventory_claim(comparison->before, workload->id.namespace, name);
    if (record && (!template || record->item.manifest || record->item.live))
        return changes_add_record(comparison, record);
    const struct object *user = was_used ? workload->old : workload->next;
    struct node *root = value_entry(arena, "metadata", value_entry(arena, "name", value_string(arena, name)));
    struct object *implied = object_new(arena, root, STR("v1"), str_of(kind_name(KIND_CLAIM)));
    implied->id.namespace = workload->id.namespace;
    implied->id.waived = user->id.waived;
    if (!was_used)
        return add(comparison, (struct change){KIND_CLAIM, implied->id, object_place_at(user, template)},
                   NULL);
    struct claim_record *assumed = inventory_assume(comparison->before, implied);
    assumed->item.place = object_place(user);
    return changes_add_record(comparison, assumed);
}
