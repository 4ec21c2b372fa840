#include "source/dump_signs.h"

#include "base/rules.h"
#include "kube/object.h"

/* A dump of custom resources alone may be one of several. One of ConfigMaps or Secrets is the wrong file. */
void dump_signs_note(struct dump_signs *signs, struct arena *arena, const struct source *source,
                     const struct node *root, bool is_item)
{
    struct str api_version = TEXT_AT(root, "apiVersion");
    struct str name = TEXT_AT(root, "kind");
    enum kind kind = kind_of(api_version, name);
    bool is_served = node_entries(NODE_AT(root, "status")) || TEXT_AT(root, "metadata", "uid").len ||
                     TEXT_AT(root, "metadata", "resourceVersion").len;
    if (!signs->first_kind.len) {
        signs->first = (struct place){.source = source, .offset = root->start};
        signs->first_kind = str_copy(arena, name);
    }
    bool is_of_typed_list = is_item && !name.len;
    signs->has_read_kind |=
        kind != KIND_OTHER || is_of_typed_list || (is_served && str_contains(api_version, "."));
    signs->has_claim |= kind == KIND_CLAIM && !is_item;
    signs->is_served |= is_served;
}

bool dump_signs_suffice(const struct dump_signs *signs)
{
    return signs->is_complete_form || (signs->has_read_kind && (signs->is_served || !signs->has_claim));
}

void dump_signs_report(const struct dump_signs *signs, struct findings *findings, const char *command)
{
    struct arena *arena = findings->arena;
    /* An empty cluster gives an empty List. No object at all is a kubectl that failed, or lacked -o yaml. */
    if (!signs->first_kind.len) {
        findings_add(findings, &rule_bad_input, ERROR, NOWHERE,
                     "the dump is empty: it holds no list and no object")
            ->remedy = str_format(arena, "Check that %s succeeded.", command).ptr;
        return;
    }
    const char *cause =
        signs->has_claim
            ? "its claims have no status and no uid, as in a manifest"
            : str_format(arena, "it starts with the kind %.*s, and has no volume, claim or workload",
                         SV(signs->first_kind))
                  .ptr;
    findings_add(findings, &rule_bad_input, ERROR, signs->first, "this is no dump of a cluster: %s", cause)
        ->remedy =
        str_format(arena, "Check the file's name and that it is whole, or make a dump: %s", command).ptr;
}
