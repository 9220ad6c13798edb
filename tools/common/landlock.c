#include "common/landlock.h"

#include "base/bytes.h"

#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A kernel refuses rights that are newer than itself, and its headers may be older still. */
static uint64_t rights_to_change(long version)
{
    /* Version 2 adds moving between folders, and 3 truncating. */
    static const unsigned right_counts[] = {[1] = 13, [2] = 14, [3] = 15};
    return ol_mask(right_counts[OL_MIN((size_t)version, OL_COUNT(right_counts) - 1)]) &
           ~(LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
             LANDLOCK_ACCESS_FS_READ_DIR);
}

static void allow(int rules, const char *path, uint64_t rights)
{
    struct landlock_path_beneath_attr rule = {rights, open(path, O_PATH | O_CLOEXEC)};
    if (rule.parent_fd < 0)
        return;
    syscall(SYS_landlock_add_rule, rules, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
    close(rule.parent_fd);
}

int landlock_rules(const char *writable_folder)
{
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 1)
        return -1;
    struct landlock_ruleset_attr denied = {.handled_access_fs = rights_to_change(version)};
    int rules = (int)syscall(SYS_landlock_create_ruleset, &denied, sizeof denied, 0);
    if (rules >= 0) {
        allow(rules, writable_folder, denied.handled_access_fs);
        allow(rules, "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE);
    }
    return rules;
}

bool landlock_enter(int rules)
{
    return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
           syscall(SYS_landlock_restrict_self, rules, 0) == 0;
}
