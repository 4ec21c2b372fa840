/* A container as it will run: its program, its variables with what ConfigMaps and Secrets put into them, its
 * command line and its mounts. Everything lives in the arena. A value may be a password, so print a `text`
 * only if it is a path, and not a Secret's. */
#pragma once

#include "catalog/programs/program.h"
#include "claims/snapshot.h"
#include "kube/pod.h"

/* Where a pod's ConfigMaps and Secrets are looked for, in this order. Any may be NULL. */
struct surroundings {
    const struct snapshot *at[3];
};

struct env_value {
    enum {
        ENV_UNKNOWN, /* out of sight, encrypted, or substituted later */
        ENV_CLEAR,
        ENV_HASHED, /* of a rendered Secret: it compares only with another hash */
        ENV_DRAWN,  /* a chart makes it up at every render */
    } form;
    struct str text;
    const struct object *holder; /* the workload, the ConfigMap or the Secret; NULL if it is out of sight */
    struct str key;              /* in the ConfigMap or the Secret */
};

struct env_variable {
    struct str name;
    struct env_value value;
};

struct container {
    struct arena *arena;
    struct surroundings surroundings;
    const struct object *workload;
    const struct node *node;
    struct str name;
    struct image image;
    struct container_mounts mounts;
    bool is_init; /* it runs to its end before the others start */

    /* The rest is empty unless it `is_whole`: a folded container and one from a lock have none of it. */
    bool is_whole;
    VEC(struct env_variable *) variables;
    struct dict variables_by_name;
    struct str unseen_source; /* the name of an envFrom that is out of sight */
    VEC(struct str) words;    /* of its command and arguments, with scripts split up */
    bool has_command;
};

struct containers {
    struct container *at;
    size_t len, cap;
};

/* The containers, then the init containers. */
struct containers containers_of(struct arena *arena, const struct object *workload,
                                struct surroundings surroundings, bool is_whole);

bool env_value_is_secret(const struct env_value *value);
/* Whether this owner of its ConfigMap or Secret leaves the value that the cluster has. */
bool env_value_stays(struct arena *arena, const struct env_value *value, const struct owner *owner);

/* NULL if it is not set, as far as can be seen. */
const struct env_variable *container_variable(const struct container *container, struct str name);
/* The content of a file that a ConfigMap or a Secret provides. */
struct env_value container_file(const struct container *container, struct str path);
/* An absolute path with its variables replaced and without idle slashes and dots. Empty if it is not known.
 */
struct str container_path(const struct container *container, struct str text);
/* The same for a value. Do not show the path if the value is a Secret's. */
struct str container_path_in(const struct container *container, const struct env_value *value);
/* Whether one of a list is on: as a variable, an argument, or a line of one of the pod's ConfigMaps. An item
 * NAME=VALUE asks for that value. */
bool container_has_setting(const struct container *container, const char *list);
/* Whether its command line calls one of a list of programs. */
bool container_calls(const struct container *container, const char *list);
/* The runAsUser that holds for it. False if the image decides. */
bool container_user(const struct container *container, size_t *user);

/* The mount that shows a path, or NULL. */
const struct container_mount *container_mount_at(const struct container *container, struct str path);
/* Whether a path is the folder or lies in it. Both are as container_path gives them. */
bool path_is_within(struct str path, struct str folder);
/* Without idle slashes and dots, and with one slash in front. The root is the empty text. */
struct str path_cleaned(struct arena *arena, struct str path);
