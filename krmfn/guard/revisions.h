/* What Helm has stored of a release. After a failed upgrade the last revision is not the deployed one, and
 * each subcommand starts from another of them. */
#pragma once

#include "guard/helm.h"

struct revision {
    size_t number; /* 0 if the release has none */
    struct str status, description;
    struct str manifest, hooks;
    bool is_server_side;
    bool was_ever_carried; /* it has the release label CLAIMPIN_CARRY_OVER, which plain Helm hands on */
};

/* Starts to read a revision, or with 0 the last one. */
struct child *revision_request(struct helm *helm, const char *release, size_t number);
/* A release that does not exist is no failure, and has the revision 0. */
bool revision_await(struct child *request, struct revision *revision);
/* Both at once, for a revision that must exist. */
bool revision_read(struct helm *helm, const char *release, size_t number, struct revision *revision);

bool revision_is_deployed(const struct revision *revision);
/* Whether an upgrade after this revision is one, and no new install. */
bool revision_is_installed(const struct revision *last);
/* The revision that an upgrade starts from: the deployed one, or else the last. */
bool revision_find_base(struct helm *helm, const char *release, const struct revision *last,
                        struct revision *base);
