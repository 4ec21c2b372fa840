#include "source/walk.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/rules.h"
#include "source/overlays/survey.h"

struct found {
    const char *path;
    struct str real_path; /* empty for a pipe */
    struct str folder;    /* resolved; where the file is listed, which for a link is not where it lies */
    bool is_named;
    struct str argument; /* the resolved folder that was asked for */
};

struct walk {
    struct input *input;
    struct arena *arena;
    struct kustomizations kustomizations;
    VEC(struct found) found;
    struct texts seen;
    struct str argument;  /* see struct found */
    struct paths folders; /* that were asked for, resolved */
    bool takes_named;     /* a file that is named is read wherever it lies, since it will not be written */
};

static void report_skip(struct walk *walk, const char *path, const char *why)
{
    findings_add(walk->input->files->findings, &rule_file_skipped, NOTICE, NOWHERE, "%s is skipped: %s", path,
                 why);
}

static void skip_chart(struct walk *walk, const char *path)
{
    VEC_PUSH(walk->arena, walk->input->skipped_charts, path);
    report_skip(walk, path, "it is part of a Helm chart");
}

/* Reads the kustomizations from `folder` up to the repository's root; false if it lies in a Helm chart. */
static bool look_upward(struct walk *walk, struct str folder)
{
    for (;; folder = path_folder(folder)) {
        if (folder_has(walk->arena, folder, "Chart.yaml"))
            return false;
        kustomizations_read(&walk->kustomizations, folder, true);
        if (str_is(folder, "/") || folder_has(walk->arena, folder, ".git"))
            return true;
    }
}

static void add_file(struct walk *walk, const char *path, struct str folder, bool is_named)
{
    struct found found = {path, str_of(path_resolve(walk->arena, path)), folder, is_named, walk->argument};
    bool is_link = !str_equal(path_folder(found.real_path), folder);
    if (!is_link || walk->takes_named || !found.real_path.len ||
        look_upward(walk, path_folder(found.real_path)))
        VEC_PUSH(walk->arena, walk->found, found);
    else
        report_skip(walk, path, "it is a link into a Helm chart");
}

/* Links to files are followed. Links to folders are not, since they can lead out of the repository. */
static void add_folder(struct walk *walk, const char *path, struct str real_path)
{
    struct findings *findings = walk->input->files->findings;
    struct paths names = {0};
    if (folder_has(walk->arena, real_path, "Chart.yaml")) {
        VEC_PUSH(walk->arena, walk->input->skipped_charts, path);
        return;
    }
    kustomizations_read(&walk->kustomizations, real_path, true);
    if (!folder_list(walk->arena, path, &names))
        report_errno(findings, "list", path);
    for (size_t i = 0; i < names.len; i++) {
        const char *slash = str_ends(str_of(path), "/") ? "" : "/";
        const char *child = strcmp(path, ".") == 0
                                ? names.at[i]
                                : str_format(walk->arena, "%s%s%s", path, slash, names.at[i]).ptr;
        struct stat status;
        if (lstat(child, &status) != 0) {
            if (errno == ENOENT) /* such as the temporary file of an editor */
                continue;
            report_errno(findings, "enter", path);
            return;
        }
        if (S_ISDIR(status.st_mode))
            add_folder(walk, child, str_format(walk->arena, "%.*s/%s", SV(real_path), names.at[i]));
        else if (file_name_may_hold_manifests(str_of(names.at[i])) &&
                 (stat(child, &status) == 0 ? S_ISREG(status.st_mode) : errno == EACCES))
            add_file(walk, child, real_path, false);
    }
}

static void add_argument(struct walk *walk, const char *path)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || stat(path, &status) != 0 ||
        !(S_ISDIR(status.st_mode) || S_ISREG(status.st_mode))) {
        VEC_PUSH(walk->arena, walk->found, (struct found){.path = path, .is_named = true});
        return;
    }
    const char *folder =
        S_ISDIR(status.st_mode) ? path : str_copy(walk->arena, path_folder(str_of(path))).ptr;
    struct str real_folder = str_of(path_resolve(walk->arena, folder));
    walk->argument = real_folder;
    if (real_folder.len && (S_ISDIR(status.st_mode) || path_checkout(walk->arena, real_folder).len))
        VEC_PUSH(walk->arena, walk->folders, real_folder.ptr);
    if (!real_folder.len)
        report_errno(walk->input->files->findings, "read", path);
    else if (S_ISREG(status.st_mode) && !walk->takes_named &&
             folder_has(walk->arena, real_folder, "Chart.yaml"))
        add_file(walk, path, real_folder, false); /* no template lies there, but a render may */
    else if (!look_upward(walk, real_folder) && !(walk->takes_named && S_ISREG(status.st_mode)))
        skip_chart(walk, path);
    else if (S_ISDIR(status.st_mode))
        add_folder(walk, path, real_folder);
    else
        add_file(walk, path, real_folder, true);
}

static bool is_first_visit(struct walk *walk, struct str real_path)
{
    return !real_path.len || texts_add(walk->arena, &walk->seen, real_path);
}

