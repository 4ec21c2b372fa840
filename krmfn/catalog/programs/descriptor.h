/* What claimpin knows of a program that keeps files on a claim. To add one, write a file here with a struct
 * program, list it in registry.c, and run `tests/run --update programs`.
 *
 * Every array ends in a zero entry. A "list" is one text with commas between its items. */
#pragma once

#include "base/str.h"

/* The versions from `since` up to, but without, `before`. Either may be NULL. */
struct version_range {
    const char *since, *before;
};

/* How the new version stands to the old one. */
enum version_move {
    MOVE_ANY,
    MOVE_UP, /* by any part of the version */
    MOVE_DOWN,
    MOVE_FORWARD, /* to a later release series */
    MOVE_SKIP,    /* to a later series than the next */
    MOVE_BACK,    /* to an earlier series */
};

enum step_verdict { STEP_RUNS, STEP_NEEDS_CARE, STEP_FAILS };

/* One row of a program's table: the first that fits a change gives the verdict. If none fits, the program
 * runs on its own files, and fails on those of another program. */
struct program_step {
    enum step_verdict verdict;
    enum version_move move;
    const struct program *writer; /* of the files, if that is another program */
    struct version_range from, to;
    /* Lists of settings, as container_has_setting reads them; spec.FIELD is a field of an operator's
     * resource. One of each list must be there. */
    const char *old_has, *new_has;
    const char *why; /* a clause */
    const char *way; /* sentences */
};

struct default_folder {
    const char *path;  /* MAJOR stands for the major version */
    const char *since; /* the version, or NULL */
    bool is_volume;    /* the image declares it as a VOLUME, which hides a mount of its parent */
};

/* Images that are built alike. */
struct image_family {
    const char *name;
    const char *repositories;  /* a list, without registries; "library/" marks Docker's official images */
    const char *version_after; /* what stands before the version, if the tag starts with something else */
    bool has_other_numbers;    /* its tags are not the program's versions */
    struct default_folder folders[4]; /* the oldest first */
    const char *folder_variables;     /* a list: the first that is set wins */
    const char *chart_folder;         /* the folder that the vendor's chart names in a settings file */
    const char *users;                /* a list of the users that its variants run the program as */
    bool upgrades_files;              /* it performs a step forward itself */
    const char *files_lack; /* what the program needs in the folder, and these images keep elsewhere */
};

/* A custom resource whose operator runs the program. */
struct program_resource {
    const char *group, *kind;
    const char *image, *version; /* fields of spec, with dots; either may be NULL */
    bool takes_any_image;        /* the operator reads the version from the tag, whatever the repository */
    bool upgrades_files;
};

struct program {
    const char *name;
    const struct image_family *families;
    const struct program_resource *resources; /* may be NULL */

    /* A release series is a major version, unless one of these says otherwise. */
    bool has_minor_series;
    const char *series; /* a list of the first versions of each; after the last, each major version is one */
    const struct program_step *steps;
    const char
        *upgrade_commands; /* a list of programs with which an init container performs a step forward */

    const char *servers;        /* a list of the names of its executable */
    const char *folder_flags;   /* a list of the arguments that name the data folder */
    const char *settings_paths; /* a list of where a mounted file may name another data folder */
    bool is_often_a_cache;      /* beside another container, it may well be meant to keep nothing */

    /* The variables that only the first start reads: passwords, keys, and the names of users and databases.
     * Each is a list of one setting's names, and NAME_FILE counts for NAME. */
    const char *secrets[8];

    const char *sources[4]; /* the upstream texts that the table rests on */
    bool is_tested;         /* tests/programs runs real versions on each other's files */
};

#define FAMILIES(...) ((const struct image_family[]){__VA_ARGS__, {0}})
#define RESOURCES(...) ((const struct program_resource[]){__VA_ARGS__, {0}})
#define STEPS(...) ((const struct program_step[]){__VA_ARGS__, {0}})
/* Bitnami has moved its images between these organisations. */
#define BITNAMI(name) "bitnami/" name ",bitnamilegacy/" name ",bitnamisecure/" name

#define WAY_BACK "Keep the newer version, or restore a backup from before the upgrade into a new claim."

/* Ends in NULL. */
extern const struct program *const programs[];

extern const struct program program_elasticsearch, program_etcd, program_harbor, program_influxdb,
    program_kafka, program_mariadb, program_meilisearch, program_mongodb, program_mysql, program_nextcloud,
    program_opensearch, program_postgresql, program_qdrant, program_rabbitmq, program_redis, program_valkey;
