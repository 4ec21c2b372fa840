#include "catalog/operators/descriptor.h"

/* In the order of the manual. */
#define OPERATORS(X) X(cloudnative_pg) X(prometheus)

#define DECLARE(id) extern const struct operator_info operator_##id;
#define LIST(id) &operator_##id,

OPERATORS(DECLARE)

const struct operator_info *const operator_catalog[] = {OPERATORS(LIST) NULL};
