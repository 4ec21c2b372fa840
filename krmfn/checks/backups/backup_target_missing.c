/* A backup of a claim that does not exist fails where nobody looks, while the real claim has none. */

#include "base/near.h"
#include "change/compare.h"
#include "checks/check.h"
#include "claims/backup.h"

struct wish {
    const struct object *from;
    struct backup_reference reference;
};

struct search {
    const struct check_context *context;
    const struct inventory *inventory;
    VEC(struct wish) missing;
    struct dict named;     /* the objects that some backup or restore names, by kind, namespace and name */
    struct dict unnamed;   /* from a kind and a namespace to the near_names of the other objects */
    struct dict mounted;   /* the claims that are mounted, although nothing in sight makes them */
    struct texts unlisted; /* the namespaces in which an operator makes claims whose names are not known */
};

static bool names_claim(const struct backup_reference *reference)
{
    return str_is(str_of(reference->kind), kind_name(KIND_CLAIM));
}

static void collect(struct search *search, const struct object *object)
{
    struct arena *arena = search->context->arena;
    struct backup_references references = backup_references_of(arena, object);
    for (size_t i = 0; i < references.len; i++) {
        const struct backup_reference *reference = &references.at[i];
        bool exists = names_claim(reference)
                          ? inventory_named(search->inventory, str_of(reference->kind), reference->namespace,
                                            reference->name) != NULL
                          : backups_have(inventory_backups(search->inventory), object->owner, reference);
        if (exists)
            dict_add(arena, &search->named,
                     KEY(str_of(reference->kind), reference->namespace, reference->name), object);
        else if (object->origin == ORIGIN_INPUT && !text_is_unknown(reference->name) &&
                 !text_is_unknown(reference->namespace))
            VEC_PUSH(arena, search->missing, (struct wish){object, *reference});
    }
}

static void index_item(struct search *search, const struct item *item)
{
    struct arena *arena = search->context->arena;
    const struct claim_record *record = record_of(item);
    const struct subject *id = &item->id;
    bool has_unknown_name = record && (text_is_unknown(id->name) || str_contains(id->name, "*"));
    if (has_unknown_name || item->doubt || item->is_cut ||
        resource_unseen_claims(arena, item).type == UNSEEN_OF_OPERATOR)
        texts_add(arena, &search->unlisted, id->namespace);
    if (dict_find(&search->named, KEY(id->kind, id->namespace, id->name)))
        return;
    struct near_names *names = dict_get(&search->unnamed, KEY(id->kind, id->namespace));
    if (!names) {
        names = NEW(arena, struct near_names);
        dict_add(arena, &search->unnamed, KEY(id->kind, id->namespace), names);
    }
    near_add(arena, names, id->name);
}

/* Names that differ only in their digits belong to a series, of which a stream may have any part. */
static bool differ_in_digits(struct str a, struct str b)
{
    size_t i = 0;
    size_t n = 0;
    while (i < a.len || n < b.len) {
        if (i < a.len && char_in(a.ptr[i], "0123456789-"))
            i++;
        else if (n < b.len && char_in(b.ptr[n], "0123456789-"))
            n++;
        else if (i == a.len || n == b.len || a.ptr[i++] != b.ptr[n++])
            return false;
    }
    return true;
}

static void judge(const struct search *search, const struct wish *wish)
{
    const struct backup_reference *reference = &wish->reference;

    struct near_names *names = dict_get(&search->unnamed, KEY(str_of(reference->kind), reference->namespace));
    struct str near = names ? near_find(search->context->arena, names, reference->name) : STR("");
    bool is_certain = inventory_sees_all(search->inventory, reference->namespace);
    if (names_claim(reference) &&
        (dict_find(&search->mounted, KEY(reference->namespace, reference->name)) ||
         inventory_pattern_for(search->inventory, reference->namespace, reference->name)))
        return;
    is_certain &= !(names_claim(reference) && texts_have(&search->unlisted, reference->namespace));
    if (!is_certain && (!near.len || differ_in_digits(near, reference->name)))
        return;
    check_report(search->context, WARNING,
                 object_place_at(wish->from, path_get(wish->from->root, &reference->path)),
                 "names the %s %.*s, which %s%s%.*s", reference->kind, SV(reference->name),
                 is_certain ? "nothing makes in its namespace" : "is not in sight",
                 near.len ? "; the closest is " : "", SV(near))
        ->stage = STAGE_AS_IT_STANDS;
}

static void check_inventory(const struct check_context *context, const struct inventory *inventory)
{
    struct search search = {context, inventory};
    for (size_t i = 0; i < inventory->items.len; i++)
        if (inventory->items.at[i]->manifest)
            collect(&search, inventory->items.at[i]->manifest);
    if (!search.missing.len)
        return;
    for (size_t i = 0; i < inventory->items.len; i++)
        index_item(&search, inventory->items.at[i]);
    for (size_t i = 0; i < inventory->unmade.len; i++)
        dict_add(context->arena, &search.mounted,
                 KEY(inventory->unmade.at[i].namespace, inventory->unmade.at[i].claim), NULL);
    for (size_t i = 0; i < search.missing.len; i++)
        judge(&search, &search.missing.at[i]);
}

static void check_stores(const struct check_context *context, const struct object *database)
{
    const struct comparison *comparison = context->comparison;
    struct backup_references references = backup_references_of(context->arena, database);
    for (size_t i = 0; i < references.len; i++) {
        const struct backup_reference *store = &references.at[i];
        const struct link *link =
            inventory_named(comparison->before, str_of(store->kind), store->namespace, store->name);
        const struct item *old = link ? link->value : NULL;
        if (old && old->owner && !comparison_outlook(comparison, old->owner).is_hidden &&
            !backups_have(inventory_backups(comparison->after), database->owner, store))
            check_report(context, WARNING, object_place_at(database, path_get(database->root, &store->path)),
                         "names the %s %.*s, which leaves the manifests", store->kind, SV(store->name))
                ->remedy = "Keep that object, or take the name out of the resource.";
    }
}

/* A database's backup counts while its store is out of sight, so backup-lost does not see the store go. */
static void check_comparison(const struct check_context *context, const struct comparison *comparison)
{
    for (size_t i = 0; comparison->after && i < comparison->after->items.len; i++) {
        const struct item *item = comparison->after->items.at[i];
        if (item->manifest && operator_kind_of(item->id.api_version, item->id.kind))
            check_stores(context, item->manifest);
    }
}

const struct check check_backup_target_missing = {
    .rule = {.id = "backup-target-missing",
             .summary = "A backup or a restore names something that does not exist",
             .explanation = "A backup of a claim or a Cluster that does not exist copies nothing, and a "
                            "claim whose restore does "
                            "not exist stays Pending. A stream may be only a part of what is applied, so "
                            "there it is reported "
                            "only if an object with nearly that name is in sight and unused. With --repo it "
                            "is reported once all of the namespace was examined.",
             .remedy =
                 "Correct the name. If the object is applied elsewhere, pass its manifest with --with."},
    .on_inventory = check_inventory,
    .on_comparison = check_comparison,
};
