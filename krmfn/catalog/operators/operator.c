#include "catalog/operators/operator.h"

#include "catalog/operators/expression.h"
#include "kube/names.h"
#include "yaml/draft.h"
#include "yaml/value.h"

struct expansion {
    struct expression_scope scope;
    const struct object *resource;
    const struct claim_part *part;
    struct made_claims *made;
    size_t *tries; /* items that were looked at, which bounds the work on lists that multiply */
};

#define TOO_MANY "it asks for more than 1000 claims"

const struct operator_kind *operator_kind_of(struct str api_version, struct str kind)
{
    struct str group;
    struct str version;
    if (!str_cut(api_version, '/', &group, &version))
        return NULL;
    for (const struct operator_info *const *info = operator_catalog; *info; info++)
        for (const struct operator_kind *known = (*info)->kinds; known->kind; known++)
            if (str_is(kind, known->kind) && str_is(group, known->group))
                return known;
    return NULL;
}

static const struct node *value_of(const struct expansion *at, const char *value)
{
    return expression_value(&at->scope, str_of(value));
}

static struct str text_of(const struct expansion *at, const char *text)
{
    return expression_text(&at->scope, str_of(text));
}

/* `maps` is a map, or a list of maps. */
static void add_entries(struct arena *arena, struct node *all, const struct node *maps)
{
    for (size_t i = 0; i < node_items(maps); i++)
        add_entries(arena, all, node_item(maps, i));
    for (size_t i = 0; i < node_entries(maps); i++)
        value_put(arena, all, node_key(maps, i), node_value(maps, i));
}

/* Later maps win, as the last of duplicate keys does. */
static struct node *map_of(const struct expansion *at, const char *values)
{
    struct arena *arena = at->scope.arena;
    struct node *all = value_map(arena);
    for (struct str rest = str_of(values), value; expression_next(&rest, ",", &value);)
        add_entries(arena, all, node_flatten(arena, expression_value(&at->scope, value)));
    return node_flatten(arena, all);
}

static void override(struct arena *arena, struct node *map, struct path path, const struct node *value)
{
    if (value)
        draft_set(arena, map, &path, node_flatten(arena, value));
}

static struct node *spec_of(const struct expansion *at)
{
    struct arena *arena = at->scope.arena;
    const struct claim_part *part = at->part;
    const struct node *written = value_of(at, part->spec);
    struct node *spec = value_map(arena);
    for (const char *const *key =
             KEYS("accessModes", "resources", "storageClassName", "volumeName", "volumeMode", "selector",
                  "dataSource", "dataSourceRef", "volumeAttributesClassName");
         *key; key++)
        override(arena, spec, PATH(*key), NODE_AT(written, *key));
    const struct node *size = value_of(at, part->size);
    if (!node_text(size).len)
        size = NODE_AT(spec, "resources", "requests", "storage");
    if (!size)
        size = value_of(at, part->default_size);
    override(arena, spec, PATH("resources", "requests", "storage"), size);
    override(arena, spec, PATH("storageClassName"), value_of(at, part->class));
    override(arena, spec, PATH("selector"), value_of(at, part->selector));
    override(arena, spec, PATH("selector", "matchLabels"), value_of(at, part->match_labels));

    const struct node *modes = value_of(at, part->modes);
    if (!modes && !node_items(NODE_AT(spec, "accessModes")))
        modes = value_string(arena, STR("ReadWriteOnce"));
    if (node_is(modes, NODE_SCALAR)) {
        struct node *list = value_list(arena);
        value_push(arena, list, modes);
        modes = list;
    }
    override(arena, spec, PATH("accessModes"), modes);
    return spec;
}

