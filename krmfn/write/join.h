/* Several files as one stream. kubectl reads a stream that starts with `{` as JSON, and from a YAML document
 * takes only the first of several JSON objects, so the joined stream is always YAML, with --- everywhere. */
#pragma once

#include "source/input.h"

/* Writes the input files, with their splices. A single one keeps its framing. Leaves a failure in errno. */
bool join_write(int descriptor, struct input *input);
