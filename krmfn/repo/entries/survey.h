/* Which file of a checkout leads to which: a kustomization to its resources, a Kustomization or an
 * Application to its folder. It starts no program, so it only tells where rendering should start. */
#pragma once

#include "repo/entries/targets.h"
#include "repo/task.h"

/* In the order in which they suit as the entry of a circle. */
enum spot_kind { SPOT_FOLDER, SPOT_KUSTOMIZATION, SPOT_CHART, SPOT_FILE, SPOT_COMPONENT };

struct spots {
    struct spot **at;
    size_t len, cap;
};

/* A file, or a folder that has neither a kustomization nor a Chart.yaml. */
struct spot {
    enum spot_kind kind;
    struct tree_file *file;
    bool is_recursive; /* of a folder */
    struct spots leads;
    enum applier applier; /* of the Kustomizations or Applications in it; APPLIER_UNKNOWN if it has none */
    struct strs names;    /* KIND/NAME of each of those */
    struct strs claims;   /* NAMESPACE/NAME of each claim, or the file's path for one with no namespace */
    bool is_manifest;
    bool is_broken;  /* it speaks of an applier, and is no YAML */
    bool is_led_to;  /* by any spot */
    bool is_applied; /* an applier names its folder */
    size_t visit;    /* survey.c's own */
};

struct survey {
    struct targets targets;
    struct notes by_file[2]; /* the second is for folders that are read recursively */
    struct spots all;
    struct tree_files bootstraps; /* the folders at which Flux is told to start */
    size_t read, visits;
};

struct survey survey_open(struct renderer *renderer, struct tree *tree);
/* Sets off from every manifest below `folder`. */
void survey_add_folder(struct survey *survey, struct tree_file *folder);
/* What applying a file or a folder comes to. */
struct spot *survey_spot(struct survey *survey, struct tree_file *file, bool is_recursive);
/* The spot and all that it leads to. */
struct spots survey_reach(struct survey *survey, struct spot *from);
/* The spots that nothing else leads to, and one of each circle that nothing leads into. `is_candidate` picks
 * those that count as leading anywhere. */
struct spots survey_roots(struct survey *survey, bool (*is_candidate)(const struct spot *spot));
/* The file itself, or the folder of a kustomization or a chart. */
struct tree_file *spot_place(const struct spot *spot);
