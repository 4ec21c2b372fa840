/* The checks of this folder, in the order of their findings. */
#pragma once

#define PROGRAM_CHECKS(CHECK) \
    CHECK(data_off_claim)     \
    CHECK(node_excluded) CHECK(data_unreadable) CHECK(data_secret_changed) CHECK(data_owner_changed)
