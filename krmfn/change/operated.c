/* An operator's claims are in neither side's manifests. They are followed from one version of their resource
 * to the next by their series. */
#include "change/operated.h"

#include "change/compare_steps.h"
#include "change/describe.h"
#include "kube/names.h"
#include "kube/quantity.h"
#include "yaml/compare.h"

struct follower {
    struct comparison *comparison;
    struct dict series, groups; /* from a new resource's manifest and a text to the first made_claim */
    struct notes has_claims;    /* the new resources' manifests that make any */
    struct dict newcomers;      /* from a kind and a namespace, or a kind and a name, to new resources */
    struct dict spoken;         /* the old series that have a speaker */
};

static struct key key_in(const void *resource, struct str text)
{
    return (struct key){{text}, {(uintptr_t)resource}};
}

static const struct item *namesake_in(const struct inventory *inventory, const struct item *resource)
{
    const struct item *other = inventory_namesake(inventory, resource);
    return other && other->manifest && operator_kind_of(other->id.api_version, other->id.kind) ? other : NULL;
}

static void index_next(struct follower *follower)
{
    const struct comparison *comparison = follower->comparison;
    struct arena *arena = comparison->arena;
    for (size_t i = 0; i < comparison->after->items.len; i++)
        for (const struct item *item = comparison->after->items.at[i]; item; item = item->twin) {
            if (item->kind != KIND_OTHER || !item->owner || !item->manifest)
                continue;
            struct made_claims all = operator_claims(arena, item->manifest);
            for (const struct made_claim *made = all.at; made && made < all.at + all.len; made++) {
                dict_add(arena, &follower->series, key_in(item->manifest, made->series), made);
                dict_add(arena, &follower->groups, key_in(item->manifest, made->group), made);
            }
            if (all.len)
                notes_put(arena, &follower->has_claims, item->manifest, all.at);
            if (all.len && !namesake_in(comparison->before, item)) {
                dict_add(arena, &follower->newcomers, KEY(item->id.kind, item->id.namespace), item);
                dict_add(arena, &follower->newcomers, KEY(item->id.kind, STR(""), item->id.name), item);
            }
        }
}

static void add_field(struct arena *arena, struct operated *operated, struct field_change field,
                      enum reaction reaction, bool is_blocked)
{
    VEC_PUSH(arena, operated->fields, field);
    if (!is_blocked ||
        (operated->is_blocked && (operated->reaction == REACTION_REFUSED || reaction == REACTION_IGNORED)))
        return;
    operated->fields.at[operated->fields.len - 1] = operated->fields.at[0];
    operated->fields.at[0] = field;
    operated->is_blocked = true;
    operated->reaction = reaction;
}

static bool can_expand(const struct object *class)
{
    return !class || str_is(TEXT_AT(class->root, "allowVolumeExpansion"), "true");
}

static void compare_size(const struct comparison *comparison, const struct change *claim,
                         struct operated *operated, const struct node *old_root)
{
    struct field_change field = {PATH("spec", "resources", "requests", "storage"), .topic = TOPIC_SIZE};
    const struct claim_part *part = operated->next->part;
    field.old = path_get(old_root, &field.path);
    field.new = path_get(operated->next->claim->root, &field.path);
    struct quantity old;
    struct quantity new;
    if (!field.old || !field.new || str_equal(node_text(field.old), node_text(field.new)))
        return;
    if (!quantity_parse(node_text(field.old), &old) || !quantity_parse(node_text(field.new), &new)) {
        field.verdict = FIELD_UNVERIFIED;
        add_field(comparison->arena, operated, field, part->smaller, false);
        return;
    }
    field.grows = quantity_compare(new, old) > 0;
    if (field.grows && !part->is_frozen && !can_expand(change_class(comparison, claim))) {
        field.why = "its class cannot expand";
        add_field(comparison->arena, operated, field, REACTION_IGNORED, true);
    } else if (quantity_compare(new, old)) {
        add_field(comparison->arena, operated, field, part->smaller, !field.grows || part->is_frozen);
    }
}

/* `old_root` is the claim as the old resource asks for it, or else as the dump has it. */
static void compare_terms(const struct comparison *comparison, const struct change *claim,
                          struct operated *operated, const struct node *old_root, bool is_dumped)
{
    const struct claim_part *part = operated->next->part;
    compare_size(comparison, claim, operated, old_root);
    for (const char *const *key =
             KEYS("storageClassName", "accessModes", "volumeMode", "selector", "volumeName");
         *key; key++) {
        struct field_change field = {PATH("spec", *key), NODE_AT(old_root, "spec", *key),
                                     NODE_AT(operated->next->claim->root, "spec", *key),
                                     .topic = TOPIC_TERMS};
        bool is_class = strcmp(*key, "storageClassName") == 0;
        bool names_own_class =
            is_class && field.new &&str_equal(node_text(field.new), record_of(claim->item)->terms.class);
        /* An operator that compares the two resources minds even an edit that only spells the class out. */
        bool is_strict = part->other_class == REACTION_REFUSED || part->other_class == REACTION_NEW_SET;
        if (node_equal(field.old, field.new) || (is_dumped && !(is_class && field.new)) ||
            (names_own_class && !is_strict))
            continue;
        bool is_unknown = text_is_unknown(node_text(field.old)) || text_is_unknown(node_text(field.new));
        field.verdict = is_unknown ? FIELD_UNVERIFIED : FIELD_ACCEPTED;
        add_field(comparison->arena, operated, field, part->other_class, !is_unknown);
    }
    operated->is_refused = operated->is_blocked && operated->reaction == REACTION_REFUSED;
}

