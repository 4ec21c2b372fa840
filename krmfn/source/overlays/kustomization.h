/* What kustomizations and Flux Kustomizations say about the files around them. All paths are resolved ones.
 * Add all that there are, call kustomizations_finish, and then ask. */
#pragma once

#include "base/dict.h"
#include "source/file.h"
#include "source/overlays/overlay_patches.h"

/* A file, a folder or a Flux Kustomization, in the graph of what includes what. */
struct part {
    struct str path;         /* of a Flux Kustomization, the folder that it builds */
    struct str name, file;   /* of a Flux Kustomization */
    const struct node *root; /* a folder's kustomization, or a Flux Kustomization's spec */
    bool is_listed;          /* something includes it */
    bool is_fragment;        /* a patch, a generator's input or the like, and so no object of its own */
    const struct overlays *overlays;

    /* The rest serves kustomization.c. */
    struct overlay *overlay;
    VEC(struct part *) includes;
    size_t includers;
    bool is_read, is_expanded;
    struct overlays *own_overlays;
    const struct part *last_user;
};

/* An Argo CD Application or ApplicationSet. */
struct written_application {
    const struct node *root;
    const char *file;
};

struct kustomizations {
    struct findings *findings;
    struct dict by_path;
    VEC(struct part *) parts;
    struct amendments amendments;
    struct dict autoscalers_by_file;
    bool has_autoscalers;
    bool wants_applications; /* a survey then lists them; they are no parts */
    VEC(struct written_application) applications;
};

bool kustomization_is_file_name(struct str name);
/* Whether the name is that of a YAML or JSON file, and not of a kustomization. */
bool file_name_may_hold_manifests(struct str name);

/* Reads the folder's kustomization, if it has one and it has not been read. With `is_input`, one that
 * cannot be read is an error. */
void kustomizations_read(struct kustomizations *all, struct str folder, bool is_input);
/* Adds the Flux Kustomization `root`, which is written in `file` and builds `folder`. */
void kustomizations_add_flux(struct kustomizations *all, const struct node *root, const char *file,
                             struct str folder);
/* Adds a HorizontalPodAutoscaler. A kustomization that lists `file` then counts as changing replicas. */
void kustomizations_add_autoscaler(struct kustomizations *all, const struct node *root, const char *file);
void kustomizations_finish(struct kustomizations *all);

/* For a path that none of them mentions, the part is all zero. */
const struct part *kustomizations_find(const struct kustomizations *all, struct str path);
