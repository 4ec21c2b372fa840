#include "edit/unpinned.h"

#include "catalog/operators/operator.h"
#include "claims/inventory.h"
#include "edit/mounts.h"
#include "edit/selectors.h"
#include "kube/names.h"
#include "kube/quantity.h"
#include "kube/selector.h"
#include "yaml/compare.h"
#include "yaml/value.h"

/* Unpinned claims that differ only in size. */
struct unpinned_group {
    const struct node *selector; /* flattened */
    const struct unpinned *smallest[2];
    const struct volume *largest[2][2]; /* of the free ones that fit, by enum unset_class */
};

static const uint64_t any_class_bucket = 1;

static uint64_t class_bucket(struct str class)
{
    return str_hash(2, class);
}

static bool is_smaller(struct str a, struct str b, bool if_unknown)
{
    struct quantity first;
    struct quantity second;
    if (!quantity_parse(a, &first))
        return if_unknown;
    return quantity_parse(b, &second) ? quantity_compare(first, second) < 0 : !if_unknown;
}

static bool is_alike(const struct unpinned_group *group, const struct node *selector,
                     const struct terms *terms)
{
    const struct terms *own = &group->smallest[0]->terms;
    return own->access == terms->access && own->has_class == terms->has_class &&
           str_equal(own->class, terms->class) && str_equal(own->volume_mode, terms->volume_mode) &&
           str_equal(own->attributes_class, terms->attributes_class) && node_equal(group->selector, selector);
}

static uint64_t likeness_of(const struct node *selector, const struct terms *terms)
{
    uint64_t likeness = hash_mix(node_digest(selector), terms->access);
    likeness = str_hash(hash_mix(likeness, terms->has_class), terms->class);
    return str_hash(str_hash(likeness, terms->volume_mode), terms->attributes_class);
}

/* The selector is flattened. */
static struct unpinned_group *find_group(const struct analysis *analysis, const struct node *selector,
                                         const struct terms *terms)
{
    const struct link *known = table_find(&analysis->unpinned->by_likeness, likeness_of(selector, terms));
    while (known && !is_alike(known->value, selector, terms))
        known = known->next;
    return known ? known->value : NULL;
}

static struct unpinned_group *group_of(struct analysis *analysis, const struct unpinned *unpinned)
{
    struct unpinned_claims *claims = analysis->unpinned;
    const struct terms *terms = &unpinned->terms;
    const struct node *selector = node_flatten(analysis->arena, unpinned->selector);
    struct unpinned_group *group = find_group(analysis, selector, terms);
    if (group)
        return group;
    group = NEW(analysis->arena, struct unpinned_group);
    group->selector = selector;
    struct label_hashes labels = selector_rarest_labels(analysis, unpinned->selector);
    bool has_class = terms->has_class && !text_is_unknown(terms->class);
    for (size_t i = 0; i < labels.len; i++)
        table_add(analysis->arena, &claims->by_bucket, labels.at[i], group);
    if (!labels.len)
        table_add(analysis->arena, &claims->by_bucket,
                  has_class ? class_bucket(terms->class) : any_class_bucket, group);
    table_add(analysis->arena, &claims->by_likeness, likeness_of(selector, terms), group);
    VEC_PUSH(analysis->arena, claims->groups, group);
    return group;
}

static bool is_at_stake(const struct analysis *analysis, const struct object *object)
{
    if (object->kind == KIND_OTHER)
        return object->origin == ORIGIN_INPUT;
    const struct object_state *state = state_of(analysis, object);
    const struct claim *claim = object->kind == KIND_CLAIM ? state_of(analysis, object) : NULL;
    return state && state_is_ours(state) && !state->is_conflicted &&
           !(claim && ((claim->pair && claim->pair->volume_name.len) || claim->is_left_behind ||
                       claim_volume_name(state->live).len));
}

