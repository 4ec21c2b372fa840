/* What the line X(notebook) in registry.c comes to. */
#include "catalog/operators/descriptor.h"

extern const struct operator_info operator_notebook;

const struct operator_info *const operator_catalog[] = {&operator_notebook, NULL};
