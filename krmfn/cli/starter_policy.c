#include "cli/starter_policy.h"

#include "edit/unpinned.h"
#include "policy/fields.h"
#include "yaml/emit.h"
#include "yaml/value.h"

enum { MAX_ORDINALS = 1000 };

static void add_comment(struct buf *out, struct str text)
{
    struct buf escaped = {0};
    emit_scalar(&escaped, &style_json,
                &(struct node){NODE_SCALAR, NODE_STRING, (uint32_t)text.len, .text = text.ptr}, NULL, false);
    buf_printf(out, "  # %.*s\n", SV(str_slice(buf_view(&escaped), 1, escaped.len - 1)));
    buf_free(&escaped);
}

static void add_entry(struct buf *out, const struct node *entry, struct str comment)
{
    buf_puts(out, "    # - ");
    emit_flow(out, &style_yaml, NULL, entry, 0);
    add_comment(out, comment);
}

static void add_settings(struct buf *out, const struct field *fields, const struct policy *policy, int indent)
{
    for (const struct field *field = fields; field->key; field++) {
        const void *member = (const char *)policy + field->offset;
        if (field->type == FIELD_GROUP) {
            buf_printf(out, "  # %s:\n", field->key);
            add_settings(out, field->fields, policy, indent + 2);
        }
        if (field->type == FIELD_BOOL)
            buf_printf(out, "  # %s: %s  # %s\n", field->key, *(const bool *)member ? "true" : "false",
                       field->help);
        if (field->type == FIELD_RULES || field->type == FIELD_CLAIMS || field->type == FIELD_PATTERNS)
            buf_printf(out, "  # %s: []  # %s\n", field->key, field->help);
        if (field->example)
            buf_printf(out, "  # %s: %s  # %s Unset by default.\n", field->key, field->example, field->help);
        if (!field->choices || field->example)
            continue;
        bool is_list = field->type == FIELD_CHOICES;
        unsigned chosen = is_list ? *(const unsigned *)member : 1U << *(const unsigned *)member;
        buf_printf(out, "  # %*s%s: %s", indent, "", field->key, is_list ? "[" : "");
        for (unsigned i = 0; field->choices[i]; i++)
            if (chosen >> i & 1)
                buf_printf(out, "%s%s", chosen & ((1U << i) - 1) ? ", " : "", field->choices[i]);
        buf_printf(out, "%s  # %s", is_list ? "]" : "", is_list ? "and" : "or");
        for (unsigned i = 0; field->choices[i]; i++)
            if (!(chosen >> i & 1))
                buf_printf(out, "%s %s", ~chosen & ((1U << i) - 1) ? "," : "", field->choices[i]);
        buf_printf(out, "%s. %s\n", !is_list && chosen != 1 ? ", the default" : "", field->help);
    }
}

/* A name takes its namespace along only where it is ambiguous without. */
static struct str policy_name(const struct analysis *analysis, const struct object *object, struct str name)
{
    if (!object->id.namespace.len ||
        !index_find(&analysis->sight, (struct query){object->kind, .name = object->id.name}).other)
        return name;
    return str_format(analysis->arena, "%.*s/%.*s", SV(object->id.namespace), SV(name));
}

/* `suggested` holds the volumes that are on a line already, since two pins on one are a conflict. */
static void add_pin(struct buf *out, const struct analysis *analysis, struct texts *suggested,
                    struct str name, const struct node *claim, struct str paired)
{
    struct arena *arena = analysis->arena;
    struct terms terms = terms_of_claim(claim);
    const struct volume *fit = paired.len ? NULL : unpinned_only_fit(analysis, claim);
    struct node *entry = value_entry(arena, "claim", value_string(arena, name));
    struct str volume = fit ? fit->state.object->id.name : str_or(paired, STR("PV"));
    bool is_taken = fit && !texts_add(arena, suggested, volume);
    value_put_text(arena, entry, "volumeName", is_taken ? STR("PV") : volume);
    struct buf comment = {0};
    buf_add(&comment, terms.size);
    for (unsigned bit = 0; access_mode_names[bit]; bit++)
        if (terms.access >> bit & 1)
            buf_printf(&comment, ", %s", access_mode_names[bit]);
    if (terms.has_class)
        buf_printf(&comment, ", class %.*s", SV(str_or(terms.class, STR("''"))));
    if (is_taken)
        buf_printf(&comment, "; only %.*s fits, and a claim above wants it too", SV(volume));
    else if (fit || paired.len)
        buf_puts(&comment, fit ? "; suggested: the only free PV that fits" : "; paired already");
    add_entry(out, entry, buf_finish(&comment, arena));
}

static struct key name_key(struct str claim)
{
    return (struct key){{claim}, {1}};
}

