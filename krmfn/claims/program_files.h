/* Where a container's program keeps its files, and which passwords and keys those files depend on. The
 * catalog tells for its programs; for any image, so do the variables that end in DATA_DIR and ENCRYPTION_KEY.
 */
#pragma once

#include "claims/container.h"

struct data_folder {
    struct str path;    /* in the container; empty if it is not known */
    struct str setting; /* the variable or argument that names it; empty for the image's default */
    bool is_of_program; /* the catalog tells of it */
    bool is_secret;     /* a Secret names it, so no message may show `path` or `inside` */
    struct str digest;  /* of a rendered Secret's value, which stands in for the path */
    /* A default may not hold: */
    bool may_be_configured; /* a script or a mounted file may name another folder */
    bool may_be_inherited;  /* so may an envFrom that is out of sight */

    const struct container_mount *mount; /* NULL if it lies under none */
    struct str inside;                   /* the path from the root of that mount's volume */
    struct str hidden_by; /* a VOLUME of the image that lies between the mount and the folder */
};

struct data_folders {
    struct data_folder *at;
    size_t len, cap;
};

struct data_secret {
    struct str setting;  /* the same for all names of one setting */
    struct str variable; /* the name that the container uses */
    struct env_value value;
    bool is_key; /* else only the first start reads it */
};

struct data_secrets {
    struct data_secret *at;
    size_t len, cap;
};

/* For an image of the catalog the first is its program's, even if the path is not known. */
struct data_folders container_data_folders(const struct container *container);
struct data_secrets container_data_secrets(const struct container *container);
/* "/srv/db (PGDATA)", or "/var/lib/mysql (the default of mysql:8.4)". */
const char *data_folder_title(struct arena *arena, const struct container *container,
                              const struct data_folder *folder);
/* "MYSQL_PASSWORD (the key password of Secret db)". It never shows the value. */
const char *data_secret_title(struct arena *arena, const struct data_secret *secret);

/* Whether the mount is of a claim. */
bool container_mount_is_of_claim(const struct container *container, const struct container_mount *mount);
/* Whether the container can write there, and the files outlive the pod: a claim, a hostPath or an nfs volume.
 */
bool container_mount_keeps_files(const struct container *container, const struct container_mount *mount);
/* The first mount that keeps files and lies below a folder, or NULL. */
const struct container_mount *container_mount_below(const struct container *container, struct str folder);
/* The mount that has the files of a catalogued program, or NULL if the container seems to keep none. */
const struct container_mount *container_program_mount(const struct container *container,
                                                      const struct data_folder *folder);
