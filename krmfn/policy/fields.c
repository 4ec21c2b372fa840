#include "policy/fields.h"

#include "kube/binding.h"
#include "kube/names.h"
#include "kube/quantity.h"

static bool is_optional_namespace(struct str text)
{
    return !text.len || namespace_is_valid(text);
}

static bool is_class(struct str text)
{
    return !text.len || name_is_valid(text);
}

static bool is_size(struct str text)
{
    struct quantity quantity;
    return text_is_unknown(text) || (quantity_parse(text, &quantity) && quantity.units > 0);
}

static bool is_claim(struct str text)
{
    struct str namespace;
    return (!str_cut(text, '/', &namespace, &text) || namespace_is_valid(namespace)) && name_is_valid(text);
}

static bool is_claim_pattern(struct str text)
{
    struct str namespace;
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] != char_lower(text.ptr[i]) || (unsigned char)text.ptr[i] <= ' ')
            return false;
    return str_cut(text, '/', &namespace, &text) && namespace.len && text.len && !str_contains(text, "/");
}

static bool is_template(struct str text)
{
    struct str set;
    return str_cut_last(text, '/', &set, &text) && is_claim(set) && name_is_valid(text);
}

static bool is_workload(struct str text)
{
    struct str kind;
    return str_cut(text, '/', &kind, &text) && is_claim(text);
}

/* 1.34, also as v1.34.3 or v1.34.3+k3s1. Returns 0 for anything else. */
static unsigned minor_of(struct str version)
{
    struct str major;
    struct str patch;
    size_t minor = 0;
    if (!str_cut(version, '.', &major, &version) || !str_in(major, KEYS("1", "v1")))
        return 0;
    str_cut(version, '.', &version, &patch);
    return str_to_count(version, &minor) && minor >= 10 ? (unsigned)minor : 0;
}

static bool is_version(struct str text)
{
    return minor_of(text) > 0;
}

static bool is_not_empty(struct str text)
{
    return text.len > 0;
}

#define NAME_FORM "a name of lower-case letters, digits, '-' and '.'"
#define PIN(member) offsetof(struct pin, member)
#define EXISTING(member) offsetof(struct existing_claim, member)
#define SPEC(member) offsetof(struct policy, member)

static const struct field pin_fields[] = {
    {"claim", FIELD_TEXT, PIN(claim), "The claim to pin. A pin has either claim or template.",
     .is_valid = is_claim, .form = "NAME or NAMESPACE/NAME, in lower case"},
    {"template", FIELD_TEXT, PIN(template),
     "A StatefulSet's claim template. It takes only a selector, and the pin changes the StatefulSet.",
     .is_valid = is_template, .form = "STATEFULSET/TEMPLATE"},
    {"volumeName", FIELD_TEXT, PIN(volume_name), "The PersistentVolume that the claim belongs on.",
     .is_valid = name_is_valid, .form = NAME_FORM},
    {"selector", FIELD_LABELS, PIN(selector),
     .help = "In place of volumeName: any PersistentVolume with these labels."},
    {"storageClassName", FIELD_TEXT, PIN(class),
     "The volume's class, if the volume is not in sight. An empty text means no class.", .is_valid = is_class,
     .form = NAME_FORM},
    {"create", FIELD_BOOL, PIN(create),
     .help = "Add the claim if it is not in sight, with the terms of its volume."},
    {"size", FIELD_TEXT, PIN(size),
     "The size of a created claim. It is required if the volume is not in sight.", .is_valid = is_size,
     .form = "a size such as 10Gi"},
    {"accessModes", FIELD_CHOICES, PIN(access),
     "The access modes of a created claim, in place of the volume's.", .choices = access_mode_names},
    {"optional", FIELD_BOOL, PIN(optional), .help = "It is no error if the pin matches no claim."},
    {0},
};

static const struct field existing_claim_fields[] = {
    {"workload", FIELD_TEXT, EXISTING(workload),
     "The Deployment, StatefulSet, DaemonSet, ReplicaSet, Job, CronJob or Pod.", .is_valid = is_workload,
     .form = "KIND/NAME or KIND/NAMESPACE/NAME", .is_required = true},
    {"volume", FIELD_TEXT, EXISTING(volume),
     "The pod volume to replace, or a claim template of a StatefulSet with at most one replica.",
     .is_valid = is_not_empty, .form = "a volume's name", .is_required = true},
    {"claim", FIELD_TEXT, EXISTING(claim),
     "The claim to mount, in the workload's namespace. It need not be in sight.", .is_valid = name_is_valid,
     .form = NAME_FORM, .is_required = true},
    {"chartClaim", FIELD_CHOICE, EXISTING(chart_claim),
     "Whether the claim that the workload mounted before stays in the manifests, as it does by default.",
     .choices = KEYS("keep", "drop")},
    {0},
};

#define CLAIM_FORM "NAME or NAMESPACE/NAME, in lower case"

static const struct field succession_fields[] = {
    {"from", FIELD_TEXT, offsetof(struct succession, from.name), "The claim that holds the data.",
     .is_valid = is_claim, .form = CLAIM_FORM, .is_required = true},
    {"to", FIELD_TEXT, offsetof(struct succession, to.name),
     "The claim that the new manifests have in its place.", .is_valid = is_claim, .form = CLAIM_FORM,
     .is_required = true},
    {0},
};