/* Whether a manifest, a mount or another resource of the new side has the claim. */
static bool is_taken_over(const struct comparison *comparison, const struct change *claim)
{
    const struct claim_record *exact =
        inventory_claim(comparison->after, claim->id.namespace, claim->id.name);
    return claim->next || claim->next_user || claim->next_custom_user ||
           (exact && exact->made && exact->maker->manifest) ||
           inventory_pattern_for(comparison->after, claim->id.namespace, claim->id.name);
}

static const struct item *heir_of(const struct follower *follower, const struct item *resource)
{
    const struct link *link =
        dict_find(&follower->newcomers, KEY(resource->id.kind, STR(""), resource->id.name));
    link = link ? link : dict_find(&follower->newcomers, KEY(resource->id.kind, resource->id.namespace));
    return link && !link->next ? link->value : NULL;
}

static const struct claim_end *end_of(struct arena *arena, struct claim_end end, bool others_stay)
{
    end.spares_data &= others_stay;
    return arena_copy(arena, &end, sizeof end);
}

static void follow_removal(const struct follower *follower, const struct change *claim,
                           struct operated *operated, const struct item *next)
{
    struct arena *arena = follower->comparison->arena;
    const struct made_claim *made = record_of(claim->item)->made;
    const char *refusal = made->removal_refused;
    if (made->group.len && dict_find(&follower->groups, key_in(next->manifest, made->group)))
        refusal = str_format(arena, "%.*s cannot change its claim templates", SV(made->group)).ptr;
    if (refusal) {
        operated->is_refused = true;
        operated->edit = refusal;
        return;
    }
    operated->is_left = true;
    operated->edit = operated->next ? "gives that part another name" : "no longer asks for it";
    operated->end = end_of(arena, made->on_removal, notes_get(&follower->has_claims, next->manifest));
}

static void note_lowering(struct operated *operated, const struct made_claim *old)
{
    const struct made_claim *next = operated->next;
    if (next->with_resource.is_deleted && !old->with_resource.is_deleted) {
        operated->lowering = "the claim now goes when the resource is deleted";
        operated->keep_by = next->with_resource.keep_by;
    } else if (next->on_scale_down.is_deleted && !old->on_scale_down.is_deleted) {
        operated->lowering = "the claim now goes when the resource is scaled down";
        operated->keep_by = next->on_scale_down.keep_by;
    }
}

static void follow_edit(const struct follower *follower, const struct change *claim,
                        struct operated *operated, const struct item *next)
{
    const struct comparison *comparison = follower->comparison;
    const struct claim_record *record = record_of(claim->item);
    const struct made_claim *made = record->made;
    operated->next = dict_get(&follower->series, key_in(next->manifest, made->series));
    if (!operated->next || !str_equal(operated->next->glob, made->glob)) {
        if (!is_taken_over(comparison, claim) && !next->gap)
            follow_removal(follower, claim, operated, next);
        return;
    }
    if (!record->is_surplus && made->index < made->replicas && made->index >= operated->next->replicas) {
        operated->is_scaled_away = operated->is_left = true;
        operated->edit = "is scaled down";
        operated->end = end_of(comparison->arena, operated->next->on_scale_down, operated->next->replicas);
    }
    note_lowering(operated, made);
    compare_terms(comparison, claim, operated, made->claim->root, !record->maker->manifest);
    if (operated->is_blocked && operated->reaction == REACTION_NEW_SET && made->with_resource.is_deleted) {
        operated->is_scaled_away = false;
        operated->edit = str_format(comparison->arena, "gets a new StatefulSet, since %s",
                                    describe_operated_edit(comparison->arena, claim))
                             .ptr;
        operated->end = &made->with_resource;
    }
}

/* An applier that sends nothing, or makes the resource anew as a hook, edits no resource that exists. */
static bool is_sent(const struct comparison *comparison, const struct item *old, const struct item *next)
{
    enum applier applier = next->owner->applier;
    return !applier_skips_update(applier, next->manifest, old->object) &&
           !applier_hook(applier, next->manifest).marker &&
           !(owners_are_same(old->owner, next->owner) && comparison_outlook(comparison, old->owner).is_idle);
}

static struct operated *operate(struct follower *follower, struct change *claim,
                                const struct claim_record *record)
{
    struct arena *arena = follower->comparison->arena;
    struct operated *operated = NEW(arena, struct operated);
    struct key series = key_in(record->maker, record->made->series);
    *operated = (struct operated){record->maker, .speaks_for_series = !dict_find(&follower->spoken, series)};
    dict_add(arena, &follower->spoken, series, claim);
    claim->operated = operated;
    claim->is_owner_unknown = false;
    if (!claim->applied && !claim->next)
        claim->owner = claim->next_owner = record->maker->owner;
    return operated;
}