static struct unpinned *add_unpinned(struct analysis *analysis, const struct object *object,
                                     const struct node *node, const struct node *added_labels,
                                     struct str added_class)
{
    struct unpinned *unpinned = NEW(analysis->arena, struct unpinned);
    *unpinned = (struct unpinned){object, node, selector_with_labels(analysis, node, added_labels),
                                  object->terms ? *object->terms : terms_of_claim(node), .count = 1};
    if (selector_is_unknown(unpinned->selector)) {
        unpinned->selector = NULL;
        unpinned->is_chosen = true;
    }
    if (added_class.ptr) {
        unpinned->terms.class = added_class;
        unpinned->terms.has_class = true;
    }
    unpinned->group = group_of(analysis, unpinned);
    const struct unpinned *next = unpinned;
    for (size_t i = 0; next && i < 2; i++) {
        const struct unpinned *held = unpinned->group->smallest[i];
        if (!held || is_smaller(next->terms.size, held->terms.size, true)) {
            unpinned->group->smallest[i] = next;
            next = held;
        }
    }
    if (is_at_stake(analysis, object))
        VEC_PUSH(analysis->arena, analysis->unpinned->at_stake, unpinned);
    return unpinned;
}

static void add_claim(struct analysis *analysis, const struct claim *claim)
{
    const struct object *object = claim->state.object;
    const struct pair *pair = claim->pair;
    bool is_held = pair && !pair->blockers && (pair->is_pinned || claim->referrer);
    if (!is_held && !claim->is_dropped && !claim_volume_name(object).len)
        add_unpinned(analysis, object, object->root, pair ? pair->labels : NULL,
                     pair ? pair->class : (struct str){0})
            ->is_chosen |= claim->pin && claim->pin->selector;
}

struct waiting {
    struct str volume;
    const struct object *object;
};

/* Whether it names a volume, and so waits for that one alone. */
static bool add_if_named(struct analysis *analysis, const struct object *object, const struct node *claim)
{
    struct str volume = TEXT_AT(claim, "spec", "volumeName");
    if (volume.len)
        table_add(analysis->arena, &analysis->unpinned->by_volume_name, str_hash(0, volume),
                  arena_copy(analysis->arena, &(struct waiting){volume, object}, sizeof(struct waiting)));
    return volume.len;
}

/* How many claims the set will make from this template, since they are not in sight. */
static size_t missing_claims(struct analysis *analysis, const struct workload *set,
                             const struct node *template)
{
    const struct object *object = set->state.object;
    size_t first = stateful_set_first_ordinal(object);
    size_t missing = 0;
    for (size_t i = 0; missing < 2 && (i == 0 || i < set->replicas); i++) {
        struct str name = stateful_set_claim_name(analysis->arena, object, template, first + i);
        missing += !index_follow(&analysis->sight, object, KIND_CLAIM, name).object;
    }
    return missing;
}

static void add_templates(struct analysis *analysis, const struct workload *workload)
{
    const struct object *object = workload->state.object;
    const struct node *templates = object->templates;
    const struct node *volumes = object->volumes;
    for (size_t i = 0; i < node_items(templates); i++) {
        const struct node *template = node_item(templates, i);
        const struct template_pin *pin = workload_template_pin(workload, i);
        size_t missing = template ? missing_claims(analysis, workload, template) : 0;
        if (!missing || workload_template_move(workload, i) ||
            add_if_named(analysis, workload->state.object, template))
            continue;
        struct unpinned *unpinned = add_unpinned(analysis, object, template, pin ? pin->pin->selector : NULL,
                                                 pin ? pin->class : (struct str){0});
        unpinned->count = missing;
        unpinned->is_chosen |= pin != NULL;
    }
    for (size_t i = 0; i < node_items(volumes); i++) {
        const struct node *template = NODE_AT(node_item(volumes, i), "ephemeral", "volumeClaimTemplate");
        if (template && !workload_volume_move(workload, i))
            add_unpinned(analysis, object, template, NULL, (struct str){0})->is_chosen = true;
    }
}

/* Whether the claim neither exists nor has a volume that waits for it. */
static bool is_adrift(const struct analysis *analysis, const struct texts *reserved,
                      const struct object *claim)
{
    return !texts_have(reserved, claim->id.name) && !dumped_copy(analysis->scene.live, claim) &&
           !index_follow(&analysis->sight, claim, KIND_CLAIM, claim->id.name).object;
}

static void add_resource(struct analysis *analysis, const struct texts *reserved,
                         const struct object *resource)
{
    struct made_claims all = operator_claims(analysis->arena, resource);
    struct unpinned *series = NULL;
    for (size_t i = 0; i < all.len; i++) {
        const struct made_claim *made = &all.at[i];
        series = made->index ? series : NULL;
        if (!is_adrift(analysis, reserved, made->claim) ||
            add_if_named(analysis, resource, made->claim->root))
            continue;
        if (series) {
            series->count++;
            continue;
        }
        series = add_unpinned(analysis, resource, made->claim->root, NULL, (struct str){0});
        series->node = made->written ? made->written : resource->root;
        series->made_name = made->claim->id.name;
    }
}

