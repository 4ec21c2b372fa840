/* A dump adds what only the cluster has. It must not keep alive a backup that the change deletes. */
#include "claims/backup.h"

#include "kube/workload.h"
#include "yaml/value.h"

struct backup_view {
    const struct inventory *before; /* NULL unless the inventory is the result of a change */
    struct str owner_name;
    const struct dict *swept;
    struct backups *backups;
    struct notes answers;
    struct notes real_names; /* from a claim whose name is a pattern to the names that backups give for it */
    bool has_real_names;
};

static struct backup_view *view_of(const struct inventory *inventory)
{
    if (!inventory->backups)
        ((struct inventory *)inventory)->backups = NEW(inventory->arena, struct backup_view);
    return inventory->backups;
}

void inventory_backups_follow(const struct inventory *after, const struct inventory *before,
                              struct str owner_name, const struct dict *swept)
{
    view_of(after)->before = before;
    view_of(after)->owner_name = owner_name;
    view_of(after)->swept = swept;
}

/* The manifest that the old side has for a dumped object, or NULL. */
static const struct object *old_manifest(const struct backup_view *view, const struct object *live)
{
    const struct link *link =
        view->before ? inventory_named(view->before, live->id.kind, live->id.namespace, live->id.name) : NULL;
    for (; link; link = link->next) {
        const struct item *item = link->value;
        if (item->owner && item->manifest)
            return item->manifest;
    }
    return NULL;
}

static bool was_applied(const struct backup_view *view, const struct object *live)
{
    return view->before && (old_manifest(view, live) ||
                            applier_owns(view->before->stock.owner->applier, view->owner_name, live));
}

static void add_staying(struct arena *arena, const struct backup_view *view, const struct objects *objects)
{
    struct objects staying = {0};
    for (size_t i = 0; i < objects->len; i++) {
        const struct object *object = objects->at[i];
        const struct subject *id = &object->id;
        if (!(object->origin == ORIGIN_DUMP && was_applied(view, object)) &&
            !(view->swept && dict_find(view->swept, KEY(id->kind, id->namespace, id->name))))
            VEC_PUSH(arena, staying, object);
    }
    backups_add(view->backups, &staying);
}

struct backups *inventory_backups(const struct inventory *inventory)
{
    struct backup_view *view = view_of(inventory);
    const struct stock *stock = &inventory->stock;
    const struct snapshot *sides[] = {stock->manifests, stock->with, stock->live};
    if (view->backups)
        return view->backups;
    view->backups = backups_open(inventory->arena, stock->are_apart);
    for (size_t i = 0; i < COUNT(sides); i++) {
        if (!sides[i] || !sides[i]->is_whole)
            continue;
        add_staying(inventory->arena, view, &sides[i]->index.all);
        add_staying(inventory->arena, view, &sides[i]->others);
    }
    return view->backups;
}

/* The request, with the labels and annotations that somebody gave the claim in the cluster. */
static const struct node *request_of(const struct inventory *inventory, const struct claim_record *record)
{
    struct arena *arena = inventory->arena;
    const struct object *live = record->item.live;
    if (!live || !record->request)
        return live ? live->root : record->request;
    const struct object *old = old_manifest(view_of(inventory), live);
    struct node *metadata = value_map(arena);
    for (const char *const *key = KEYS("labels", "annotations"); *key; key++) {
        const struct node *written = node_flatten(arena, NODE_AT(record->request, "metadata", *key));
        const struct node *dumped = NODE_AT(live->root, "metadata", *key);
        const struct node *dropped = old ? NODE_AT(old->root, "metadata", *key) : NULL;
        struct node *both = value_map(arena);
        for (size_t i = 0; i < node_entries(dumped); i++)
            if (!node_get(written, node_key(dumped, i)) && !node_get(dropped, node_key(dumped, i)))
                value_put(arena, both, node_key(dumped, i), node_value(dumped, i));
        for (size_t i = 0; i < node_entries(written); i++)
            value_put(arena, both, node_key(written, i), node_value(written, i));
        value_put(arena, metadata, str_of(*key), both);
    }
    struct node *request = value_entry(arena, "metadata", metadata);
    value_put(arena, request, STR("spec"), NODE_AT(record->request, "spec"));
    return request;
}

struct backup_mounts {
    struct backup_mount *at;
    size_t len, cap;
};

