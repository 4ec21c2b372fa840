/* Pieces of POSIX shell. Text from a dump or a manifest is only ever data: it is quoted, it stays on its
 * line, and it is escaped for the JSON or URL that it stands in. */
#pragma once

#include "kube/object.h"

void shell_quote(struct buf *out, struct str text);
void shell_json(struct buf *out, const struct node *value);
/* What kubectl calls the kind. */
const char *shell_resource(enum kind kind);
/* The words by which kubectl finds one object. */
void shell_target(struct buf *out, enum kind kind, struct str namespace, struct str name);
/* A command that sends a JSON patch, and one that deletes with these DeleteOptions. */
void shell_patch(struct buf *out, enum kind kind, struct str namespace, struct str name,
                 const struct node *patch);
void shell_delete(struct buf *out, enum kind kind, struct str namespace, struct str name,
                  const struct node *options);
/* A finding and its remedy, as two lines of comment. */
void shell_comment(struct buf *out, struct arena *arena, const struct finding *finding);
