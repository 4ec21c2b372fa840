#include "catalog/programs/program.h"

#define OFFICIAL "library/"

/* A mirror of Docker Hub may leave out "library", and each architecture has the official images too. Under
 * any other folder, "postgres" may be anything. */
static bool stands_for_library(struct str folders)
{
    struct str above;
    str_cut_last(folders, '/', &above, &folders);
    for (struct str word; str_next_part(&folders, '-', &word);)
        if (str_in(word, KEYS("docker", "docker.io", "dockerhub", "hub", "mirror", "proxy", "cache", "amd64",
                              "arm32v7", "arm64v8")))
            return true;
    return false;
}

/* A mirror puts folders of its own in front of the repository. */
static bool is_repository(struct str path, struct str known)
{
    struct str folders = {0};
    struct str name = path;
    str_cut_last(path, '/', &folders, &name);
    if (str_starts(known, OFFICIAL) && str_equal(name, str_slice(known, strlen(OFFICIAL), known.len)) &&
        (!folders.len || stands_for_library(folders)))
        return true;
    size_t start = path.len - known.len;
    return path.len >= known.len && str_equal(str_slice(path, start, path.len), known) &&
           (!start || path.ptr[start - 1] == '/');
}

static void find_family(struct image *image)
{
    for (const struct program *const *program = programs; *program; program++)
        for (const struct image_family *family = (*program)->families; family->name; family++)
            for (struct str list = str_of(family->repositories), known; str_next_field(&list, &known);)
                if (is_repository(image->repository, known)) {
                    image->program = *program;
                    image->family = family;
                    image->upgrades_files = family->upgrades_files;
                    return;
                }
}

static struct version version_in_tag(const struct image_family *family, struct str tag)
{
    if (family && family->has_other_numbers)
        return (struct version){0};
    /* LinuxServer has such tags. */
    if (str_starts(tag, "version-"))
        tag = str_slice(tag, strlen("version-"), tag.len);
    if (!family || !family->version_after)
        return version_read(tag);
    for (struct str word; str_next_part(&tag, '-', &word);)
        if (str_starts(word, family->version_after))
            return version_read(str_slice(word, strlen(family->version_after), word.len));
    return (struct version){0};
}

struct image image_read(struct str reference)
{
    struct image image = {.text = str_trim(reference)};
    struct str head;
    struct str rest;
    struct str tag = {0};
    str_cut(image.text, '@', &image.text, &rest);
    image.repository = image.text;
    if (str_cut(image.text, '/', &head, &rest) && (str_contains(head, ".") || str_contains(head, ":") ||
                                                   str_contains(head, "${") || str_is(head, "localhost")))
        image.repository = rest;
    str_cut(image.repository, ':', &image.repository, &tag);
    find_family(&image);
    image.version = version_in_tag(image.family, tag);
    return image;
}

static struct str spec_field(const struct object *resource, const char *path)
{
    const struct node *node = path ? NODE_AT(resource->root, "spec") : NULL;
    for (struct str keys = str_of(path), key; str_next_part(&keys, '.', &key);)
        node = node_get(node, key);
    return node_text(node);
}

bool resource_has_setting(const struct object *resource, const char *list)
{
    for (struct str rest = str_of(list), item, head, field; str_next_field(&rest, &item);)
        if (str_cut(item, '.', &head, &field) && str_is(head, "spec") &&
            node_get(NODE_AT(resource->root, "spec"), field))
            return true;
    return false;
}

static struct image image_in(const struct object *resource, const struct program *program,
                             const struct program_resource *kind)
{
    struct image image = image_read(spec_field(resource, kind->image));
    if (!image.text.len)
        image.version = version_read(spec_field(resource, kind->version));
    if (!image.program && (image.text.len ? kind->takes_any_image : image.version.len > 0))
        image.program = program;
    image.upgrades_files = kind->upgrades_files;
    return image;
}

struct image image_of_resource(const struct object *resource)
{
    struct str group = resource->id.api_version;
    struct str version;
    str_cut(group, '/', &group, &version);
    for (const struct program *const *program = programs; *program; program++)
        for (const struct program_resource *kind = (*program)->resources; kind && kind->kind; kind++)
            if (str_is(resource->id.kind, kind->kind) && str_is(group, kind->group))
                return image_in(resource, *program, kind);
    return (struct image){0};
}

const struct default_folder *image_folder(const struct image *image)
{
    const struct default_folder *folders = image->family ? image->family->folders : NULL;
    if (!folders || (folders[1].since && !image->version.len))
        return NULL;
    const struct default_folder *found = folders;
    for (const struct default_folder *later = folders + 1; later->since; later++)
        if (version_is_in(image->version, (struct version_range){later->since}))
            found = later;
    return found->path ? found : NULL;
}

const char *image_title(struct arena *arena, const struct image *image)
{
    if (!image->program)
        return str_copy(arena, image->text).ptr;
    return str_format(arena, "%s%s%.*s%s%.*s%s", image->program->name, image->version.len ? " " : "",
                      SV(image->version.text), image->text.len ? " (" : "", SV(image->text),
                      image->text.len ? ")" : "")
        .ptr;
}

static bool has_settings(const struct program_step *step, const struct step_settings *settings)
{
    if (!settings)
        return !step->old_has && !step->new_has;
    return (!step->old_has || settings->has(settings->old, step->old_has)) &&
           (!step->new_has || settings->has(settings->next, step->new_has)) &&
           /* Where both are named, the row is about a change from the one to the other. */
           !(step->old_has && step->new_has && settings->has(settings->old, step->new_has));
}

const struct program_step *program_step(const struct image *old, const struct image *next,
                                        const struct step_settings *settings)
{
    static const struct program_step other_program = {
        STEP_FAILS, .why = "they are different programs",
        .way = "Keep the old program, or export the data and load it into a new claim."};
    if (!old->program || !next->program)
        return NULL;
    const struct program *writer = old->program == next->program ? NULL : old->program;
    for (const struct program_step *step = next->program->steps; step->why; step++) {
        if (step->writer != writer || !has_settings(step, settings))
            continue;
        bool fits = version_is_in(old->version, step->from) && version_is_in(next->version, step->to);
        bool may_fit = (!old->version.len || version_is_in(old->version, step->from)) &&
                       (!next->version.len || version_is_in(next->version, step->to));
        if (fits && version_moves(next->program, old->version, next->version, step->move))
            return step->verdict == STEP_RUNS ? NULL : step;
        /* A later row must not speak for a version that this one may be about. */
        if (writer && may_fit)
            return NULL;
    }
    return writer ? &other_program : NULL;
}