/* The inventory lists only the mounts of the manifests' workloads. */
static void add_dumped_mounts(const struct inventory *inventory, const struct object *claim,
                              struct backup_mounts *mounts)
{
    static const enum kind kinds[] = {KIND_DEPLOYMENT, KIND_STATEFUL_SET, KIND_DAEMON_SET};
    for (size_t k = 0; k < COUNT(kinds); k++) {
        struct objects users = snapshot_referrers(inventory->stock.live, kinds[k], claim);
        for (size_t i = 0; i < users.len; i++) {
            const struct object *user = users.at[i];
            const struct item *item = inventory_item(inventory, user);
            if ((item && item->manifest) || was_applied(view_of(inventory), user))
                continue;
            for (size_t n = 0; n < node_items(user->volumes); n++)
                if (str_equal(pod_volume_claim(node_item(user->volumes, n)), claim->id.name))
                    VEC_PUSH(inventory->arena, *mounts,
                             (struct backup_mount){user, TEXT_AT(node_item(user->volumes, n), "name")});
        }
    }
}

struct real_names {
    VEC(struct str) all;
    struct texts seen;
};

static void note_real_names(const struct inventory *inventory, const struct object *backup)
{
    struct arena *arena = inventory->arena;
    struct notes *notes = &view_of(inventory)->real_names;
    struct backup_references references = backup_references_of(arena, backup);
    for (size_t i = 0; i < references.len; i++) {
        struct str name = references.at[i].name;
        const struct claim_record *pattern =
            inventory_pattern_for(inventory, references.at[i].namespace, name);
        if (!pattern || !str_is(str_of(references.at[i].kind), kind_name(KIND_CLAIM)))
            continue;
        if (!notes_get(notes, pattern))
            notes_put(arena, notes, pattern, NEW(arena, struct real_names));
        struct real_names *names = notes_get(notes, pattern);
        if (!texts_have(&names->seen, name))
            VEC_PUSH(arena, names->all, name);
        texts_add(arena, &names->seen, name);
    }
}

/* One record stands for all replicas whose names only the cluster knows. It has a backup once backups name as
 * many claims as there are replicas. */
static void ask_by_real_names(const struct inventory *inventory, const struct claim_record *record,
                              struct backup_question question, struct backup_answer *answer)
{
    struct backup_view *view = view_of(inventory);
    for (size_t i = 0; !view->has_real_names && i < inventory->items.len; i++)
        if (inventory->items.at[i]->kind == KIND_OTHER)
            note_real_names(inventory, item_as_written(inventory->items.at[i]));
    view->has_real_names = true;
    const struct real_names *names = notes_get(&view->real_names, record);
    struct backup_answer first = {0};
    size_t covered = 0;
    for (size_t i = 0; names && i < names->all.len; i++) {
        question.name = names->all.at[i];
        struct backup_answer one = backups_ask(inventory_backups(inventory), &question);
        first = covered ? first : one;
        covered += one.backup != NULL;
    }
    if (covered && covered >= record->made->replicas)
        *answer = first;
    else if (covered)
        answer->no_backup = str_format(inventory->arena, "%s does not cover every replica", first.backup).ptr;
}

const struct backup_answer *record_backup(const struct inventory *inventory,
                                          const struct claim_record *record)
{
    struct arena *arena = inventory->arena;
    struct backup_view *view = view_of(inventory);
    struct backup_answer *answer = notes_get(&view->answers, record);
    if (answer)
        return answer;
    struct backup_mounts mounts = {0};
    for (size_t i = 0; i < record->mounts.len; i++)
        if (record->mounts.at[i].workload)
            VEC_PUSH(arena, mounts,
                     (struct backup_mount){record->mounts.at[i].workload, record->mounts.at[i].pod_volume});
    if (record->item.live)
        add_dumped_mounts(inventory, record->item.live, &mounts);
    struct backup_question question = {
        .namespace = record->item.id.namespace,
        .name = record->item.id.name,
        .owner = record_owner(record),
        .request = request_of(inventory, record),
        .maker = item_as_written(record->maker),
        .class_name = record->terms.class,
        .class = item_as_written(record->class),
        .volume = record->may_be_provisioned ? NULL : item_as_written(record->volume),
        .mounts = mounts.at,
        .mount_count = mounts.len,
    };
    answer = NEW(arena, struct backup_answer);
    *answer = backups_ask(inventory_backups(inventory), &question);
    if (!answer->backup && record->made && record->made->is_pattern && !record->item.live)
        ask_by_real_names(inventory, record, question, answer);
    notes_put(arena, &view->answers, record, answer);
    return answer;
}

struct backup_answer unseen_claim_backup(const struct inventory *inventory, const struct owner *owner,
                                         struct subject id)
{
    return backups_ask(inventory_backups(inventory), &(struct backup_question){id.namespace, id.name, owner});
}

const char *record_describe_backup(const struct inventory *inventory, const struct claim_record *record)
{
    const char *backup = record_backup(inventory, record)->backup;
    return backup ? str_format(inventory->arena, "; its backup is %s", backup).ptr
                  : "; it has no backup in sight";
}
