#include "source/lint.h"

#include "base/closest.h"
#include "kube/names.h"
#include "kube/workload.h"

static const struct rule rule_fused_objects = {
    .id = "fused-objects",
    .summary = "Two objects run together in one document",
    .explanation = "Without --- between them, two objects form one mapping in which the later keys win. The "
                   "first object is never applied. claimpin leaves such a document unedited.",
    .remedy = "Put a line with --- between the two objects.",
};

static const struct rule rule_list_unread = {
    .id = "list-unread",
    .summary = "A list lies inside a list",
    .explanation = "kubectl applies its items, and plan, audit and check judge them. The filter and fix pass "
                   "it through unread: its claims are not pinned, and do not count as being in sight.",
    .remedy = "Move its items into the outer list.",
};

static const struct rule rule_field_case = {
    .id = "field-case",
    .summary = "A field is written in the wrong letter case",
    .explanation = "Kubernetes field names are case-sensitive. The API server drops or rejects a field such "
                   "as volumename, and claimpin does not read it either.",
    .remedy = "Spell the field as shown.",
};

static const struct rule rule_bad_annotation = {
    .id = "bad-annotation",
    .summary = "A claimpin.dev annotation is unknown or has a bad value",
    .explanation = "Annotations are policy, so a mistyped one is an error like a mistyped policy key.",
    .remedy = "Use claimpin.dev/volume-name: PV, claimpin.dev/skip: \"true\" or claimpin.dev/ignore: ID,ID.",
};

const rule_list lint_rules =
    RULES(&rule_fused_objects, &rule_list_unread, &rule_field_case, &rule_bad_annotation);

#define KIND_CASE "the kind %.*s is in the wrong letter case: Kubernetes knows only %s"

bool lint_is_slip(const struct finding *finding)
{
    return finding->severity == WARNING && rule_find(lint_rules, str_of(finding->rule->id));
}

bool lint_stops_applier(const struct finding *finding)
{
    return str_is(str_of(finding->pattern), KIND_CASE);
}

static void check_case(struct findings *findings, struct place place, const struct node *map,
                       const char *const *fields)
{
    for (size_t i = 0; i < node_entries(map); i++) {
        struct str key = node_key(map, i);
        if (!key.len || str_in(key, fields))
            continue;
        for (const char *const *field = fields; *field; field++) {
            if (!str_is_any_case(key, *field))
                continue;
            place.offset = node_resolve(map)->children[2 * i].start;
            findings_add(findings, &rule_field_case, WARNING, place,
                         "%.*s is in the wrong letter case: Kubernetes reads only %s", SV(key), *field);
        }
    }
}

/* The kinds outside enum kind that decide what is applied, by the end of their API group. */
static const struct {
    const char *group;
    const char *const *kinds;
} other_kinds[] = {
    {"", KEYS("List", "ConfigMap", "Secret", "Service")},
    {"apiextensions.k8s.io", KEYS("CustomResourceDefinition")},
    {"argoproj.io", KEYS("Application", "ApplicationSet")},
    {"fluxcd.io", KEYS("Kustomization", "HelmRelease", "HelmChart", "HelmRepository", "GitRepository",
                       "OCIRepository", "Bucket", "ArtifactGenerator")},
    {"fluxcd.controlplane.io", KEYS("FluxInstance", "ResourceSet")},
};

/* How Kubernetes spells a kind that is written in any letter case, or NULL. Another group's kind may differ.
 */
static const char *spelling_of(struct str api_version, struct str kind)
{
    for (enum kind known = KIND_OTHER + 1; known < KIND_COUNT; known++)
        if (str_is_any_case(kind, kind_name(known)) &&
            (!api_version.len || kind_of(api_version, str_of(kind_name(known))) == known))
            return kind_name(known);
    struct str group = {0};
    struct str version = {0};
    str_cut(api_version, '/', &group, &version);
    for (size_t i = 0; i < COUNT(other_kinds); i++) {
        if (*other_kinds[i].group ? !str_ends(group, other_kinds[i].group) : group.len)
            continue;
        for (const char *const *name = other_kinds[i].kinds; *name; name++)
            if (str_is_any_case(kind, *name))
                return *name;
    }
    return NULL;
}

static void check_kind_case(struct findings *findings, struct place place, const struct node *root)
{
    struct str kind = TEXT_AT(root, "kind");
    const char *spelling = spelling_of(TEXT_AT(root, "apiVersion"), kind);
    if (spelling && !str_is(kind, spelling))
        findings_add(findings, &rule_field_case, WARNING, place, KIND_CASE, SV(kind), spelling);
}

void lint_root(struct findings *findings, const struct source *source, const struct node *root)
{
    struct place place = {.source = source, .offset = root->start};
    size_t kinds = 0;
    for (size_t i = 0; i < node_entries(root); i++) {
        if (str_is(node_key(root, i), "kind") && kinds++ == 1) {
            place.offset = node_resolve(root)->children[2 * i].start;
            findings_add(
                findings, &rule_fused_objects, WARNING, place,
                "a duplicate key kind: two objects are fused by a missing ---, and only the last is applied");
        }
    }
    check_case(findings, place, root, KEYS("apiVersion", "kind", "metadata", "spec"));
    check_kind_case(findings, place, root);
}

void lint_nested_list(struct findings *findings, const struct source *source, const struct node *list)
{
    if (node_items(NODE_AT(list, "items")))
        findings_add(findings, &rule_list_unread, WARNING,
                     (struct place){.source = source, .offset = list->start},
                     "a list inside a list gets no edits");
}

