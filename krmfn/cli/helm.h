/* claimpin helm. Its arguments are Helm's and its exit status may be, so it has a way in of its own. */
#pragma once

#include <stdbool.h>

/* Whether the words are `claimpin helm ...` or `claimpin-helm ...`. */
bool helm_is_meant(int count, char **words);
/* For a subcommand that is not guarded, Helm takes the process over. */
int helm_main(int count, char **words);