static void add_resources(struct analysis *analysis)
{
    const struct snapshot *sides[] = {analysis->scene.input, analysis->scene.with};
    struct texts reserved = {0};
    for (size_t i = 0; i < analysis->volumes.len; i++)
        texts_add(analysis->arena, &reserved, TEXT_AT(analysis->volumes.at[i]->ref, "name"));
    for (size_t side = 0; side < COUNT(sides); side++)
        for (size_t i = 0; i < sides[side]->others.len; i++)
            add_resource(analysis, &reserved, sides[side]->others.at[i]);
}

struct visit {
    const struct analysis *analysis;
    const struct volume *volume;
    struct terms terms;
    enum unset_class unset;
    void (*found)(struct visit *visit, struct unpinned_group *group);
    const struct object *except, *rival;
};

static void visit_group(struct visit *visit, struct unpinned_group *group)
{
    struct terms terms = group->smallest[0]->terms;
    if (!terms.has_class && visit->unset == UNSET_IS_DEFAULT) {
        terms.class = visit->analysis->default_class;
        terms.has_class = true;
    }
    if (!(binding_compare(&terms, &visit->terms).differ & ~(unsigned)TERM_SIZE) &&
        selector_matches(group->smallest[0]->selector, visit->volume->labels))
        visit->found(visit, group);
}

static void visit_bucket(struct visit *visit, uint64_t bucket)
{
    const struct link *link = table_find(&visit->analysis->unpinned->by_bucket, bucket);
    for (; link && !visit->rival; link = link->next)
        visit_group(visit, link->value);
}

/* Calls `found` for each group that the volume fits, sizes aside. */
static void visit_groups(struct visit *visit)
{
    const struct unpinned_claims *claims = visit->analysis->unpinned;
    const struct node *labels = visit->volume->labels;
    if (!claims->groups.len)
        return;
    visit->terms = *visit->volume->state.object->terms;
    if (text_is_unknown(visit->terms.class)) {
        for (size_t i = 0; i < claims->groups.len && !visit->rival; i++)
            visit_group(visit, claims->groups.at[i]);
        return;
    }
    visit_bucket(visit, class_bucket(visit->terms.class));
    visit_bucket(visit, any_class_bucket);
    for (size_t i = 0; i < node_entries(labels); i++) {
        visit_bucket(visit, label_hash(node_key(labels, i), node_text(node_value(labels, i))));
        visit_bucket(visit, label_key_hash(node_key(labels, i)));
    }
}

static bool is_large_enough(const struct unpinned *unpinned, const struct terms *volume)
{
    return !(binding_compare(&unpinned->terms, volume).differ & TERM_SIZE);
}

/* The object in sight and its copy in the dump are one claim. */
static bool is_same_claim(const struct analysis *analysis, const struct object *object,
                          const struct object *other)
{
    const struct object_state *state = state_of(analysis, other);
    return object == other || (state && object == state->live);
}

static bool is_made_by(const struct analysis *analysis, const struct object *claim, const struct object *set)
{
    const struct claim *state = claim && claim->kind == KIND_CLAIM ? state_of(analysis, claim) : NULL;
    return state && state->set && state->set->state.object == set;
}

static void note_rival(struct visit *visit, struct unpinned_group *group)
{
    for (size_t i = 0; i < 2 && group->smallest[i] && !visit->rival; i++)
        if (!is_same_claim(visit->analysis, group->smallest[i]->object, visit->except) &&
            is_large_enough(group->smallest[i], &visit->terms))
            visit->rival = group->smallest[i]->object;
}

const struct object *unpinned_find_rival(const struct analysis *analysis, const struct volume *volume,
                                         enum unset_class unset, const struct object *except)
{
    const struct link *link =
        table_find(&analysis->unpinned->by_volume_name, str_hash(0, volume->state.object->id.name));
    for (; link; link = link->next) {
        const struct waiting *waiting = link->value;
        if (str_equal(waiting->volume, volume->state.object->id.name) &&
            !is_same_claim(analysis, waiting->object, except) &&
            !is_made_by(analysis, except, waiting->object))
            return waiting->object;
    }
    struct visit visit = {
        .analysis = analysis, .volume = volume, .unset = unset, .found = note_rival, .except = except};
    visit_groups(&visit);
    return visit.rival;
}