static void check_storage_case(struct findings *findings, struct place place, const struct node *root)
{
    const struct node *spec = NODE_AT(root, "spec");
    check_case(findings, place, spec,
               KEYS("accessModes", "capacity", "claimRef", "persistentVolumeReclaimPolicy", "resources",
                    "selector", "storageClassName", "volumeAttributesClassName", "volumeMode", "volumeName"));
    check_case(findings, place, NODE_AT(spec, "claimRef"), KEYS("name", "namespace", "uid"));
    check_case(findings, place, NODE_AT(spec, "selector"), KEYS("matchExpressions", "matchLabels"));
}

static void check_workload_case(struct findings *findings, const struct object *object)
{
    struct place place = object_place(object);
    const struct node *spec = NODE_AT(object->root, "spec");
    const struct node *volumes = object->volumes;
    const struct node *templates = object->templates;
    check_case(findings, place, spec, KEYS("replicas", "strategy", "template", "volumeClaimTemplates"));
    check_case(findings, place, NODE_AT(spec, "strategy"), KEYS("rollingUpdate", "type"));
    for (size_t i = 0; i < node_items(volumes); i++) {
        const struct node *volume = node_item(volumes, i);
        check_case(findings, place, volume, KEYS("name", "persistentVolumeClaim"));
        check_case(findings, place, NODE_AT(volume, "persistentVolumeClaim"), KEYS("claimName"));
    }
    for (size_t i = 0; i < node_items(templates); i++)
        check_storage_case(findings, place, node_item(templates, i));
}

static void check_annotation(struct findings *findings, struct place place, struct str key, struct str value,
                             rule_list rules)
{
    const char *const *known =
        KEYS(CLAIMPIN_VOLUME_NAME, CLAIMPIN_SKIP, CLAIMPIN_IGNORE, CLAIMPIN_RESERVE, CLAIMPIN_EXPENDABLE,
             CLAIMPIN_BACKUP, CLAIMPIN_CARRY_OVER, CLAIMPIN_CARRIED_FOR);
    if (!str_in(key, known)) {
        struct closest closest = {.wanted = key};
        for (; *known; known++)
            closest_offer(&closest, str_of(*known));
        findings_fail(findings, &rule_bad_annotation, place, "unknown annotation %.*s%s", SV(key),
                      closest_hint(findings->arena, &closest));
    } else if (str_in(key, KEYS(CLAIMPIN_SKIP, CLAIMPIN_RESERVE, CLAIMPIN_EXPENDABLE)) &&
               !str_is_any_case(value, "true") && !str_is_any_case(value, "false")) {
        findings_fail(findings, &rule_bad_annotation, place, "%.*s must be \"true\" or \"false\"", SV(key));
    } else if (str_is(key, CLAIMPIN_VOLUME_NAME) && !name_is_valid(value)) {
        findings_fail(findings, &rule_bad_annotation, place,
                      CLAIMPIN_VOLUME_NAME " \"%.*s\" is no name of a PV", SV(value));
    }
    for (struct str id; str_is(key, CLAIMPIN_IGNORE) && str_next_field(&value, &id);)
        if (!rule_find(rules, id))
            findings_fail(findings, &rule_bad_annotation, place, CLAIMPIN_IGNORE " names no rule %.*s%s",
                          SV(id), rule_hint(findings->arena, rules, id));
}

/* `owner` is the object's root, or a template in it. */
static void check_annotations(struct findings *findings, const struct object *object,
                              const struct node *owner, rule_list rules)
{
    const struct node *annotations = NODE_AT(owner, "metadata", "annotations");
    for (size_t i = 0; i < node_entries(annotations); i++) {
        const struct node *value = node_value(annotations, i);
        if (value && str_starts(node_key(annotations, i), CLAIMPIN_PREFIX))
            check_annotation(findings, object_place_at(object, value), node_key(annotations, i),
                             node_text(value), rules);
    }
}

/* It is no error, since a chart may copy its common annotations to every object. */
static void check_idle_pin(struct findings *findings, const struct object *object, const struct node *owner)
{
    const struct node *value = NODE_AT(owner, "metadata", "annotations", CLAIMPIN_VOLUME_NAME);
    if (value)
        findings_add(findings, &rule_bad_annotation, WARNING, object_place_at(object, value),
                     CLAIMPIN_VOLUME_NAME " pins nothing here")
            ->remedy = "Put it on the claim, or on a StatefulSet's claim template.";
}

void lint_object(struct findings *findings, const struct object *object, rule_list rules)
{
    const struct node *metadata = NODE_AT(object->root, "metadata");
    check_case(findings, object_place(object), metadata, KEYS("annotations", "labels", "name", "namespace"));
    if (object->kind == KIND_VOLUME || object->kind == KIND_CLAIM)
        check_storage_case(findings, object_place(object), object->root);
    else if (kind_is_workload(object->kind))
        check_workload_case(findings, object);
    if (object->origin != ORIGIN_INPUT || object->is_encrypted)
        return;
    check_annotations(findings, object, object->root, rules);
    for (size_t i = 0; i < node_items(object->templates); i++)
        check_annotations(findings, object, node_item(object->templates, i), rules);
    if (object->kind != KIND_CLAIM)
        check_idle_pin(findings, object, object->root);
    for (size_t i = 0; i < node_items(object->volumes); i++)
        check_idle_pin(findings, object,
                       NODE_AT(node_item(object->volumes, i), "ephemeral", "volumeClaimTemplate"));
}
