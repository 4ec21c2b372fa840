#include "doctor/repair.h"

#include <assert.h>

#include "claims/snapshot.h"
#include "yaml/value.h"

/* The scheduler keeps updating a Pending pod, so its version says nothing. */
static struct str version_of(const struct object *object)
{
    return object->kind == KIND_POD ? STR("") : TEXT_AT(object->root, "metadata", "resourceVersion");
}

static const struct node *identity_of(struct arena *arena, const struct object *object)
{
    struct node *fields = value_map(arena);
    value_put_text(arena, fields, "/metadata/uid", object_uid(object));
    value_put_text(arena, fields, "/metadata/resourceVersion", version_of(object));
    value_put_text(arena, fields, "/status/phase", object_phase(object));
    value_put_text(arena, fields, "/spec/claimRef/uid", volume_ref(object, "uid"));
    if (!fields->len)
        value_put_text(arena, fields, "/metadata/name", object->id.name);
    return fields;
}

void repair_expect_unchanged(struct repair *repair, const struct object *object)
{
    VEC_PUSH(repair->arena, repair->premises,
             (struct premise){PREMISE_UNCHANGED, object->kind, object->id.namespace, object->id.name, object,
                              identity_of(repair->arena, object)});
}

bool repair_may_be_uid(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!char_is_digit(text.ptr[i]) && !char_is_letter(text.ptr[i]) && text.ptr[i] != '-')
            return false;
    return true;
}

void repair_expect_none(struct repair *repair, enum premise_type type, enum kind kind, struct str scope,
                        struct str value)
{
    /* A claimRef may hold any text, but an object's uid comes from the API server. */
    if (!value.len || (type == PREMISE_NO_UID && !repair_may_be_uid(value)))
        return;
    if (texts_add(repair->arena, &repair->absent,
                  str_format(repair->arena, "%d %d %zu %.*s%.*s", (int)type, (int)kind, scope.len, SV(scope),
                             SV(value))))
        VEC_PUSH(repair->arena, repair->premises, (struct premise){type, kind, scope, value});
}

static void add_operation(struct repair *repair, const char *op, struct str pointer, const struct node *value)
{
    struct arena *arena = repair->arena;
    struct node *operation = value_entry(arena, "op", value_string(arena, str_of(op)));
    value_put_text(arena, operation, "path", pointer);
    value_put(arena, operation, STR("value"), value);
    assert(repair->patches.len);
    value_push(arena, repair->patches.at[repair->patches.len - 1].body, operation);
}

void repair_test(struct repair *repair, const char *pointer, const struct node *value)
{
    if (value)
        add_operation(repair, "test", str_of(pointer), node_flatten(repair->arena, value));
}

void repair_set(struct repair *repair, const char *pointer, const struct node *value)
{
    add_operation(repair, "add", str_of(pointer), value);
}

void repair_patch(struct repair *repair, const struct object *object)
{
    struct arena *arena = repair->arena;
    const struct node *fields = identity_of(arena, object);
    repair_expect_unchanged(repair, object);
    notes_put(arena, &repair->changed, object, repair);
    VEC_PUSH(arena, repair->patches, (struct request){object, value_list(arena)});
    for (size_t i = 0; i < node_entries(fields); i++)
        add_operation(repair, "test", node_key(fields, i), node_value(fields, i));
    if (object->kind != KIND_VOLUME)
        return;
    if (!volume_ref(object, "uid").len)
        repair_test(repair, "/spec/claimRef", NODE_AT(object->root, "spec", "claimRef"));
    repair_set(repair, "/spec/persistentVolumeReclaimPolicy", value_string(arena, STR("Retain")));
}

/* kubectl decodes and tidies a raw URL before it sends it, so escaping these would not be enough. */
static bool is_path_segment(struct str text)
{
    return text.len && !str_starts(text, ".") && !str_contains(text, "/") && !str_contains(text, "%");
}

bool repair_can_delete(const struct object *object)
{
    return object_uid(object).len && is_path_segment(object->id.namespace) &&
           is_path_segment(object->id.name);
}

void repair_delete(struct repair *repair, const struct object *object)
{
    struct arena *arena = repair->arena;
    assert((object->kind == KIND_CLAIM || object->kind == KIND_POD) && repair_can_delete(object));
    if (repair_changes(repair, object))
        return;
    notes_put(arena, &repair->changed, object, repair);
    struct node *preconditions = value_entry(arena, "uid", value_string(arena, object_uid(object)));
    value_put_text(arena, preconditions, "resourceVersion", version_of(object));
    struct node *options = value_entry(arena, "apiVersion", value_string(arena, STR("v1")));
    value_put_text(arena, options, "kind", STR("DeleteOptions"));
    value_put(arena, options, STR("preconditions"), preconditions);
    struct request change = {object, options};
    repair_expect_unchanged(repair, object);
    VEC_PUSH(arena, repair->deletions, change);
    struct request *at = repair->deletions.at;
    for (size_t i = repair->deletions.len - 1;
         i > 0 && object->kind == KIND_CLAIM && at[i - 1].object->kind == KIND_POD; i--) {
        at[i] = at[i - 1];
        at[i - 1] = change;
    }
}

bool repair_changes(const struct repair *repair, const struct object *object)
{
    return notes_get(&repair->changed, object);
}
