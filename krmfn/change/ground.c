/* A claim that stays is not safe when its driver, its pool or its file system goes. */
#include "change/ground.h"

#include "catalog/operators/foundation.h"
#include "change/compare_steps.h"

struct candidate {
    const struct item *item;
    struct key key;
    struct ground ground;
    bool is_replaceable;
};

struct survey {
    struct comparison *comparison;
    struct event *event;
    VEC(struct candidate *) candidates;
    struct dict by_key;
    bool has_unplaced; /* a claim whose storage is not in sight */
};

static const struct object *bucket_class(const struct inventory *inventory, const struct item *bucket)
{
    const struct link *link = inventory_named(inventory, str_of(kind_name(KIND_STORAGE_CLASS)), STR(""),
                                              TEXT_AT(bucket->object->root, "spec", "storageClassName"));
    return link ? ((const struct item *)link->value)->object : NULL;
}

static void add_bucket(struct comparison *comparison, const struct item *bucket)
{
    const struct object *class = bucket_class(comparison->before, bucket);
    if (!bucket_goes_with_claim(class))
        return;
    struct ground ground = {
        class ? "its bucket goes with it, since its class has the reclaim policy Delete"
              : "its bucket goes with it, unless its class, which is not in sight, has Retain",
        true, true};
    changes_add_resource(comparison, bucket)->ground = arena_copy(comparison->arena, &ground, sizeof ground);
}

static void find_candidates(struct survey *survey)
{
    struct comparison *comparison = survey->comparison;
    for (size_t i = 0; i < comparison->before->items.len; i++) {
        const struct item *item = comparison->before->items.at[i];
        struct foundation foundation = foundation_of(item->object);
        if (!(foundation.effect || is_bucket_claim(item->object)) || !deletion_of(survey->event, item))
            continue;
        if (!foundation.effect) {
            add_bucket(comparison, item);
            continue;
        }
        struct candidate *candidate = NEW(comparison->arena, struct candidate);
        *candidate = (struct candidate){
            item, foundation.key, {foundation.effect, foundation.destroys_data}, foundation.is_replaceable};
        VEC_PUSH(comparison->arena, survey->candidates, candidate);
        dict_add(comparison->arena, &survey->by_key, foundation.key, candidate);
    }
}

static void place_claim(struct survey *survey, const struct item *claim, const struct object *supply)
{
    struct key keys[FOOTINGS_MAX];
    survey->has_unplaced |= !supply;
    for (size_t i = 0, count = supply ? supply_footings(supply, keys) : 0; i < count; i++) {
        const struct link *link = dict_find(&survey->by_key, keys[i]);
        keys[i].texts[1] = STR(""); /* a pool whose manifest names no namespace may be in any */
        for (link = link || !i ? link : dict_find(&survey->by_key, keys[i]); link; link = link->next)
            VEC_PUSH(survey->comparison->arena, ((struct candidate *)link->value)->ground.claims, claim);
    }
}

static void place_claims(struct survey *survey)
{
    const struct inventory *before = survey->comparison->before;
    for (size_t i = 0; i < before->items.len; i++) {
        const struct item *item = before->items.at[i];
        const struct claim_record *claim = record_of(item);
        const struct item *supply = !claim ? NULL : claim->volume ? claim->volume : claim->class;
        if (claim && fate_of(survey->event, claim).data != DATA_LOST)
            place_claim(survey, item, supply ? supply->object : NULL);
        else if (is_bucket_claim(item->object) && !deletion_of(survey->event, item))
            place_claim(survey, item, bucket_class(before, item));
    }
}

void changes_find_ground(struct comparison *comparison, struct event *event)
{
    struct survey survey = {comparison, event};
    struct dict staying = {0};
    find_candidates(&survey);
    if (!survey.candidates.len)
        return;
    place_claims(&survey);
    for (size_t i = 0; i < comparison->after->items.len; i++) {
        const struct item *item = comparison->after->items.at[i];
        if (item->manifest && foundation_of(item->manifest).is_replaceable)
            dict_add(comparison->arena, &staying, foundation_of(item->manifest).key, item);
    }
    for (size_t i = 0; i < survey.candidates.len; i++) {
        const struct candidate *candidate = survey.candidates.at[i];
        if (!(candidate->is_replaceable && dict_find(&staying, candidate->key)) &&
            (candidate->ground.claims.len || survey.has_unplaced || !comparison_sees_every_claim(comparison)))
            changes_add_resource(comparison, candidate->item)->ground = &candidate->ground;
    }
}

const char *describe_ground(struct arena *arena, const struct ground *ground)
{
    if (ground->is_bucket)
        return ground->effect;
    if (!ground->claims.len)
        return str_format(arena, "claims that are not in sight may stand on it; %s", ground->effect).ptr;
    const char *first = object_path(arena, &(struct object){ground->claims.at[0]->id});
    if (ground->claims.len == 1)
        return str_format(arena, "the claim %s stands on it; %s", first, ground->effect).ptr;
    return str_format(arena, "the claim %s and %zu more stand on it; %s", first, ground->claims.len - 1,
                      ground->effect)
        .ptr;
}
