#include "source/overlays/survey.h"

#include <sys/stat.h>

#include "base/rules.h"
#include "source/paths.h"

#define FLUX_GROUP "kustomize.toolkit.fluxcd.io/v"
#define ARGO_GROUP "argoproj.io/v"
#define AUTOSCALER "HorizontalPodAutoscaler"

struct survey {
    struct kustomizations *all;
    struct arena *arena;
    struct str top;
    struct texts *surveyed;
};

/* spec.path starts at the root of its source, which may be any folder above the Kustomization. That source
 * may also be another repository: the path then leads nowhere here, unless it is the root itself. */
static struct str built_folder(const struct survey *survey, const struct node *spec, struct str file)
{
    struct str path = str_or(TEXT_AT(spec, "path"), STR("."));
    struct str found = path_resolve_in(survey->arena, survey->top, path);
    if (str_equal(found, survey->top))
        return str_is(TEXT_AT(spec, "sourceRef", "name"), "flux-system") ? found : STR("");
    bool is_checkout = folder_has(survey->arena, survey->top, ".git");
    for (struct str root = file; !found.len && root.len > (is_checkout ? survey->top.len : 1);) {
        root = path_folder(root);
        found = path_resolve_in(survey->arena, root, path);
    }
    return !is_checkout || path_is_in(found, survey->top) ? found : STR("");
}

static bool is_worth_parsing(const struct survey *survey, struct str text)
{
    return str_contains(text, FLUX_GROUP) || str_contains(text, AUTOSCALER) ||
           (survey->all->wants_applications && str_contains(text, ARGO_GROUP));
}

static void read_file(const struct survey *survey, const char *path)
{
    struct findings unheard = {.arena = survey->arena};
    struct files files = {&unheard};
    struct documents documents = {0};
    const struct file *file = file_read(&files, path);
    if (file && is_worth_parsing(survey, file->source.text))
        stream_read_all(source_new(survey->arena, path, str_copy(survey->arena, file->source.text)), &unheard,
                        &rule_bad_input, &documents);
    files_close(&files);
    for (size_t i = 0; i < documents.len; i++) {
        const struct node *items = NODE_AT(&documents.at[i].root, "items");
        for (size_t j = 0; j < (items ? node_items(items) : 1); j++) {
            const struct node *root = items ? node_item(items, j) : &documents.at[i].root;
            if (str_is(TEXT_AT(root, "kind"), AUTOSCALER))
                kustomizations_add_autoscaler(survey->all, root, path);
            if (str_starts(TEXT_AT(root, "apiVersion"), ARGO_GROUP) &&
                str_in(TEXT_AT(root, "kind"), KEYS("Application", "ApplicationSet")))
                VEC_PUSH(survey->arena, survey->all->applications, (struct written_application){root, path});
            if (!str_starts(TEXT_AT(root, "apiVersion"), FLUX_GROUP) || !NODE_AT(root, "spec"))
                continue;
            struct str folder = built_folder(survey, NODE_AT(root, "spec"), str_of(path));
            if (folder.len)
                kustomizations_add_flux(survey->all, root, path, folder);
        }
    }
}

/* A checkout inside the tree is one of its own. */
static void read_folder(const struct survey *survey, struct str folder)
{
    struct paths names = {0};
    if (folder_has(survey->arena, folder, "Chart.yaml") ||
        !texts_add(survey->arena, survey->surveyed, folder))
        return;
    struct survey inner = *survey;
    if (folder_has(survey->arena, folder, ".git"))
        inner.top = folder;
    folder_list(survey->arena, str_copy(survey->arena, folder).ptr, &names);
    for (size_t i = 0; i < names.len; i++) {
        struct str path = str_format(survey->arena, "%.*s/%s", SV(folder), names.at[i]);
        struct stat status;
        if (kustomization_is_file_name(str_of(names.at[i])))
            kustomizations_read(survey->all, folder, false);
        else if (lstat(path.ptr, &status) == 0 && S_ISDIR(status.st_mode))
            read_folder(&inner, path);
        else if (file_name_may_hold_manifests(path) && path_is_file(path.ptr))
            read_file(&inner, path.ptr);
    }
}

void survey_around(struct kustomizations *all, struct str folder, struct texts *surveyed)
{
    struct arena *arena = all->findings->arena;
    struct survey survey = {all, arena, str_or(path_checkout(arena, folder), folder), surveyed};
    read_folder(&survey, survey.top);
}
