/* An Argo CD Application. An Application sets sync options for all of its objects, and an object
 * sets them for itself. */
#include "appliers/parts.h"
#include "kube/pod.h"
#include "yaml/compare.h"

#define INSTANCE "app.kubernetes.io/instance"
#define TRACKING_ID "argocd.argoproj.io/tracking-id"

enum { SINCE_ANNOTATION_TRACKING = 300, SINCE_APPLICATION_MARKERS = 304 };

static bool object_says(const struct object *object, const char *option)
{
    return str_has_field(annotation_text(object, ARGOCD_SYNC_OPTIONS), str_of(option));
}

static bool lists(const struct node *list, const char *start)
{
    for (size_t i = 0; i < node_items(list); i++)
        if (str_starts(node_text(node_item(list, i)), start))
            return true;
    return false;
}

static bool application_says(const struct owner *owner, const char *option)
{
    return lists(NODE_AT(owner->root, "spec", "syncPolicy", "syncOptions"), option);
}

static bool is_marked(const struct object *object, enum removal removal)
{
    if (removal == REMOVAL_PRUNE)
        return object_says(object, "Prune=false") || object_says(object, "Prune=confirm");
    return object_says(object, "Delete=false") || object_says(object, "Delete=confirm") ||
           str_is(annotation_text(object, HELM_RESOURCE_POLICY), "keep");
}

static struct str marking(struct arena *arena, const struct object *object)
{
    struct str old = annotation_text(object, ARGOCD_SYNC_OPTIONS);
    struct str options = str_trim(old);
    for (const char *const *name = KEYS("Prune=", "Delete="); *name; name++) {
        bool is_set = false;
        for (struct str rest = old, option; str_next_field(&rest, &option);)
            is_set |= str_starts(option, *name);
        if (!is_set)
            options = str_format(arena, "%.*s%s%sfalse", SV(options),
                                 options.len && !str_ends(options, ",") ? "," : "", *name);
    }
    return options.len > str_trim(old).len ? options : STR("");
}

static bool is_set(const struct owner *owner)
{
    return owner && str_is(owner->id.kind, "ApplicationSet");
}

static bool application_keeps(const struct owner *owner, const struct object *object, enum removal removal)
{
    if (removal == REMOVAL_PRUNE)
        return !object_says(object, "Prune=true") &&
               (application_says(owner, "Prune=false") || application_says(owner, "Prune=confirm"));
    return !object_says(object, "Delete=true") &&
           (application_says(owner, "Delete=false") || application_says(owner, "Delete=confirm"));
}

/* What Argo CD does not delete by itself, it deletes at a person's next ordinary command. */
static struct ruling removes(const struct owner *owner, const struct object *object, enum removal removal,
                             const struct applier_facts *facts)
{
    if (is_set(owner) || !owner->root)
        return (struct ruling){removal == REMOVAL_PRUNE ? owner->prunes : owner->uninstalls};
    bool cascades = lists(NODE_AT(owner->root, "metadata", "finalizers"), "resources-finalizer.argocd.");
    if (removal == REMOVAL_UNINSTALL && !cascades && is_set(owner->parent))
        return (struct ruling){
            false, "the ApplicationSet, which preserves resources, is what deletes the Application; "
                   "argocd app delete cascades by default"};
    if (application_keeps(owner, object, removal))
        return (struct ruling){facts->argocd_version < SINCE_APPLICATION_MARKERS,
                               facts->argocd_version ? NULL
                                                     : "Argo CD is older than 3.4, and so ignores Prune= and "
                                                       "Delete= in an Application's syncOptions"};
    if (removal == REMOVAL_UNINSTALL)
        return (struct ruling){
            true, cascades ? NULL
                           : "the Application, which has no finalizer, is deleted with argocd app "
                             "delete or in the UI, which cascade by default"};
    const struct node *automated = NODE_AT(owner->root, "spec", "syncPolicy", "automated");
    bool prunes_by_itself =
        str_is(TEXT_AT(automated, "prune"), "true") && !str_is(TEXT_AT(automated, "enabled"), "false");
    return (struct ruling){
        true, prunes_by_itself
                  ? NULL
                  : "somebody syncs the Application with pruning, since it does not prune by itself"};
}

/* A set's claims inherit the labels of its selector. Once the set is gone, tracking by label takes them for
 * the Application's own. */
