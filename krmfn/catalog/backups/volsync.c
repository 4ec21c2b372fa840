/* A destination that reads a repository which nothing writes to restores nothing, and reports success. */
#include "base/base64.h"
#include "catalog/backups/tool.h"

#define GROUP "volsync.backube"

static const char by_claim[] = "volsync source of claim";
static const char by_repository[] = "volsync source of repository";
static const char by_target[] = "volsync destination of claim";

/* A mover that writes to a repository. */
static const struct mover {
    const char *key;
    const char *secret; /* the field that names the Secret */
    const char *entry;  /* the key in the Secret that tells the repository */
} movers[] = {
    {"restic", "repository", "RESTIC_REPOSITORY"},
    {"kopia", "repository", "KOPIA_REPOSITORY"},
    {"rclone", "rcloneConfig", "rclone.conf"},
};

static const char *const peer_movers[] = {"rsync", "rsyncTLS", "syncthing", "external", NULL};

static const struct mover *mover_of(const struct object *object)
{
    for (size_t i = 0; i < COUNT(movers); i++)
        if (NODE_AT(object->root, "spec", movers[i].key))
            return &movers[i];
    return NULL;
}

static const char *peer_mover_of(const struct object *object)
{
    const char *const *key = peer_movers;
    while (*key && !NODE_AT(object->root, "spec", *key))
        key++;
    return *key;
}

static const struct node *settings_of(const struct object *object)
{
    const struct mover *mover = mover_of(object);
    const char *key = mover ? mover->key : peer_mover_of(object);
    return key ? NODE_AT(object->root, "spec", key) : NULL;
}

/* Empty if the Secret is out of sight or encrypted. A rendered Secret has digests in place of its values. */
static struct str secret_entry(const struct backups *backups, const struct object *user, struct str name,
                               const char *key)
{
    const struct object *secret =
        backups_first(backups, user->owner, backup_name_key("", "Secret", user->id.namespace, name));
    if (!secret || NODE_AT(secret->root, "sops"))
        return STR("");
    struct str plain = TEXT_AT(secret->root, "stringData", key);
    struct str value = str_or(plain, TEXT_AT(secret->root, "data", key));
    if (str_in(value, KEYS("encrypted", "drawn")) || str_starts(value, "unknown-") || text_is_unknown(value))
        return STR("");
    return plain.len || str_starts(value, "hidden-") ? value : base64_decode(backups->arena, value);
}

/* kopia keeps the snapshots of many claims in one repository, each under a user and a host name. */
static struct str kopia_identity(struct arena *arena, const struct object *object,
                                 const struct node *settings)
{
    struct str user = str_or(TEXT_AT(settings, "sourceIdentity", "sourceName"), object->id.name);
    struct str host = str_or(TEXT_AT(settings, "sourceIdentity", "sourceNamespace"), object->id.namespace);
    return str_format(arena, "%.*s@%.*s", SV(str_or(TEXT_AT(settings, "username"), user)),
                      SV(str_or(TEXT_AT(settings, "hostname"), host)));
}

/* A source and a destination have equal keys if they share their data. */
static struct backup_key repository_of(const struct backups *backups, const struct object *object)
{
    const struct mover *mover = mover_of(object);
    const struct node *settings = settings_of(object);
    struct str name = TEXT_AT(settings, mover->secret);
    struct str part =
        str_format(backups->arena, "%s %.*s:%.*s", mover->key, SV(TEXT_AT(settings, "rcloneConfigSection")),
                   SV(TEXT_AT(settings, "rcloneDestPath")));
    if (strcmp(mover->key, "kopia") == 0) {
        const struct node *identity = NODE_AT(settings, "sourceIdentity");
        const struct object *source =
            backups_first(backups, object->owner,
                          backup_name_key(GROUP, "ReplicationSource",
                                          str_or(TEXT_AT(identity, "sourceNamespace"), object->id.namespace),
                                          TEXT_AT(identity, "sourceName")));
        name = str_or(name, source ? TEXT_AT(source->root, "spec", "kopia", "repository") : name);
        part = kopia_identity(backups->arena, object, settings);
    }
    struct str content = secret_entry(backups, object, name, mover->entry);
    return content.len ? (struct backup_key){by_repository, EVERY_NAMESPACE, content, part}
                       : (struct backup_key){by_repository, object->id.namespace, name, part};
}

