/* A claim beside the data folder stays empty, and the data goes with the pod. */
#include "checks/programs/events.h"

/* The container's first mount of a claim that it can write to, or NULL. */
static const struct container_mount *claim_mount(const struct container *container)
{
    for (size_t i = 0; i < container->mounts.len; i++) {
        const struct container_mount *mount = &container->mounts.at[i];
        if (container_mount_is_of_claim(container, mount) && container_mount_keeps_files(container, mount))
            return mount;
    }
    return NULL;
}

/* `owner` has `mount`, and is the container itself if that has any claim. */
static void check_folder(const struct check_context *context, const struct container *container,
                         const struct data_folder *folder, const struct container *owner,
                         const struct container_mount *mount)
{
    const struct program *program = folder->is_of_program ? container->image.program : NULL;
    if (!folder->path.len || folder->may_be_configured || container_mount_below(container, folder->path) ||
        (owner != container && program && program->is_often_a_cache))
        return;
    struct arena *arena = container->arena;
    struct place place =
        object_place_at(container->workload, owner == container ? mount->node : container->node);
    const char *unless =
        folder->may_be_inherited
            ? str_format(arena, ", unless %.*s names another", SV(container->unseen_source)).ptr
            : "";
    enum severity severity = folder->may_be_inherited ? NOTICE : WARNING;
    if (!folder->mount)
        check_report(context, severity, place,
                     "the data folder %s of the container %.*s lies under no volume%s; the claim %.*s is at "
                     "%.*s%s%.*s",
                     data_folder_title(arena, container, folder), SV(container->name), unless,
                     SV(check_claim_name(owner, mount)), SV(mount->mount_path),
                     owner == container ? "" : " in ", SV(owner == container ? STR("") : owner->name));
    else if (folder->hidden_by.len && container_mount_is_of_claim(container, folder->mount))
        check_report(context, severity, object_place_at(container->workload, folder->mount->node),
                     "the data folder %s is not on the claim %.*s at %.*s%s: the image declares a VOLUME at "
                     "%.*s, and containerd mounts a temporary folder there",
                     data_folder_title(arena, container, folder),
                     SV(check_claim_name(container, folder->mount)), SV(folder->mount->mount_path), unless,
                     SV(folder->hidden_by))
            ->remedy = str_format(context->arena,
                                  "Copy the data out of the running pod first. Then mount the claim at %.*s.",
                                  SV(folder->hidden_by))
                           .ptr;
}

static void check_workload(const struct check_context *context, const struct workload *workload)
{
    struct arena scratch = {0};
    struct containers pod = check_containers(context, &scratch, workload);
    const struct container *first = NULL;
    for (size_t i = 0; !first && i < pod.len; i++)
        first = !pod.at[i].is_init && claim_mount(&pod.at[i]) ? &pod.at[i] : NULL;
    for (size_t i = 0; first && i < pod.len; i++) {
        const struct container *container = &pod.at[i];
        const struct container *owner = claim_mount(container) ? container : first;
        struct data_folders folders =
            container->is_init ? (struct data_folders){0} : container_data_folders(container);
        for (size_t n = 0; n < folders.len; n++)
            check_folder(context, container, &folders.at[n], owner, claim_mount(owner));
    }
    arena_free(&scratch);
}

const struct check check_data_off_claim = {
    .rule = {.id = "data-off-claim",
             .summary = "A program keeps its files beside its claim",
             .explanation = "The pod has a claim, but the program's data folder lies under no volume, so the "
                            "data is gone at the next restart. The "
                            "catalog of programs gives the folder, and so does any variable that ends in "
                            "DATA_DIR. PostgreSQL's official image, for "
                            "example, moved its folder to /var/lib/postgresql/18/docker in version 18.",
             .remedy = "Copy the data out of the running pod first. Then mount the claim at the data folder, "
                       "or name a folder on the claim as the data folder."},
    .on_workload = check_workload,
};
