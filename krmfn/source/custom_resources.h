/* Takes notes on an object of a kind that claimpin does not read, before its tree is thrown away. */
#pragma once

#include "source/input.h"

void custom_resource_note(struct input *input, const struct source *source, const struct scope *scope,
                          const struct node *root);
