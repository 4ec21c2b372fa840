/* Prints what the catalog of operators says, with more detail than any command shows.
 *
 * usage: operator_claims        each descriptor's id, with the kinds and the number of parts of each
 *        operator_claims FILE   the claims of each resource, with the file's own claims as a dump */
#include <stdio.h>

#include "catalog/operators/operator.h"
#include "source/input.h"
#include "yaml/emit.h"
#include "yaml/value.h"

static void put_end(struct arena *arena, struct node *entry, const char *key, struct claim_end end)
{
    struct node *answer =
        value_entry(arena, "fate", value_string(arena, end.is_deleted ? STR("deleted") : STR("kept")));
    value_put_text(arena, answer, "keepBy", str_of(end.keep_by));
    value_put_text(arena, answer, "assumes", str_of(end.assumption));
    value_put_text(arena, answer, "by", end.by_operator ? STR("operator") : STR("owner"));
    value_put(arena, entry, str_of(key), answer);
}

static struct node *claim_entry(struct input *input, const struct made_claim *made, size_t part)
{
    static const char *const reactions[] = {"ignored", "refused", "stuck", "new set"};
    struct arena *arena = &input->trees;
    struct node *entry = value_entry(arena, "claim", node_flatten(arena, made->claim->root));
    value_put(arena, entry, STR("part"), value_plain(arena, str_format(arena, "%zu", part)));
    value_put_text(arena, entry, "key", made->key);
    put_end(arena, entry, "deleted", made->with_resource);
    put_end(arena, entry, "scaled", made->on_scale_down);
    put_end(arena, entry, "removed", made->on_removal);
    value_put_text(arena, entry, "removalRefused", str_of(made->removal_refused));
    value_put_text(arena, entry, "flaw", str_of(made->flaw));
    value_put_text(arena, entry, "smaller", str_of(reactions[made->part->smaller]));
    value_put_text(arena, entry, "otherClass", str_of(reactions[made->part->other_class]));
    struct node *live = value_list(arena);
    for (size_t i = 0; i < input->objects.len; i++)
        if (operator_made(made, input->objects.at[i]))
            value_push(arena, live, value_string(arena, input->objects.at[i]->id.name));
    value_put(arena, entry, STR("live"), live);
    return entry;
}

static void print_resource(struct input *input, const struct object *resource)
{
    struct arena *arena = &input->trees;
    struct made_claims made = operator_claims(arena, resource);
    struct node *claims = value_list(arena);
    for (size_t i = 0; i < made.len; i++)
        value_push(arena, claims,
                   claim_entry(input, &made.at[i], (size_t)(made.at[i].part - made.kind->parts)));
    struct node *entry = value_entry(arena, "claims", claims);
    value_put_text(arena, entry, "kind", made.kind ? resource->id.kind : STR("unknown"));
    value_put_text(arena, entry, "name", resource->id.name);
    value_put_text(arena, entry, "doubt", str_of(made.doubt));
    struct buf out = {0};
    emit_block(&out, &style_yaml, entry, 0);
    printf("---\n%.*s", SV(buf_view(&out)));
    buf_free(&out);
}

static void print_catalog(void)
{
    for (const struct operator_info *const *info = operator_catalog; *info; info++) {
        printf("%s:\n", (*info)->id);
        for (const struct operator_kind *kind = (*info)->kinds; kind->kind; kind++) {
            size_t parts = 0;
            while (kind->parts[parts].series)
                parts++;
            printf("- [%s, %zu]\n", kind->kind, parts);
        }
    }
}

int main(int count, char **words)
{
    if (count < 2) {
        print_catalog();
        return 0;
    }
    struct arena arena = {0};
    struct findings findings = {&arena};
    struct files files = {&findings};
    struct input input = {&files, RULES(&rule_file_skipped), .reads_all = true};
    input_read(&input, words[1], (struct scope){ORIGIN_INPUT});
    for (size_t i = 0; i < input.others.len; i++)
        print_resource(&input, input.others.at[i]);
    for (size_t i = 0; i < findings.all.len; i++)
        (void)fprintf(stderr, "%s\n", findings.all.at[i]->message);
    int status = findings.all.len ? 2 : 0;
    input_close(&input);
    files_close(&files);
    arena_free(&arena);
    return status;
}
