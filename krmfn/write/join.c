#include "write/join.h"

#include "yaml/text.h"

/* The file as it has become, with a marker between its JSON objects. */
static const struct file *with_markers(struct files *files, const struct file *edited)
{
    struct arena *arena = files->findings->arena;
    struct buf text = {0};
    pieces_collect(file_pieces(edited), &text);
    struct file *file = file_from_text(files, edited->source.name, buf_finish(&text, arena));
    const char *eol = text_eol(file->source.text, 0);
    struct str marker = str_format(arena, "%s---%s", eol, eol);
    struct arena trees = {0};
    struct stream stream = stream_open(&file->source, &trees);
    for (struct document document; stream_next(&stream, &document) == STREAM_DOCUMENT; arena_free(&trees)) {
        if (!stream.json_end)
            continue;
        bool is_blank = !str_trim(str_slice(file->source.text, document.end, stream.at)).len;
        splices_add(&file->splices, is_blank ? document.end : stream.at, stream.at, marker);
    }
    stream_close(&stream);
    arena_free(&trees);
    return file;
}

/* `before` is NULL for the first file. */
static bool write_part(int descriptor, const struct file *before, const struct file *file)
{
    struct pieces pieces = file_pieces(file);
    size_t bom = text_has_bom(pieces.text, 0) ? strlen(UTF8_BOM) : 0;
    struct str content =
        str_slice(pieces.text, text_skip_trivia(pieces.text, bom, pieces.text.len), pieces.text.len);
    if (!before && !str_starts(content, "{"))
        return write_pieces(descriptor, pieces);
    struct str eol = str_of(text_eol(pieces.text, 0));
    bool ends_line = !before || !before->source.text.len || str_ends(before->source.text, "\n");
    struct str marker = str_starts(content, "%") ? STR("...") : STR("---");
    pieces.at = bom; /* it marks the start of a stream, not of a document */
    return (ends_line || write_all(descriptor, eol)) &&
           (str_starts(content, "---") || (write_all(descriptor, marker) && write_all(descriptor, eol))) &&
           write_pieces(descriptor, pieces);
}

bool join_write(int descriptor, struct input *input)
{
    size_t count = input->outputs.len;
    if (count == 1)
        return write_pieces(descriptor, file_pieces(input->outputs.at[0]));
    /* Whatever allocates comes before the first byte. */
    VEC(const struct file *) parts = {0};
    for (size_t i = 0; i < count; i++) {
        const struct file *file = input->outputs.at[i];
        VEC_PUSH(input->files->findings->arena, parts,
                 file->has_json_sequence ? with_markers(input->files, file) : file);
    }
    for (size_t i = 0; i < parts.len; i++)
        if (!write_part(descriptor, i ? parts.at[i - 1] : NULL, parts.at[i]))
            return false;
    return true;
}
