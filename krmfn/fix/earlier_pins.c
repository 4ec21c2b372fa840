#include "fix/earlier_pins.h"

#include "base/rules.h"
#include "edit/mounts.h"
#include "fix/patches.h"
#include "kube/names.h"
#include "yaml/draft.h"
#include "yaml/value.h"

const struct rule rule_pin_lost = {
    .id = "pin-lost",
    .summary = "Generating the Flux patches again would take a pin away",
    .explanation =
        "The earlier patches, or the earlier --resources file, put a claim on a volume, and no "
        "claim is on it now. Most often a new chart version has renamed the claim, and an "
        "optional pin no longer matches. The new claim would start on an empty volume. The same goes for "
        "patches that carried a claim over an upgrade, and under fix --repo for those of existingClaims.",
    .remedy = "Pin the claim under its new name. To give the volume up, list the old claim under discard in "
              "the policy, or delete its patch by hand.",
};

static const char *const pv_label = CLAIMPIN_PV_LABEL;

static struct str label_of(const struct node *claim)
{
    return TEXT_AT(claim, "spec", "selector", "matchLabels", pv_label);
}

static struct pin pin_of(const struct node *claim, struct place place)
{
    return (struct pin){place,
                        TEXT_AT(claim, "metadata", "namespace"),
                        TEXT_AT(claim, "metadata", "name"),
                        .volume_name = str_or(TEXT_AT(claim, "spec", "volumeName"), label_of(claim)),
                        .class = TEXT_AT(claim, "spec", "storageClassName"),
                        .optional = true};
}

/* The volumes that the render's claims are on once they are edited, and the claims that may leave theirs. */
struct pins {
    const struct analysis *analysis;
    struct texts volumes, let_go;
};

static struct pins pins_of(const struct analysis *analysis)
{
    struct arena *arena = analysis->arena;
    struct pins pins = {analysis};
    for (size_t i = 0; i < analysis->claims.len; i++) {
        const struct claim *claim = analysis->claims.at[i];
        struct node draft = state_draft(arena, &claim->state);
        struct str volume = pin_of(&draft, NOWHERE).volume_name;
        texts_add(arena, &pins.volumes, volume);
        texts_add(arena, &pins.volumes, label_of(&draft));
        if (claim->is_dropped || (claim->pin && volume.len))
            texts_add(arena, &pins.let_go, claim->state.object->id.name);
    }
    for (size_t i = 0; i < analysis->policy->discards.len; i++) {
        const struct claim_name *claim = &analysis->policy->discards.at[i];
        if (!texts_differ(claim->namespace, analysis->policy->namespace))
            texts_add(arena, &pins.let_go, claim->name);
    }
    return pins;
}

static void check_pin(const struct pins *pins, const struct pin *pin)
{
    struct str claim = pin->claim;
    struct str volume = pin->volume_name;
    const struct analysis *analysis = pins->analysis;
    if (!volume.len || texts_have(&pins->volumes, volume) || texts_have(&pins->let_go, claim))
        return;
    bool is_there = index_namesakes(&analysis->sight, KIND_CLAIM, claim);
    findings_fail(analysis->findings, &rule_pin_lost, pin->place,
                  "the claim %.*s would lose its pin to %.*s: %s%s", SV(claim), SV(volume),
                  is_there ? "nothing pins it now" : "there is no such claim now",
                  is_there ? "" : analysis_hint(analysis, KIND_CLAIM, claim));
}

static struct documents documents_of(struct arena *arena, const struct source *source)
{
    struct findings unheard = {.arena = arena};
    struct documents documents = {0};
    stream_read_all(source, &unheard, &rule_bad_input, &documents);
    return documents;
}

static struct str without_escapes(struct arena *arena, struct str pattern)
{
    struct buf text = {0};
    for (size_t i = 0; i < pattern.len; i++)
        if (pattern.ptr[i] != '\\')
            buf_char(&text, pattern.ptr[i]);
    return buf_finish(&text, arena);
}

struct own_patch {
    const struct node *written, *body;
};

struct own_patches {
    struct own_patch *at;
    size_t len, cap;
};

