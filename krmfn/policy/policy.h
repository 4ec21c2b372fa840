/* The StoragePolicy, from a file, a functionConfig or flags. Whatever is unknown or wrong in it is an
 * error: a typo that is ignored leaves a claim unpinned. */
#pragma once

#include "base/dict.h"
#include "kube/object.h"

#define POLICY_API_VERSION "claimpin.dev/v1"
#define POLICY_KIND "StoragePolicy"

/* Each enum is in the order of its choices in fields.c, and so starts with the default. */
enum { CLAIM_REF_AUTO, CLAIM_REF_REMOVE, CLAIM_REF_RESERVE };
enum { BIND_BY_VOLUME_NAME, BIND_BY_SELECTOR, BIND_BY_BOTH };
enum { STRATEGY_RECREATE, STRATEGY_NO_SURGE, STRATEGY_KEEP };
enum { SSA_MERGE, SSA_IF_NOT_PRESENT, SSA_OVERRIDE, SSA_NONE };
enum { RECONCILE_ENABLED, RECONCILE_DISABLED };
enum { CHART_CLAIM_KEEP, CHART_CLAIM_DROP, CHART_CLAIM_UNSAID /* keeps, unless another entry drops */ };
enum plugin_program { PLUGIN_KUSTOMIZE, PLUGIN_HELM, PLUGIN_DIRECTORY, PLUGIN_UNDECLARED };
enum { PROTECT_PAIRED_CLAIMS, PROTECT_ALL_CLAIMS };
enum {
    PROTECT_FLUX = 1 << 0,
    PROTECT_HELM = 1 << 1,
    PROTECT_ARGOCD = 1 << 2,
    PROTECT_UNSAID = 1 << 3, /* so whichever applier a repository shows is protected from */
};

/* A field that was not given has a NULL `ptr`. */
struct pin {
    struct place place;
    struct str namespace;
    struct str claim;
    struct str template; /* STATEFULSET/TEMPLATE as read; then the template alone */
    struct str set;
    struct str volume_name, class, size;
    const struct node *selector; /* labels */
    unsigned access;
    bool create, optional;
};

struct existing_claim {
    struct place place;
    enum kind kind;
    struct str namespace;
    struct str workload; /* KIND/NAME as read; then the name alone */
    struct str volume, claim;
    unsigned chart_claim;
};

/* [NAMESPACE/]NAME */
struct claim_name {
    struct place place;
    struct str namespace, name;
};

struct claim_names {
    struct claim_name *at;
    size_t len, cap;
};

/* An entry of `expendable`: shell patterns for the namespace and the name, or else labels. */
struct claim_pattern {
    struct str namespace, name; /* each ends in NUL */
    const struct node *selector;
};

struct claim_patterns {
    struct claim_pattern *at;
    size_t len, cap;
};

struct named_choice {
    struct str name;
    unsigned choice;
};

/* A later entry overrides an earlier one of the same name. */
struct named_choices {
    struct named_choice *at;
    size_t len, cap;
};

/* An entry of `moves`: the new claim is the old one's successor. */
struct succession {
    struct claim_name from, to;
};

struct policy {
    struct str namespace;
    unsigned claim_ref, bind_by, strategy, protect, ssa, reconcile;
    unsigned protect_claims;
    unsigned applier; /* an enum applier */
    struct str kubernetes;
    bool retain, strict, carry_over;
    struct claim_names discards;
    struct claim_patterns expendable;
    struct named_choices plugins;
    VEC(struct succession *) successions;
    struct str ignore; /* rule ids, comma-separated */
    VEC(struct pin *) pins;
    VEC(struct existing_claim *) existing_claims;
    /* The annotations that claimpin's earlier patches put on a chart's objects, by kind, namespace, name and
     * key. */
    struct dict earlier_marks;
};

struct policy_reader {
    struct policy *policy;
    struct findings *findings;
    rule_list rules;
    const struct source *source; /* NULL while flags are read */
    const char *flag;            /* the one being read, as messages show it */
};

struct policy policy_defaults(void);
/* The x of the cluster's version 1.x, or 0 if the policy names none. */
unsigned policy_minor_version(const struct policy *policy);
/* The program that an Argo CD plugin stands for. */
enum plugin_program policy_plugin(const struct policy *policy, struct str name);

/* Each reports every problem as a finding, and goes on. */
void policy_read_file(struct policy_reader *reader, const struct source *source);
void policy_read_function_config(struct policy_reader *reader, const struct source *source,
                                 const struct node *config);
/* The arguments of --set, --pin and --existing-claim. A flag replaces the file's entry for the same thing. */
void policy_read_setting(struct policy_reader *reader, const char *argument);
void policy_read_pin(struct policy_reader *reader, const char *argument);
void policy_read_existing_claim(struct policy_reader *reader, const char *argument);
/* That of --discard, which adds to the file's list. */
void policy_read_discard(struct policy_reader *reader, const char *argument);
/* Call it once, after the last flag. */
void policy_finish(struct policy *policy, struct arena *arena);
