#include "fix/worktree.h"

#include "base/rules.h"
#include "yaml/rewrite.h"

static struct key name_key(const struct node *root)
{
    return KEY(TEXT_AT(root, "kind"), TEXT_AT(root, "metadata", "namespace"),
               TEXT_AT(root, "metadata", "name"));
}

static const char *shown_path(struct arena *arena, const char *path)
{
    struct str here = str_of(path_resolve(arena, "."));
    return here.len > 1 && path_is_in(str_of(path), here) ? path + here.len + 1 : path;
}

static void read_targets(struct worktree *worktree, struct work_file *work)
{
    struct arena *arena = worktree->files->findings->arena;
    struct findings unheard = {.arena = arena};
    struct documents documents = {0};
    /* Only to learn where its Secrets are, which no diff may show. */
    struct input input = {&(struct files){&unheard}, worktree->rules};
    input_add(&input, work->file, (struct scope){.origin = ORIGIN_ELSEWHERE});
    input_close(&input);
    stream_read_all(&work->file->source, &unheard, &rule_bad_input, &documents);
    for (size_t i = 0; i < documents.len; i++) {
        const struct node *root = &documents.at[i].root;
        const struct node *items = str_ends(TEXT_AT(root, "kind"), "List") ? NODE_AT(root, "items") : NULL;
        for (size_t j = 0; j < (items ? node_items(items) : 1); j++) {
            struct target *target = NEW(arena, struct target);
            *target = (struct target){{work->file, &documents.at[i]}, items ? &items->children[j] : root};
            VEC_PUSH(arena, work->targets, target);
            dict_add(arena, &work->by_name, name_key(target->root), target);
        }
    }
}

static struct work_file *open_file(struct worktree *worktree, const char *path)
{
    struct arena *arena = worktree->files->findings->arena;
    struct work_file *work = dict_get(&worktree->by_path, KEY(str_of(path)));
    if (work)
        return work;
    work = NEW(arena, struct work_file);
    *work = (struct work_file){path, file_read(worktree->files, shown_path(arena, path))};
    dict_add(arena, &worktree->by_path, KEY(str_of(path)), work);
    if (work->file) {
        VEC_PUSH(arena, worktree->all, work);
        read_targets(worktree, work);
    }
    return work;
}

/* By name, since the object may have been rendered from an edited text, with other offsets. */
struct target *worktree_find(struct worktree *worktree, const struct rendered *object)
{
    if (!object || !object->path || !object->document)
        return NULL;
    const struct link *link =
        dict_find(&open_file(worktree, object->path)->by_name, name_key(&object->document->root));
    return link && !link->next ? link->value : NULL;
}

struct target *worktree_find_file(struct worktree *worktree, const char *path)
{
    const struct work_file *work = open_file(worktree, path);
    return work->targets.len == 1 ? work->targets.at[0] : NULL;
}

void worktree_clear(struct worktree *worktree)
{
    for (size_t i = 0; i < worktree->all.len; i++) {
        struct work_file *work = worktree->all.at[i];
        work->file->splices.len = 0;
        for (size_t j = 0; j < work->targets.len; j++)
            work->targets.at[j]->rewrite = (struct rewrite){0};
    }
}

static bool splice_edits(struct rewriter *rewriter, const struct target *target)
{
    const struct object_state *state = target->rewrite.edits;
    const struct document *document = target->written.document;
    struct node draft = *target->root;
    for (const struct edit *edit = state ? state->first_edit : NULL; edit; edit = edit->next) {
        struct path path = edit_path(edit);
        draft_edit(rewriter->arena, &draft, edit->op, &path, edit->value);
    }
    if (target->rewrite.common_value)
        draft_edit(rewriter->arena, &draft, EDIT_SET, &target->rewrite.common_path,
                   target->rewrite.common_value);
    if (target->root != &document->root)
        return rewrite_item(rewriter, document, target->root, &draft);
    return state && state_is_dropped(state) ? rewrite_remove_document(rewriter, document)
                                            : rewrite_document(rewriter, document, &draft);
}

static const char *splice_target(struct rewriter *rewriter, const struct target *target)
{
    const struct rewrite *rewrite = &target->rewrite;
    const struct document *document = target->written.document;
    struct findings unheard = {.arena = rewriter->arena};
    if (target->root != &document->root &&
        (rewrite->created.len || rewrite->patches || (rewrite->edits && state_is_dropped(rewrite->edits))))
        return "it is an item of a list";
    for (size_t i = 0; i < rewrite->created.len; i++) {
        struct node claim = state_draft(rewriter->arena, rewrite->created.at[i]);
        if (!rewrite_insert_document(rewriter, document, &claim))
            return "the new text does not read back as intended";
    }
    if (rewrite->sets_patches && target->root == &document->root &&
        !release_update(&unheard, &target->written, rewrite->patches))
        return unheard.all.at[0]->message;
    return (!rewrite->edits && !rewrite->common_value) || splice_edits(rewriter, target)
               ? NULL
               : "the edited text does not read back as intended";
}

void worktree_splice(struct worktree *worktree)
{
    struct rewriter rewriter = {.arena = worktree->files->findings->arena};
    for (size_t i = 0; i < worktree->all.len; i++) {
        struct work_file *work = worktree->all.at[i];
        rewriter.out = &work->file->splices;
        rewriter.out->len = 0;
        for (size_t j = 0; j < work->targets.len; j++) {
            struct target *target = work->targets.at[j];
            size_t before = rewriter.out->len;
            target->problem = splice_target(&rewriter, target);
            target->changes = rewriter.out->len > before;
        }
    }
    rewriter_free(&rewriter);
}

struct repo_state worktree_state(const struct worktree *worktree)
{
    struct arena *arena = worktree->files->findings->arena;
    struct repo_edit *edits = arena_zeroed(arena, worktree->all.len, sizeof *edits);
    size_t count = 0;
    for (size_t i = 0; i < worktree->all.len; i++) {
        const struct work_file *work = worktree->all.at[i];
        struct buf text = {0};
        if (!work->file->splices.len)
            continue;
        pieces_collect(file_pieces(work->file), &text);
        edits[count++] = (struct repo_edit){work->path, buf_finish(&text, arena)};
    }
    return (struct repo_state){.edits = edits, .edit_count = count};
}
