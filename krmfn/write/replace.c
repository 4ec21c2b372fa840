#include "write/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/rules.h"
#include "write/attributes.h"

enum { CHUNK = 64 * 1024, PAUSE_NANOSECONDS = 2 * 1000 * 1000, MOST_PAUSES = 1000 };

const struct rule rule_link_split = {
    .id = "link-split",
    .summary = "A file that is replaced has another hard link",
    .explanation = "A file is replaced by renaming a new one into its place, so its other names keep the old "
                   "text.",
    .remedy = "Link the other names again, or make them symbolic links, which stay.",
};

/* From here to replace_files nothing is allocated, so running out of memory cannot stop it halfway. */
struct commit {
    const char *failed_to; /* NULL if the file had changed */
    size_t pauses;
};

static bool write_temporary(struct commit *commit, char *name, const char *target, struct pieces text)
{
    commit->failed_to = "write";
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return false;
    const char *failed_to = write_pieces(descriptor, text) ? attributes_copy(descriptor, target) : "write";
    bool ok = !failed_to && fsync(descriptor) == 0;
    int cause = errno;
    if (close(descriptor) != 0 && ok) {
        ok = false;
        cause = errno;
    }
    if (!ok)
        unlink(name);
    if (failed_to)
        commit->failed_to = failed_to;
    errno = cause;
    return ok;
}

static struct pieces whole(struct str text)
{
    return (struct pieces){.text = text, .end = text.len};
}

static bool reads_as(int descriptor, struct str text)
{
    char chunk[CHUNK];
    while (text.len) {
        ssize_t got = read(descriptor, chunk, text.len < sizeof chunk ? text.len : sizeof chunk);
        if (got <= 0 || memcmp(chunk, text.ptr, (size_t)got) != 0)
            return false;
        text = str_slice(text, (size_t)got, text.len);
    }
    return true;
}

static bool holds(const char *path, struct pieces text)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool is_same = true;
    for (struct str piece; is_same && pieces_next(&text, &piece);)
        is_same = reads_as(descriptor, piece);
    char more;
    is_same = is_same && read(descriptor, &more, 1) == 0;
    close(descriptor);
    return is_same;
}

static bool is_unchanged(struct commit *commit, const struct replacement *replacement)
{
    commit->failed_to = NULL;
    return replacement->old ? holds(replacement->target, whole(file_bytes(replacement->old)))
                            : access(replacement->target, F_OK) != 0;
}

/* The lock keeps another run from renaming between this one's look and its rename. A run holds it only for
 * that moment, so one that stays is some other program's, and is not waited for. */
static bool rename_if_unchanged(struct commit *commit, const struct replacement *replacement)
{
    int folder = open(replacement->folder, O_RDONLY | O_CLOEXEC);
    while (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           commit->pauses++ < MOST_PAUSES)
        nanosleep(&(struct timespec){0, PAUSE_NANOSECONDS}, NULL);
    bool ok = is_unchanged(commit, replacement);
    if (ok) {
        commit->failed_to = "replace";
        ok = rename(replacement->temporary, replacement->target) == 0;
    }
    int cause = errno;
    if (folder >= 0)
        close(folder);
    errno = cause;
    return ok;
}

/* What someone has written since is theirs, and stays. */
static void undo(const struct replacement *replacement)
{
    if (!holds(replacement->target, replacement->text))
        return;
    if (!replacement->old)
        unlink(replacement->target);
    else if (write_temporary(&(struct commit){0}, replacement->undo, replacement->target,
                             whole(file_bytes(replacement->old))) &&
             rename(replacement->undo, replacement->target) != 0)
        unlink(replacement->undo);
}

/* Returns the index of the one that failed, or `count`. */
static size_t commit_all(struct commit *commit, struct replacement *all, size_t count)
{
    size_t written = 0;
    size_t checked = 0;
    size_t renamed = 0;
    while (written < count &&
           write_temporary(commit, all[written].temporary, all[written].target, all[written].text))
        written++;
    while (written == count && checked < count && is_unchanged(commit, &all[checked]))
        checked++;
    while (checked == count && renamed < count && rename_if_unchanged(commit, &all[renamed]))
        renamed++;
    if (renamed == count)
        return count;
    int cause = errno;
    for (size_t i = renamed; i < written; i++)
        unlink(all[i].temporary);
    for (size_t i = renamed; i-- > 0;)
        undo(&all[i]);
    errno = cause;
    return written < count ? written : checked < count ? checked : renamed;
}

/* Hidden and with no extension, so that neither a later run nor Flux takes one that is left for a manifest.
 */
static char *temporary_name(struct arena *arena, const char *folder)
{
    struct str name = str_format(arena, "%s/.claimpin-XXXXXX", folder);
    return arena_copy(arena, name.ptr, name.len + 1);
}

static bool check_one(struct findings *findings, struct replacement *replacement)
{
    struct stat status;
    const char *path = replacement->path;
    const char *resolved = path_resolve(findings->arena, path);
    struct place place = {.source = replacement->old ? &replacement->old->source : NULL};
    replacement->target = resolved ? resolved : path;
    replacement->folder = str_copy(findings->arena, path_folder(str_of(replacement->target))).ptr;
    replacement->temporary = temporary_name(findings->arena, replacement->folder);
    replacement->undo = temporary_name(findings->arena, replacement->folder);
    if (access(replacement->folder, W_OK) != 0)
        return report_errno(findings, "write", path);
    if (lstat(replacement->target, &status) != 0)
        return true;
    if (!S_ISREG(status.st_mode))
        return findings_fail(findings, &rule_io_error, place, "cannot replace %s: it is no regular file",
                             path);
    /* The folder alone decides whether a rename works, and root may write anything. */
    if (!(status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(replacement->target, W_OK) != 0) {
        findings_add(findings, &rule_io_error, ERROR, place, "cannot replace %s: it is read-only", path)
            ->remedy = "Make it writable, or leave it out of the run.";
        return false;
    }
    if (status.st_nlink > 1)
        findings_add(findings, &rule_link_split, WARNING, place,
                     "the file has another hard link, which keeps the old text");
    return true;
}

bool replace_check(struct findings *findings, struct replacement *replacements, size_t count)
{
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= check_one(findings, &replacements[i]);
    return ok;
}

bool replace_files(struct findings *findings, struct replacement *replacements, size_t count)
{
    if (count && !replacements->target && !replace_check(findings, replacements, count))
        return false;
    struct commit commit = {0};
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    size_t failed = commit_all(&commit, replacements, count);
    int cause = errno;
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    if (failed == count)
        return true;
    if (commit.failed_to)
        return report_errno(findings, commit.failed_to, replacements[failed].path);
    findings_add(findings, &rule_io_error, ERROR, NOWHERE,
                 "%s has changed since it was read, so no file is written", replacements[failed].path)
        ->remedy = "Run the command again.";
    return false;
}
