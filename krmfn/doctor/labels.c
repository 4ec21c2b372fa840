#include "doctor/labels.h"

#include "kube/selector.h"
#include "yaml/value.h"

/* What every match must have: a key with one value, with one of several, or with any. */
struct requirement {
    struct str key;
    const struct node *values;
    size_t objects;
};

static const struct node *labels_of(const struct object *object)
{
    return NODE_AT(object->root, "metadata", "labels");
}

static uint64_t label_hash(struct str key, struct str value)
{
    return str_hash(str_hash(1, key), value);
}

void labelled_add(struct arena *arena, struct labelled *labelled, const struct object *object)
{
    const struct node *labels = node_flatten(arena, labels_of(object));
    VEC_PUSH(arena, labelled->all, object);
    for (size_t i = 0; i < node_entries(labels); i++) {
        struct str key = node_key(labels, i);
        table_add(arena, &labelled->by_label, str_hash(0, key), object);
        table_add(arena, &labelled->by_label, label_hash(key, node_text(node_value(labels, i))), object);
    }
}

const struct object *labelled_with(const struct labelled *labelled, struct str key, struct str value)
{
    const struct link *link = table_find(&labelled->by_label, label_hash(key, value));
    while (link && !str_equal(node_text(node_get(labels_of(link->value), key)), value))
        link = link->next;
    return link ? link->value : NULL;
}

static size_t choices(const struct requirement *requirement)
{
    return node_is(requirement->values, NODE_LIST) ? node_items(requirement->values) : 1;
}

static uint64_t choice_hash(const struct requirement *requirement, size_t index)
{
    const struct node *values = requirement->values;
    if (!values)
        return str_hash(0, requirement->key);
    return label_hash(requirement->key,
                      node_text(node_is(values, NODE_LIST) ? node_item(values, index) : values));
}

static void narrow(const struct labelled *labelled, struct requirement *best, struct requirement other)
{
    for (size_t i = 0; i < choices(&other); i++)
        other.objects += table_count(&labelled->by_label, choice_hash(&other, i));
    if (other.objects < best->objects)
        *best = other;
}

/* The one that the fewest objects meet. It has no key if none rules an object out. */
static struct requirement narrowest(const struct labelled *labelled, const struct node *selector)
{
    const struct node *labels = NODE_AT(selector, "matchLabels");
    const struct node *expressions = NODE_AT(selector, "matchExpressions");
    struct requirement best = {.objects = labelled->all.len};
    for (size_t i = 0; i < node_entries(labels); i++)
        if (!str_is(node_key(labels, i), "<<"))
            narrow(labelled, &best, (struct requirement){node_key(labels, i), node_value(labels, i)});
    for (size_t i = 0; i < node_items(expressions); i++) {
        const struct node *expression = node_item(expressions, i);
        struct str name = TEXT_AT(expression, "operator");
        if (!str_in(name, KEYS("NotIn", "DoesNotExist")))
            narrow(labelled, &best,
                   (struct requirement){TEXT_AT(expression, "key"),
                                        str_is(name, "In") ? NODE_AT(expression, "values") : NULL});
    }
    return best;
}

bool labelled_visit(const struct labelled *labelled, const struct node *selector,
                    bool (*visit)(void *context, const struct object *object), void *context)
{
    struct requirement best = narrowest(labelled, selector);
    for (size_t i = 0; !best.key.len && i < labelled->all.len; i++)
        if (selector_matches(selector, labels_of(labelled->all.at[i])) && visit(context, labelled->all.at[i]))
            return true;
    for (size_t i = 0; best.key.len && i < choices(&best); i++)
        for (const struct link *link = table_find(&labelled->by_label, choice_hash(&best, i)); link;
             link = link->next)
            if (selector_matches(selector, labels_of(link->value)) && visit(context, link->value))
                return true;
    return false;
}