/* Whether a kustomization would have to list the file for it to be applied, and none does. */
static bool is_unlisted(const struct walk *walk, const struct found *found)
{
    if (found->is_named || walk->takes_named ||
        kustomizations_find(&walk->kustomizations, found->real_path)->is_listed)
        return false;
    for (struct str folder = found->folder;; folder = path_folder(folder)) {
        const struct node *root = kustomizations_find(&walk->kustomizations, folder)->root;
        if (root || folder.len <= found->argument.len)
            return NODE_AT(root, "resources") || NODE_AT(root, "bases");
    }
}

static bool mentions_storage(struct str text)
{
    return str_contains(text, "apiVersion") &&
           (str_contains(text, "ersistentVolume") || str_contains(text, "volumeClaimTemplates"));
}

/* Flux's targetNamespace comes last, and so wins. */
static struct str namespace_of(const struct kustomizations *all, const struct part *file, struct str folder)
{
    return str_or(overlays_target(file->overlays),
                  TEXT_AT(kustomizations_find(all, folder)->root, "namespace"));
}

static void read_found(struct walk *walk, const struct found *found, enum origin origin)
{
    const struct kustomizations *all = &walk->kustomizations;
    const struct part *part = kustomizations_find(all, found->real_path);
    if (!is_first_visit(walk, found->real_path))
        return;
    if (part->is_fragment && !(walk->takes_named && found->is_named)) {
        if (found->is_named)
            report_skip(walk, found->path, "it is a kustomization's patch or generator input");
        return;
    }
    struct file *file = file_read(walk->input->files, found->path);
    if (!file)
        return;
    if (is_unlisted(walk, found)) {
        if (mentions_storage(file->source.text))
            findings_add(walk->input->files->findings, &rule_file_skipped, NOTICE,
                         (struct place){.source = &file->source}, "skipped: no kustomization lists it")
                ->remedy = "If something else applies it, name the file or its folder as an argument.";
        return;
    }
    file->real_path = found->real_path.ptr;
    file->is_prefixed = overlays_renaming(part->overlays) ||
                        overlays_renaming(kustomizations_find(all, path_folder(found->real_path))->overlays);
    struct scope scope = {origin, namespace_of(all, part, found->folder), .overlays = part->overlays,
                          .is_optional = !found->is_named};
    if (origin == ORIGIN_INPUT)
        scope.folder = found->folder;
    input_add(walk->input, file, scope);
}

/* Overlays matter where files are edited. To a stream, --with is only what its own kustomizations make of
 * it. */
static void survey(struct walk *walk)
{
    struct texts surveyed = {0};
    struct files *files = walk->input->files;
    files->are_walked |= !walk->takes_named && walk->found.len;
    for (size_t i = 0; files->are_walked && i < walk->folders.len; i++)
        survey_around(&walk->kustomizations, str_of(walk->folders.at[i]), &surveyed);
    kustomizations_finish(&walk->kustomizations);
}

void walk_read(struct input *input, const struct paths *paths, enum origin origin, const struct paths *except)
{
    struct walk walk = {.input = input, .arena = input->files->findings->arena};
    walk.kustomizations.findings = input->files->findings;
    walk.takes_named = origin != ORIGIN_INPUT;
    for (size_t i = 0; i < except->len; i++)
        is_first_visit(&walk, str_of(path_resolve(walk.arena, except->at[i])));
    for (size_t i = 0; i < paths->len; i++)
        add_argument(&walk, paths->at[i]);
    survey(&walk);
    /* One argument may ask for a file that is unlisted as another sees it. */
    struct texts wanted = {0};
    for (size_t i = 0; i < walk.found.len; i++)
        if (!is_unlisted(&walk, &walk.found.at[i]))
            texts_add(walk.arena, &wanted, walk.found.at[i].real_path);
    for (size_t i = 0; i < walk.found.len; i++)
        if (!is_unlisted(&walk, &walk.found.at[i]) || !texts_have(&wanted, walk.found.at[i].real_path))
            read_found(&walk, &walk.found.at[i], origin);
}

void walk_overlays(struct arena *arena, const char *const *paths, size_t count, const struct overlays **found)
{
    struct findings unheard = {.arena = arena};
    struct kustomizations all = {.findings = &unheard};
    struct texts surveyed = {0};
    struct str *located = arena_zeroed(arena, count, sizeof *located);
    for (size_t i = 0; i < count; i++) {
        located[i] = str_of(paths[i] ? path_locate(arena, paths[i]) : NULL);
        if (located[i].len && path_checkout(arena, path_folder(located[i])).len)
            survey_around(&all, path_folder(located[i]), &surveyed);
        for (struct str folder = located[i]; folder.len > 1 && !folder_has(arena, folder, ".git");)
            kustomizations_read(&all, folder = path_folder(folder), false);
    }
    kustomizations_finish(&all);
    for (size_t i = 0; i < count; i++) {
        const struct part *part = kustomizations_find(&all, located[i]);
        found[i] = (part->is_listed ? part : kustomizations_find(&all, path_folder(located[i])))->overlays;
    }
}
