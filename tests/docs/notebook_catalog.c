/* What the build would list if notebook.c were the catalog's only operator. */
#include "catalog/operators/descriptor.h"

extern const struct operator_info operator_notebook;

const struct operator_info *const operator_catalog[] = {&operator_notebook, NULL};
