/* What a file has beside its bytes, which a new file in its place must have too. */
#pragma once

/* Gives the open file the owner, mode, ACLs and extended attributes of `original`, or the usual mode if
 * there is no such file. It allocates nothing. Returns NULL, or "keep the ... of" with the cause in errno. */
const char *attributes_copy(int descriptor, const char *original);
