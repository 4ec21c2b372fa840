/* kustomize's replacements and vars can copy a Secret's value, or a part of it, into any field. */
#pragma once

#include "repo/run/stage.h"

/* Whether the files copy such a value. If so, `twin` gets the same files, which copy the Secret's kind. */
bool copied_secrets_twin(const struct staging *stage, struct staging *twin);