static struct ruling removes_made(const struct owner *owner, const struct object *set,
                                  const struct applier_facts *facts)
{
    struct str instance = TEXT_AT(set->root, "spec", "selector", "matchLabels", INSTANCE);
    if (!instance.len || texts_differ(instance, owner->id.name) || object_annotation(set, TRACKING_ID))
        return (struct ruling){0};
    if (facts->argocd_tracking.len)
        return (struct ruling){str_is(facts->argocd_tracking, "label")};
    if (facts->argocd_version)
        return (struct ruling){facts->argocd_version < SINCE_ANNOTATION_TRACKING};
    return (struct ruling){
        false, "Argo CD tracks objects by annotation, the default from 3.0; tracking by label prunes "
               "the claims of a removed StatefulSet, which inherit " INSTANCE};
}

static enum propagation propagation(const struct owner *owner, enum removal removal)
{
    if (removal == REMOVAL_PRUNE && application_says(owner, "PrunePropagationPolicy=orphan"))
        return PROPAGATION_ORPHAN;
    bool is_background = removal == REMOVAL_PRUNE
                             ? application_says(owner, "PrunePropagationPolicy=background")
                             : lists(NODE_AT(owner->root, "metadata", "finalizers"),
                                     "resources-finalizer.argocd.argoproj.io/background");
    return is_background ? PROPAGATION_BACKGROUND : PROPAGATION_FOREGROUND;
}

static bool updates_before_pruning(const struct owner *owner, const struct object *pruned)
{
    return application_says(owner, "PruneLast=true") || object_says(pruned, "PruneLast=true");
}

/* Argo CD cannot tell an install from an upgrade, and runs both kinds of Helm's hooks at every sync. It
 * prunes an object that becomes a hook of a kind that it does not run. */
static struct hook hook(const struct object *object)
{
    struct str phases = annotation_text(object, ARGOCD_HOOK);
    const char *marker = phases.len ? ARGOCD_HOOK : helm_rules.hook(object).marker;
    if (!marker || str_is(phases, "Skip"))
        return (struct hook){0};
    phases = annotation_text(object, marker);
    struct str helm = str_trim(annotation_text(object, HELM_HOOK "-delete-policy"));
    struct str own = str_trim(annotation_text(object, ARGOCD_HOOK "-delete-policy"));
    bool only_on_failure =
        (helm.len || own.len) && str_in(helm, KEYS("", "hook-failed")) && str_in(own, KEYS("", "HookFailed"));
    bool runs =
        str_contains(phases, "-upgrade") || str_contains(phases, "-install") || str_contains(phases, "Sync");
    return (struct hook){marker, phases, runs && !only_on_failure, runs, .leaves_owner = !runs};
}

/* Force=true in an Application's syncOptions is read by nothing. */
static const char *force_marker(const struct object *object)
{
    return object_says(object, "Force=true") ? "the sync option Force=true" : NULL;
}

static struct sending sending(const struct delivery *delivery)
{
    const struct owner *owner = delivery->owner;
    const struct object *next = delivery->next;
    if (is_set(owner) || (application_says(owner, "ApplyOutOfSyncOnly=true") && delivery->applied &&
                          node_equal(delivery->applied->root, next->root)))
        return (struct sending){0};
    struct sending sending = {.is_replacing = application_says(owner, "Replace=true") ||
                                              object_says(next, "Replace=true") ||
                                              object_says(delivery->existing, "Replace=true")};
    sending.is_server_side = !sending.is_replacing && !object_says(next, "ServerSideApply=false") &&
                             (owner->is_server_side || object_says(next, "ServerSideApply=true"));
    const char *marker = force_marker(next) ? force_marker(next) : force_marker(delivery->existing);
    if (!sending.is_server_side)
        sending.force = marker || owner->root ? marker : force_option(owner);
    return sending;
}

static const char *skips_update(const struct object *next, const struct object *existing)
{
    (void)existing;
    return str_is(annotation_text(next, ARGOCD_HOOK), "Skip") ? ARGOCD_HOOK ": Skip" : NULL;
}

/* Whether a JSON pointer, or a jq path of keys and [] alone, names the field or one of its parents. */
static bool covers(struct str expression, char separator, const struct path *path)
{
    size_t at = 0;
    struct str part;
    if (!str_next_part(&expression, separator, &part) || part.len)
        return false;
    while (str_next_part(&expression, separator, &part)) {
        struct str index = {0};
        size_t number = 0;
        bool has_index = str_cut(part, '[', &part, &index);
        part.len -= str_ends(part, "?");
        if (at == path->len)
            return false;
        struct step step = path->steps[at++];
        if (step.key ? !str_is(part, step.key) : !str_to_count(part, &number) || number != step.index)
            return false;
        if (!has_index)
            continue;
        if (at == path->len || path->steps[at].key || !str_cut(index, ']', &index, &part) ||
            !str_in(part, KEYS("", "?")) ||
            (index.len && (!str_to_count(index, &number) || number != path->steps[at].index)))
            return false;
        at++;
    }
    return at > 0;
}

