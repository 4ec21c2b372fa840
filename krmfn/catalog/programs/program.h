/* Which program an image is, and whether it runs on the files that another image wrote. Nothing here reports
 * or keeps state, and results borrow from the arguments. To add a program, see descriptor.h. */
#pragma once

#include "catalog/programs/version.h"
#include "kube/object.h"

struct image {
    struct str text;       /* without its digest; empty if an operator chooses the image */
    struct str repository; /* without its registry */
    struct version version;
    const struct program *program;     /* NULL if the catalog does not know it */
    const struct image_family *family; /* NULL likewise, and for a version alone */
    bool upgrades_files;
};

struct image image_read(struct str reference);
/* What a custom resource has its operator run. `program` is NULL for another kind, or if it names nothing. */
struct image image_of_resource(const struct object *resource);
/* Whether such a resource has one of the items spec.FIELD of a list of settings. */
bool resource_has_setting(const struct object *resource, const char *list);
/* Where the image keeps its files unless it is told otherwise. NULL if that is not known. */
const struct default_folder *image_folder(const struct image *image);
/* "PostgreSQL 16.4 (postgres:16.4-alpine)", or as much of that as is known. */
const char *image_title(struct arena *arena, const struct image *image);

/* Whether the old or the new container has one of a list of settings. */
struct step_settings {
    bool (*has)(const void *container, const char *list);
    const void *old, *next;
};

/* NULL if the new image runs on the files, or if an image or a version that would tell is unknown. `settings`
 * may be NULL. */
const struct program_step *program_step(const struct image *old, const struct image *next,
                                        const struct step_settings *settings);
