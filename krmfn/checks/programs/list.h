/* The checks of this folder, in the order of their findings. */
#pragma once

#define PROGRAM_CHECKS(CHECK)