static struct node *labels_of(const struct expansion *at, const char *values)
{
    struct arena *arena = at->scope.arena;
    struct node *labels = map_of(at, values);
    if (at->made->kind->label)
        override(arena, labels, PATH(at->made->kind->label), value_of(at, "name"));
    struct str own = str_of(at->part->own_labels);
    for (struct str label, key; expression_next(&own, ",", &label) && str_cut(label, '=', &key, &label);)
        override(arena, labels, PATH(str_copy(arena, key).ptr),
                 value_string(arena, expression_text(&at->scope, label)));
    return labels;
}

static const struct object *claim_of(const struct expansion *at, const struct node *spec,
                                     const struct node *annotations)
{
    struct arena *arena = at->scope.arena;
    const struct object *resource = at->resource;
    struct node *metadata = value_entry(arena, "name", value_string(arena, text_of(at, at->part->name)));
    struct node *labels = labels_of(at, at->part->labels);
    value_put_text(arena, metadata, "namespace", resource->id.namespace);
    value_put(arena, metadata, STR("labels"), labels->len ? labels : NULL);
    value_put(arena, metadata, STR("annotations"), annotations->len ? annotations : NULL);
    struct node *root = value_entry(arena, "apiVersion", value_string(arena, STR("v1")));
    value_put_text(arena, root, "kind", STR("PersistentVolumeClaim"));
    value_put(arena, root, STR("metadata"), metadata);
    value_put(arena, root, STR("spec"), spec);
    root->start = resource->root->start;

    struct object *claim = object_new(arena, root, STR("v1"), STR("PersistentVolumeClaim"));
    claim->id.package_file = resource->id.package_file;
    claim->id.waived = resource->id.waived;
    claim->origin = resource->origin;
    claim->document = resource->document;
    claim->item = resource->item;
    claim->folder = resource->folder;
    claim->overlays = resource->overlays;
    claim->owner = resource->owner;
    return claim;
}

static struct claim_end end_of(const struct expansion *at, const struct deletion_rule *rule)
{
    enum truth deletes = expression_holds(&at->scope, str_of(rule->when));
    return (struct claim_end){deletes != TRUTH_NO,
                              deletes != TRUTH_NO ? rule->keep_by : NULL,
                              deletes == TRUTH_MAYBE
                                  ? "a variable in the resource tells its operator to delete claims"
                                  : rule->assumption,
                              rule->spares_data,
                              rule->races_foreground,
                              rule->by_operator};
}

static size_t replicas_of(const struct expansion *at)
{
    const struct node *written = value_of(at, at->part->count);
    size_t count = 1;
    return !written || str_to_count(node_text(written), &count) ? count : REPLICAS_UNKNOWN;
}

static void add_series(struct expansion *at)
{
    struct arena *arena = at->scope.arena;
    const struct claim_part *part = at->part;
    size_t replicas = replicas_of(at);
    size_t count = replicas && replicas != REPLICAS_UNKNOWN ? replicas : 1;
    if (count > OPERATOR_MAX_CLAIMS - at->made->len) {
        at->made->doubt = TOO_MANY;
        count = OPERATOR_MAX_CLAIMS - at->made->len;
    }
    if (!count)
        return;
    at->scope.ordinal = STR("#");
    const struct node *written = value_of(at, part->size);
    struct made_claim made = {
        at->resource,
        part,
        .written = written ? written : value_of(at, part->spec),
        .series = text_of(at, part->series),
        .replicas = replicas,
        .group = text_of(at, part->group),
        .glob = text_of(at, part->name),
        .pod = {labels_of(at, part->pod_labels), map_of(at, part->pod_annotations),
                text_of(at, part->pod_volume),
                replicas && !expression_holds(&at->scope, str_of(part->pod_stopped))},
        .with_resource = end_of(at, &part->with_resource),
        .on_scale_down = end_of(at, &part->on_scale_down),
        .on_removal = end_of(at, &part->on_removal),
        .removal_refused = part->removal_refused,
    };
    made.is_pattern = str_contains(made.glob, "*");
    if (expression_holds(&at->scope, str_of(part->flaw.when)) == TRUTH_YES)
        made.flaw = text_of(at, part->flaw.text).ptr;
    const struct node *spec = spec_of(at);
    const struct node *annotations = map_of(at, part->annotations);
    str_to_count(node_text(value_of(at, part->first)), &made.ordinal);
    for (; count--; made.ordinal++, made.index++) {
        at->scope.ordinal = str_format(arena, "%zu", made.ordinal);
        made.key = str_format(arena, "%.*s/%zu", SV(made.series), made.ordinal);
        made.claim = claim_of(at, spec, annotations);
        VEC_PUSH(arena, *at->made, made);
    }
}

