/* A PV's class and access modes are only labels, which can be changed. The disk behind it cannot. */
#include "kube/names.h"
#include "migrate/rules.h"
#include "migrate/transfer.h"
#include "yaml/value.h"

static bool fail(struct transfer *move, const struct rule *rule, const char *format, ...) PRINTF(3, 4);

static bool fail(struct transfer *move, const struct rule *rule, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    move->why = str_vformat(move->arena, format, values).ptr;
    va_end(values);
    move->obstacle = rule;
    return false;
}

static bool is_served_by(const struct transfer *move, const struct object *class)
{
    const struct object *volume = move->volume;
    const struct object *old = task_find_class(move->migration, volume->terms->class);
    struct str provisioner = TEXT_AT(class->root, "provisioner");
    return str_equal(provisioner, TEXT_AT(volume->root, "spec", "csi", "driver")) ||
           str_equal(provisioner, node_text(object_annotation(volume, PROVISIONED_BY))) ||
           (old && str_equal(provisioner, TEXT_AT(old->root, "provisioner")));
}

/* `next` is the PV in the new manifests, or NULL. A reservation binds whatever the two classes are. */
static bool fit_class(struct transfer *move, const struct object *next)
{
    struct str name = move->wanted->terms->class;
    const struct object *class = task_find_class(move->migration, name);
    bool is_declared = next && str_equal(next->terms->class, name);
    if (!is_declared && class && class_provisions(class->root) && !is_served_by(move, class))
        return fail(move, &rule_copy_needed, "the class %.*s has another driver, %.*s", SV(name),
                    SV(TEXT_AT(class->root, "provisioner")));
    if (!next || is_declared)
        move->class = value_string(move->arena, name);
    return true;
}

static bool fit_access(struct transfer *move, const struct object *next)
{
    unsigned wanted = move->wanted->terms->access;
    unsigned offered = move->volume->terms->access;
    const struct node *spec = NODE_AT(move->volume->root, "spec");
    if (next && (wanted & ~next->terms->access))
        return fail(move, &rule_cannot_script, "the PV in the manifests lacks the new access modes");
    bool narrows = !(wanted & ~(unsigned)(READ_WRITE_ONCE | READ_WRITE_ONCE_POD)) &&
                   offered != READ_ONLY_MANY && (!(wanted & READ_WRITE_ONCE_POD) || NODE_AT(spec, "csi"));
    if (!next && !narrows && !(NODE_AT(spec, "nfs") && !(wanted & READ_WRITE_ONCE_POD)))
        return fail(move, &rule_copy_needed, "%s, and nothing shows that its disk allows more",
                    binding_describe(move->arena, TERM_ACCESS, move->wanted->terms, move->volume->terms));
    move->access = NODE_AT(next ? next->root : move->wanted->root, "spec", "accessModes");
    return true;
}

static bool fit_size(struct transfer *move)
{
    const struct terms *wanted = move->wanted->terms;
    const struct snapshot *live = move->migration->live;
    struct str class =
        wanted->has_class || !live->default_class ? wanted->class : live->default_class->id.name;
    const char *obstacle = task_growth_obstacle(move->migration, class);
    const char *sizes = binding_describe(move->arena, TERM_SIZE, wanted, move->volume->terms);
    if (!snapshot_has(live, KIND_STORAGE_CLASS))
        return fail(move, &rule_cannot_script,
                    "%s, and the dump has no StorageClasses to tell whether it can grow", sizes);
    if (!obstacle && !move->class && !str_equal(class, move->volume->terms->class))
        obstacle = "the two are not of one class";
    if (obstacle)
        return fail(move, &rule_copy_needed, "%s, and %s", sizes, obstacle);
    if (!transfer_manifest(move, STR("")))
        return fail(move, &rule_cannot_script,
                    "%s, and only the applier can make this claim, so grow the old one first", sizes);
    move->grows = true;
    return true;
}

/* Whether the manifests leave the volume free for this claim. */
static bool fit_links(struct transfer *move, const struct change *volume)
{
    const struct snapshot *next = move->migration->comparison->sides.next;
    struct str named = claim_volume_name(move->wanted);
    struct objects reserved =
        move->to->next ? snapshot_referrers(next, KIND_VOLUME, move->to->next) : (struct objects){0};
    for (size_t i = 0; i < reserved.len; i++)
        if (!str_equal(reserved.at[i]->id.name, move->volume->id.name))
            named = reserved.at[i]->id.name;
    if (named.len && !str_equal(named, move->volume->id.name))
        return fail(move, &rule_copy_needed, "the manifests put that claim on %.*s", SV(named));
    if (volume && volume->deletion)
        return fail(move, &rule_cannot_script, "the change deletes that PV");
    if (volume && volume->next && NODE_AT(volume->next->root, "spec", "claimRef") &&
        !volume_names_claim(volume->next, move->wanted))
        return fail(move, &rule_cannot_script, "the manifests reserve it for %s",
                    volume_ref_path(move->arena, volume->next));
    return true;
}

bool transfer_fits(struct transfer *move)
{
    const struct change *volume = notes_get(&move->migration->comparison->by_object, move->volume);
    const struct object *next = volume ? volume->next : NULL;
    const struct terms *wanted = move->wanted->terms;
    struct verdict verdict = binding_compare(wanted, move->volume->terms);
    if (!task_names_are_valid(move->wanted->id.namespace, move->wanted->id.name) ||
        (wanted->access & ACCESS_UNKNOWN) || (verdict.unknown & ~(wanted->has_class ? 0U : TERM_CLASS)) ||
        !wanted->size.len || text_is_unknown(claim_volume_name(move->wanted)))
        return fail(move, &rule_cannot_script, "its name or terms are not valid, or are filled in later");
    if (verdict.differ & TERM_VOLUME_MODE)
        return fail(move, &rule_copy_needed, "%s",
                    binding_describe(move->arena, TERM_VOLUME_MODE, wanted, move->volume->terms));
    if (verdict.differ & TERM_ATTRIBUTES_CLASS)
        return fail(move, &rule_cannot_script, "%s",
                    binding_describe(move->arena, TERM_ATTRIBUTES_CLASS, wanted, move->volume->terms));
    return fit_links(move, volume) && (!(verdict.differ & TERM_CLASS) || fit_class(move, next)) &&
           (!(verdict.differ & TERM_ACCESS) || fit_access(move, next)) &&
           (!(verdict.differ & TERM_SIZE) || fit_size(move));
}