static const char *why_idle(const struct object *source)
{
    const struct mover *mover = mover_of(source);
    if (backup_may_be_on(NODE_AT(source->root, "spec", "paused")))
        return "is paused";
    if (TEXT_AT(source->root, "spec", "trigger", "manual").len)
        return "has a manual trigger, so it runs once and follows no schedule";
    if (!mover)
        return peer_mover_of(source) ? "copies to a peer, which may be in the same cluster" : "has no mover";
    return TEXT_AT(settings_of(source), mover->secret).len ? NULL : "names no repository";
}

static void file(struct backups *backups, const struct object *object)
{
    struct str namespace = object->id.namespace;
    struct str target = TEXT_AT(settings_of(object), "destinationPVC");
    if (backup_object_is(object, GROUP, "ReplicationDestination") && target.len)
        backups_file(backups, (struct backup_key){by_target, namespace, target}, object);
    if (!backup_object_is(object, GROUP, "ReplicationSource"))
        return;
    backups_file(backups,
                 (struct backup_key){by_claim, namespace, TEXT_AT(object->root, "spec", "sourcePVC")},
                 object);
    if (!why_idle(object))
        backups_file(backups, repository_of(backups, object), object);
}

static struct backup_cursor filed_for_claim(const struct inquiry *inquiry, const char *topic)
{
    const struct backup_question *claim = inquiry->claim;
    return backups_filed(inquiry->backups, claim->owner,
                         (struct backup_key){topic, claim->namespace, claim->name});
}

/* A source of another claim that writes to the same place, or NULL. kopia tells the writers apart. */
static const struct object *rival_of(const struct backups *backups, const struct object *source)
{
    struct backup_key key = repository_of(backups, source);
    bool is_by_name = !str_equal(key.namespace, EVERY_NAMESPACE);
    if (NODE_AT(source->root, "spec", "kopia") || text_is_unknown(key.name) || text_is_unknown(key.detail) ||
        text_is_unknown(key.namespace))
        return NULL;
    struct backup_cursor writers = backups_filed(backups, source->owner, key);
    for (const struct object *other; (other = backups_next(&writers));) {
        bool is_beside = str_equal(other->id.namespace, source->id.namespace) &&
                         (source->id.namespace.len || other->owner == source->owner);
        bool has_other_claim =
            !str_equal(TEXT_AT(other->root, "spec", "sourcePVC"), TEXT_AT(source->root, "spec", "sourcePVC"));
        if (other->origin != ORIGIN_DUMP &&
            (is_by_name ? is_beside && has_other_claim
                        : has_other_claim || texts_differ(other->id.namespace, source->id.namespace)))
            return other;
    }
    return NULL;
}

static void find_backup(struct inquiry *inquiry)
{
    struct backup_cursor sources = filed_for_claim(inquiry, by_claim);
    for (const struct object *source; (source = backups_next(&sources));) {
        const struct object *rival = !why_idle(source) && NODE_AT(source->root, "spec", "rclone")
                                         ? rival_of(inquiry->backups, source)
                                         : NULL;
        if (why_idle(source))
            inquiry_no_backup(inquiry, source, "%s", why_idle(source));
        else if (rival)
            inquiry_no_backup(inquiry, source, "mirrors the claim into a folder that %s overwrites",
                              backup_title(inquiry->arena, rival));
        else if (inquiry_backed_up(inquiry, source))
            inquiry_assume_namespace(inquiry, source);
    }
}