/* Each volume is under its claimRef's namespace and name, and under the name alone. */
static struct dict index_reservations(const struct analysis *analysis)
{
    struct dict volumes = {0};
    for (size_t i = 0; i < analysis->volumes.len; i++) {
        const struct volume *volume = analysis->volumes.at[i];
        struct str claim = TEXT_AT(volume->ref, "name");
        if (!claim.len)
            continue;
        dict_add(analysis->arena, &volumes, KEY(TEXT_AT(volume->ref, "namespace"), claim), volume);
        dict_add(analysis->arena, &volumes, name_key(claim), volume);
    }
    return volumes;
}

static struct str reserved_volume(const struct dict *reservations, const struct object *set, struct str claim)
{
    const struct volume *volume =
        dict_get(reservations, set->id.namespace.len ? KEY(set->id.namespace, claim) : name_key(claim));
    volume = volume ? volume : dict_get(reservations, KEY(STR(""), claim));
    return volume ? volume->state.object->id.name : STR("");
}

static void add_ordinals(struct buf *out, const struct analysis *analysis, struct texts *suggested,
                         const struct dict *reservations, const struct workload *set)
{
    const struct object *object = set->state.object;
    const struct node *templates = object->templates;
    size_t count = set->replicas == 0 || set->replicas == REPLICAS_UNKNOWN ? 1 : set->replicas;
    for (size_t i = 0; i < node_items(templates); i++) {
        const struct node *template = node_item(templates, i);
        for (size_t n = 0; n < count && n < MAX_ORDINALS; n++) {
            struct str name = stateful_set_claim_name(analysis->arena, object, template,
                                                      stateful_set_first_ordinal(object) + n);
            if (!index_follow(&analysis->sight, object, KIND_CLAIM, name).object)
                add_pin(out, analysis, suggested, policy_name(analysis, object, name), template,
                        reserved_volume(reservations, object, name));
        }
        if (count > MAX_ORDINALS)
            buf_printf(out, "    # ... and %zu more ordinals\n", count - MAX_ORDINALS);
    }
}

static void add_moves(struct buf *out, const struct analysis *analysis, const struct object *workload)
{
    struct arena *arena = analysis->arena;
    const struct node *volumes = workload->volumes;
    for (size_t i = 0; i < node_items(volumes); i++) {
        const struct node *volume = node_item(volumes, i);
        /* A volume with no source is an emptyDir. */
        if (!node_find_key(volume, STR("emptyDir")) && node_entries(volume) != 1)
            continue;
        struct node *entry = value_map(arena);
        value_put_text(arena, entry, "workload",
                       str_format(arena, "%.*s/%.*s", SV(workload->id.kind),
                                  SV(policy_name(analysis, workload, workload->id.name))));
        value_put_text(arena, entry, "volume", TEXT_AT(volume, "name"));
        value_put_text(arena, entry, "claim", STR("CLAIM"));
        add_entry(out, entry, STR("emptyDir"));
    }
}

void starter_write(struct buf *out, const struct analysis *analysis)
{
    struct policy offered = policy_defaults();
    offered.protect_claims = PROTECT_ALL_CLAIMS;
    struct texts suggested = {0};
    struct dict reservations = index_reservations(analysis);
    buf_puts(out, "# Uncomment what you need, and put real names in place of PV and CLAIM.\n"
                  "apiVersion: " POLICY_API_VERSION "\nkind: " POLICY_KIND
                  "\nmetadata:\n  name: storage\nspec:\n");
    if (analysis->policy->namespace.len)
        emit_block(out, &style_yaml,
                   value_entry(analysis->arena, "namespace",
                               value_string(analysis->arena, analysis->policy->namespace)),
                   2);
    else
        buf_printf(out, "  # namespace: NAMESPACE  # %s\n", policy_fields[0].help);
    add_settings(out, policy_fields, &offered, 0);
    buf_puts(out, "  pins:\n");
    for (size_t i = 0; i < analysis->claims.len; i++) {
        const struct claim *claim = analysis->claims.at[i];
        const struct object *object = claim->state.object;
        if (state_is_ours(&claim->state))
            add_pin(out, analysis, &suggested, policy_name(analysis, object, object->id.name), object->root,
                    claim->pair ? claim->pair->volume_name : STR(""));
    }
    for (size_t i = 0; i < analysis->workloads.len; i++)
        if (state_is_ours(&analysis->workloads.at[i]->state))
            add_ordinals(out, analysis, &suggested, &reservations, analysis->workloads.at[i]);
    buf_puts(
        out,
        "  # To have a CLAIM below made from its PV, pin it above with create: true.\n  existingClaims:\n");
    for (size_t i = 0; i < analysis->workloads.len; i++)
        if (state_is_ours(&analysis->workloads.at[i]->state))
            add_moves(out, analysis, analysis->workloads.at[i]->state.object);
}
