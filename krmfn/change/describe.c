#include "change/describe.h"

#include "appliers/applier.h"
#include "kube/update_value.h"
#include "yaml/compare.h"
#include "yaml/emit.h"
#include "yaml/value.h"

enum { LONGEST_VALUE = 160, MOST_NAMES = 3 };

#define TEXT(...) str_format(arena, __VA_ARGS__).ptr

const char *change_path(struct arena *arena, const struct change *change)
{
    return object_path(arena, &(struct object){change->id});
}

const char *change_title(struct arena *arena, const struct change *change)
{
    return TEXT("%.*s/%.*s", SV(change->id.kind), SV(change->id.name));
}

const char *describe_value(struct arena *arena, const struct node *value)
{
    struct buf text = {0};
    if (!value)
        return "unset";
    if (node_text(value).len)
        buf_add(&text, node_text(value));
    else
        emit_flow(&text, &style_yaml, NULL, node_flatten(arena, value), 0);
    if (text.len > LONGEST_VALUE) {
        for (text.len = LONGEST_VALUE; text.len && ((unsigned char)text.ptr[text.len] & 0xC0) == 0x80;)
            text.len--;
        buf_puts(&text, "...");
    }
    return buf_finish(&text, arena).ptr;
}

static const char *template_names(struct arena *arena, const struct node *templates)
{
    struct node *names = value_list(arena);
    for (size_t i = 0; i < node_items(templates); i++)
        value_push(arena, names, value_string(arena, template_name(node_item(templates, i))));
    return describe_value(arena, names);
}

/* A template goes by its name, which its index does not tell. */
const char *describe_field_name(struct arena *arena, const struct change *change,
                                const struct field_change *field)
{
    const struct path *path = &field->path;
    struct buf text = {0};
    struct path rest = *path;
    if (path->len > 3 && str_is(str_of(path->steps[1].key), "volumeClaimTemplates")) {
        buf_printf(&text, "the claim template %.*s's ",
                   SV(template_name(node_item(change->next->templates, path->steps[2].index))));
        rest.len -= 3;
        memmove(rest.steps, rest.steps + 3, rest.len * sizeof *rest.steps);
    }
    path_print(&text, &rest);
    return buf_finish(&text, arena).ptr;
}

/* The entries of a mapping that another does not have alike, at any depth. NULL if there is none. Both are
 * flattened. */
static const struct node *difference(struct arena *arena, const struct node *map, const struct node *other)
{
    if (!node_entries(map) || !node_entries(other))
        return map;
    struct node *rest = value_map(arena);
    struct entry_pairs entries = value_pair_entries(arena, map, other);
    for (size_t i = 0; i < entries.len; i++)
        if (!node_equal(entries.at[i].a, entries.at[i].b))
            value_put(arena, rest, entries.at[i].key, difference(arena, entries.at[i].a, entries.at[i].b));
    return node_entries(rest) ? rest : NULL;
}

/* A long mapping would be cut short before the entry that changes. */
static const char *describe_side(struct arena *arena, const struct node *value, const struct node *other)
{
    const char *whole = describe_value(arena, value);
    const struct node *rest = difference(arena, node_flatten(arena, value), node_flatten(arena, other));
    const char *part = rest ? describe_value(arena, rest) : whole;
    bool is_long = strlen(whole) + strlen(describe_value(arena, other)) > LONGEST_VALUE;
    return is_long && strcmp(whole, part) != 0 ? TEXT("%s among others", part) : whole;
}

const char *describe_field(struct arena *arena, const struct change *change, const struct field_change *field)
{
    const char *name = describe_field_name(arena, change, field);
    const char *why = field->why ? TEXT(" (%s)", field->why) : "";
    if (!field->old && !field->new)
        return TEXT("%s is dropped%s", name, why);
    if (field->topic == TOPIC_TEMPLATE_LIST)
        return TEXT("%s changes from %s to %s%s", name, template_names(arena, field->old),
                    template_names(arena, field->new), why);
    return TEXT("%s changes from %s to %s%s", name, describe_side(arena, field->old, field->new),
                describe_side(arena, field->new, field->old), why);
}

const char *describe_rejection(struct arena *arena, const struct change *change)
{
    const char *first = NULL;
    size_t more = 0;
    for (size_t i = 0; i < change->fields.len; i++) {
        if (change->fields.at[i].verdict != FIELD_REJECTED)
            continue;
        more += first != NULL;
        first = first ? first : describe_field(arena, change, &change->fields.at[i]);
    }
    return more ? TEXT("%s, and %zu more %s", first, more, more == 1 ? "field" : "fields") : first;
}

static const char *describe_cause(struct arena *arena, const struct cause *cause, const char *it);

