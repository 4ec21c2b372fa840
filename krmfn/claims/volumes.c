/* Which volume and class a claim has today. They decide whether the data outlives the claim. */
#include "claims/inventory_steps.h"
#include "kube/selector.h"

/* With more free volumes than this to choose from, a claim is taken to be on any of them. */
enum { MOST_CANDIDATES = 64 };

/* Free volumes that share a class or a label. */
struct pool {
    VEC(const struct item *) volumes;
    const struct item *worst;
    size_t blind_takers; /* claims that may take any of them */
};

struct binder {
    struct inventory *inventory;
    struct dict reserved; /* from a claim's namespace and name to the volumes whose claimRef names it */
    struct texts named;   /* the volumes in a claim's volumeName */
    struct dict pools;
    struct notes taken, contested;
};

/* A PV that names no policy has Retain. One that is a variable may be anything. */
bool supply_retains(const struct object *supply)
{
    if (supply->kind == KIND_STORAGE_CLASS)
        return str_is(TEXT_AT(supply->root, "reclaimPolicy"), "Retain");
    return str_in(TEXT_AT(supply->root, "spec", "persistentVolumeReclaimPolicy"), KEYS("", "Retain"));
}

/* A class that is in sight and in the dump is the default as its manifest says, and as old as the dump says.
 */
const struct object *default_class_of(const struct snapshot *written, const struct snapshot *with,
                                      const struct snapshot *live)
{
    const struct snapshot *const sides[] = {written, with, live};
    const struct object *best = NULL;
    for (size_t i = 0; i < COUNT(sides); i++)
        for (size_t n = 0; sides[i] && n < sides[i]->of[KIND_STORAGE_CLASS].len; n++) {
            const struct object *class = sides[i]->of[KIND_STORAGE_CLASS].at[n];
            const struct object *created =
                live ? snapshot_find(live, class->kind, STR(""), class->id.name) : NULL;
            const struct object *first = NULL;
            for (size_t side = 0; side < i && !first; side++)
                first = sides[side] ? snapshot_find(sides[side], class->kind, STR(""), class->id.name) : NULL;
            created = created ? created : class;
            if (class_is_default(class->root) && !(first && class_declines_default(first->root)) &&
                (!best || class_outranks(created->root, best->root)))
                best = created;
        }
    return best;
}

static const struct item *worse(const struct item *a, const struct item *b)
{
    return a && !(supply_retains(a->object) && supply_retains(item_as_written(a))) ? a : b;
}

static bool is_apart(const struct inventory *inventory, const struct claim_record *record,
                     const struct item *supply)
{
    return inventory->stock.are_apart && inventory->stock.are_apart(record_owner(record), supply->owner);
}

/* A repository may apply several of one name. Of those that go to the claim's cluster, the worst counts. */
static const struct item *find_supply(const struct inventory *inventory, const struct claim_record *record,
                                      enum kind kind, struct str name)
{
    const struct item *worst = NULL;
    const struct link *link =
        name.len ? inventory_named(inventory, str_of(kind_name(kind)), STR(""), name) : NULL;
    for (; link; link = link->next)
        for (const struct item *item = link->value; item; item = item->twin)
            worst = is_apart(inventory, record, item) ? worst : worse(worst, item);
    return worst;
}

static struct str named_volume(const struct claim_record *record)
{
    return str_or(claim_volume_name(record->item.live), TEXT_AT(record->request, "spec", "volumeName"));
}

static void find_class(const struct inventory *inventory, struct claim_record *record)
{
    const struct object *live = record->item.live;
    struct terms *terms = &record->terms;
    *terms = record->request ? terms_of_claim(record->request) : *live->terms;
    if (live && (live->terms->has_class || !terms->has_class)) {
        terms->class = live->terms->class;
        terms->has_class = live->terms->has_class;
    }
    if (!terms->has_class && !named_volume(record).len && inventory->default_class.ptr) {
        terms->class = inventory->default_class;
        terms->has_class = true;
    }
    record->class = find_supply(inventory, record, KIND_STORAGE_CLASS, terms->class);
}

/* Provisioners refuse a claim that has a selector. */
static bool can_be_provisioned(const struct claim_record *record)
{
    return !NODE_AT(record->request, "spec", "selector") &&
           (!record->terms.has_class || record->terms.class.len) &&
           !(record->class && !class_provisions(record->class->object->root));
}

static void leave_to_class(struct claim_record *record)
{
    record->may_be_provisioned = true;
    if (!record->class)
        record->assumption = "its volume's reclaim policy is Delete, Kubernetes' default; to be sure, pass a "
                             "dump with --live or the StorageClass with --with";
    else if (supply_retains(record->class->object))
        record->assumption = "its StorageClass had the reclaim policy Retain when the volume was made; to be "
                             "sure, pass a dump with --live";
}

void record_find_volume(const struct inventory *inventory, struct claim_record *record)
{
    find_class(inventory, record);
    record->volume_name = named_volume(record);
    record->volume = find_supply(inventory, record, KIND_VOLUME, record->volume_name);
    /* A claim that names its volume may have any volume, whatever its class says. */
    bool is_named = TEXT_AT(record->request, "spec", "volumeName").len ||
                    (record->volume_name.len && !volume_name_is_generated(record->volume_name));
    if (!record->volume && is_named)
        record->assumption = "the PV that it names has the reclaim policy Delete; to be sure, pass a dump "
                             "with --live or the PV with --with";
    else if (!record->volume)
        leave_to_class(record);
}

static void add_to_pool(struct binder *binder, struct key key, const struct item *volume)
{
    struct arena *arena = binder->inventory->arena;
    struct pool *pool = dict_get(&binder->pools, key);
    if (!pool) {
        pool = NEW(arena, struct pool);
        dict_add(arena, &binder->pools, key, pool);
    }
    VEC_PUSH(arena, pool->volumes, volume);
    pool->worst = worse(pool->worst, volume);
}

