/* What link-explain --build and its hook in the build's processes agree on. */
#pragma once

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>

#define HOOK_FILE "build-hook.so"
/* AddressSanitizer refuses to come after another library, lest that replace its functions. */
#define HOOK_SANITIZER_OPTION "verify_asan_link_order=0"
/* The variable that holds the name of the two sockets. */
#define HOOK_VARIABLE "OBJLENS_BUILD"

enum link_ending { LINK_FAILED, LINK_SUCCEEDED, LINK_ENDINGS };

/* The addresses are abstract, so there is no file to leave behind. Returns the length. */
static inline socklen_t hook_address(struct sockaddr_un *address, const char *name,
                                     enum link_ending ending)
{
    char *at = address->sun_path;
    address->sun_family = AF_UNIX;
    *at++ = '\0';
    *at++ = (char)('0' + ending);
    while (*name && at < address->sun_path + sizeof address->sun_path)
        *at++ = *name++;
    return (socklen_t)(at - (char *)address);
}

/* Takes the hook out of LD_PRELOAD, in place. The loader passes over empty entries. */
static inline void unhook(void)
{
    char *list = getenv("LD_PRELOAD"), *name = list ? strstr(list, "/" HOOK_FILE) : NULL;
    if (!name)
        return;
    for (char *at = name + strlen(HOOK_FILE); at >= list && *at != ':' && *at != ' '; at--)
        *at = ':';
}