/* "its Namespace apps", "the CustomResourceDefinition NAME", or KIND/NAME. */
static const char *describe_source(struct arena *arena, const struct cause *cause, const char *whose)
{
    const struct subject *id = &cause->from->item->id;
    const char *title = cause->how == DELETED_WITH_NAMESPACE ? TEXT("%s Namespace %.*s", whose, SV(id->name))
                        : cause->how == DELETED_WITH_DEFINITION
                            ? TEXT("the CustomResourceDefinition %.*s", SV(id->name))
                            : TEXT("%.*s/%.*s", SV(id->kind), SV(id->name));
    return describe_cause(arena, cause->from, title);
}

static const char *describe_uninstall(struct arena *arena, const struct cause *cause, const char *it)
{
    const char *owner = owner_title(arena, cause->by);
    const struct cause *from = cause->from;
    if (str_starts(str_of(cause->detail), "uninstalls"))
        return TEXT("%s %s, and %s with it", owner, cause->detail,
                    cause->item->kind == KIND_CLAIM ? "the claim" : it);
    if (cause->detail || from->how == DELETED_BY_PRUNE || from->how == DELETED_BY_UNINSTALL)
        return TEXT("%s %s, which uninstalls %s", owner, cause->detail ? cause->detail : "is removed", it);
    if (from->how == DELETED_BY_HANDOVER)
        return TEXT("%s moves from %s to %s, and the first may delete it before the second has it, which "
                    "uninstalls %s",
                    owner, owner_title(arena, from->by), owner_title(arena, from->taker), it);
    return TEXT("%s; the end of %s uninstalls %s", describe_cause(arena, from, owner), owner, it);
}

/* `it` is what to call the object that is deleted. */
static const char *describe_cause(struct arena *arena, const struct cause *cause, const char *it)
{
    const char *by = cause->by ? owner_title(arena, cause->by) : "";
    const char *marker = cause->by ? applier_keep_marker(cause->by->applier) : NULL;
    bool is_claim = cause->item->kind == KIND_CLAIM;
    switch (cause->how) {
    case DELETED_BY_UNINSTALL:
        return describe_uninstall(arena, cause, it);
    case DELETED_BY_HANDOVER:
        return TEXT("%s moves from %s to %s, and the first prunes it", it, by,
                    owner_title(arena, cause->taker));
    case DELETED_AS_HOOK:
        return TEXT("%s is a hook (%s), which %s deletes each time that it runs", it, cause->detail, by);
    case DELETED_BY_FORCE:
        if (!cause->rejection)
            return TEXT("with Replace=true and %s, %s deletes %s at every sync", cause->detail, by, it);
        return TEXT("%s, which is rejected, and with %s %s deletes %s to get that through", cause->rejection,
                    cause->detail, by, it);
    case DELETED_BY_ROLLBACK:
        return TEXT("%s adopts %s in an upgrade that is rejected, and the rollback deletes it", by, it);
    case DELETED_WITH_NAMESPACE:
    case DELETED_WITH_DEFINITION:
        return is_claim ? describe_source(arena, cause, "its")
                        : TEXT("%s, and %s with it", describe_source(arena, cause, "the"), it);
    case DELETED_WITH_SET:
        return TEXT("StatefulSet/%.*s has whenDeleted: Delete, and %s", SV(cause->from->item->id.name),
                    describe_cause(arena, cause->from, "that set"));
    case DELETED_WITH_RESOURCE:
        return TEXT("%s, and its claims go with it", describe_source(arena, cause, NULL));
    case DELETED_BY_TRACKING:
        return TEXT("%s; %s tracks objects by a label that the claim inherits, and so prunes the claim too",
                    describe_source(arena, cause, NULL), by);
    case DELETED_BY_SCALING:
    case DELETED_BY_OPERATOR: {
        const struct subject *maker = &record_of(cause->item)->maker->id;
        return TEXT("%.*s/%.*s %s, so its operator deletes the claim%s", SV(maker->kind), SV(maker->name),
                    cause->rejection, cause->spares_data ? ", and the claims that stay have the data" : "");
    }
    default:
        return TEXT("%s %s without %s, so %s deletes it", it,
                    cause->detail ? cause->detail : "leaves the manifests", marker ? marker : "a keep marker",
                    by);
    }
}

static const char *describe_scaling(struct arena *arena, const struct change *set)
{
    if (stateful_set_first_ordinal(set->old) != stateful_set_first_ordinal(set->next))
        return TEXT("%s has whenScaled: Delete, and spec.ordinals.start changes from %zu to %zu",
                    change_title(arena, set), stateful_set_first_ordinal(set->old),
                    stateful_set_first_ordinal(set->next));
    return TEXT("%s has whenScaled: Delete, and spec.replicas changes from %zu to %zu",
                change_title(arena, set), change_old_replicas(set), change_next_replicas(set));
}

const char *describe_deletion(struct arena *arena, const struct change *change)
{
    const char *text = change->deletion == DELETED_BY_SCALING && change->made.set
                           ? describe_scaling(arena, change->made.set)
                           : describe_cause(arena, change->cause, "it");
    if (change->discord)
        text = TEXT("%s (%s)", text, change->discord);
    return cause_assumption(change->cause) ? TEXT("%s (assumed: %s)", text, cause_assumption(change->cause))
                                           : text;
}

