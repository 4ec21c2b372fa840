#include "repo/entries/survey.h"

#include "repo/entries/manifest_files.h"
#include "repo/files/data.h"
#include "repo/kustomize/kustomize.h"
#include "repo/own_source.h"

static bool is_yaml_file(const struct tree_file *file)
{
    return file && file->kind == TREE_FILE && tree_is_yaml(file);
}

static struct tree_file *chart_around(struct tree_file *file)
{
    struct tree_file *chart = NULL;
    for (const struct tree_file *own = file; own->parent; own = own->parent) {
        bool is_part = own == file ? str_starts(own->name, "values") || str_is(own->name, "Chart.yaml")
                                   : str_in(own->name, KEYS("templates", "charts", "crds", "ci"));
        if (is_part && tree_file_in(own->parent, "Chart.yaml"))
            chart = tree_file_in(own->parent, "Chart.yaml");
    }
    return chart;
}

static struct spot *find_spot(struct survey *survey, struct tree_file *file, bool is_recursive)
{
    struct arena *arena = survey->targets.arena;
    struct tree_file *own = file->kind == TREE_FOLDER ? kustomize_file(file) : file;
    own = own ? own : tree_file_in(file, "Chart.yaml");
    own = own ? own : file;
    is_recursive &= own->kind == TREE_FOLDER;
    struct spot *spot = notes_get(&survey->by_file[is_recursive], own);
    if (spot)
        return spot;
    spot = NEW(arena, struct spot);
    *spot = (struct spot){own->kind == TREE_FOLDER             ? SPOT_FOLDER
                          : own == kustomize_file(own->parent) ? SPOT_KUSTOMIZATION
                          : str_is(own->name, "Chart.yaml")    ? SPOT_CHART
                                                               : SPOT_FILE,
                          own, is_recursive, .applier = APPLIER_UNKNOWN};
    notes_put(arena, &survey->by_file[is_recursive], own, spot);
    VEC_PUSH(arena, survey->all, spot);
    return spot;
}

static struct spot *lead(struct survey *survey, struct spot *from, struct tree_file *file, bool is_recursive)
{
    struct spot *to = find_spot(survey, file, is_recursive);
    to->is_led_to = true;
    VEC_PUSH(survey->targets.arena, from->leads, to);
    return to;
}

static void lead_to_targets(struct survey *survey, struct spot *spot)
{
    for (size_t i = 0; i < survey->targets.found.len; i++) {
        struct target_folder target = survey->targets.found.at[i];
        lead(survey, spot, target.folder, target.is_recursive)->is_applied = true;
    }
    survey->targets.found.len = 0;
}

static void read_folder(struct survey *survey, struct spot *spot)
{
    for (size_t i = 0; i < spot->file->children.len; i++) {
        struct tree_file *file = spot->file->children.at[i];
        if (file->kind == TREE_LINK)
            file = tree_find(spot->file, file->name).file;
        if (is_yaml_file(file) ||
            (file && file->kind == TREE_FOLDER && spot->is_recursive && !str_starts(file->name, ".")))
            lead(survey, spot, file, true);
    }
}

static struct documents parse(struct survey *survey, struct spot *spot, const struct tree_file *file)
{
    struct documents documents = {0};
    struct arena *arena = survey->targets.arena;
    spot->is_broken = data_parse(arena, source_new(arena, "", file->text), &documents) != NULL;
    return documents;
}

static void read_kustomization(struct survey *survey, struct spot *spot)
{
    struct documents documents = parse(survey, spot, spot->file);
    const struct node *root = documents.len ? &documents.at[0].root : NULL;
    spot->is_broken = false;
    if (str_is(TEXT_AT(root, "kind"), "Component"))
        spot->kind = SPOT_COMPONENT;
    for (const char *const *key =
             KEYS("resources", "bases", "components", "patches", "patchesStrategicMerge", "patchesJson6902");
         *key; key++) {
        for (size_t i = 0; i < node_items(NODE_AT(root, *key)); i++) {
            const struct node *item = node_item(NODE_AT(root, *key), i);
            struct str path = str_or(node_text(item), TEXT_AT(item, "path"));
            struct tree_file *file = path.len ? tree_find(spot->file->parent, path).file : NULL;
            if (file)
                lead(survey, spot, file, false);
        }
    }
}

