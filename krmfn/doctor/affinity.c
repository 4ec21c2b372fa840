#include "doctor/affinity.h"

#include "yaml/compare.h"

static const struct node *terms_of(const struct object *volume)
{
    return NODE_AT(volume->root, "spec", "nodeAffinity", "required", "nodeSelectorTerms");
}

bool affinity_is_set(const struct object *volume)
{
    return node_items(terms_of(volume)) > 0;
}

bool affinity_is_void(const struct object *volume)
{
    const struct node *terms = terms_of(volume);
    for (size_t i = 0; i < node_items(terms); i++)
        if (node_items(NODE_AT(node_item(terms, i), "matchFields")) &&
            !node_items(NODE_AT(node_item(terms, i), "matchExpressions")))
            return true;
    return false;
}

static bool take_first(void *context, const struct object *node)
{
    (void)context;
    return node != NULL;
}

struct answer {
    const struct node *terms;
    bool allows;
};

bool affinity_allows_any(struct arena *arena, const struct object *volume, struct nodes *nodes)
{
    struct answer answer = {terms_of(volume), affinity_is_void(volume)};
    uint64_t digest = node_digest(answer.terms);
    for (const struct link *link = table_find(&nodes->answers, digest); link; link = link->next) {
        const struct answer *known = link->value;
        if (node_equal(known->terms, answer.terms))
            return known->allows;
    }
    for (size_t i = 0; !answer.allows && i < node_items(answer.terms); i++) {
        const struct node *term = node_item(answer.terms, i);
        answer.allows = node_items(NODE_AT(term, "matchExpressions")) &&
                        labelled_visit(&nodes->labelled, term, take_first, NULL);
    }
    table_add(arena, &nodes->answers, digest, arena_copy(arena, &answer, sizeof answer));
    return answer.allows;
}

static const struct node *find_listing(const struct node *expressions, const char *key)
{
    for (size_t i = 0; i < node_items(expressions); i++) {
        const struct node *expression = node_item(expressions, i);
        if (str_is(TEXT_AT(expression, "operator"), "In") && str_is(TEXT_AT(expression, "key"), key))
            return expression;
    }
    return NULL;
}

/* Drivers have labels of their own for a node, as openebs.io/nodename. One such as disk: ssd names none. */
static const struct node *find_node_listing(const struct node *expressions)
{
    for (size_t i = 0; i < node_items(expressions); i++) {
        const struct node *expression = node_item(expressions, i);
        struct str name = TEXT_AT(expression, "key");
        struct str prefix;
        str_cut(name, '/', &prefix, &name);
        if (str_is(TEXT_AT(expression, "operator"), "In") &&
            str_in(name, KEYS("host", "hostname", "node", "nodeid", "nodename")))
            return expression;
    }
    return NULL;
}

struct hosts affinity_hosts(struct arena *arena, const struct object *volume)
{
    const struct node *terms = terms_of(volume);
    struct hosts hosts = {0};
    for (size_t i = 0; i < node_items(terms); i++) {
        const struct node *expressions = NODE_AT(node_item(terms, i), "matchExpressions");
        const struct node *listing = find_listing(expressions, "kubernetes.io/hostname");
        listing = listing ? listing : find_node_listing(expressions);
        const struct node *values = NODE_AT(listing, "values");
        if (!node_items(values))
            return (struct hosts){0};
        for (size_t n = 0; n < node_items(values); n++) {
            struct host host = {TEXT_AT(listing, "key"), node_text(node_item(values, n))};
            if (!host.value.len)
                return (struct hosts){0};
            VEC_PUSH(arena, hosts, host);
        }
    }
    return hosts;
}
