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
    {"claim", FIELD_TEXT, PIN(claim), "The claim to pin.", .is_valid = is_claim,
     .form = "NAME or NAMESPACE/NAME, in lower case"},
    {"template", FIELD_TEXT, PIN(template), "A StatefulSet's claim template, to be given a selector.",
     .is_valid = is_template, .form = "STATEFULSET/TEMPLATE"},
    {"volumeName", FIELD_TEXT, PIN(volume_name), "The PersistentVolume.", .is_valid = name_is_valid,
     .form = NAME_FORM},
    {"selector", FIELD_LABELS, PIN(selector), .help = "Any PersistentVolume with these labels."},
    {"storageClassName", FIELD_TEXT, PIN(class), "The volume's class, when the volume is not in sight.",
     .is_valid = is_class, .form = NAME_FORM},
    {"create", FIELD_BOOL, PIN(create), .help = "Add the claim if it is not in sight."},
    {"size", FIELD_TEXT, PIN(size), "The request of a created claim, instead of the volume's capacity.",
     .is_valid = is_size, .form = "a size such as 10Gi"},
    {"accessModes", FIELD_CHOICES, PIN(access), "The modes of a created claim, instead of the volume's.",
     .choices = access_mode_names},
    {"optional", FIELD_BOOL, PIN(optional), .help = "The pin may match nothing."},
    {0},
};

static const struct field existing_claim_fields[] = {
    {"workload", FIELD_TEXT, EXISTING(workload), "The workload.", .is_valid = is_workload,
     .form = "KIND/NAME or KIND/NAMESPACE/NAME", .is_required = true},
    {"volume", FIELD_TEXT, EXISTING(volume), "Its pod volume or claim template.", .is_valid = is_not_empty,
     .form = "a volume's name", .is_required = true},
    {"claim", FIELD_TEXT, EXISTING(claim), "The claim to mount, in the workload's namespace.",
     .is_valid = name_is_valid, .form = NAME_FORM, .is_required = true},
    {"chartClaim", FIELD_CHOICE, EXISTING(chart_claim), "What becomes of the claim that it mounted before.",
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
    {"ssa", FIELD_CHOICE, SPEC(ssa), "The value of Flux's ssa annotation.", .choices = ssa_choices},
    {"reconcile", FIELD_CHOICE, SPEC(reconcile), "Whether Flux may apply pinned volumes and claims.",
     .choices = KEYS("enabled", "disabled")},
    {0},
};

const struct field policy_fields[] = {
    {"namespace", FIELD_TEXT, SPEC(namespace), "The namespace of objects that name none.",
     .is_valid = is_optional_namespace, .form = "a namespace of lower-case letters, digits and '-'"},
    {"claimRef", FIELD_CHOICE, SPEC(claim_ref),
     "Whether a pinned volume keeps its claimRef where that is safer, loses it, or gets one.",
     .choices = KEYS("auto", "remove", "reserve")},
    {"bindBy", FIELD_CHOICE, SPEC(bind_by), "The field that pins a claim.",
     .choices = KEYS("volumeName", "selector", "both")},
    {"strategy", FIELD_CHOICE, SPEC(strategy), "The rollout of a Deployment on a ReadWriteOnce claim.",
     .choices = KEYS("Recreate", "NoSurge", "keep")},
    {"retain", FIELD_BOOL, SPEC(retain), .help = "Give pinned volumes the reclaim policy Retain."},
    {"protect", FIELD_CHOICES, SPEC(protect), "The tools that must not delete pinned volumes and claims.",
     .choices = KEYS("flux", "helm", "argocd")},
    {"protectClaims", FIELD_CHOICE, SPEC(protect_claims),
     "Which claims get those markers; all marks their Namespaces too.", .choices = KEYS("paired", "all")},
    {"flux", FIELD_GROUP, .help = "Annotations for Flux.", .fields = flux_fields},
    {"appliedBy", FIELD_CHOICE, SPEC(applier), "What applies the manifests.", .choices = applier_choices,
     .example = "helm"},
    {"kubernetes", FIELD_TEXT, SPEC(kubernetes), "The cluster's version.", .is_valid = is_version,
     .form = "a version in quotes, such as \"1.34\"", .example = "\"1.34\""},
    {"carryOver", FIELD_BOOL, SPEC(carry_over),
     .help = "Keep what the cluster would reject, and keep workloads on their data."},
    {"discard", FIELD_CLAIMS, SPEC(discards), "Claims whose data a change may delete or leave behind.",
     .is_valid = is_claim, .form = CLAIM_FORM},
    {"expendable", FIELD_PATTERNS, SPEC(expendable), "Claims whose data nobody needs, such as caches.",
     .is_valid = is_claim_pattern,
     .form = "NAMESPACE/NAME in lower case, where * stands for any text, or {matchLabels: {KEY: VALUE}}"},
    {"plugins", FIELD_NAMED_CHOICES, SPEC(plugins), "The program that each Argo CD plugin stands for.",
     .choices = KEYS("kustomize", "helm", "directory"), .example = "{my-plugin: kustomize}"},
    {"strict", FIELD_BOOL, SPEC(strict), .help = "Warnings become errors."},
    {"ignore", FIELD_RULES, SPEC(ignore), .help = "Rules whose warnings and notices are waived."},
    {"pins", FIELD_ENTRIES, .entries = &pin_entries, .help = "Claims and the volumes that they belong on.",
     .fields = pin_fields},
    {"existingClaims", FIELD_ENTRIES, .entries = &existing_claim_entries,
     .help = "Pod volumes to move onto a claim.", .fields = existing_claim_fields},
    {"moves", FIELD_ENTRIES, .entries = &succession_entries,
     .help = "Old claims and their successors, where a change leaves that open.",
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
