#include "fix/release_guards.h"

#include "kube/names.h"

/* Past LONGEST_RELEASE characters, Flux keeps KEPT_OF_RELEASE of a name, and adds a dash and a hash. */
enum { LONGEST_RELEASE = 53, KEPT_OF_RELEASE = 40 };

const struct rule rule_wrong_render = {
    .id = "wrong-render",
    .summary = "The chart was rendered for another release",
    .explanation = "Flux calls a release spec.releaseName, or else [TARGETNAMESPACE-]NAME, and installs it "
                   "in its targetNamespace or its own. Patches made from another render name objects that "
                   "Flux never sees. claimpin judges by the label app.kubernetes.io/instance, and by the "
                   "namespaces of claims and workloads.",
    .remedy = "Render it with the release's name and namespace. If the chart sets these in its own way, put "
              "wrong-render under ignore in the policy.",
};

const struct rule rule_patches_unusable = {
    .id = "patches-unusable",
    .summary = "Patches would break this HelmRelease",
    .explanation = "Under postRenderStrategy: separate, they also run on the hooks alone, and fail for want "
                   "of their objects. And the kustomize build that runs them drops each object marked "
                   "local-config, which Helm has installed until now and would then delete.",
    .remedy = "Set postRenderStrategy to combined or nohooks.",
};

static bool is_release_name(struct str name, struct str label)
{
    if (name.len > LONGEST_RELEASE)
        return label.len == LONGEST_RELEASE && label.ptr[KEPT_OF_RELEASE] == '-' &&
               str_equal(str_slice(label, 0, KEPT_OF_RELEASE), str_slice(name, 0, KEPT_OF_RELEASE));
    return str_equal(label, name);
}

static bool mentions(const struct node *node, struct str text)
{
    node = node_resolve(node);
    for (size_t i = 0; node && i < node_child_count(node); i++)
        if (mentions(&node->children[i], text))
            return true;
    return str_equal(node_text(node), text);
}

/* A label or a namespace that the release's values set says nothing about how it was rendered. */
struct evidence {
    struct str against;
    bool is_for;
};

static void weigh(struct evidence *evidence, const struct node *values, struct str found, bool is_right)
{
    evidence->is_for |= found.len && is_right;
    if (found.len && !is_right && !evidence->against.len && !mentions(values, found))
        evidence->against = found;
}

void release_check_render(const struct analysis *analysis, const struct release *release,
                          const struct overlays *overlays, const struct input *render)
{
    struct arena *arena = analysis->arena;
    const struct node *spec = NODE_AT(&release->document->root, "spec");
    struct str name = release_name(arena, release);
    struct str namespace = str_or(TEXT_AT(spec, "targetNamespace"), analysis->policy->namespace);
    bool is_renamed = overlays_renaming(overlays) && !NODE_AT(spec, "releaseName");
    struct evidence names = {.is_for = is_renamed || text_is_unknown(name)};
    struct evidence namespaces = {
        .is_for = !namespace.len || text_is_unknown(namespace) ||
                  (!NODE_AT(spec, "targetNamespace") && overlays_moving(overlays, namespace))};
    if (str_has_field(analysis->policy->ignore, str_of(rule_wrong_render.id)))
        return;
    for (size_t i = 0; i < render->objects.len; i++) {
        const struct object *object = render->objects.at[i];
        const struct node *labels = NODE_AT(object->root, "metadata", "labels");
        struct str label = TEXT_AT(labels, "app.kubernetes.io/instance");
        struct str own = TEXT_AT(object->root, "metadata", "namespace");
        if (NODE_AT(labels, "heritage"))
            label = str_or(label, TEXT_AT(labels, "release"));
        weigh(&names, NODE_AT(spec, "values"), label,
              is_release_name(name, label) ||
                  str_equal(label, str_format(arena, "%.*s-%.*s", SV(name), SV(namespace))));
        if (kind_is_namespaced(object->kind))
            weigh(&namespaces, NODE_AT(spec, "values"), str_or(own, analysis->policy->namespace),
                  str_equal(str_or(own, analysis->policy->namespace), namespace));
    }
    struct place place = release_place(release, NULL);
    if (names.against.len && !names.is_for)
        findings_add(analysis->findings, &rule_wrong_render, ERROR, place,
                     "the chart was rendered as %.*s, but Flux calls this release %.*s%s", SV(names.against),
                     SV(name), name.len > LONGEST_RELEASE ? ", shortened to 53 characters" : "");
    if (namespaces.against.len && !namespaces.is_for)
        findings_add(analysis->findings, &rule_wrong_render, ERROR, place,
                     "the render is for the namespace %.*s, but Flux installs this release in %.*s",
                     SV(namespaces.against), SV(namespace));
}

void release_check_usable(struct findings *findings, const struct node *root, struct place place,
                          struct subject local_config)
{
    if (str_is(TEXT_AT(root, "spec", "postRenderStrategy"), "separate"))
        findings_fail(
            findings, &rule_patches_unusable, place,
            "the patches fail under postRenderStrategy: separate, which also runs them on the hooks alone");
    if (local_config.kind.len && !node_items(NODE_AT(root, "spec", "postRenderers")))
        findings_add(findings, &rule_patches_unusable, ERROR, place,
                     "any postRenderer would drop %s from the release, since it is marked local-config",
                     subject_title(findings->arena, &local_config))
            ->remedy = "Take the annotation " LOCAL_CONFIG " off that object, through the chart's values.";
}