static const char *describe_claim(struct arena *arena, const struct change *claim)
{
    const struct object *set = claim->next_made.set ? claim->next_made.set->next : NULL;
    const struct node *root = claim->next ? claim->next->root
                              : set       ? node_item(set->templates, claim->next_made.template)
                                          : NULL;
    const char *path = change_path(arena, claim);
    if (claim->old || !root)
        return TEXT("the claim %s", path);
    if (NODE_AT(root, "spec", "dataSource") || NODE_AT(root, "spec", "dataSourceRef"))
        return TEXT("the new claim %s, which is filled from a data source", path);
    struct str volume = TEXT_AT(root, "spec", "volumeName");
    return volume.len ? TEXT("the new claim %s, which asks for the volume %.*s", path, SV(volume))
                      : TEXT("the empty %s", path);
}

/* A volume with no source is an emptyDir. */
static struct str source_of(const struct node *volume)
{
    for (size_t i = 0; i < node_entries(volume); i++)
        if (!str_is(node_key(volume, i), "name") && node_value(volume, i))
            return node_key(volume, i);
    return STR("emptyDir");
}

const char *describe_relocation(struct arena *arena, const struct relocation *relocation)
{
    const char *user = change_title(arena, relocation->successor);
    const struct container_mount *before = &relocation->before;
    const struct container_mount *after = &relocation->after;
    const char *where = before->mount_path.len ? TEXT(" at %.*s", SV(before->mount_path)) : "";
    switch (relocation->type) {
    case ONTO_CLAIM:
        return TEXT("%s starts on %s", user, describe_claim(arena, relocation->claim));
    case ONTO_OTHER_VOLUME:
        return TEXT("%s gets a volume of the type %.*s%s instead", user,
                    SV(source_of(node_item(relocation->successor->next->volumes, after->pod_volume))), where);
    case ONTO_OTHER_FOLDER:
        return TEXT("in the container %.*s of %s, the subPath%s changes from %.*s to %.*s",
                    SV(after->container), user, where, SV(str_or(before->sub_path, STR("unset"))),
                    SV(str_or(after->sub_path, STR("unset"))));
    case ONTO_OTHER_PATH:
        return TEXT("in the container %.*s of %s, the mountPath changes from %.*s to %.*s",
                    SV(after->container), user, SV(before->mount_path), SV(after->mount_path));
    default:
        if (before->sub_path.len)
            return TEXT("%s no longer mounts its folder %.*s%s", user, SV(before->sub_path), where);
        return TEXT("%s no longer mounts it%s", user, where);
    }
}

static const char *user_title(struct arena *arena, const struct change *workload,
                              const struct custom_mount *foreign)
{
    return workload ? change_title(arena, workload) : TEXT("%.*s/%.*s", SV(foreign->kind), SV(foreign->name));
}

static const char *describe_candidates(struct arena *arena, const struct change *claim)
{
    struct buf text = {0};
    size_t count = 0;
    for (const struct link *link = claim->candidates; link && count <= MOST_NAMES; link = link->next, count++)
        buf_printf(&text, "%s%s", count ? ", " : "",
                   count < MOST_NAMES ? change_path(arena, link->value) : "...");
    const struct change *first = claim->candidates->value;
    const char *names = buf_finish(&text, arena).ptr;
    if (!claim->user && !claim->custom_user)
        return TEXT("the dump does not show what mounted it, and %s starts on the new %s",
                    user_title(arena, first->next_user, first->next_custom_user), names);
    for (size_t i = 0; i < claim->relocations.len; i++)
        if (claim->relocations.at[i].type == ONTO_NOTHING)
            return TEXT("%s, and gets the new %s", describe_relocation(arena, &claim->relocations.at[i]),
                        names);
    return TEXT("%s goes, and %s may have taken its place, while these claims are new: %s",
                user_title(arena, claim->user, claim->custom_user),
                user_title(arena, first->next_user, first->next_custom_user), names);
}

const char *describe_users(struct arena *arena, const struct change *claim)
{
    if (claim->candidates)
        return describe_candidates(arena, claim);
    for (size_t i = 0; i < claim->relocations.len; i++)
        if (claim->relocations.at[i].type != ONTO_OTHER_FOLDER)
            return describe_relocation(arena, &claim->relocations.at[i]);
    if (claim->custom_move)
        return TEXT("%s mounts %.*s instead", user_title(arena, NULL, claim->custom_move),
                    SV(claim->custom_move->claim));
    if (claim->named_successor)
        return TEXT("its successor is %s", describe_claim(arena, claim->named_successor));
    bool is_gone = claim->deletion && !claim->next && (claim->next_user || claim->next_custom_user);
    return is_gone ? TEXT("%s still mounts it", user_title(arena, claim->next_user, claim->next_custom_user))
                   : NULL;
}

const char *describe_staying(const struct change *claim)
{
    if (claim->taken_volume)
        return "goes Lost";
    return claim->is_owner_unknown ? "keeps its data unless its owner prunes it" : "stays with its data";
}
