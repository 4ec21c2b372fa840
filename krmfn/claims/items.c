/* Which objects exist, and how to find one. */
#include "claims/inventory_steps.h"
#include "policy/expendable.h"

#define DEFINITION "CustomResourceDefinition"

void names_add(struct arena *arena, struct dict *dict, struct subject id, const void *value)
{
    dict_add(arena, dict, KEY(id.kind, id.name, id.namespace), value);
    if (id.namespace.len)
        dict_add(arena, dict, KEY(id.kind, id.name, STR("*")), value);
}

const struct link *names_find(const struct dict *dict, struct subject id)
{
    const struct link *exact = dict_find(dict, KEY(id.kind, id.name, id.namespace));
    return exact ? exact : dict_find(dict, KEY(id.kind, id.name, id.namespace.len ? STR("") : STR("*")));
}

bool item_is_namespaced(const struct item *item)
{
    return item->kind == KIND_OTHER ? !str_in(item->id.kind, KEYS(DEFINITION, "CSIDriver"))
                                    : kind_is_namespaced(item->kind);
}

const struct object *item_as_written(const struct item *item)
{
    if (!item)
        return NULL;
    return item->manifest ? item->manifest : item->object;
}

struct str api_group(struct str api_version)
{
    struct str group = {0};
    struct str version;
    str_cut(api_version, '/', &group, &version);
    return group;
}

/* Several projects have a kind called Cluster. Kubernetes' own kinds have moved between groups. */
static bool is_same_kind(enum kind kind, const struct subject *a, const struct subject *b)
{
    return kind != KIND_OTHER || str_equal(api_group(a->api_version), api_group(b->api_version));
}

const struct link *first_of_kind(const struct link *link, const struct subject *id)
{
    while (link && !is_same_kind(((const struct item *)link->value)->kind,
                                 &((const struct item *)link->value)->id, id))
        link = link->next;
    return link;
}

const struct object *dumped_copy(const struct snapshot *live, const struct object *object)
{
    struct subject id = object->id;
    if (!live || object->kind != KIND_OTHER)
        return live ? snapshot_find(live, object->kind, id.namespace, id.name) : NULL;
    const struct link *link = dict_find(&live->others_by_name, KEY(id.kind, id.namespace, id.name));
    if (!link && !item_is_namespaced(&(struct item){id, KIND_OTHER}))
        link = dict_find(&live->others_by_name, KEY(id.kind, STR(""), id.name));
    while (link && !is_same_kind(KIND_OTHER, &((const struct object *)link->value)->id, &id))
        link = link->next;
    return link ? link->value : NULL;
}

const struct claim_record *record_of(const struct item *item)
{
    return item && item->kind == KIND_CLAIM ? (const struct claim_record *)item : NULL;
}

const struct owner *record_owner(const struct claim_record *record)
{
    return record->item.owner || !record->maker ? record->item.owner : record->maker->owner;
}

bool record_is_expendable(const struct inventory *inventory, const struct claim_record *record)
{
    const struct node *roots[] = {record->request, record->item.object->root,
                                  record->maker ? record->maker->object->root : NULL,
                                  record->maker ? item_as_written(record->maker)->root : NULL};
    for (size_t i = 0; i < COUNT(roots); i++)
        if (roots[i] && claim_is_expendable(inventory->stock.policy, record->item.id.namespace,
                                            record->item.id.name, NODE_AT(roots[i], "metadata")))
            return true;
    return false;
}

bool inventory_sees_all(const struct inventory *inventory, struct str namespace)
{
    const struct texts *unseen = inventory->stock.unseen;
    return unseen && !texts_have(unseen, namespace) && !texts_have(unseen, STR(""));
}

const struct item *inventory_item(const struct inventory *inventory, const struct object *object)
{
    return notes_get(&inventory->by_object, object);
}

const struct link *inventory_named(const struct inventory *inventory, struct str kind, struct str namespace,
                                   struct str name)
{
    return names_find(&inventory->by_name, (struct subject){kind, namespace, name});
}

const struct claim_record *inventory_claim(const struct inventory *inventory, struct str namespace,
                                           struct str name)
{
    const struct link *link = inventory_named(inventory, str_of(kind_name(KIND_CLAIM)), namespace, name);
    return link && !link->next ? link->value : NULL;
}

const struct claim_record *inventory_pattern_for(const struct inventory *inventory, struct str namespace,
                                                 struct str name)
{
    enum { LONGEST_NAME = 253 };
    struct arena scratch = {0};
    const struct claim_record *found = NULL;
    for (size_t start = 0, end = 0; !found && name.len <= LONGEST_NAME && end <= name.len; end++) {
        if (end < name.len && name.ptr[end] != '-')
            continue;
        found = inventory_claim(inventory, namespace,
                                str_format(&scratch, "%.*s*%.*s", SV(str_slice(name, 0, start)),
                                           SV(str_slice(name, end, name.len))));
        start = end + 1;
    }
    arena_free(&scratch);
    return found && found->made ? found : NULL;
}

