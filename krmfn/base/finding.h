/* What a run has to say. Findings are collected, so that one run shows everything, and written once
 * at the end. A function that returns false has already added its finding. */
#pragma once

#include "base/source.h"

/* The one description of a rule: `explain`, SARIF and the reference in docs/ are made from it. */
struct rule {
    const char *id;
    const char *summary;     /* one line */
    const char *explanation; /* what goes wrong, and when */
    const char *remedy;      /* what to do */
    bool is_fatal;           /* the run could not be made: exit 2 */
};

/* Ends in NULL. */
typedef const struct rule *const *rule_list;

#define RULES(...) ((const struct rule *const[]){__VA_ARGS__, NULL})

enum severity { NOTICE, WARNING, ERROR };

/* The object that a finding is about. */
struct subject {
    struct str kind, namespace, name;
    struct str api_version;
    struct str package_file; /* where kustomize or kpt read it */
    struct str waived;       /* rule ids, comma-separated */
};

/* Any part may be missing. */
struct place {
    const struct source *source;
    size_t offset;
    const struct subject *subject;
};

#define NOWHERE ((struct place){0})

/* Whether a finding is about the input as it stands, about the edited input, or holds for both. */
enum stage { STAGE_BOTH, STAGE_AS_IT_STANDS, STAGE_EDITED };

/* What took a finding out of the verdict. */
enum waiver { WAIVER_NONE, WAIVER_POLICY, WAIVER_ANNOTATION };

struct finding {
    const struct rule *rule;
    enum severity severity;
    struct place place;
    const char *message;
    const char *remedy;  /* the rule's, unless the caller sets a more exact one */
    const char *pattern; /* notices from one format string are repeats */
    enum stage stage;
    enum waiver waiver;
    struct str cluster; /* in a run over several; else empty */
};

struct findings {
    struct arena *arena;
    VEC(struct finding *) all, waived;
    VEC(struct str) secrets; /* values of the Secrets that were rendered, which no report may show */
};

struct finding *findings_add(struct findings *findings, const struct rule *rule, enum severity severity,
                             struct place place, const char *format, ...) PRINTF(5, 6);
struct finding *findings_vadd(struct findings *findings, const struct rule *rule, enum severity severity,
                              struct place place, const char *format, va_list values) PRINTF(5, 0);
/* Adds an error and returns false. */
bool findings_fail(struct findings *findings, const struct rule *rule, struct place place, const char *format,
                   ...) PRINTF(4, 5);

/* Of the findings from index `from` on, keeps those that hold at `stage`. */
void findings_keep_stage(struct findings *findings, size_t from, enum stage stage);
/* Sets aside the warnings and notices that `waived` or their object waives, then applies `strict`. */
void findings_settle(struct findings *findings, struct str waived, bool strict);
bool findings_reach(const struct findings *findings, enum severity severity);
bool findings_are_fatal(const struct findings *findings);

const char *severity_name(enum severity severity);
/* "policy" or "annotation". */
const char *waiver_name(enum waiver waiver);
/* "Kind namespace/name". */
const char *subject_title(struct arena *arena, const struct subject *subject);
const struct rule *rule_find(rule_list rules, struct str id);
/* "; the closest is ID". */
const char *rule_hint(struct arena *arena, rule_list rules, struct str id);
