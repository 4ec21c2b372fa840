#include "repo/entries/base_commit.h"

#include "base/rules.h"
#include "repo/task.h"

/* Git's answer, or nothing if it fails. */
static struct str ask(struct git *git, const char *const *arguments)
{
    struct str output;
    return git_capture(git, arguments, &output) ? str_copy(git->findings->arena, str_trim(output)) : STR("");
}

/* A remote's branch comes first: the cluster has not seen commits that are only in the clone. A clone that
 * has a remote and a single branch may hold a pull request alone, so that branch is not taken for the
 * default. */
static struct str default_branch(struct git *git)
{
    struct str named = ask(git, KEYS("symbolic-ref", "--quiet", "--short", "refs/remotes/origin/HEAD"));
    for (const char *const *name = KEYS("origin/main", "origin/master", "main", "master");
         !named.len && *name; name++)
        if (ask(git, KEYS("rev-parse", "--quiet", "--verify", *name)).len)
            named = str_of(*name);
    if (named.len || git_remotes(git).len)
        return named;
    struct str all = ask(git, KEYS("for-each-ref", "--format=%(refname:short)", "refs/heads"));
    return str_contains(all, "\n") ? STR("") : all;
}

bool base_commit_find(struct renderer *renderer, struct base_commit *base)
{
    struct git *git = &renderer->git;
    struct str branch = default_branch(git);
    struct str current = ask(git, KEYS("symbolic-ref", "--quiet", "--short", "HEAD"));
    struct str local = str_slice(branch, str_starts(branch, "origin/") ? strlen("origin/") : 0, branch.len);
    *base = (struct base_commit){"HEAD"};
    if (branch.len && str_equal(current, local))
        return true;
    struct str commit =
        branch.len ? ask(git, KEYS("merge-base", "--end-of-options", "HEAD", branch.ptr)) : STR("");
    *base = (struct base_commit){
        ask(git, KEYS("rev-parse", "--short=12", "--verify", "--quiet", commit.ptr)).ptr, branch.ptr};
    if (commit.len || git->is_missing)
        return commit.len;
    findings_add(renderer->findings, &rule_bad_usage, ERROR, NOWHERE,
                 "plan --repo needs --from-git or --live here: %s%s",
                 branch.len ? "this clone has no commit in common with "
                            : "Git does not show a default branch",
                 branch.ptr)
        ->remedy =
        "Name the commit that was applied last, as in --from-git origin/main. A shallow clone must "
        "fetch the default branch and its history first.";
    return false;
}
