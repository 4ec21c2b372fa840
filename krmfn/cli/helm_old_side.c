#include "cli/helm_old_side.h"

#include "appliers/applier.h"
#include "base/rules.h"
#include "kube/names.h"

/* Something that tells whose an object is, or an empty text. */
typedef struct str (*sign_reader)(const struct sides *sides, const struct object *object);

static struct str release_in_dump(const struct sides *sides, const struct object *object)
{
    const struct object *live =
        sides->live ? snapshot_find(sides->live, object->kind, object->id.namespace, object->id.name) : NULL;
    struct str name = live ? node_text(object_annotation(live, HELM_RELEASE_NAME)) : STR("");
    struct str namespace = name.len ? node_text(object_annotation(live, HELM_RELEASE_NAMESPACE)) : STR("");
    return namespace.len ? str_format(sides->next->arena, "%.*s/%.*s", SV(namespace), SV(name)) : name;
}

static struct str release_in_labels(const struct sides *sides, const struct object *object)
{
    (void)sides;
    const struct node *labels = NODE_AT(object->root, "metadata", "labels");
    return str_or(TEXT_AT(labels, "app.kubernetes.io/instance"), TEXT_AT(labels, "release"));
}

/* Helm starts each document with "# Source: CHART/templates/FILE". */
static struct str chart_in_comment(const struct sides *sides, const struct object *object)
{
    const struct document *document = object->document;
    struct str rest =
        document ? str_slice(document->source->text, document->start, object->root->start) : STR("");
    /* Whoever names a claim's successor knows that the chart is another one. */
    for (struct str line, chart; !sides->policy->successions.len && str_next_part(&rest, '\n', &line);)
        if (str_starts(line, "# Source: ") &&
            str_cut(str_slice(line, strlen("# Source: "), line.len), '/', &chart, &line))
            return chart;
    return STR("");
}

/* From the surest to the weakest. The first that both sides show decides. */
static const struct {
    sign_reader read;
    const char *phrase;
} signs[] = {
    {release_in_dump, "belong in the dump to the release"},
    {release_in_labels, "are labelled for the release"},
    {chart_in_comment, "come from the chart"},
};

static bool refuse(struct findings *findings, const char *phrase, struct str old, const char *other,
                   struct str new)
{
    findings_add(findings, &rule_bad_input, ERROR, NOWHERE,
                 "the old manifests (--from) are another release's: they %s %.*s, and %s %.*s", phrase,
                 SV(old), other, SV(new))
        ->remedy = phrase == signs[COUNT(signs) - 1].phrase
                       ? "Save the deployed revision of this release. If one chart does replace the other, "
                         "name each claim's successor under moves."
                       : "Save the deployed revision of this release, and render the chart under the same "
                         "release name. claimpin helm does both.";
    return false;
}

static bool share_an_object(const struct sides *sides)
{
    for (size_t i = 0; i < sides->next->index.all.len; i++) {
        const struct object *object = sides->next->index.all.at[i];
        if (snapshot_find(sides->applied, object->kind, object->id.namespace, object->id.name))
            return true;
    }
    return false;
}

/* Puts the signs of a side into `all`, and returns the first. */
static struct str collect(const struct sides *sides, const struct snapshot *side, sign_reader read,
                          struct texts *all)
{
    struct str first = {0};
    for (size_t i = 0; i < side->index.all.len; i++) {
        struct str sign = read(sides, side->index.all.at[i]);
        if (sign.len)
            texts_add(side->arena, all, sign);
        first = str_or(first, sign);
    }
    return first;
}

static bool fits_owner(const struct sides *sides, struct findings *findings)
{
    struct str found = {0};
    for (size_t i = 0; sides->owner_name.len && i < sides->applied->index.all.len; i++) {
        struct str path = release_in_dump(sides, sides->applied->index.all.at[i]);
        struct str namespace;
        struct str name = path;
        str_cut(path, '/', &namespace, &name);
        if (str_equal(path, sides->owner_name) || str_equal(name, sides->owner_name))
            return true;
        found = str_or(found, path);
    }
    return !found.len || refuse(findings, signs[0].phrase, found, "--owner is", sides->owner_name);
}

bool old_side_is_same_release(const struct sides *sides, struct findings *findings)
{
    if (!sides->applied || !applier_rules(sides->owner.applier)->stores_release)
        return true;
    if (!fits_owner(sides, findings))
        return false;
    for (size_t i = 0; i < COUNT(signs) && !share_an_object(sides); i++) {
        struct texts old_signs = {0};
        struct str old = collect(sides, sides->applied, signs[i].read, &old_signs);
        struct str new = {0};
        for (size_t k = 0; old.len && k < sides->next->index.all.len; k++) {
            struct str sign = signs[i].read(sides, sides->next->index.all.at[k]);
            if (texts_have(&old_signs, sign))
                return true;
            new = str_or(new, sign);
        }
        if (new.len)
            return refuse(findings, signs[i].phrase, old,
                          str_format(findings->arena, "the new ones %s", signs[i].phrase).ptr, new);
    }
    return true;
}