static enum applier applier_in_text(struct str text)
{
    if (str_contains(text, FLUX_KUSTOMIZE "/v") && str_contains(text, "\nkind: Kustomization"))
        return APPLIER_FLUX;
    return str_contains(text, ARGO "/v") && str_contains(text, "\nkind: Application") ? APPLIER_ARGOCD
                                                                                      : APPLIER_UNKNOWN;
}

/* argocd-apps is the chart that makes Applications of its values. */
static void read_chart(struct survey *survey, struct spot *spot)
{
    struct arena *arena = survey->targets.arena;
    struct tree_file *templates = tree_find(spot->file->parent, STR("templates")).file;
    struct tree_file *values = tree_file_in(spot->file->parent, "values.yaml");
    struct tree_files files = templates ? manifest_files(arena, templates) : (struct tree_files){0};
    struct str values_text = values && tree_read(values) ? values->text : STR("");
    const char *problem = NULL;
    if (str_contains(spot->file->text, "name: argocd-apps") && str_contains(values_text, "repoURL"))
        spot->applier = APPLIER_ARGOCD;
    for (size_t i = 0; i < files.len; i++) {
        enum applier applier = applier_in_text(files.at[i]->text);
        if (applier == APPLIER_ARGOCD)
            spot->applier = applier;
        if (applier != APPLIER_UNKNOWN)
            targets_of_template(&survey->targets, files.at[i]->text,
                                data_map(arena, "", values_text, &problem));
    }
    if (spot->applier == APPLIER_ARGOCD)
        targets_of_template(&survey->targets, values_text, NULL);
    lead_to_targets(survey, spot);
}

/* A patch has the kind of an applier too, but names no source. */
static enum applier applier_of(struct arena *arena, const struct node *root)
{
    const struct node *spec = NODE_AT(root, "spec");
    if ((data_is_kind(root, FLUX_KUSTOMIZE, "Kustomization") && NODE_AT(spec, "sourceRef")) ||
        data_is_kind(root, "fluxcd.controlplane.io", "ResourceSet"))
        return APPLIER_FLUX;
    bool is_argo = (data_is_kind(root, ARGO, "Application") && node_items(source_list(arena, spec))) ||
                   (data_is_kind(root, ARGO, "ApplicationSet") && NODE_AT(spec, "generators"));
    return is_argo ? APPLIER_ARGOCD : APPLIER_UNKNOWN;
}

static void read_object(struct survey *survey, struct spot *spot, const struct node *root)
{
    struct arena *arena = survey->targets.arena;
    struct rendered object = {.id.kind = TEXT_AT(root, "kind"), .root = root};
    struct str namespace = TEXT_AT(root, "metadata", "namespace");
    struct str name = TEXT_AT(root, "metadata", "name");
    enum applier applier = applier_of(arena, root);
    if (applier != APPLIER_UNKNOWN) {
        spot->applier = spot->applier == APPLIER_FLUX ? APPLIER_FLUX : applier;
        VEC_PUSH(arena, spot->names,
                 str_format(arena, "%.*s %.*s/%.*s", SV(object.id.kind), SV(namespace), SV(name)));
    }
    if (rendered_makes_claims(&object))
        VEC_PUSH(arena, spot->claims,
                 namespace.len ? str_format(arena, "%.*s/%.*s", SV(namespace), SV(name)) : spot->file->path);
    targets_of_bootstrap(&survey->targets, root);
    for (size_t i = 0; !path_is_shelved(spot->file->path) && i < survey->targets.found.len; i++)
        VEC_PUSH(arena, survey->bootstraps, survey->targets.found.at[i].folder);
    survey->targets.found.len = 0;
    targets_of_object(&survey->targets, root);
    lead_to_targets(survey, spot);
}

static void read_file(struct survey *survey, struct spot *spot)
{
    const struct tree_file *file = spot->file;
    bool is_of_interest = false;
    spot->is_manifest = str_contains(file->text, "apiVersion") && str_contains(file->text, "metadata") &&
                        !str_starts(file->name, ".");
    if (str_in(file->name, KEYS("gotk-components.yaml", "gotk-sync.yaml")) && file->parent->parent &&
        !path_is_shelved(file->path) && str_is(file->parent->name, FLUX_SYSTEM) &&
        !str_contains(file->text, "sourceRef")) {
        struct tree_file *sync = tree_file_in(file->parent, "gotk-sync.yaml");
        if (sync && tree_read(sync) && !str_contains(sync->text, "sourceRef"))
            VEC_PUSH(survey->targets.arena, survey->bootstraps, file->parent->parent);
    }
    for (const char *const *word =
             KEYS("fluxcd.", ARGO, "PersistentVolumeClaim", "volumeClaimTemplates", "sync:");
         *word && !is_of_interest; word++)
        is_of_interest = str_contains(file->text, *word);
    if (!is_of_interest || str_is(file->name, "gotk-components.yaml"))
        return;
    struct documents documents = parse(survey, spot, file);
    for (size_t i = 0; i < documents.len; i++)
        read_object(survey, spot, &documents.at[i].root);
    spot->is_broken &= !str_contains(file->text, "{{") && applier_in_text(file->text) != APPLIER_UNKNOWN;
    if (spot->is_broken)
        spot->applier = applier_in_text(file->text);
}

