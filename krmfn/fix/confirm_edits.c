#include "fix/confirm_edits.h"

#include "edit/refusals.h"
#include "kube/names.h"
#include "repo/files/data.h"
#include "yaml/scalar.h"
#include "yaml/value.h"

#define REMEDY                                                                                 \
    "No file is changed. Make the edit in the patch that gets in its way, or mark the object " \
    "claimpin.dev/skip: "                                                                      \
    "\"true\"."

static bool is_blank(const struct node *node)
{
    return node_is_null(node) || (node->kind != NODE_SCALAR && !node->len);
}

/* kustomize writes numbers in its own way, such as 420 for 0644. */
static bool is_typed(const struct node *node)
{
    return !(node->flags & NODE_STRING) && scalar_looks_typed(node_text(node));
}

/* The first field in which two flat trees differ, or NULL. kustomize drops what is null or empty. */
static const char *difference(struct arena *arena, const struct node *a, const struct node *b)
{
    if (is_blank(a) && is_blank(b))
        return NULL;
    if (is_blank(a) || is_blank(b) || a->kind != b->kind || (a->kind == NODE_LIST && a->len != b->len))
        return "";
    if (a->kind == NODE_SCALAR)
        return str_equal(node_text(a), node_text(b)) || (is_typed(a) && is_typed(b)) ? NULL : "";
    for (size_t i = 0; i < node_items(a); i++) {
        const char *below = difference(arena, node_item(a, i), node_item(b, i));
        if (below)
            return str_format(arena, "[%zu]%s", i, below).ptr;
    }
    for (size_t i = 0; i < node_entries(a) + node_entries(b); i++) {
        struct str key = i < a->len ? node_key(a, i) : node_key(b, i - a->len);
        const char *below =
            i < a->len || !node_get(a, key) ? difference(arena, node_get(a, key), node_get(b, key)) : NULL;
        if (below)
            return str_format(arena, ".%.*s%s", SV(key), below).ptr;
    }
    return NULL;
}

static struct key key_of(const struct subject *id)
{
    return KEY(id->kind, id->namespace, id->name);
}

static bool fail(struct findings *findings, struct place place, const char *what)
{
    findings_add(findings, &rule_built_apart, ERROR, place, "with the edits in the files, %s", what)->remedy =
        REMEDY;
    return false;
}

/* An edit of commonAnnotations reaches every object of its kustomization, and their pod templates. */
static void expect_common_values(const struct edit_trace *trace, struct node *meant, const struct node *found)
{
    struct str value = TEXT_AT(found, ARGOCD_SYNC_OPTIONS);
    if (value.len && texts_have(&trace->common_values, value) && NODE_AT(meant, ARGOCD_SYNC_OPTIONS))
        data_set(trace->analysis->arena, meant, STR(ARGOCD_SYNC_OPTIONS),
                 NODE_AT(found, ARGOCD_SYNC_OPTIONS));
    for (size_t i = 0; i < node_entries(meant); i++)
        expect_common_values(trace, &meant->children[2 * i + 1], node_get(found, node_key(meant, i)));
}

static bool check_object(const struct edit_trace *trace, const struct object_state *state,
                         const struct link *twins, struct findings *findings)
{
    struct arena *arena = findings->arena;
    struct place place = object_place(state->object);
    if (state_is_dropped(state))
        return !twins || fail(findings, place, "it is still rendered");
    struct node draft = state_draft(arena, state);
    struct node *meant = node_flatten(arena, &draft);
    if (twins)
        expect_common_values(trace, meant, ((const struct rendered *)twins->value)->root);
    const char *field = "";
    for (; twins && field; twins = twins->next)
        field = difference(arena, meant, node_flatten(arena, ((const struct rendered *)twins->value)->root));
    return !field || fail(findings, place,
                          *field ? str_format(arena, "its %s does not come out as intended", field + 1).ptr
                                 : "it is no longer rendered");
}

bool confirm_unit(const struct edit_trace *trace, const struct unit *unit, const struct repo *after,
                  struct findings *findings)
{
    struct arena *arena = findings->arena;
    const struct unit *twin = unit->owner.parent ? repo_unit(after, &unit->owner.id) : after->units.at[0];
    struct dict objects = {0};
    bool ok = true;
    if (!unit->objects.len || (unit_is_release(unit) && !edit_trace_release(trace, unit)))
        return true;
    if (!twin) /* its parent has failed, which says why */
        return repo_hides(after, &unit->owner) ||
               fail(findings, unit->owner.place, "it is no longer applied");
    if (twin->unexamined && (!unit->unexamined || !twin->objects.len))
        return fail(findings, unit->owner.place,
                    str_format(arena, "it no longer renders: %s", twin->unexamined).ptr);
    for (size_t i = 0; i < twin->objects.len; i++)
        dict_add(arena, &objects, key_of(&twin->objects.at[i]->id), twin->objects.at[i]);
    for (size_t i = 0; i < unit->objects.len; i++) {
        const struct object_state *state = notes_get(&trace->states, unit->objects.at[i]);
        struct subject id = unit->objects.at[i]->id;
        if (!state)
            continue;
        id.name = state->object->id.name; /* which carry-over may have changed */
        ok &= check_object(trace, state, dict_find(&objects, key_of(&id)), findings);
    }
    return ok;
}

/* A kustomization may give them its labels, so only what ties them is compared. */
bool confirm_created(const struct edit_trace *trace, const struct repo *after, struct findings *findings)
{
    const struct analysis *analysis = trace->analysis;
    struct dict objects = {0};
    bool ok = true;
    for (size_t i = 0; i < after->units.len; i++)
        for (size_t j = 0; j < after->units.at[i]->objects.len; j++)
            dict_add(findings->arena, &objects, key_of(&after->units.at[i]->objects.at[j]->id),
                     after->units.at[i]->objects.at[j]);
    for (size_t i = 0; i < analysis->claims.len; i++) {
        const struct object_state *state = &analysis->claims.at[i]->state;
        if (state->object->origin != ORIGIN_CREATED)
            continue;
        const struct link *twin = dict_find(&objects, key_of(&state->object->id));
        struct node draft = state_draft(findings->arena, state);
        if (!twin)
            ok = fail(findings, object_place(state->object), "the new claim gets another name or namespace");
        else if (difference(findings->arena, node_flatten(findings->arena, NODE_AT(&draft, "spec")),
                            node_flatten(findings->arena,
                                         NODE_AT(((const struct rendered *)twin->value)->root, "spec"))))
            ok = fail(findings, object_place(state->object),
                      "the new claim's spec does not come out as intended");
    }
    return ok;
}
