/* An operator's claims are in no manifest, so what protects or endangers them is on their resource. */
#pragma once

#include "catalog/operators/operator.h"
#include "edit/analysis.h"

/* Whether deleting the resource that makes these claims may delete one that is not expendable. */
bool resource_takes_claims(const struct analysis *analysis, const struct made_claims *made);