static void index_volume(struct binder *binder, const struct item *volume)
{
    const struct object *reserving =
        volume_ref(volume->object, "name").len ? volume->object : item_as_written(volume);
    struct subject claim = {.namespace = volume_ref(reserving, "namespace"),
                            .name = volume_ref(reserving, "name")};
    if (claim.namespace.len && claim.name.len)
        names_add(binder->inventory->arena, &binder->reserved, claim, volume);
    if (NODE_AT(reserving->root, "spec", "claimRef") || texts_have(&binder->named, volume->id.name))
        return;
    struct str class = volume->object->terms->class;
    const struct node *labels = NODE_AT(volume->object->root, "metadata", "labels");
    add_to_pool(binder, KEY(class), volume);
    for (size_t i = 0; i < node_entries(labels); i++)
        add_to_pool(binder, KEY(class, node_key(labels, i), node_text(node_value(labels, i))), volume);
}

static void settle(struct claim_record *record, const struct item *volume, bool is_certain)
{
    record->volume = volume;
    record->volume_name = record->has_volume_choice ? STR("") : volume->id.name;
    if (is_certain || !can_be_provisioned(record)) {
        record->may_be_provisioned = false;
        record->assumption = NULL;
    }
}

static bool take_reserved(const struct binder *binder, struct claim_record *record)
{
    const struct link *link =
        names_find(&binder->reserved,
                   (struct subject){.namespace = record->item.id.namespace, .name = record->item.id.name});
    const struct item *worst = NULL;
    for (; link; link = link->next)
        worst = is_apart(binder->inventory, record, link->value) ? worst : worse(worst, link->value);
    if (worst)
        settle(record, worst,
               !volume_ref(worst->object, "uid").len &&
                   !binding_blockers(binding_compare(&record->terms, worst->object->terms).differ,
                                     LINK_CLAIM_REF));
    return worst;
}

/* The smallest pool that holds every free volume which could fit the claim. */
static struct pool *pool_of(const struct binder *binder, const struct claim_record *record)
{
    struct pool *smallest = dict_get(&binder->pools, KEY(record->terms.class));
    struct str key;
    struct str value;
    for (size_t at = 0; smallest && selector_next_required(NODE_AT(record->request, "spec", "selector"), &at,
                                                           &key, &value);) {
        struct pool *pool = dict_get(&binder->pools, KEY(record->terms.class, key, value));
        smallest = !pool || pool->volumes.len < smallest->volumes.len ? pool : smallest;
    }
    return smallest;
}

static bool fits(const struct binder *binder, const struct claim_record *record, const struct item *volume)
{
    return !binding_compare(&record->terms, volume->object->terms).differ &&
           !is_apart(binder->inventory, record, volume) &&
           selector_matches(NODE_AT(record->request, "spec", "selector"),
                            NODE_AT(volume->object->root, "metadata", "labels"));
}

static void note_wishes(struct binder *binder, struct claim_record *record)
{
    struct pool *pool = pool_of(binder, record);
    if (pool && pool->volumes.len > MOST_CANDIDATES) {
        pool->blind_takers++;
        return;
    }
    for (size_t i = 0; pool && i < pool->volumes.len; i++) {
        const struct item *volume = pool->volumes.at[i];
        struct notes *seen = notes_get(&binder->taken, volume) ? &binder->contested : &binder->taken;
        if (fits(binder, record, volume))
            notes_add(binder->inventory->arena, seen, volume, record);
    }
}

static void take_free(const struct binder *binder, struct claim_record *record)
{
    const struct pool *pool = pool_of(binder, record);
    const struct pool *whole = dict_get(&binder->pools, KEY(record->terms.class));
    const struct item *worst = pool && pool->volumes.len > MOST_CANDIDATES ? pool->worst : NULL;
    size_t count = worst ? pool->volumes.len : 0;
    for (size_t i = 0; pool && pool->volumes.len <= MOST_CANDIDATES && i < pool->volumes.len; i++)
        if (fits(binder, record, pool->volumes.at[i])) {
            worst = worse(worst, pool->volumes.at[i]);
            count++;
        }
    if (!worst)
        return;
    record->has_volume_choice = count > 1;
    bool is_alone = count == 1 && record->terms.has_class && !whole->blind_takers &&
                    !notes_get(&binder->contested, worst);
    settle(record, worst, is_alone);
    if (is_alone && can_be_provisioned(record) && supply_retains(worst->object))
        record->assumption = "the claim is on the only PV that fits it; to be sure, pass a dump with --live";
}

void inventory_find_volumes(struct inventory *inventory)
{
    struct binder binder = {inventory};
    VEC(struct claim_record *) unpinned = {0};
    for (size_t i = 0; i < inventory->claims.len; i++) {
        record_find_volume(inventory, inventory->claims.at[i]);
        texts_add(inventory->arena, &binder.named, inventory->claims.at[i]->volume_name);
    }
    for (size_t i = 0; i < inventory->items.len; i++)
        if (inventory->items.at[i]->kind == KIND_VOLUME)
            index_volume(&binder, inventory->items.at[i]);
    for (size_t i = 0; i < inventory->claims.len; i++) {
        struct claim_record *record = inventory->claims.at[i];
        if (record->volume_name.len || take_reserved(&binder, record))
            continue;
        note_wishes(&binder, record);
        VEC_PUSH(inventory->arena, unpinned, record);
    }
    for (size_t i = 0; i < unpinned.len; i++)
        take_free(&binder, unpinned.at[i]);
}
