/* A workload that leaves a hostPath or nfs volume starts without the files that it wrote there. No claim
 * changes, so nothing else tells. */
#include "change/data_steps.h"
#include "kube/names.h"

/* A folder on a node or, with a server, on an NFS share. */
struct location {
    struct str server, path;
    bool is_known;
};

static struct location location_in(struct arena *arena, const struct node *source, struct str sub_path)
{
    struct str path = str_or(str_or(TEXT_AT(source, "hostPath", "path"), TEXT_AT(source, "local", "path")),
                             TEXT_AT(source, "nfs", "path"));
    const struct node *attributes = NODE_AT(source, "csi", "volumeAttributes");
    if (!path.len && NODE_AT(attributes, "share"))
        path = str_format(arena, "%.*s/%.*s", SV(TEXT_AT(attributes, "share")),
                          SV(TEXT_AT(attributes, "subDir")));
    return (struct location){str_or(TEXT_AT(source, "nfs", "server"), TEXT_AT(attributes, "server")),
                             path_cleaned(arena, str_format(arena, "%.*s/%.*s", SV(path), SV(sub_path))),
                             path.len > 0};
}

/* What a pod mounts to reach the node itself, and not to keep files. */
static bool is_part_of_node(const struct node *volume, struct str path)
{
    static const char *const folders[] = {"/bin",
                                          "/boot",
                                          "/dev",
                                          "/etc",
                                          "/lib",
                                          "/lib64",
                                          "/opt/cni",
                                          "/proc",
                                          "/run",
                                          "/sbin",
                                          "/sys",
                                          "/tmp",
                                          "/usr",
                                          "/var/cache",
                                          "/var/lib/cni",
                                          "/var/lib/containerd",
                                          "/var/lib/docker",
                                          "/var/lib/kubelet",
                                          "/var/lock",
                                          "/var/log",
                                          "/var/run",
                                          "/var/tmp"};
    if (!NODE_AT(volume, "hostPath"))
        return false;
    for (size_t i = 0; i < COUNT(folders); i++)
        if (path_is_within(path, str_of(folders[i])))
            return true;
    struct str type = TEXT_AT(volume, "hostPath", "type");
    return (type.len && !str_starts(type, "Directory") && !str_starts(type, "File")) ||
           str_ends(path, ".sock") || str_in(path, KEYS("", "/var", "/var/lib"));
}

static const struct object *volume_behind(const struct comparison *comparison, const struct change *claim)
{
    if (claim->volume || !claim->next)
        return claim->volume;
    const struct snapshot *order[] = {comparison->sides.next, comparison->sides.with, comparison->sides.live};
    for (size_t i = 0; i < COUNT(order); i++) {
        const struct object *volume = order[i] ? snapshot_volume_of(order[i], claim->next) : NULL;
        if (volume)
            return volume;
    }
    struct objects reserved = snapshot_referrers(comparison->sides.next, KIND_VOLUME, claim->next);
    return reserved.len ? reserved.at[0] : NULL;
}

static struct location next_location(const struct comparison *comparison, const struct container *container,
                                     const struct container_mount *mount)
{
    const struct change *claim = change_claim_at(comparison, container, mount, false);
    const struct object *volume = claim ? volume_behind(comparison, claim) : NULL;
    return location_in(container->arena,
                       volume ? NODE_AT(volume->root, "spec")
                              : node_item(container->workload->volumes, mount->pod_volume),
                       mount->sub_path);
}

/* A claim that nothing provisions may be bound to a volume with the same files, which is not in sight. */
static bool may_hide_files(const struct comparison *comparison, const struct container *container,
                           const struct container_mount *mount)
{
    const struct change *claim = change_claim_at(comparison, container, mount, false);
    if (!claim || volume_behind(comparison, claim))
        return false;
    if (!claim->next)
        return mount->template == NOT_FOUND;
    return claim->old || claim_volume_name(claim->next).len ||
           NODE_AT(claim->next->root, "spec", "selector") ||
           (claim->next->terms->has_class && !claim->next->terms->class.len);
}

enum reach { REACH_NONE, REACH_MAYBE, REACH_SURE };

static enum reach reach_of(const struct comparison *comparison, const struct container *container,
                           const struct container_mount *mount, const struct container_mount *old,
                           struct location wanted)
{
    struct location found = next_location(comparison, container, mount);
    bool is_in_place = str_equal(mount->mount_path, old->mount_path);
    if (!found.is_known)
        return (is_in_place || str_equal(mount->volume, old->volume)) &&
                       may_hide_files(comparison, container, mount)
                   ? REACH_MAYBE
                   : REACH_NONE;
    bool is_nested = path_is_within(found.path, wanted.path) || path_is_within(wanted.path, found.path);
    if (!found.server.len != !wanted.server.len ||
        !(str_equal(found.path, wanted.path) || (is_nested && !is_in_place)))
        return is_in_place && text_is_unknown(found.path) ? REACH_MAYBE : REACH_NONE;
    /* One server may have two names. */
    return texts_differ(found.server, wanted.server) ? REACH_MAYBE : REACH_SURE;
}

static void judge_mount(const struct comparison *comparison, struct change *workload,
                        const struct containers *next, const struct container_mount *old,
                        struct location location)
{
    enum reach reach = REACH_NONE;
    for (size_t i = 0; i < next->len; i++)
        for (size_t n = 0; n < next->at[i].mounts.len && reach != REACH_SURE; n++) {
            enum reach found = reach_of(comparison, &next->at[i], &next->at[i].mounts.at[n], old, location);
            /* An init container may be there to copy the files. */
            found = next->at[i].is_init && found ? REACH_MAYBE : found;
            reach = found > reach ? found : reach;
        }
    if (reach == REACH_SURE)
        return;
    struct arena *arena = comparison->arena;
    const char *summary =
        location.server.len
            ? str_format(arena, "leaves the NFS share %.*s:%.*s", SV(location.server), SV(location.path)).ptr
            : str_format(arena, "leaves the hostPath %.*s", SV(location.path)).ptr;
    data_event_add(
        comparison, workload,
        (struct data_event){DATA_IN_OTHER_FOLDER, reach ? NOTICE : WARNING, workload->successor->place,
                            .summary = summary,
                            .message = str_format(arena, "%s, which it had at %.*s and could write to",
                                                  summary, SV(old->mount_path))
                                           .ptr,
                            .remedy = reach ? "Check that the new volume shows the same files."
                                            : "Mount that folder again, or copy its files to the new volume "
                                              "while the workload is stopped."});
}

void data_judge_pod_volumes(const struct comparison *comparison, struct change *workload,
                            const struct containers *old)
{
    /* No pod has so many, and each costs a search among the new mounts. */
    enum { MAX_MOUNTS = 200 };
    const struct containers *next = NULL;
    size_t count = 0;
    for (size_t i = 0; i < old->len; i++)
        for (size_t n = 0; !old->at[i].is_init && n < old->at[i].mounts.len; n++) {
            const struct container *container = &old->at[i];
            const struct container_mount *mount = &container->mounts.at[n];
            const struct node *volume = node_item(container->workload->volumes, mount->pod_volume);
            struct location location = location_in(container->arena, volume, mount->sub_path);
            if (!location.is_known || !container_mount_keeps_files(container, mount) ||
                is_part_of_node(volume, location.path) || count++ >= MAX_MOUNTS)
                continue;
            next = next ? next : change_containers(container->arena, comparison, workload->successor, false);
            judge_mount(comparison, workload, next, mount, location);
        }
}
