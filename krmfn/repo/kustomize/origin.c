#include "repo/kustomize/origin.h"

#include "repo/files/data.h"

/* In a file of more documents, an object that was renamed is not looked for. */
enum { MAX_SEARCHED = 2000 };

struct written_file {
    const struct source *source;
    const char *problem;
    struct documents documents;
    struct table by_name;
};

static struct str name_of(const struct document *document)
{
    return TEXT_AT(&document->root, "metadata", "name");
}

static const struct written_file *parse(struct tree_file *file)
{
    struct arena *arena = file->tree->arena;
    if (file->written)
        return file->written;
    struct written_file *written = file->written = NEW(arena, struct written_file);
    bool is_read = tree_read(file);
    written->source = source_new(arena, tree_name(file), file->text);
    written->problem = is_read ? data_parse(arena, written->source, &written->documents) : file->problem;
    for (size_t i = 0; i < written->documents.len; i++) {
        struct document *document = &written->documents.at[i];
        table_add(arena, &written->by_name, str_hash(0, name_of(document)), document);
    }
    return written;
}

const struct documents *written_documents(struct tree_file *file, const char **problem)
{
    const struct written_file *written = parse(file);
    return (*problem = written->problem) ? NULL : &written->documents;
}

/* How many of its characters the written name shares with the rendered one, if a prefix, a suffix and
 * variables can make the one into the other; else 0. */
static size_t likeness(struct str written, struct str rendered)
{
    size_t shared = 1;
    while (written.len) {
        struct str literal = written;
        struct str variable;
        if (!str_cut(written, '$', &literal, &written) || !str_cut(written, '}', &variable, &written))
            written = (struct str){0};
        const char *at = literal.len ? text_find(rendered, literal) : rendered.ptr;
        if (!at)
            return 0;
        rendered = str_slice(rendered, (size_t)(at - rendered.ptr) + literal.len, rendered.len);
        shared += literal.len;
    }
    return shared;
}

struct best {
    const struct document *document;
    size_t score;
    bool is_tied;
};

static void offer(struct best *best, const struct document *document, const struct subject *id)
{
    if (!str_equal(TEXT_AT(&document->root, "kind"), id->kind))
        return;
    size_t score = 1 + 2 * likeness(name_of(document), id->name) +
                   str_equal(TEXT_AT(&document->root, "metadata", "namespace"), id->namespace);
    if (score > best->score)
        *best = (struct best){document, score};
    else
        best->is_tied |= score == best->score;
}

static struct best namesake(const struct written_file *written, const struct subject *id)
{
    struct best best = {0};
    for (const struct link *link = table_find(&written->by_name, str_hash(0, id->name)); link;
         link = link->next)
        offer(&best, link->value, id);
    return best;
}

void written_locate(struct rendered *object, struct tree_file *file)
{
    while (file->original)
        file = file->original;
    const struct written_file *written = parse(file);
    struct best best = namesake(written, &object->id);
    bool searches = !best.document && written->documents.len <= MAX_SEARCHED;
    for (size_t i = 0; searches && i < written->documents.len; i++)
        offer(&best, &written->documents.at[i], &object->id);
    object->written =
        (struct place){written->source, best.document ? best.document->root.start : 0, &object->id};
    object->document = best.is_tied ? NULL : best.document;
    const struct tree *tree = file->tree;
    object->path =
        tree->is_editable ? str_format(tree->arena, "%s/%s", tree->folder, file->path.ptr).ptr : NULL;
}

struct tree_file *written_search(const struct staging *stage, const struct subject *id)
{
    for (size_t i = 0; i < stage->files.len; i++) {
        struct tree_file *file = stage->files.at[i]->from;
        if (file && text_find(file->text, id->name) && namesake(parse(file), id).document)
            return file;
    }
    return NULL;
}