static void note_volume(struct visit *visit, struct unpinned_group *group)
{
    const struct volume *next = visit->volume;
    const struct volume **largest = group->largest[visit->unset];
    for (size_t i = 0; next && i < 2 && largest[i] != next; i++) {
        const struct volume *held = largest[i];
        if (!held || is_smaller(held->state.object->terms->size, next->state.object->terms->size, false)) {
            largest[i] = next;
            next = held;
        }
    }
}

bool volume_is_free(const struct volume *volume)
{
    const struct object *live = volume->state.live;
    return !volume->pair && !volume->ref && !volume->state.is_conflicted &&
           !(live && NODE_AT(live->root, "spec", "claimRef"));
}

const struct volume *free_volume_of_class(const struct analysis *analysis, struct str class)
{
    const struct link *link = table_find(&analysis->unpinned->free_by_class, str_hash(0, class));
    while (link && !str_equal(((const struct volume *)link->value)->state.object->terms->class, class))
        link = link->next;
    return link ? link->value : NULL;
}

static void offer_free_volumes(struct analysis *analysis)
{
    for (size_t i = 0; i < analysis->volumes.len; i++) {
        const struct volume *volume = analysis->volumes.at[i];
        if (!volume_is_free(volume))
            continue;
        VEC_PUSH(analysis->arena, analysis->unpinned->free_volumes, volume);
        table_add(analysis->arena, &analysis->unpinned->free_by_class,
                  str_hash(0, volume->state.object->terms->class), volume);
        visit_groups(&(struct visit){analysis, volume, .unset = UNSET_IS_DEFAULT, .found = note_volume});
        visit_groups(&(struct visit){analysis, volume, .unset = UNSET_FITS_ANY, .found = note_volume});
    }
}

void unpinned_collect(struct analysis *analysis)
{
    analysis->unpinned = NEW(analysis->arena, struct unpinned_claims);
    if (!analysis->volumes.len)
        return;
    for (size_t i = 0; i < analysis->claims.len; i++)
        add_claim(analysis, analysis->claims.at[i]);
    for (size_t i = 0; i < analysis->workloads.len; i++)
        add_templates(analysis, analysis->workloads.at[i]);
    add_resources(analysis);
    for (size_t i = 0; i < analysis->scene.live->index.all.len; i++) {
        const struct object *object = analysis->scene.live->index.all.at[i];
        if (object->kind != KIND_CLAIM || str_in(object_phase(object), KEYS("Bound", "Lost")))
            continue;
        if (!add_if_named(analysis, object, object->root))
            add_unpinned(analysis, object, object->root, NULL, (struct str){0});
    }
    offer_free_volumes(analysis);
    if (!analysis->unpinned->free_volumes.len)
        analysis->unpinned->at_stake.len = 0;
}

static size_t large_enough(const struct volume *const largest[2], const struct terms *claim,
                           const struct volume *found[2])
{
    size_t count = 0;
    for (size_t i = 0; i < 2 && largest[i]; i++)
        if (!(binding_compare(claim, largest[i]->state.object->terms).differ & TERM_SIZE))
            found[count++] = largest[i];
    return count;
}

size_t unpinned_volumes(const struct unpinned *unpinned, const struct volume *found[2])
{
    return large_enough(unpinned->group->largest[UNSET_IS_DEFAULT], &unpinned->terms, found);
}

const struct volume *unpinned_only_fit(const struct analysis *analysis, const struct node *claim)
{
    struct terms terms = terms_of_claim(claim);
    const struct node *selector = node_flatten(analysis->arena, NODE_AT(claim, "spec", "selector"));
    const struct unpinned_group *group = find_group(analysis, selector, &terms);
    const struct volume *found[2];
    return group && large_enough(group->largest[UNSET_FITS_ANY], &terms, found) == 1 ? found[0] : NULL;
}

const char *unpinned_title(struct arena *arena, const struct unpinned *unpinned)
{
    if (unpinned->object->kind == KIND_CLAIM)
        return "it";
    if (unpinned->made_name.len)
        return str_format(arena, "its claim %.*s", SV(unpinned->made_name)).ptr;
    return str_format(arena, "its claim template %.*s", SV(template_name(unpinned->node))).ptr;
}
