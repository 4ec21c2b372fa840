/* Turns files into objects. A document stream, a List and a ResourceList all come out the same. */
#pragma once

#include "kube/custom_resource.h"
#include "kube/workload.h"
#include "source/dump_signs.h"
#include "source/file.h"
#include "source/flux_versions.h"

extern const struct rule rule_file_skipped;

/* One source of objects while it is being read: the manifests, --with or a dump. It becomes a snapshot. */
struct input {
    struct files *files;
    rule_list rules;
    bool keeps_bulk;        /* see struct reader */
    bool goes_to_kustomize; /* although Helm made it */
    bool keeps_services;    /* their selectors, which only a comparison needs */
    bool reads_all;         /* nothing is folded, and `others` is filled. The plain filter does without. */
    struct arena trees;

    VEC(struct object *) objects; /* of the kinds in enum kind, in the order read */
    VEC(struct object *) others; /* of KIND_OTHER: all with `reads_all`, or else those that may make claims */
    VEC(struct file *) outputs;  /* those read as ORIGIN_INPUT */
    size_t object_count;         /* in those, of every kind */
    bool has_dump;               /* a file that was read as ORIGIN_DUMP is one */
    struct dump_signs last_dump; /* of the last such file */
    const struct source *lock;   /* one of the dumps was a lock */
    const struct document *resource_list;
    struct subject local_config; /* an object that kustomize would drop, if there is one */

    const struct object *first_user;
    bool follows_namespace;
    struct sole_namespace sole_namespace;
    bool has_several_namespaces;
    struct flux_signs flux_signs;
    struct custom_mounts custom_mounts;
    struct custom_resources services;
    VEC(const char *) skipped_charts; /* paths that were not read, since they are or lie in a Helm chart */
};

/* What holds for every object of a file. */
struct scope {
    enum origin origin;
    struct str namespace;            /* of those that name none */
    struct str folder;               /* see struct object */
    const struct overlays *overlays; /* likewise */
    const struct owner *owner;       /* likewise */
    bool is_optional;                /* if it does not parse and looks like no manifest, it is passed over */
};

/* Problems become findings; a broken document does not stop the next from being read. */
void input_add(struct input *input, struct file *file, struct scope scope);
void input_read(struct input *input, const char *path, struct scope scope);
/* Puts the objects that name no namespace into this one. It is the last step of reading. */
void input_assume_namespace(struct input *input, struct str namespace);
/* Reports input that is no dump. `command` is the one that makes it. */
bool input_is_dump(const struct input *input, const char *command);
void input_close(struct input *input);