/* A source of the claim that runs, and if `read` is given, writes there. */
static const struct object *own_source(const struct inquiry *inquiry, const struct backup_key *read)
{
    struct backup_cursor sources = filed_for_claim(inquiry, by_claim);
    for (const struct object *source; (source = backups_next(&sources));) {
        if (why_idle(source))
            continue;
        struct backup_key written = repository_of(inquiry->backups, source);
        if (!read || (str_equal(written.name, read->name) && str_equal(written.detail, read->detail)))
            return source;
    }
    return NULL;
}

static bool follow_destination(struct inquiry *inquiry, const struct object *destination)
{
    const struct mover *mover = mover_of(destination);
    const struct node *settings = settings_of(destination);
    if (backup_may_be_on(NODE_AT(destination->root, "spec", "paused")))
        return inquiry_no_restore(inquiry, destination, "is paused");
    if (!mover)
        return inquiry_no_restore(inquiry, destination, "reads no repository");
    struct backup_key read = repository_of(inquiry->backups, destination);
    const struct object *source = own_source(inquiry, &read);
    const struct object *rival = source ? rival_of(inquiry->backups, source) : NULL;
    if (rival)
        return inquiry_no_restore(inquiry, destination,
                                  "may bring back the data of %s, which writes to the same repository",
                                  backup_title(inquiry->arena, rival));
    if (source) {
        bool is_named = inquiry_restored(inquiry, destination, NULL);
        if (is_named && (NODE_AT(settings, "restoreAsOf") ||
                         str_or(TEXT_AT(settings, "previous"), STR("0")).ptr[0] != '0'))
            inquiry_assume(inquiry,
                           "the older snapshot that restoreAsOf or previous picks is the one to come back");
        return is_named;
    }
    const struct object *own = own_source(inquiry, NULL);
    const struct object *writer = backups_first(inquiry->backups, inquiry->claim->owner, read);
    if (own && destination->origin != ORIGIN_DUMP)
        backup_fault(
            inquiry->arena, &inquiry->answer.faults, destination, settings,
            "Give the source and the destination the same mover and repository. Secrets that are not in "
            "sight are compared by name.",
            "fills the claim %.*s from another repository than %s backs it up to", SV(inquiry->claim->name),
            backup_title(inquiry->arena, own));
    if (!writer)
        return inquiry_no_restore(inquiry, destination,
                                  "reads a repository that no backup in sight writes to");
    return inquiry_restored(inquiry, destination, "the backup of another claim");
}

static bool can_populate(struct inquiry *inquiry, const struct object *destination)
{
    const struct node *settings = settings_of(destination);
    struct str method = TEXT_AT(settings, "copyMethod");
    struct str claim = inquiry->claim->name;
    if (str_equal(TEXT_AT(settings, "destinationPVC"), claim)) {
        backup_fault(
            inquiry->arena, &inquiry->answer.faults, destination, NODE_AT(settings, "destinationPVC"),
            "Remove destinationPVC, or remove the claim's dataSourceRef.",
            "writes into the claim %.*s, whose dataSourceRef waits for it, so a new claim stays Pending",
            SV(claim));
        return inquiry_no_restore(inquiry, destination, "and the claim wait for each other");
    }
    if (str_is(method, "Snapshot") || text_is_unknown(method))
        return true;
    backup_fault(
        inquiry->arena, &inquiry->answer.faults, destination, NODE_AT(settings, "copyMethod"),
        "Set copyMethod: Snapshot in the destination's mover.",
        "has the copyMethod %.*s, so the claim %.*s, whose dataSourceRef names it, stays Pending when it is "
        "made anew",
        SV(str_or(method, STR("unset"))), SV(claim));
    return inquiry_no_restore(inquiry, destination, "lacks copyMethod: Snapshot");
}

static void find_restore(struct inquiry *inquiry)
{
    const struct object *populator = inquiry_populator(inquiry, GROUP, "ReplicationDestination");
    if (populator && can_populate(inquiry, populator))
        follow_destination(inquiry, populator);
    if (NODE_AT(inquiry->spec, "dataSourceRef"))
        return;
    struct backup_cursor destinations = filed_for_claim(inquiry, by_target);
    for (const struct object *destination; (destination = backups_next(&destinations));)
        if (follow_destination(inquiry, destination))
            inquiry_assume(inquiry, UNGUARDED_RESTORE);
}