static void follow_old(struct follower *follower, const struct claim_record *record)
{
    struct comparison *comparison = follower->comparison;
    const struct item *resource = record->maker;
    const struct item *next = namesake_in(comparison->after, resource);
    struct change *claim = changes_add_record(comparison, record);
    if (!claim->old || !record_of(claim->item)->made)
        return;
    struct operated *operated = operate(follower, claim, record);
    claim->is_hidden = !next && !claim->next && comparison_outlook(comparison, resource->owner).is_hidden;
    if (next && record->made->with_resource.is_deleted && !record_is_expendable(comparison->before, record))
        changes_add_resource(comparison, resource)->holds_claims = true;
    if (next && is_sent(comparison, resource, next)) {
        claim->next_owner = claim->next ? claim->next_owner : next->owner;
        follow_edit(follower, claim, operated, next);
    } else if (!next && !claim->is_hidden && !is_taken_over(comparison, claim)) {
        operated->is_left = true;
        operated->heir = heir_of(follower, resource);
    }
    if (operated->next && !claim->next) {
        claim->place = object_place_at(next->manifest, operated->next->written);
        claim->place.subject = &claim->id;
    }
    if (operated->is_refused)
        notes_add(comparison->arena, &comparison->refusals, resource, claim);
}

/* A claim that the old manifests do not tell of is new, unless the dump has it. */
static void follow_new(struct follower *follower, const struct claim_record *record)
{
    struct comparison *comparison = follower->comparison;
    const struct claim_record *dumped = record_of(inventory_item(comparison->before, record->item.live));
    if (dumped ? (dumped->made && dumped->maker->owner) || record->is_surplus
               : !record->made->replicas ||
                     inventory_claim(comparison->before, record->item.id.namespace, record->item.id.name))
        return;
    struct change *claim =
        dumped ? changes_add_record(comparison, dumped) : changes_add_new_claim(comparison, &record->item);
    if (claim->operated || claim->next)
        return;
    struct operated *operated = operate(follower, claim, record);
    operated->next = record->made;
    operated->is_new = !claim->old;
    claim->place = (struct place){record->item.place.source, record->item.place.offset, &claim->id};
    if (dumped && claim->old)
        compare_terms(comparison, claim, operated, record->item.live->root, true);
}

void changes_follow_operators(struct comparison *comparison)
{
    struct follower follower = {comparison};
    index_next(&follower);
    for (size_t i = 0; i < comparison->before->claims.len; i++) {
        const struct claim_record *record = comparison->before->claims.at[i];
        if (record->made && record->maker->owner)
            follow_old(&follower, record);
    }
    for (size_t i = 0; i < comparison->after->claims.len; i++) {
        const struct claim_record *record = comparison->after->claims.at[i];
        if (record->made && record->maker->owner)
            follow_new(&follower, record);
    }
}

enum change_action operated_action(const struct change *claim)
{
    const struct operated *operated = claim->operated;
    if (operated->is_new)
        return ACTION_CREATE;
    if (operated->is_refused || (operated->is_blocked && operated->reaction == REACTION_STUCK))
        return ACTION_REJECT;
    if (operated->is_left)
        return ACTION_ABANDON;
    if (!operated->fields.len)
        return operated->lowering ? ACTION_UPDATE : ACTION_NONE;
    return operated->fields.at[0].grows && !operated->is_blocked ? ACTION_GROW : ACTION_UPDATE;
}

const char *describe_operated_edit(struct arena *arena, const struct change *claim)
{
    const struct operated *operated = claim->operated;
    if (!operated->fields.len)
        return operated->edit ? operated->edit : operated->lowering;
    const struct field_change *field = operated->fields.at;
    const char *name = field->topic == TOPIC_SIZE                       ? "size"
                       : path_ends_in(&field->path, "storageClassName") ? "class"
                                                                        : field->path.steps[1].key;
    return str_format(arena, "the %s of its storage changes from %s to %s%s%s", name,
                      describe_value(arena, field->old), describe_value(arena, field->new),
                      field->why ? ", but " : "", field->why ? field->why : "")
        .ptr;
}

const char *describe_operated_leaving(struct arena *arena, const struct change *claim)
{
    const struct operated *operated = claim->operated;
    const struct subject *id = &operated->resource->id;
    if (operated->heir)
        return str_format(arena, "%.*s/%.*s leaves the manifests, and %s starts on new claims", SV(id->kind),
                          SV(id->name), subject_title(arena, &operated->heir->id))
            .ptr;
    if (operated->next && !operated->is_scaled_away)
        return str_format(arena, "%.*s/%.*s starts on the new %.*s", SV(id->kind), SV(id->name),
                          SV(operated->next->claim->id.name))
            .ptr;
    return str_format(arena, "%.*s/%.*s %s", SV(id->kind), SV(id->name),
                      operated->edit ? operated->edit : "leaves the manifests")
        .ptr;
}
