#include "doctor/script.h"

#include "write/shell.h"

static const char preamble[] =
    "#!/bin/sh\n"
    "# Written by claimpin doctor. Read it, then run it on the cluster that the dump is from.\n"
    "# It changes nothing unless that cluster is still as the dump shows it.\n"
    "set -eu\n"
    "\n"
    "stale() {\n"
    "    printf '%s\\n' \"Stopped: $1, or the look-up failed. Take a new dump.\" >&2\n"
    "    exit 1\n"
    "}\n";

static void add_field_query(struct buf *out, const struct node *fields)
{
    buf_puts(out, " -o 'jsonpath=");
    for (size_t i = 0; i < node_entries(fields); i++) {
        struct str pointer = node_key(fields, i);
        buf_puts(out, i ? " {" : "{");
        for (size_t at = 0; at < pointer.len; at++)
            buf_char(out, (char)(pointer.ptr[at] == '/' ? '.' : pointer.ptr[at]));
        buf_char(out, '}');
    }
    buf_char(out, '\'');
}

static void add_query(struct buf *out, struct arena *arena, const struct premise *premise)
{
    switch (premise->type) {
    case PREMISE_UNCHANGED:
        shell_target(out, premise->kind, premise->scope, premise->value);
        add_field_query(out, premise->fields);
        break;
    case PREMISE_NO_NAME:
        shell_target(out, premise->kind, premise->scope, premise->value);
        buf_puts(out, " --ignore-not-found -o name");
        break;
    case PREMISE_NO_LABEL:
        buf_printf(out, "%s --selector=", shell_resource(premise->kind));
        shell_quote(out, str_format(arena, "%.*s=%.*s", SV(premise->scope), SV(premise->value)));
        buf_puts(out, " -o name");
        break;
    case PREMISE_NO_UID:
        buf_printf(out, "%s -A -o ", shell_resource(premise->kind));
        shell_quote(out, str_format(arena, "jsonpath={.items[?(@.metadata.uid==\"%.*s\")].metadata.name}",
                                    SV(premise->value)));
        break;
    }
}

/* A look-up that fails prints a word, and so never passes for one that found nothing. */
static void add_test(struct buf *out, struct arena *arena, const struct premise *premise)
{
    struct buf expected = {0};
    for (size_t i = 0; i < node_entries(premise->fields); i++)
        buf_printf(&expected, "%s%.*s", i ? " " : "", SV(node_text(node_value(premise->fields, i))));
    buf_puts(out, "[ \"$(kubectl get ");
    add_query(out, arena, premise);
    buf_puts(out, " || echo failed)\" = ");
    shell_quote(out, buf_view(&expected));
    buf_puts(out, " ]");
    buf_free(&expected);
}

static void add_premises(struct buf *out, const struct repair *repair)
{
    const char *margin = repair->is_held ? "# " : "";
    for (size_t i = 0; i < repair->premises.len; i++) {
        const struct premise *premise = &repair->premises.at[i];
        buf_puts(out, margin);
        add_test(out, repair->arena, premise);
        buf_printf(out, " ||\n%s    stale ", margin);
        shell_quote(out, str_format(repair->arena, "%s %.*s %s", kind_name(premise->kind), SV(premise->value),
                                    premise->type == PREMISE_UNCHANGED ? "has changed" : "is there"));
        buf_char(out, '\n');
    }
}

static void add_changes(struct buf *out, const struct repair *repair, const char *separator)
{
    for (size_t i = 0; i < repair->patches.len + repair->deletions.len; i++) {
        buf_puts(out, i ? separator : "");
        bool is_patch = i < repair->patches.len;
        const struct request *request =
            is_patch ? &repair->patches.at[i] : &repair->deletions.at[i - repair->patches.len];
        const struct object *object = request->object;
        (is_patch ? shell_patch : shell_delete)(out, object->kind, object->id.namespace, object->id.name,
                                                request->body);
    }
}

static void add_repair(struct buf *out, const struct repair *repair)
{
    buf_char(out, '\n');
    for (size_t i = 0; i < repair->faults.len; i++)
        shell_comment(out, repair->arena, repair->faults.at[i]);
    add_premises(out, repair);
    buf_puts(out, repair->is_held ? "# " : "");
    add_changes(out, repair, repair->is_held ? "\n# " : "\n");
    buf_char(out, '\n');
}

void script_write(struct buf *out, const struct doctor *doctor)
{
    struct notes repaired = {0};
    size_t active = 0;
    buf_puts(out, preamble);
    /* Each repair checks for itself, but by then the ones before it have been made. */
    for (size_t i = 0; i < doctor->repairs.len; i++) {
        if (doctor->repairs.at[i]->is_held || !active++)
            continue;
        buf_puts(out,
                 active == 2 ? "\n# The premises of the later repairs, before the first one is made.\n" : "");
        add_premises(out, doctor->repairs.at[i]);
    }
    for (size_t i = 0; i < doctor->repairs.len; i++) {
        const struct repair *repair = doctor->repairs.at[i];
        add_repair(out, repair);
        for (size_t n = 0; n < repair->faults.len; n++)
            notes_put(doctor->arena, &repaired, repair->faults.at[n], out);
    }
    for (size_t i = 0; i < doctor->findings->all.len; i++) {
        const struct finding *finding = doctor->findings->all.at[i];
        if (finding->severity == NOTICE || notes_get(&repaired, finding))
            continue;
        buf_char(out, '\n');
        shell_comment(out, doctor->arena, finding);
    }
    if (!active)
        buf_puts(out, "\necho 'This script makes no repair.'\n");
}

void script_add_to_remedies(const struct doctor *doctor)
{
    for (size_t i = 0; i < doctor->repairs.len; i++) {
        const struct repair *repair = doctor->repairs.at[i];
        struct buf line = {0};
        if (repair->is_held)
            continue;
        /* The API server checks the other premises as it gets each request. */
        for (size_t n = 0; n < repair->premises.len; n++) {
            if (repair->premises.at[n].type != PREMISE_UNCHANGED ||
                !repair_changes(repair, repair->premises.at[n].object)) {
                add_test(&line, doctor->arena, &repair->premises.at[n]);
                buf_puts(&line, " && ");
            }
        }
        add_changes(&line, repair, " && ");
        for (size_t n = 0; n < repair->faults.len; n++) {
            struct finding *fault = repair->faults.at[n];
            fault->remedy = str_format(doctor->arena, "%s Run: %.*s", fault->remedy, SV(buf_view(&line))).ptr;
        }
        buf_free(&line);
    }
}