static struct own_patches own_patches_of(struct arena *arena, const struct release *release)
{
    const struct node *entries = NODE_AT(&release->document->root, "spec", "postRenderers");
    struct own_patches own = {0};
    for (size_t i = 0; i < node_items(entries); i++) {
        const struct node *patches = NODE_AT(node_item(entries, i), "kustomize", "patches");
        for (size_t j = 0; j < node_items(patches); j++) {
            struct str text = TEXT_AT(node_item(patches, j), "patch");
            struct documents documents = str_starts(text, PATCH_MARK)
                                             ? documents_of(arena, source_new(arena, "", text))
                                             : (struct documents){0};
            if (documents.len)
                VEC_PUSH(arena, own, (struct own_patch){node_item(patches, j), &documents.at[0].root});
        }
    }
    return own;
}

/* What a JSON patch writes into a claim's ties, in the form of a merge patch. */
static const struct node *as_merge_patch(struct arena *arena, struct own_patch patch)
{
    const struct {
        const char *pointer;
        struct path path;
    } ties[] = {
        {"/spec", PATH("spec")},
        {"/spec/volumeName", PATH("spec", "volumeName")},
        {"/spec/storageClassName", PATH("spec", "storageClassName")},
        {"/spec/selector", PATH("spec", "selector")},
        {"/spec/selector/matchLabels", PATH("spec", "selector", "matchLabels")},
        {"/spec/selector/matchLabels/claimpin.dev~1pv", PATH("spec", "selector", "matchLabels", pv_label)},
    };
    struct node *metadata = value_map(arena);
    value_put_text(arena, metadata, "name", without_escapes(arena, TEXT_AT(patch.written, "target", "name")));
    struct node *claim = value_entry(arena, "metadata", metadata);
    for (size_t i = 0; i < node_items(patch.body); i++) {
        const struct node *operation = node_item(patch.body, i);
        for (size_t j = 0; NODE_AT(operation, "value") && j < COUNT(ties); j++)
            if (str_is(TEXT_AT(operation, "path"), ties[j].pointer))
                draft_set(arena, claim, &ties[j].path, node_flatten(arena, NODE_AT(operation, "value")));
    }
    return claim;
}

struct earlier_pins release_pins(struct arena *arena, const struct release *release)
{
    struct own_patches own = own_patches_of(arena, release);
    struct earlier_pins pins = {0};
    for (size_t i = 0; i < own.len; i++) {
        struct pin pin =
            pin_of(node_is(own.at[i].body, NODE_LIST) ? as_merge_patch(arena, own.at[i]) : own.at[i].body,
                   release_place(release, own.at[i].written));
        if (pin.volume_name.len)
            VEC_PUSH(arena, pins, pin);
    }
    return pins;
}

void release_check_pins(const struct analysis *analysis, const struct release *release)
{
    struct earlier_pins earlier = release_pins(analysis->arena, release);
    struct pins pins = pins_of(analysis);
    for (size_t i = 0; i < earlier.len; i++)
        check_pin(&pins, &earlier.at[i]);
}

void resources_check_pins(const struct analysis *analysis, const struct file *file)
{
    struct documents documents = {0};
    struct pins pins = pins_of(analysis);
    stream_read_all(&file->source, analysis->findings, &rule_bad_input, &documents);
    for (size_t i = 0; i < documents.len; i++) {
        struct pin pin =
            pin_of(&documents.at[i].root, (struct place){&file->source, documents.at[i].root.start});
        check_pin(&pins, &pin);
    }
}

static bool is_carried(struct own_patch patch)
{
    struct str text = TEXT_AT(patch.written, "patch");
    return str_contains(str_slice(text, 0, line_next(text, 0)), "carry-over");
}

bool release_is_carried(struct arena *arena, const struct release *release)
{
    struct own_patches own = own_patches_of(arena, release);
    for (size_t i = 0; i < own.len; i++)
        if (is_carried(own.at[i]))
            return true;
    return false;
}

/* The names by which the edited workloads find their data. */
struct ways {
    struct pins pins;
    struct texts claims, sets, templates;
    struct place place;
    const char *remedy;
};

