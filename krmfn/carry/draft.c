#include "carry/draft.h"

#include "checks/check.h"
#include "edit/appliers.h"
#include "kube/update_value.h"

extern const struct check check_cannot_carry;

static const struct rule rule_carry_over = {
    .id = "carry-over",
    .summary = "Make the new manifests fit the cluster that runs the old ones",
    .explanation = "With --carry-over or carryOver: true, and --from or --live, each field that the cluster "
                   "would reject keeps its old value, and each workload stays on its claims. The output is "
                   "the next run's old side, so a carried value stays until you change it in the cluster.",
    .remedy = "To get the new values instead, run the steps that claimpin plan --script prints.",
};

const struct rule rule_field_kept = {
    .id = "field-kept",
    .summary = "A field keeps its old value",
    .explanation = "The cluster would reject the new one. It is a notice for labels, selectors and other "
                   "names, and a warning for a size, class, access mode, volume or source, since you do not "
                   "get what the manifest asks for.",
    .remedy = "To get the new value, run the steps that claimpin plan --live --script prints.",
};

const struct rule rule_claim_kept = {
    .id = "claim-kept",
    .summary = "A claim stays, and its workload stays on it",
    .explanation =
        "A claim that the new manifests rename keeps its old name, and every mount and backup follows. One "
        "that they "
        "replace by a claim template is mounted in the template's place. One that they leave out stays in "
        "the stream. Each gets the keep markers, since a later run without --carry-over would delete it.",
    .remedy = "Keep using --carry-over; claimpin helm remembers it. --discard gives a claim up.",
};

const rule_list carry_rules = RULES(&rule_carry_over, &rule_field_kept, &rule_claim_kept);

struct finding *carry_announce(struct carry *carry, const struct rule *rule, enum severity severity,
                               const struct change *change, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct finding *finding = findings_vadd(carry->findings, rule, severity, change->place, format, values);
    va_end(values);
    finding->pattern = finding->message; /* each names its values, so none is folded away as a repeat */
    if (carry->lasting && rule == &rule_claim_kept)
        finding->remedy = carry->lasting;
    return finding;
}

void carry_announce_terms(struct carry *carry, const struct change *change, const struct change *claim,
                          const struct node *wanted)
{
    const struct {
        struct path path;
        enum value_type type;
    } terms[] = {{PATH("spec", "resources", "requests", "storage"), VALUE_QUANTITY},
                 {PATH("spec", "storageClassName"), VALUE_DATA},
                 {PATH("spec", "accessModes"), VALUE_DATA}};
    for (size_t i = 0; i < COUNT(terms); i++) {
        const struct node *old = path_get(claim->old->root, &terms[i].path);
        const struct node *next = path_get(wanted, &terms[i].path);
        if (old && next && value_likeness(carry->arena, terms[i].type, old, next) == LIKE_DIFFERENT)
            carry_announce(carry, &rule_field_kept, WARNING, change,
                           "asks for %s %s, but the claim %.*s that is mounted instead has %s",
                           terms[i].path.steps[terms[i].path.len - 1].key, describe_value(carry->arena, next),
                           SV(claim->id.name), describe_value(carry->arena, old));
    }
}

struct finding *carry_refuse(struct carry *carry, struct place place, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    struct finding *finding =
        findings_vadd(carry->findings, &check_cannot_carry.rule, ERROR, place, format, values);
    va_end(values);
    carry->has_failed = true;
    return finding;
}

static struct carried *start(struct carry *carry, const struct object *written, const struct object *now)
{
    struct carried *carried = arena_copy(carry->arena, &(struct carried){written, now}, sizeof *carried);
    notes_put(carry->arena, &carry->drafts, written, carried);
    VEC_PUSH(carry->arena, carry->all, carried);
    return carried;
}

struct carried *carried_of(struct carry *carry, const struct object *object)
{
    object = object_as_written(object);
    struct carried *known = notes_get(&carry->drafts, object);
    return known || object->origin == ORIGIN_CREATED ? known : start(carry, object, object);
}

struct carried *carried_add(struct carry *carry, struct node *root, const struct object *before,
                            const char *reason)
{
    before = before && object_as_written(before)->origin == ORIGIN_INPUT ? before : carry->input->first_user;
    if (!before)
        return NULL;
    struct object *written = object_created(carry->arena, root, before);
    if (kind_is_namespaced(written->kind))
        written->id.namespace = str_or(written->id.namespace, carry->policy->namespace);
    /* To the other rules it is part of the input, as it will be on a second pass. */
    struct object *now = arena_copy(carry->arena, written, sizeof *written);
    now->origin = ORIGIN_INPUT;
    now->original = written;
    struct carried *carried = start(carry, written, now);
    VEC_PUSH(carry->arena, carried->edits,
             (struct carried_edit){EDIT_CREATE, .value = root, .reason = reason});
    return carried;
}

