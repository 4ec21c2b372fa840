/* Slips that parse, but make Kubernetes and claimpin see something else than their author does. */
#pragma once

#include "kube/object.h"

extern const rule_list lint_rules;

/* Whether it is a warning of one of those rules. */
bool lint_is_slip(const struct finding *finding);
/* Whether no cluster can have taken the manifest, so that the slip must be new. */
bool lint_stops_applier(const struct finding *finding);

/* Checks a document or list item of any kind. It keeps no pointer into the tree. */
void lint_root(struct findings *findings, const struct source *source, const struct node *root);
void lint_nested_list(struct findings *findings, const struct source *source, const struct node *list);
void lint_object(struct findings *findings, const struct object *object, rule_list rules);