static bool may_go_on(const struct expansion *at)
{
    if (++*at->tries <= (size_t)4 * OPERATOR_MAX_CLAIMS)
        return true;
    at->made->doubt = TOO_MANY;
    return false;
}

static void add_repeats(struct expansion at)
{
    if (at.part->when && expression_holds(&at.scope, str_of(at.part->when)) == TRUTH_NO)
        return;
    const struct node *written = value_of(&at, at.part->repeat);
    size_t repeats = 1;
    if (written && !str_to_count(node_text(written), &repeats))
        at.made->doubt = "its number of shards or volumes is not a plain number";
    do
        add_series(&at);
    while (++at.scope.repeat < repeats && may_go_on(&at));
}

/* `inner` is what is left of the part's `each`. */
static void add_items(struct expansion at, const struct node *list, struct str inner)
{
    struct str path;
    bool is_nested = expression_next(&inner, "[]", &path);
    at.scope.outer = at.scope.item;
    for (size_t i = 0; i < node_items(list) && may_go_on(&at); i++) {
        at.scope.item = node_item(list, i);
        if (!at.scope.outer)
            at.scope.index = i;
        if (is_nested)
            add_items(at, expression_value(&at.scope, path), inner);
        else
            add_repeats(at);
    }
}

struct made_claims operator_claims(struct arena *arena, const struct object *resource)
{
    struct made_claims made = {operator_kind_of(resource->id.api_version, resource->id.kind)};
    if (!made.kind)
        return made;
    size_t tries = 0;
    for (const struct claim_part *part = made.kind->parts; part->series; part++) {
        struct expansion at = {{arena, resource->root}, resource, part, &made, &tries};
        struct str each = str_of(part->each);
        struct str path;
        if (part->items)
            add_items(at, part->items(arena, resource->root), STR(""));
        else if (expression_next(&each, "[]", &path))
            add_items(at, expression_value(&at.scope, path), each);
        else
            add_repeats(at);
    }
    if (expression_holds(&(struct expression_scope){arena, resource->root}, str_of(made.kind->doubt.when)))
        made.doubt = made.kind->doubt.text;
    return made;
}

/* A wildcard takes all it can, since what follows one is a hyphen or the end. In `#*` the number may leave
 * nothing. */
bool operator_names(const struct made_claim *made, struct str name)
{
    struct str glob = made->glob;
    size_t at = 0;
    for (size_t i = 0; i < glob.len; i++) {
        size_t start = at;
        if (!char_in(glob.ptr[i], "#*"))
            at += at < name.len && name.ptr[at] == glob.ptr[i];
        while (at < name.len &&
               (glob.ptr[i] == '#' ? char_is_digit(name.ptr[at]) : glob.ptr[i] == '*' && name.ptr[at] != '-'))
            at++;
        if (at == start && !(i && glob.ptr[i - 1] == '#' && glob.ptr[i] == '*'))
            return false;
    }
    return at == name.len;
}

bool operator_made(const struct made_claim *made, const struct object *live)
{
    const struct subject *id = &made->resource->id;
    const char *label = operator_kind_of(id->api_version, id->kind)->label;
    return operator_names(made, live->id.name) &&
           !(label && texts_differ(TEXT_AT(live->root, "metadata", "labels", label), id->name));
}
