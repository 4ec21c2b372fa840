/* The claims of operators: those that the catalog lists, under the names that a dump shows. */
#include "catalog/operators/request.h"
#include "claims/inventory_steps.h"
#include "yaml/value.h"

/* Kinds that stand for other manifests, which may hold claims. */
static const struct {
    const char *group, *kind;
    bool can_be_rendered;
} applier_kinds[] = {
    {"helm.toolkit.fluxcd.io/", "HelmRelease", true},
    {"kustomize.toolkit.fluxcd.io/", "Kustomization", true},
    {"argoproj.io/", "Application", true},
    {"argoproj.io/", "ApplicationSet", true},
    {"fluxcd.controlplane.io/", "ResourceSet"},
    {"helm.cattle.io/", "HelmChart"},
};

static bool defines_maker(struct arena *arena, const struct object *object)
{
    const struct node *spec = NODE_AT(object->root, "spec");
    return str_is(object->id.kind, "CustomResourceDefinition") &&
           operator_kind_of(str_format(arena, "%.*s/", SV(TEXT_AT(spec, "group"))),
                            TEXT_AT(spec, "names", "kind"));
}

struct unseen_claims resource_unseen_claims(struct arena *arena, const struct item *resource)
{
    const struct subject *id = &resource->id;
    const struct object *written = item_as_written(resource);
    if (resource->kind != KIND_OTHER || !(resource->manifest || resource->owner))
        return (struct unseen_claims){0};
    if (defines_maker(arena, written))
        return (struct unseen_claims){UNSEEN_OF_DEFINITION};
    if (operator_kind_of(id->api_version, id->kind))
        return (struct unseen_claims){resource->gap ? UNSEEN_OF_OPERATOR : UNSEEN_NONE, resource->gap};
    for (size_t i = 0; i < COUNT(applier_kinds); i++) {
        if (!str_is(id->kind, applier_kinds[i].kind) || !str_starts(id->api_version, applier_kinds[i].group))
            continue;
        if (!applier_kinds[i].can_be_rendered)
            return (struct unseen_claims){UNSEEN_OF_APPLIER,
                                          "its controller makes what it applies, in the cluster"};
        return (struct unseen_claims){written->owner ? UNSEEN_NONE : UNSEEN_OF_APPLIER,
                                      "a stream does not show what it applies; --repo renders it", true};
    }
    struct str key = storage_request_of(arena, written).key;
    if (!key.len)
        return (struct unseen_claims){0};
    return (struct unseen_claims){
        UNSEEN_OF_OPERATOR,
        str_format(arena, "it asks for storage in spec.%.*s, and claimpin does not know its operator",
                   SV(key))
            .ptr};
}

static void index_prefixes(struct inventory *inventory, struct makers *makers)
{
    const struct snapshot *live = inventory->stock.live;
    for (size_t i = 0; live && !makers->has_prefixes && i < live->of[KIND_CLAIM].len; i++) {
        const struct object *claim = live->of[KIND_CLAIM].at[i];
        for (size_t end = 1; end < claim->id.name.len; end++)
            if (claim->id.name.ptr[end - 1] == '-')
                names_add(inventory->arena, &makers->prefixes,
                          (struct subject){.namespace = claim->id.namespace,
                                           .name = str_slice(claim->id.name, 0, end)},
                          claim);
    }
    makers->has_prefixes = true;
}

/* The dump's claims of a series that have none of the names which the resource gives. */
static struct objects find_strays(struct inventory *inventory, const struct makers *makers,
                                  const struct made_claim *series, size_t count)
{
    struct texts names = {0};
    struct objects strays = {0};
    struct subject start = {.namespace = series->resource->id.namespace, .name = series->glob};
    struct str rest;
    str_cut(start.name, '#', &start.name, &rest);
    str_cut(start.name, '*', &start.name, &rest);
    const struct link *link = names_find(&makers->prefixes, start);
    for (size_t i = 0; link && i < count; i++)
        texts_add(inventory->arena, &names, series[i].claim->id.name);
    for (; link; link = link->next) {
        const struct object *live = link->value;
        const struct claim_record *known = record_of(inventory_item(inventory, live));
        if (operator_made(series, live) && !texts_have(&names, live->id.name) &&
            !(known && known->item.manifest) &&
            live == snapshot_find(inventory->stock.live, KIND_CLAIM, start.namespace, live->id.name))
            VEC_PUSH(inventory->arena, strays, live);
    }
    return strays;
}

/* `live` gives the claim another name than `made` has, unless it is NULL. */
static struct claim_record *add_claim(struct inventory *inventory, const struct item *resource,
                                      const struct made_claim *made, const struct object *live)
{
    struct object *wanted = arena_copy(inventory->arena, made->claim, sizeof *wanted);
    if (live)
        wanted->id.name = live->id.name;
    struct claim_record *record =
        inventory_add_for(inventory, resource, wanted, object_place_at(made->resource, made->written));
    if (record->maker == resource) {
        record->made = made;
        record->ordinal = made->ordinal;
    }
    return record;
}

