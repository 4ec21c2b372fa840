/* Helm's command line. A word that claimpin took for a flag's value and Helm for a release's name would get
 * the wrong release judged. So a flag that is not known must carry its value after `=`, and Helm is given the
 * line written anew, with every value joined to its flag and the operands behind `--`. */
#pragma once

#include "base/finding.h"
#include "source/paths.h"

enum helm_action { HELM_UNGUARDED, HELM_INSTALL, HELM_UPGRADE, HELM_ROLLBACK, HELM_UNINSTALL };

struct helm_flag {
    const char *name;  /* the long one, without its dashes */
    const char *value; /* NULL for a switch that stands alone */
    bool is_global;    /* every subcommand takes it, and it may choose the cluster */
};

struct helm_call {
    enum helm_action action;
    const char *subcommand; /* as it was typed; NULL if there is none */
    VEC(struct helm_flag) flags;
    struct paths operands;
    struct paths own;   /* the options that are claimpin's, one word each */
    bool ends_carrying; /* --carry-over=false */
};

/* The options of claimpin that may stand among Helm's. It ends in NULL. */
extern const char *const helm_own_options[];

/* `words` follow `claimpin helm`. For an unguarded subcommand, only `action` and `subcommand` are set. */
bool helm_call_parse(struct helm_call *call, struct findings *findings, struct paths words);
enum helm_action helm_action_named(const char *word);
const char *helm_action_name(enum helm_action action);

/* The last flag of this name, or NULL. */
const struct helm_flag *helm_call_flag(const struct helm_call *call, const char *name);
/* The last value of a flag, or an empty text. */
struct str helm_call_value(const struct helm_call *call, const char *name);
/* Whether a switch is given, and not set to false. */
bool helm_call_has(const struct helm_call *call, const char *name);
/* Whether Helm takes the text for false. */
bool helm_text_is_false(struct str text);
bool helm_call_is_dry_run(const struct helm_call *call);
/* The flag as one word. */
const char *helm_flag_word(struct arena *arena, const struct helm_flag *flag);
