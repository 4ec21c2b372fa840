#include "catalog/lists.h"
#include "catalog/operators/descriptor.h"

#define DECLARE(id) extern const struct operator_info operator_##id;
#define LIST(id) &operator_##id,

OPERATORS(DECLARE)

const struct operator_info *const operator_catalog[] = {OPERATORS(LIST) NULL};