/* Replicas that share a pattern share a record, which stands for the last of them. */
static void add_series(struct inventory *inventory, struct makers *makers, const struct item *resource,
                       const struct made_claim *series, size_t count)
{
    struct objects strays = find_strays(inventory, makers, series, count);
    size_t taken = 0;
    for (const struct made_claim *made = series; made < series + count; made++) {
        const struct subject *id = &made->claim->id;
        bool is_dumped = dumped_copy(inventory->stock.live, made->claim);
        bool may_be_stray = made->is_pattern || (made->part->renumbers && !is_dumped);
        if (inventory_written_claim(inventory, made->resource, id->name))
            names_add(inventory->arena, &makers->written, *id, made);
        else if (may_be_stray && taken < strays.len)
            add_claim(inventory, resource, made, strays.at[taken++]);
        else if (is_dumped || ((resource->manifest || resource->owner) && (!made->is_pattern || !taken)))
            add_claim(inventory, resource, made, NULL);
    }
    for (; taken < strays.len; taken++)
        add_claim(inventory, resource, series, strays.at[taken])->is_surplus = true;
}

/* A setting that keeps claims counts only once the cluster has it. */
static void heed_dump(struct arena *arena, const struct object *live, struct made_claims *all)
{
    struct made_claims dumped = operator_claims(arena, live);
    struct dict deleting = {0};
    for (size_t i = 0; i < dumped.len; i++)
        if (!dumped.at[i].index && dumped.at[i].with_resource.is_deleted)
            dict_add(arena, &deleting, KEY(dumped.at[i].series), &dumped.at[i]);
    for (size_t i = 0; i < all->len; i++) {
        const struct made_claim *worse = dict_get(&deleting, KEY(all->at[i].series));
        if (worse && !all->at[i].with_resource.is_deleted)
            all->at[i].with_resource = worse->with_resource;
    }
}

void resource_expand(struct inventory *inventory, struct makers *makers, struct item *resource)
{
    /* A lock holds only parts of a resource. */
    bool is_dumped = resource->live && !inventory->stock.live->lock;
    if (!resource->manifest && !is_dumped)
        return;
    struct made_claims all = operator_claims(inventory->arena, item_as_written(resource));
    if (resource->manifest && is_dumped)
        heed_dump(inventory->arena, resource->live, &all);
    if (all.doubt)
        resource->gap = str_format(inventory->arena, "not all of its claims are known: %s", all.doubt).ptr;
    if (all.len)
        index_prefixes(inventory, makers);
    for (size_t first = 0, end = 1; first < all.len; first = end++) {
        while (end < all.len && all.at[end].index)
            end++;
        add_series(inventory, makers, resource, &all.at[first], end - first);
        if (!all.at[first].replicas || all.at[first].replicas == REPLICAS_UNKNOWN)
            resource->doubt =
                "its resource, whose replicas are 0 or a variable, has no more claims than are listed";
    }
}

static const struct item *imply_resource(struct inventory *inventory, const struct subject *id)
{
    struct arena *arena = inventory->arena;
    struct node *metadata = value_entry(arena, "name", value_string(arena, id->name));
    struct object *resource =
        object_new(arena, value_entry(arena, "metadata", metadata), id->api_version, id->kind);
    resource->id.namespace = id->namespace;
    resource->origin = ORIGIN_DUMP;
    return inventory_add_implied(inventory, resource);
}

/* Few dumps hold custom resources. A claim's ownerReference still shows that the claim goes with the
 * definition of its owner's kind. */
static const struct item *owning_resource(struct inventory *inventory, const struct claim_record *record)
{
    const struct node *owners = NODE_AT(record->item.object->root, "metadata", "ownerReferences");
    struct subject unseen = {0};
    for (size_t i = 0; i < node_items(owners); i++) {
        const struct node *owner = node_item(owners, i);
        struct subject id = {TEXT_AT(owner, "kind"), record->item.id.namespace, TEXT_AT(owner, "name"),
                             .api_version = TEXT_AT(owner, "apiVersion")};
        const struct link *link = first_of_kind(names_find(&inventory->by_name, id), &id);
        if (link && ((const struct item *)link->value)->kind == KIND_OTHER)
            return link->value;
        if (str_contains(api_group(id.api_version), ".") && kind_of(id.api_version, id.kind) == KIND_OTHER)
            unseen = id;
    }
    return unseen.name.len && !record->item.manifest ? imply_resource(inventory, &unseen) : NULL;
}

void resource_link(struct inventory *inventory, const struct makers *makers, struct claim_record *record)
{
    const struct link *written = names_find(&makers->written, record->item.id);
    record->made = written ? written->value : NULL;
    record->maker =
        written ? inventory_item(inventory, record->made->resource) : owning_resource(inventory, record);
}