static bool may_edit(struct carry *carry, struct carried *object, const struct path *path)
{
    struct place place = object_place(object->written);
    const char *obstacle = object_obstacle(object->now);
    const char *hazard = obstacle ? NULL : path_hazard(object->now->root, path, &place.offset);
    if ((obstacle || hazard) && !object->is_refused) {
        struct buf field = {0};
        path_print(&field, path);
        place.offset = hazard && place.offset ? place.offset : object->written->root->start;
        carry_refuse(carry, place, "%s must be edited, but %s %s%s", buf_finish(&field, carry->arena).ptr,
                     obstacle ? "the object" : hazard, obstacle ? "" : "is on the way to it",
                     obstacle ? obstacle : "")
            ->remedy = "Make the edit where the object is written; claimpin plan shows the old value.";
    }
    object->is_refused |= obstacle || hazard;
    return !object->is_refused;
}

static void edit(struct carry *carry, struct carried *object, struct carried_edit edit)
{
    struct node draft = *object->now->root;
    if (!may_edit(carry, object, &edit.path))
        return;
    draft_edit(carry->arena, &draft, edit.op, &edit.path, edit.value);
    object->now = object_with_root(carry->arena, object->now, draft);
    VEC_PUSH(carry->arena, object->edits, edit);
}

void carried_set(struct carry *carry, struct carried *object, struct path path, const struct node *value,
                 const char *reason)
{
    if (value || path_exists(object->now->root, &path))
        edit(carry, object,
             (struct carried_edit){value ? EDIT_SET : EDIT_REMOVE, path, node_flatten(carry->arena, value),
                                   reason});
}

void carried_set_text(struct carry *carry, struct carried *object, struct path path, struct str text,
                      const char *reason)
{
    const struct node *old = path_get(object->now->root, &path);
    if (!old || !str_equal(node_text(old), text))
        carried_set(carry, object, path, value_string(carry->arena, text), reason);
}

void carried_append(struct carry *carry, struct carried *object, struct path path, const struct node *item,
                    const char *reason)
{
    const struct node *list = path_get(object->now->root, &path);
    if (!list || node_is(list, NODE_LIST))
        edit(carry, object,
             (struct carried_edit){EDIT_APPEND, path, node_flatten(carry->arena, item), reason});
}

void carried_protect(struct carry *carry, struct carried *object, enum applier applier)
{
    const struct owner *owner = object->now->owner;
    /* A repository shows which applier owns the object, so the markers of others are of no use. */
    unsigned listed = owner && owner->id.kind.len && owner->parent ? 0 : carry->policy->protect;
    for (unsigned bit = 0; bit < PROTECTOR_COUNT; bit++) {
        bool is_own = applier_protect_bit(applier) >> bit & 1;
        const char *key = NULL;
        struct str value = applier_marking(carry->arena, protectors[bit], object->now, &key);
        if (value.len && (is_own || listed >> bit & 1))
            carried_set_text(carry, object, PATH("metadata", "annotations", key), value,
                             "a later run without --carry-over must not delete it");
    }
}

void carried_replace_template(struct carry *carry, struct carried *set, size_t template, struct str claim,
                              const char *reason)
{
    struct arena *arena = carry->arena;
    struct path templates = PATH("spec", "volumeClaimTemplates");
    struct path volumes = workload_volumes_path(set->now);
    struct str name = template_name(node_item(set->now->templates, template));
    size_t hidden = workload_find_volume(set->now, name);
    struct node *volume = value_entry(arena, "name", value_string(arena, name));
    value_put(arena, volume, STR("persistentVolumeClaim"),
              value_entry(arena, "claimName", value_string(arena, claim)));
    if (hidden == NOT_FOUND)
        carried_append(carry, set, volumes, volume, reason);
    else
        carried_set(carry, set, path_index(volumes, hidden), volume, reason);
    carried_set(carry, set,
                node_items(set->now->templates) == 1 ? templates : path_index(templates, template), NULL,
                reason);
}

const struct snapshot *carry_snapshot(struct carry *carry)
{
    struct objects objects = {0};
    for (size_t i = 0; i < carry->input->index.all.len; i++) {
        const struct object *object = carry->input->index.all.at[i];
        const struct carried *carried = notes_get(&carry->drafts, object);
        VEC_PUSH(carry->arena, objects, carried ? carried->now : object);
    }
    for (size_t i = 0; i < carry->all.len; i++)
        if (carry->all.at[i]->written->origin == ORIGIN_CREATED)
            VEC_PUSH(carry->arena, objects, carry->all.at[i]->now);
    return snapshot_with(carry->input, &objects);
}

void carry_mention_idle(const struct carry *carry, const char *commit)
{
    for (size_t i = 0; i < carry->all.len; i++)
        if (carry->all.at[i]->edits.len)
            return;
    findings_add(carry->findings, &rule_carry_over, NOTICE, NOWHERE, "no change since %s needs a carry-over",
                 commit)
        ->remedy = "If the update is committed already, name the commit before the update with --from-git.";
}

void carry_record(const struct carry *carry, struct analysis *analysis)
{
    analysis->edits.rule = &rule_carry_over;
    for (size_t i = 0; i < carry->all.len; i++) {
        const struct carried *carried = carry->all.at[i];
        for (const struct carried_edit *edit = carried->edits.at;
             edit && edit < carried->edits.at + carried->edits.len; edit++)
            edit_record(analysis, edit_state_of(analysis, carried->now), edit->op, &edit->path, edit->value,
                        edit->reason)
                ->is_carried = true;
    }
}
