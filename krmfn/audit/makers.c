/* Custom resources stand for claims that no manifest shows. Only a dump has those. */
#include "audit/steps.h"

/* A claim in the dump, under a name that leads to its maker. */
struct trace {
    const struct object *claim;
    struct str key; /* a label, or the kind of an ownerReference */
    struct str name;
};

struct search {
    struct audit *audit;
    struct notes *listed;
    VEC(const char *) labels; /* those that the makers in the input go by */
    struct table traces;
};

static uint64_t trace_hash(struct str key, struct str name, struct str namespace)
{
    return str_hash(str_hash(str_hash(0, key), name), namespace);
}

static void add_trace(struct search *search, struct trace trace)
{
    struct arena *arena = search->audit->arena;
    if (trace.name.len)
        table_add(arena, &search->traces, trace_hash(trace.key, trace.name, trace.claim->id.namespace),
                  arena_copy(arena, &trace, sizeof trace));
}

static void trace_claim(struct search *search, const struct object *claim)
{
    const struct node *owners = NODE_AT(claim->root, "metadata", "ownerReferences");
    for (size_t i = 0; i < node_items(owners); i++)
        add_trace(search, (struct trace){claim, TEXT_AT(node_item(owners, i), "kind"),
                                         TEXT_AT(node_item(owners, i), "name")});
    for (size_t i = 0; i < search->labels.len; i++)
        add_trace(search, (struct trace){claim, str_of(search->labels.at[i]),
                                         TEXT_AT(claim->root, "metadata", "labels", search->labels.at[i])});
}

/* Returns whether the dump has any, even if a row of another maker shows them. */
static bool list_traced(struct search *search, const struct custom_resource *maker, struct str key)
{
    const struct subject *id = &maker->id;
    bool has_any = false;
    for (const struct link *link = table_find(&search->traces, trace_hash(key, id->name, id->namespace));
         link; link = link->next) {
        const struct trace *trace = link->value;
        const struct object *live = trace->claim;
        if (!str_equal(trace->key, key) || !str_equal(trace->name, id->name) ||
            !str_equal(live->id.namespace, id->namespace))
            continue;
        has_any = true;
        if (notes_get(search->listed, live))
            continue;
        struct audited *claim = audit_new(search->audit, live->id, NULL, live, maker->owner);
        claim->maker = maker;
        claim->place = (struct place){maker->source, maker->offset, id};
        VEC_PUSH(search->audit->arena, search->audit->claims, claim);
        notes_put(search->audit->arena, search->listed, live, claim);
    }
    return has_any;
}

static void list_operator(struct search *search, const struct custom_resource *maker)
{
    bool is_shown = list_traced(search, maker, maker->id.kind);
    is_shown |= list_traced(search, maker, str_of(maker->maker->label));
    if (is_shown)
        return;
    const char *reason = "its operator makes claims, which only --live can show";
    if (snapshot_has(search->audit->live, KIND_CLAIM))
        reason =
            maker->id.namespace.len
                ? "its operator makes claims, and none in the dump is known to be one of them"
                : "its operator makes claims, which cannot be found in the dump without its namespace (-n)";
    audit_skip(search->audit, maker->id, reason);
}

static void list_applier(struct search *search, const struct custom_resource *applier)
{
    struct audit *audit = search->audit;
    if (repo_unit(audit->repo, &applier->id))
        return;
    audit_skip(audit, applier->id,
               applier->maker->is_followed && !applier->owner
                   ? "a stream does not show what it applies; --repo renders it"
                   : "its controller makes what it applies, in the cluster");
}

static void collect_label(struct search *search, const char *label)
{
    for (size_t i = 0; i < search->labels.len; i++)
        if (search->labels.at[i] == label)
            return;
    if (label)
        VEC_PUSH(search->audit->arena, search->labels, label);
}

void audit_list_makers(struct audit *audit, struct notes *listed)
{
    const struct custom_resources *makers = &audit->analysis->scene.input->claim_makers;
    const struct objects *claims = &audit->live->of[KIND_CLAIM];
    struct search search = {audit, listed};
    for (size_t i = 0; i < makers->len; i++)
        collect_label(&search, makers->at[i].maker->label);
    for (size_t i = 0; makers->len && i < claims->len; i++)
        trace_claim(&search, claims->at[i]);
    for (size_t i = 0; i < makers->len; i++)
        (makers->at[i].maker->is_applier ? list_applier : list_operator)(&search, &makers->at[i]);
}