const struct item *inventory_namesake(const struct inventory *inventory, const struct item *other)
{
    const struct item *first = NULL;
    for (const struct link *link = first_of_kind(names_find(&inventory->by_name, other->id), &other->id);
         link; link = first_of_kind(link->next, &other->id))
        for (const struct item *item = link->value; item; item = item->twin) {
            if (item->owner && other->owner && owners_are_same(item->owner, other->owner))
                return item;
            first = first || !item->owner ? first : item;
        }
    return first;
}

const struct object *inventory_written_claim(const struct inventory *inventory, const struct object *from,
                                             struct str name)
{
    const struct snapshot *sides[] = {inventory->stock.manifests, inventory->stock.with};
    const struct object *claim = NULL;
    for (size_t i = 0; i < COUNT(sides) && !claim; i++)
        claim = sides[i] ? index_follow(&sides[i]->index, from, KIND_CLAIM, name).object : NULL;
    return claim;
}

/* Namesakes in separate files of a folder may be meant for separate clusters. */
static struct item *first_twin(const struct inventory *inventory, const struct item *item)
{
    const struct object *manifest = item->manifest;
    const struct link *link = first_of_kind(
        dict_find(&inventory->by_name, KEY(item->id.kind, item->id.name, item->id.namespace)), &item->id);
    struct item *first = link && item->owner ? link->value : NULL;
    if (!first || !first->owner || !first->manifest || !manifest)
        return NULL;
    return manifest->owner || first->place.source == item->place.source ? first : NULL;
}

static struct item *add(struct inventory *inventory, struct item draft)
{
    struct arena *arena = inventory->arena;
    const struct object *written = item_as_written(&draft);
    draft.id = written->id;
    draft.kind = written->kind;
    draft.object = draft.live ? draft.live : written;
    draft.id.namespace =
        item_is_namespaced(&draft) ? str_or(draft.id.namespace, draft.object->id.namespace) : STR("");
    struct claim_record *record = draft.kind == KIND_CLAIM ? NEW(arena, struct claim_record) : NULL;
    struct item *item = record ? &record->item : NEW(arena, struct item);
    *item = draft;
    item->place = object_place(written);
    item->place.subject = &item->id;
    if (record)
        record->request = written == draft.live ? NULL : written->root;
    const struct object *versions[] = {written, draft.live};
    for (size_t i = 0; i < COUNT(versions); i++)
        if (versions[i])
            notes_add(arena, &inventory->by_object, versions[i], item);
    struct item *first = first_twin(inventory, item);
    if (first) {
        item->twin = first->twin;
        first->twin = item;
        return first;
    }
    names_add(arena, &inventory->by_name, item->id, item);
    VEC_PUSH(arena, inventory->items, item);
    if (record)
        VEC_PUSH(arena, inventory->claims, record);
    if (str_is(item->id.kind, DEFINITION))
        dict_add(
            arena, &inventory->definitions,
            KEY(TEXT_AT(written->root, "spec", "group"), TEXT_AT(written->root, "spec", "names", "kind")),
            item);
    if (item->kind == KIND_NAMESPACE && item->owner)
        dict_add(arena, &inventory->definitions, KEY(STR("Namespace")), item);
    appliers_survey(item->object, &inventory->facts);
    return item;
}

struct item *inventory_add(struct inventory *inventory, const struct object *manifest,
                           const struct object *live, const struct owner *owner)
{
    return add(inventory, (struct item){.manifest = manifest, .live = live, .object = live, .owner = owner});
}

struct claim_record *inventory_add_made(struct inventory *inventory, const struct object *wanted,
                                        const struct object *live)
{
    return (struct claim_record *)add(inventory, (struct item){.live = live, .object = wanted});
}

struct item *inventory_add_implied(struct inventory *inventory, const struct object *resource)
{
    return add(inventory, (struct item){.object = resource});
}

/* The claim that exists under this name already, if it has no manifest. */
static struct claim_record *made_before(const struct inventory *inventory, const struct item *maker,
                                        const struct object *live, struct str name)
{
    struct claim_record *record = notes_get(&inventory->by_object, live);
    const struct link *link =
        dict_find(&inventory->by_name, KEY(str_of(kind_name(KIND_CLAIM)), name, maker->id.namespace));
    if (!record && link && ((struct claim_record *)link->value)->maker == maker)
        record = link->value;
    return record;
}

struct claim_record *inventory_add_for(struct inventory *inventory, const struct item *maker,
                                       const struct object *wanted, struct place place)
{
    const struct object *live = dumped_copy(inventory->stock.live, wanted);
    struct claim_record *record = made_before(inventory, maker, live, wanted->id.name);
    if (record && record->maker)
        return record;
    record = record ? record : inventory_add_made(inventory, wanted, live);
    record->maker = maker;
    record->request = wanted->root;
    record->item.place = (struct place){place.source, place.offset, &record->item.id};
    return record;
}