static void examine(const struct backups *backups, const struct object *object, struct backup_faults *faults)
{
    if (!backup_object_is(object, GROUP, "ReplicationSource") ||
        !TEXT_AT(object->root, "spec", "sourcePVC").len)
        return;
    const struct object *rival = why_idle(object) ? NULL : rival_of(backups, object);
    if (rival)
        backup_fault(
            backups->arena, faults, object, settings_of(object),
            "Give each claim a repository or an rcloneDestPath of its own.",
            "writes to the same repository as %s, so a restore brings back whichever claim was copied last",
            backup_title(backups->arena, rival));
    if (!settings_of(object))
        backup_fault(backups->arena, faults, object, NULL,
                     "Add a mover, such as spec.restic with its repository.",
                     "has no mover, so it copies nothing");
}

const struct backup_tool backup_tool_volsync = {
    .name = "volsync",
    .title = "VolSync",
    .scratch_group = GROUP,
    .repository = "backube/volsync",
    .version = "commit 5ca54dab of 2026-07-02",
    .files = KEYS("api/v1alpha1/replicationsource_types.go", "api/v1alpha1/replicationdestination_types.go",
                  "internal/controller/statemachine/machine.go",
                  "internal/controller/volumepopulator_controller.go", "mover-restic/entry.sh",
                  "mover-rclone/active.sh"),
    .backed_up =
        "A ReplicationSource has the claim in `sourcePVC` and the mover restic, rclone or kopia. It is not "
        "paused, and has no `trigger.manual`, which beats a schedule. With no trigger it runs all the time.",
    .restored =
        "The claim's `dataSourceRef` names a ReplicationDestination with `copyMethod: Snapshot`, or a "
        "destination's `destinationPVC` names the claim. The destination reads the repository that the "
        "source writes.",
    .notes = KEYS("Two Secrets that are in sight name the same repository if their `RESTIC_REPOSITORY`, "
                  "`KOPIA_REPOSITORY` or `rclone.conf` is the same. Other Secrets are compared by name.",
                  "Two claims cannot share a restic repository or an rclone folder. A restore reads the "
                  "latest copy of either claim, and rclone keeps no other.",
                  "The movers rsync, rsyncTLS and syncthing copy to a peer, and do not count. If the peer is "
                  "your backup, "
                  "say so with the annotation.",
                  "The mover kopia is in the fork perfectra1n/volsync (commit 6966ac30, "
                  "`internal/controller/mover/kopia/builder.go`). A destination must also have the source's "
                  "user and host "
                  "name, which `sourceIdentity` gives it."),
    .kinds = (const struct backup_kind[]){{GROUP, "ReplicationSource",
                                           KEYS("spec.sourcePVC", "spec.paused", "spec.trigger",
                                                "spec.restic.repository", "spec.kopia.repository",
                                                "spec.kopia.username", "spec.kopia.hostname",
                                                "spec.rclone.rcloneConfig", "spec.rclone.rcloneConfigSection",
                                                "spec.rclone.rcloneDestPath")},
                                          {GROUP, "ReplicationDestination", .is_populator = true},
                                          {"", "Secret"},
                                          {0}},
    .links =
        (const struct backup_link[]){
            {"ReplicationSource", KEYS("spec", "sourcePVC"), A_CLAIM},
            {"ReplicationDestination", KEYS("spec", "restic", "destinationPVC"), A_CLAIM},
            {"ReplicationDestination", KEYS("spec", "kopia", "destinationPVC"), A_CLAIM},
            {"ReplicationDestination", KEYS("spec", "rclone", "destinationPVC"), A_CLAIM},
            {"ReplicationDestination", KEYS("spec", "rsync", "destinationPVC"), A_CLAIM},
            {"ReplicationDestination", KEYS("spec", "rsyncTLS", "destinationPVC"), A_CLAIM},
            {0}},
    .file = file,
    .find_backup = find_backup,
    .find_restore = find_restore,
    .examine = examine,
};
