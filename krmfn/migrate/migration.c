/* A script is all or nothing: whoever runs it takes the apply that follows for safe. */
#include "change/describe.h"
#include "migrate/rules.h"
#include "migrate/tasks.h"

static void index_dump(struct migration *migration)
{
    const struct objects *claims = &migration->live->of[KIND_CLAIM];
    const struct objects *volumes = &migration->live->of[KIND_VOLUME];
    for (size_t i = 0; i < claims->len; i++) {
        struct str stem = {0};
        struct str ordinal = {0};
        size_t number = 0;
        if (str_cut_last(claims->at[i]->id.name, '-', &stem, &ordinal) && str_to_count(ordinal, &number))
            table_add(migration->arena, &migration->by_stem,
                      str_hash(str_hash(0, claims->at[i]->id.namespace), stem), claims->at[i]);
    }
    for (size_t i = 0; i < volumes->len; i++)
        if (volume_ref(volumes->at[i], "name").len && !volume_ref(volumes->at[i], "uid").len)
            texts_add(migration->arena, &migration->reserved,
                      str_of(volume_ref_path(migration->arena, volumes->at[i])));
}

/* The garbage collector takes a claim with the workload that owns it. Only a StatefulSet's are orphaned. */
static void refuse_owned_claims(struct migration *migration)
{
    const struct snapshot *live = migration->live;
    for (size_t i = 0; i < live->of[KIND_CLAIM].len; i++) {
        const struct object *claim = live->of[KIND_CLAIM].at[i];
        const struct node *owners = NODE_AT(claim->root, "metadata", "ownerReferences");
        for (size_t n = 0; n < node_items(owners); n++) {
            const struct node *owner = node_item(owners, n);
            enum kind kind = kind_of(STR("apps/v1"), TEXT_AT(owner, "kind"));
            const struct object *workload =
                kind == KIND_DEPLOYMENT || kind == KIND_DAEMON_SET
                    ? snapshot_find(live, kind, claim->id.namespace, TEXT_AT(owner, "name"))
                    : NULL;
            const struct change *change = notes_get(&migration->comparison->by_object, workload);
            if (change && notes_get(&migration->settled, change))
                task_refuse(migration, &rule_cannot_script, change,
                            "it owns the claim %s, which would be deleted with it",
                            object_path(migration->arena, claim))
                    ->remedy = "Take the ownerReference off that claim first.";
        }
    }
}

/* As after an upgrade that failed halfway, or when the files have been copied. */
static void report_existing_successors(struct migration *migration, const struct change *change)
{
    for (size_t i = 0; !change->is_discarded && i < change->relocations.len; i++) {
        const struct change *onto = change->relocations.at[i].claim;
        if (onto && onto->old)
            findings_add(migration->findings, &rule_cannot_script, WARNING, change->place,
                         "its volume does not go to %s, which exists already",
                         change_path(migration->arena, onto))
                ->remedy = "If that claim is still empty, delete it and take a new dump.";
    }
}

static void report_other_folder(struct migration *migration, const struct change *change)
{
    for (size_t i = 0; !change->is_discarded && i < change->relocations.len; i++)
        if (change->relocations.at[i].type == ONTO_OTHER_FOLDER)
            findings_add(migration->findings, &rule_copy_needed, WARNING, change->place,
                         "no step moves its files: %s",
                         describe_relocation(migration->arena, &change->relocations.at[i]))
                ->remedy = "Stop the workload, and move them with mv in a pod that mounts the whole claim.";
}

static void refuse_what_is_left(struct migration *migration, const struct change *change)
{
    struct arena *arena = migration->arena;
    bool has_data = change->kind == KIND_CLAIM && !change->is_discarded && !change_is_unbound(change);
    report_existing_successors(migration, change);
    if (has_data && (change->data == DATA_LOST || change->candidates))
        task_refuse(migration, &rule_cannot_script, change,
                    "%s, and no step hands its volume to another claim",
                    change->data == DATA_LOST ? "the apply would delete it with its data"
                                              : "one of the new claims may be meant to have its data")
            ->remedy = "Keep it, name its successor under moves in the policy, or give it up with --discard.";
    else if (has_data && change->taken_volume)
        task_refuse(migration, &rule_cannot_script, change, "the apply would take its volume away")->remedy =
            "Keep this claim's name in the PV's claimRef, or name its successor under moves.";
    else if (change_is_rejected(change))
        task_refuse(migration, &rule_cannot_script, change, "no step gets this through: %s",
                    describe_rejection(arena, change))
            ->remedy = "Keep the old value, as --carry-over does, or give the new object another name.";
}

void migration_plan(struct migration *migration)
{
    const struct comparison *comparison = migration->comparison;
    migration->live = comparison->sides.live;
    index_dump(migration);
    for (size_t i = 0; i < comparison->changes.len; i++)
        if (comparison->changes.at[i]->kind == KIND_CLAIM && comparison->changes.at[i]->old)
            migration_move_claim(migration, comparison->changes.at[i]);
    for (size_t i = 0; i < comparison->changes.len; i++)
        if (kind_is_workload(comparison->changes.at[i]->kind) && comparison->changes.at[i]->old)
            migration_replace_workload(migration, comparison->changes.at[i]);
    refuse_owned_claims(migration);
    for (size_t i = 0; i < comparison->changes.len; i++) {
        report_other_folder(migration, comparison->changes.at[i]);
        if (!notes_get(&migration->settled, comparison->changes.at[i]))
            refuse_what_is_left(migration, comparison->changes.at[i]);
    }
}