/* Reading a spot adds those that it leads to. */
static void read_pending(struct survey *survey)
{
    static void (*const readers[])(struct survey *,
                                   struct spot *) = {[SPOT_FOLDER] = read_folder,
                                                     [SPOT_KUSTOMIZATION] = read_kustomization,
                                                     [SPOT_CHART] = read_chart,
                                                     [SPOT_FILE] = read_file};
    while (survey->read < survey->all.len) {
        struct spot *spot = survey->all.at[survey->read++];
        if (tree_read(spot->file))
            readers[spot->kind](survey, spot);
    }
}

struct survey survey_open(struct renderer *renderer, struct tree *tree)
{
    struct survey survey = {{renderer->findings->arena, &tree->root}};
    if (!renderer->has_remotes)
        renderer->remotes = git_remotes(&renderer->git);
    renderer->has_remotes = true;
    for (size_t i = 0; i < renderer->remotes.len; i++)
        VEC_PUSH(survey.targets.arena, survey.targets.own_urls,
                 source_plain_url(survey.targets.arena, renderer->remotes.at[i]));
    return survey;
}

struct spot *survey_spot(struct survey *survey, struct tree_file *file, bool is_recursive)
{
    struct spot *spot = find_spot(survey, file, is_recursive);
    read_pending(survey);
    return spot;
}

void survey_add_folder(struct survey *survey, struct tree_file *folder)
{
    struct tree_files files = manifest_files(survey->targets.arena, folder);
    for (size_t i = 0; i < files.len; i++) {
        struct tree_file *chart = chart_around(files.at[i]);
        find_spot(survey, chart ? chart : files.at[i], false);
    }
    read_pending(survey);
}

struct tree_file *spot_place(const struct spot *spot)
{
    return spot->kind == SPOT_FOLDER || spot->kind == SPOT_FILE ? spot->file : spot->file->parent;
}

/* Adds what has not had this visit yet. */
static void spread(struct survey *survey, struct spot *from, struct spots *reached)
{
    size_t next = reached->len;
    from->visit = survey->visits;
    VEC_PUSH(survey->targets.arena, *reached, from);
    for (; next < reached->len; next++) {
        const struct spots *leads = &reached->at[next]->leads;
        for (size_t i = 0; i < leads->len; i++) {
            if (leads->at[i]->visit != survey->visits)
                VEC_PUSH(survey->targets.arena, *reached, leads->at[i]);
            leads->at[i]->visit = survey->visits;
        }
    }
}

struct spots survey_reach(struct survey *survey, struct spot *from)
{
    struct spots reached = {0};
    survey->visits++;
    spread(survey, from, &reached);
    return reached;
}

/* A start can be reached only from a later one. So going through the starts backwards, each that has not been
 * reached by then is a root. */
static struct spots unreached(struct survey *survey, const struct spots *spots)
{
    struct spots starts = {0};
    struct spots reached = {0};
    survey->visits++;
    for (size_t i = spots->len; i-- > 0;) {
        if (spots->at[i]->visit == survey->visits)
            continue;
        VEC_PUSH(survey->targets.arena, starts, spots->at[i]);
        spread(survey, spots->at[i], &reached);
    }
    return starts;
}

struct spots survey_roots(struct survey *survey, bool (*is_candidate)(const struct spot *spot))
{
    struct spots candidates = {0};
    for (int kind = SPOT_FILE; kind >= SPOT_FOLDER; kind--)
        for (size_t i = survey->all.len; i-- > 0;)
            if ((int)survey->all.at[i]->kind == kind && is_candidate(survey->all.at[i]))
                VEC_PUSH(survey->targets.arena, candidates, survey->all.at[i]);
    struct spots starts = unreached(survey, &candidates);
    return unreached(survey, &starts);
}
