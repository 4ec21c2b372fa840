/* The user's Helm, and the cluster and namespace that it acts on. Helm itself is asked for those, since
 * flags, variables and the kubeconfig all have a say. */
#pragma once

#include "guard/arguments.h"
#include "guard/children.h"

struct helm {
    struct arena *arena;
    struct findings *findings;
    struct helm_call call;
    struct children children;
    struct child *settings_request;

    /* After helm_await_settings. */
    struct str settings; /* what `helm env` printed */
    struct str namespace;
    bool is_helm3;
    const char *scratch; /* a private folder, once one is needed */
};

/* Whether a program's path ends in claimpin-helm, which is `claimpin helm` as one word. */
bool helm_is_claimpin(const char *path);
/* The Helm that HELM_BIN names, as it does for a plugin, or else the one on PATH. */
const char *helm_program(void);

/* Starts to ask for the settings. The caller has set the fields down to `call`. helm_close is due even if
 * this fails. */
bool helm_open(struct helm *helm);
bool helm_await_settings(struct helm *helm);
void helm_close(struct helm *helm);
/* One of Helm's variables, such as HELM_KUBECONTEXT, with the flags applied. It ends in NUL. */
struct str helm_setting(const struct helm *helm, const char *name);
/* A path in a folder that only the user can read, and that helm_close removes. NULL after reporting. */
const char *helm_scratch_path(struct helm *helm, const char *name);

/* Starts `helm WORDS` with the user's global flags, and collects its output. `words` ends in NULL, and
 * `operand` may be NULL. */
struct child *helm_ask(struct helm *helm, const char *const *words, const char *operand);
/* The user's own command up to its flags, but for those in `left_out`, which ends in NULL. */
struct child *helm_command(struct helm *helm, const char *const *left_out);
/* Adds the operands, and starts it. */
bool helm_start(struct helm *helm, struct child *command);
