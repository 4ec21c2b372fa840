#include "repo/files/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "source/file.h"

bool disk_read_open(struct arena *arena, int descriptor, struct str *text)
{
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode) || (uintmax_t)status.st_size > SOURCE_MAX_BYTES) {
        errno = S_ISREG(status.st_mode) ? EFBIG : EINVAL;
        return false;
    }
    size_t size = (size_t)status.st_size;
    char *bytes = arena_alloc(arena, size + 1);
    *text = (struct str){bytes, 0};
    for (ssize_t got = 1; got && text->len < size; text->len += (size_t)got)
        if ((got = pread(descriptor, bytes + text->len, size - text->len, (off_t)text->len)) < 0)
            return false;
    bytes[text->len] = '\0';
    return true;
}

static bool close_after(int descriptor, bool ok)
{
    int cause = errno;
    if (close(descriptor) != 0 && ok)
        return false;
    errno = cause;
    return ok;
}

bool disk_read(struct arena *arena, const char *path, struct str *text)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    return descriptor >= 0 && close_after(descriptor, disk_read_open(arena, descriptor, text));
}

bool disk_make_parents(const char *path)
{
    struct str folder;
    struct str name;
    if (!str_cut_last(str_of(path), '/', &folder, &name) || !folder.len)
        return true;
    struct arena scratch = {0};
    const char *parent = str_copy(&scratch, folder).ptr;
    bool ok = mkdir(parent, 0700) == 0 || errno == EEXIST ||
              (errno == ENOENT && disk_make_parents(parent) && (mkdir(parent, 0700) == 0 || errno == EEXIST));
    arena_free(&scratch);
    return ok;
}

bool disk_create(const char *path, struct str text)
{
    int flags = O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC;
    int descriptor = open(path, flags, 0600);
    if (descriptor < 0 && errno == ENOENT && disk_make_parents(path))
        descriptor = open(path, flags, 0600);
    return descriptor >= 0 && close_after(descriptor, write_all(descriptor, text));
}

bool disk_list(struct arena *arena, const char *path, struct strs *names)
{
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!str_in(str_of(entry->d_name), (const char *const[]){".", "..", NULL}))
            VEC_PUSH(arena, *names, str_copy(arena, str_of(entry->d_name)));
    closedir(folder);
    return true;
}

static int remove_one(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status, (void)type, (void)position;
    (void)remove(path);
    return 0;
}

void disk_remove_all(const char *path)
{
    nftw(path, remove_one, 16, FTW_DEPTH | FTW_PHYS);
}

bool path_join(struct arena *arena, struct str folder, struct str path, struct str *joined)
{
    char *text = arena_alloc(arena, folder.len + path.len + 2);
    size_t len = 0;
    for (struct str part; str_next_part(&folder, '/', &part) || str_next_part(&path, '/', &part);) {
        if (str_is(part, "..")) {
            if (!len)
                return false;
            while (len && text[--len] != '/')
                ;
        } else if (part.len && !str_is(part, ".")) {
            if (len)
                text[len++] = '/';
            memcpy(text + len, part.ptr, part.len);
            len += part.len;
        }
    }
    text[len] = '\0';
    *joined = (struct str){text, len};
    return true;
}

bool path_within(struct str path, struct str folder, struct str *rest)
{
    if (path.len < folder.len || !str_equal(str_slice(path, 0, folder.len), folder))
        return false;
    bool is_below = folder.len && path.len > folder.len;
    *rest = str_slice(path, folder.len + is_below, path.len);
    return !is_below || path.ptr[folder.len] == '/';
}
