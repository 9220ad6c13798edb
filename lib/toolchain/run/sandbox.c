#include "toolchain/run/sandbox.h"

#include "base/bytes.h"
#include "base/error.h"
#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

/* A kernel refuses rights that are newer than itself, and its headers may be older still. */
static uint64_t rights_to_change(long version)
{
    /* Version 2 adds moving between directories, and 3 truncating. */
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

static void confine(ol_sandbox *sandbox)
{
    long version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    if (version < 1)
        return;
    struct landlock_ruleset_attr denied = {.handled_access_fs = rights_to_change(version)};
    sandbox->rules = (int)syscall(SYS_landlock_create_ruleset, &denied, sizeof denied, 0);
    if ((sandbox->is_confined = sandbox->rules >= 0)) {
        allow(sandbox->rules, sandbox->directory, denied.handled_access_fs);
        allow(sandbox->rules, "/dev/null", LANDLOCK_ACCESS_FS_WRITE_FILE);
    }
}

bool ol_sandbox_open(ol_sandbox *sandbox, const char *directory, pid_t process_group)
{
    ol_problem failure = {{OL_ERROR_CANNOT_WRITE, {ENOENT}}, .subject = directory};
    sandbox->directory = directory ? ol_real_path(&sandbox->arena, directory)
                                   : ol_make_private_directory(&sandbox->arena, &failure);
    if (!sandbox->directory)
        return ol_sandbox_fail(sandbox, failure);
    sandbox->owns_directory = !directory;
    sandbox->process_group = process_group;
    confine(sandbox);
    return true;
}

void ol_sandbox_close(ol_sandbox *sandbox)
{
    if (sandbox->is_confined)
        close(sandbox->rules);
    if (sandbox->owns_directory)
        ol_remove_tree(sandbox->directory);
    ol_arena_free(&sandbox->arena);
}

bool ol_sandbox_enter(const ol_sandbox *sandbox)
{
    return (!sandbox->process_group || setpgid(0, sandbox->process_group) == 0) &&
           (!sandbox->is_confined || (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                                      syscall(SYS_landlock_restrict_self, sandbox->rules, 0) == 0));
}

bool ol_sandbox_fail(ol_sandbox *sandbox, ol_problem failure)
{
    if (!ol_sandbox_has_failed(sandbox))
        sandbox->failure = ol_problem_copy(&sandbox->arena, failure);
    return false;
}

bool ol_sandbox_cannot_write(ol_sandbox *sandbox)
{
    return ol_sandbox_fail(sandbox, (ol_problem){{OL_ERROR_CANNOT_WRITE, {(uint64_t)errno}},
                                                 .subject = sandbox->directory});
}
