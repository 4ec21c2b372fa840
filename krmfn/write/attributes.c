#include "write/attributes.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/str.h"

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>

#define ACL "system.posix_acl_access"

/* A security label that is right already need not be one that this user may set. */
static bool copy_one(int descriptor, const char *original, const char *name)
{
    char wanted[XATTR_SIZE_MAX];
    char present[XATTR_SIZE_MAX];
    ssize_t size = getxattr(original, name, wanted, sizeof wanted);
    if (size < 0)
        return false;
    return (fgetxattr(descriptor, name, present, sizeof present) == size &&
            memcmp(wanted, present, (size_t)size) == 0) ||
           fsetxattr(descriptor, name, wanted, (size_t)size, 0) == 0;
}

static bool copy_extended(int descriptor, const char *original)
{
    char names[XATTR_LIST_MAX];
    ssize_t size = listxattr(original, names, sizeof names);
    if (size < 0)
        return errno == ENOTSUP;
    (void)fremovexattr(descriptor, ACL); /* a new file has its folder's default */
    /* The kernel makes the two exceptions from the content. */
    for (const char *name = names; name < names + size; name += strlen(name) + 1)
        if (strcmp(name, "security.ima") != 0 && strcmp(name, "security.evm") != 0 &&
            !copy_one(descriptor, original, name))
            return false;
    return true;
}
#else
static bool copy_extended(int descriptor, const char *original)
{
    (void)descriptor;
    (void)original;
    return true;
}
#endif

const char *attributes_copy(int descriptor, const char *original)
{
    struct stat old;
    struct stat new;
    if (stat(original, &old) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return fchmod(descriptor, 0666 & ~mask) == 0 ? NULL : "set the mode of";
    }
    bool has_owner = fstat(descriptor, &new) == 0 && new.st_uid == old.st_uid &&new.st_gid == old.st_gid;
    if (!has_owner && fchown(descriptor, old.st_uid, old.st_gid) != 0)
        return "keep the owner of";
    if (!copy_extended(descriptor, original))
        return "keep the extended attributes of";
    return fchmod(descriptor, old.st_mode & 07777) == 0 ? NULL : "keep the mode of";
}