/* jq joins paths with commas. A filter or a call may narrow any of them. */
static bool any_covers(struct str list, char separator, const struct path *path)
{
    bool is_plain = !str_contains(list, "|") && !str_contains(list, "(");
    for (struct str one; is_plain && str_next_field(&list, &one);)
        if (covers(one, separator, path))
            return true;
    return false;
}

static bool is_about(const struct node *entry, const struct object *object)
{
    struct str group = {0};
    struct str version;
    str_cut(object->id.api_version, '/', &group, &version);
    return (str_is(TEXT_AT(entry, "group"), "*") || str_equal(TEXT_AT(entry, "group"), group)) &&
           (str_is(TEXT_AT(entry, "kind"), "*") || str_equal(TEXT_AT(entry, "kind"), object->id.kind)) &&
           !texts_differ(TEXT_AT(entry, "name"), object->id.name) &&
           !texts_differ(TEXT_AT(entry, "namespace"), object->id.namespace);
}

static bool keeps_field(const struct owner *owner, const struct object *object, const struct path *path)
{
    static const struct {
        const char *key;
        char separator;
    } forms[] = {{"jsonPointers", '/'}, {"jqPathExpressions", '.'}};
    const struct node *entries = NODE_AT(owner->root, "spec", "ignoreDifferences");
    if (!application_says(owner, "RespectIgnoreDifferences=true"))
        return false;
    for (size_t i = 0; i < node_items(entries); i++)
        for (size_t form = 0; form < COUNT(forms) && is_about(node_item(entries, i), object); form++) {
            const struct node *list = NODE_AT(node_item(entries, i), forms[form].key);
            for (size_t n = 0; n < node_items(list); n++)
                if (any_covers(node_text(node_item(list, n)), forms[form].separator, path))
                    return true;
        }
    return false;
}

static struct subject marks(const struct object *live)
{
    struct subject owner = {
        .name = str_or(label_text(live, "argocd.argoproj.io/instance"), label_text(live, INSTANCE))};
    struct str tracked;
    str_cut(annotation_text(live, TRACKING_ID), ':', &owner.name, &tracked);
    str_cut(owner.name, '_', &owner.namespace, &owner.name);
    return owner;
}

static bool has_applied(const struct object *live)
{
    return object_annotation(live, TRACKING_ID) || label_text(live, "argocd.argoproj.io/instance").len;
}

struct subject application_of(const struct object *live, enum applier declared)
{
    return declared == APPLIER_ARGOCD || has_applied(live) ? marks(live) : (struct subject){0};
}

/* Of several versions in sight, the oldest counts. */
static void survey(const struct object *object, struct applier_facts *facts)
{
    if (str_is(object->id.name, "argocd-cm") && str_is(object->id.kind, "ConfigMap"))
        facts->argocd_tracking = TEXT_AT(object->root, "data", "application.resourceTrackingMethod");
    if (!kind_is_workload(object->kind) || !str_ends(object->id.name, "application-controller"))
        return;
    struct str image = TEXT_AT(node_item(NODE_AT(pod_spec(object), "containers"), 0), "image");
    struct str tag;
    struct str part;
    size_t major = 0;
    size_t minor = 0;
    str_cut(image, '@', &image, &tag);
    if (!str_cut_last(image, ':', &image, &tag) || !str_ends(image, "/argocd") || !str_starts(tag, "v"))
        return;
    tag = str_slice(tag, 1, tag.len);
    if (str_next_part(&tag, '.', &part) && str_to_count(part, &major) && str_next_part(&tag, '.', &part) &&
        str_to_count(part, &minor) && (!facts->argocd_version || major * 100 + minor < facts->argocd_version))
        facts->argocd_version = major * 100 + minor;
}

const struct applier_rules argocd_rules = {
    .name = "Argo CD",
    .marker_key = ARGOCD_SYNC_OPTIONS,
    .keep_marker = ARGOCD_SYNC_OPTIONS ": Prune=false",
    .full_marker = ARGOCD_SYNC_OPTIONS ": Prune=false,Delete=false",
    .chart_advice =
        "Argo CD has no postRenderers: set it in the chart's values, or in a patch if a kustomization "
        "has the chart, or render the chart through claimpin in a plugin.",
    .prunes = true,
    .lacks_lookup = true,
    .is_marked = is_marked,
    .marking = marking,
    .removes = removes,
    .removes_made = removes_made,
    .propagation = propagation,
    .updates_before_pruning = updates_before_pruning,
    .hook = hook,
    .force_marker = force_marker,
    .sending = sending,
    .skips_update = skips_update,
    .keeps_field = keeps_field,
    .marks = marks,
    .has_applied = has_applied,
    .survey = survey,
};