const char *const applier_choices[] = {"helm", "helm3", "flux", "argocd", "kubectl", NULL};
const char *const ssa_choices[] = {"Merge", "IfNotPresent", "Override", "none", NULL};

static const struct field flux_fields[] = {
    {"ssa", FIELD_CHOICE, SPEC(ssa),
     "The ssa annotation for pinned volumes and claims. Under IfNotPresent, Flux never updates them.",
     .choices = ssa_choices},
    {"reconcile", FIELD_CHOICE, SPEC(reconcile),
     "Whether Flux applies pinned volumes and claims. If disabled, Flux never creates them either.",
     .choices = KEYS("enabled", "disabled")},
    {0},
};

const struct field policy_fields[] = {
    {"namespace", FIELD_TEXT, SPEC(namespace), "The namespace of objects that name none.",
     .is_valid = is_optional_namespace, .form = "a namespace of lower-case letters, digits and '-'"},
    {"claimRef", FIELD_CHOICE, SPEC(claim_ref),
     "A pinned volume's claimRef: auto keeps it where that is safer, remove takes it off where it can, and "
     "reserve always writes one.",
     .choices = KEYS("auto", "remove", "reserve")},
    {"bindBy", FIELD_CHOICE, SPEC(bind_by),
     "The field that pins a claim. A claim that exists rejects a new selector.",
     .choices = KEYS("volumeName", "selector", "both")},
    {"strategy", FIELD_CHOICE, SPEC(strategy),
     "The rollout for a Deployment on a ReadWriteOnce claim. NoSurge sets maxSurge to 0.",
     .choices = KEYS("Recreate", "NoSurge", "keep")},
    {"retain", FIELD_BOOL, SPEC(retain), .help = "Give pinned volumes the reclaim policy Retain."},
    {"protect", FIELD_CHOICES, SPEC(protect),
     "The appliers whose keep markers are written. With --repo and no such key, each object gets the marker "
     "of its own applier.",
     .choices = KEYS("flux", "helm", "argocd")},
    {"protectClaims", FIELD_CHOICE, SPEC(protect_claims),
     "Which claims get keep markers: the pinned ones, or all claims and their Namespaces.",
     .choices = KEYS("paired", "all")},
    {"flux", FIELD_GROUP, .help = "Annotations for Flux.", .fields = flux_fields},
    {"appliedBy", FIELD_CHOICE, SPEC(applier), "What applies the manifests. helm is Helm 4.",
     .choices = applier_choices, .example = "helm"},
    {"kubernetes", FIELD_TEXT, SPEC(kubernetes),
     "The cluster's version. Findings about other versions are left out.", .is_valid = is_version,
     .form = "a version in quotes, such as \"1.34\"", .example = "\"1.34\""},
    {"carryOver", FIELD_BOOL, SPEC(carry_over),
     .help = "Keep the old names of claims, and the old values of fields that cannot change."},
    {"discard", FIELD_CLAIMS, SPEC(discards), "Claims whose data a change may delete or leave behind.",
     .is_valid = is_claim, .form = CLAIM_FORM},
    {"expendable", FIELD_PATTERNS, SPEC(expendable),
     "Claims whose data nobody needs, such as caches. They get no keep marker, and their loss fails nothing.",
     .is_valid = is_claim_pattern,
     .form = "NAMESPACE/NAME in lower case, where * stands for any text, or {matchLabels: {KEY: VALUE}}"},
    {"plugins", FIELD_NAMED_CHOICES, SPEC(plugins), "The program that each Argo CD plugin stands for.",
     .choices = KEYS("kustomize", "helm", "directory"), .example = "{my-plugin: kustomize}"},
    {"strict", FIELD_BOOL, SPEC(strict), .help = "Warnings become errors."},
    {"ignore", FIELD_RULES, SPEC(ignore),
     .help = "Rules whose warnings and notices are waived. Errors cannot be waived."},
    {"pins", FIELD_ENTRIES, .entries = &pin_entries, .help = "Claims and the volumes that they belong on.",
     .fields = pin_fields},
    {"existingClaims", FIELD_ENTRIES, .entries = &existing_claim_entries,
     .help = "Pod volumes to replace with a claim of your own.", .fields = existing_claim_fields},
    {"moves", FIELD_ENTRIES, .entries = &succession_entries,
     .help = "Old claims and their successors, where claimpin cannot tell which claim replaces which.",
     .fields = succession_fields},
    {0},
};

struct policy policy_defaults(void)
{
    return (struct policy){
        .retain = true, .protect = PROTECT_FLUX | PROTECT_HELM | PROTECT_UNSAID, .applier = APPLIER_UNKNOWN};
}

unsigned policy_minor_version(const struct policy *policy)
{
    return minor_of(policy->kubernetes);
}

enum plugin_program policy_plugin(const struct policy *policy, struct str name)
{
    for (size_t i = policy->plugins.len; i-- > 0;)
        if (str_equal(policy->plugins.at[i].name, name))
            return (enum plugin_program)policy->plugins.at[i].choice;
    return PLUGIN_UNDECLARED;
}