static struct ways ways_of(const struct analysis *analysis)
{
    struct ways ways = {pins_of(analysis)};
    struct mount mount;
    for (size_t i = 0; i < analysis->workloads.len; i++) {
        const struct object *object = analysis->workloads.at[i]->state.object;
        for (size_t at = 0; workload_next_mount(analysis, analysis->workloads.at[i], &at, &mount);)
            texts_add(analysis->arena, &ways.claims, mount.name);
        for (size_t j = 0; j < node_items(object->templates); j++) {
            texts_add(analysis->arena, &ways.sets, object->id.name);
            texts_add(analysis->arena, &ways.templates, template_name(node_item(object->templates, j)));
        }
    }
    return ways;
}

static void lose(const struct ways *ways, const char *what, struct str name)
{
    findings_add(ways->pins.analysis->findings, &rule_pin_lost, ERROR, ways->place,
                 "%s %.*s would no longer be mounted, so a workload would start on other data", what,
                 SV(name))
        ->remedy = ways->remedy;
}

static void check_claim(struct ways *ways, struct str claim)
{
    if (!claim.len || texts_have(&ways->pins.let_go, claim))
        return;
    if (texts_add(ways->pins.analysis->arena, &ways->claims, claim)) /* so it is reported once */
        lose(ways, "the claim", claim);
}

/* `node` is part of a JSON patch. */
static void check_mounts(struct ways *ways, const struct node *node)
{
    bool is_name = str_ends(TEXT_AT(node, "path"), "/claimName");
    check_claim(ways, TEXT_AT(node, is_name ? "value" : "claimName"));
    for (size_t i = 0; i < node_child_count(node); i++)
        check_mounts(ways, &node->children[i]);
}

/* A set's claims are called TEMPLATE-SET-ORDINAL. */
static bool discards_part(const struct analysis *analysis, struct str name)
{
    struct arena *arena = analysis->arena;
    for (size_t i = 0; i < analysis->policy->discards.len; i++)
        if (str_contains(str_format(arena, "-%.*s", SV(analysis->policy->discards.at[i].name)),
                         str_format(arena, "-%.*s-", SV(name)).ptr))
            return true;
    return false;
}

static void check_rename(struct ways *ways, struct str kind, const struct node *operation)
{
    const struct analysis *analysis = ways->pins.analysis;
    struct str path = TEXT_AT(operation, "path");
    struct str name = TEXT_AT(operation, "value");
    bool is_own = str_is(path, "/metadata/name");
    if (str_is(TEXT_AT(operation, "op"), "test") || !name.len || !str_ends(path, "/metadata/name"))
        return;
    if (str_is(kind, kind_name(KIND_CLAIM)) && !index_namesakes(&analysis->sight, KIND_CLAIM, name))
        check_claim(ways, name);
    else if (str_is(kind, kind_name(KIND_STATEFUL_SET)) &&
             !texts_have(is_own ? &ways->sets : &ways->templates, name) && !discards_part(analysis, name))
        lose(ways, is_own ? "the claims of the StatefulSet" : "the claims from the template", name);
}

void release_check_mounts(const struct analysis *analysis, const struct release *release, bool only_carried)
{
    struct own_patches own = own_patches_of(analysis->arena, release);
    struct ways ways = ways_of(analysis);
    for (size_t i = 0; i < own.len; i++) {
        struct own_patch patch = own.at[i];
        if (only_carried && !is_carried(patch))
            continue;
        ways.place = release_place(release, patch.written);
        ways.remedy =
            is_carried(patch)
                ? "The earlier patches carried it over. Pass --carry-over with --live and --owner, or with a "
                  "--from that has those patches applied. To leave it, list it under discard in the policy."
                : "Add that entry of existingClaims to the policy. To leave the claim, list it under "
                  "discard.";
        check_mounts(&ways, patch.body);
        for (size_t j = 0; j < node_items(patch.body); j++)
            check_rename(&ways, TEXT_AT(patch.written, "target", "kind"), node_item(patch.body, j));
    }
}
