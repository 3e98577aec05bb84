/* Keeps the desktop's programs from running anything of the agent's own. guest/lockdown.py switches it on, through
 * /etc/ld.so.preload, in a box that has no shell route.
 *
 * A program is guarded if GUARDED holds a folder of its name. The kernel then refuses every exec that it makes, but
 * for the helpers that are linked in that folder. The usual ways to start a program are passed to the guest, which
 * starts one of the desktop's applications or refuses. Whatever is not handled here therefore fails.
 *
 * Nor does a guarded program load a library that the agent could have written, or run Basic. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <spawn.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <unistd.h>

#define GUARDED "/etc/deskwork/guarded/"
#define LAUNCHER "/etc/deskwork/launcher"
#define CHECKED 0x6465736b /* In execve's unused fourth argument, it tells the filter that the call comes from here. */
#define MOST_WORDS 256
#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

static char helpers[PATH_MAX]; /* This program's folder in GUARDED, or empty if it is not guarded. */

static void forbid_exec(void) {
    struct sock_filter steps[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_execveat, 3, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_execve, 0, 3),
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args[3])),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, CHECKED, 1, 0),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter, 0, 0))
        abort();
}

__attribute__((constructor)) static void begin(void) {
    char program[PATH_MAX] = "";
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        abort();
    snprintf(helpers, sizeof helpers, GUARDED "%.255s/", basename(program));
    if (access(helpers, F_OK) == 0)
        forbid_exec();
    else
        *helpers = 0;
}

/* What follows may run between fork and exec, so it allocates nothing. */

static int launched(char *const words[]) {
    struct sockaddr_un address = {AF_UNIX, LAUNCHER};
    int guest = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    char answer = 0;
    if (connect(guest, (struct sockaddr *)&address, sizeof address) == 0) {
        for (; *words; words++)
            send(guest, *words, strlen(*words) + 1, MSG_NOSIGNAL);
        shutdown(guest, SHUT_WR);
        TEMP_FAILURE_RETRY(read(guest, &answer, 1));
    }
    close(guest);
    errno = EACCES;
    return answer == 'y';
}

static int start(const char *path, char *const words[], char *const environment[]) {
    char link[PATH_MAX + NAME_MAX], helper[PATH_MAX] = "";
    const char *name = strcmp(path, "/proc/self/exe") ? basename(path) : "self";
    *stpncpy(stpcpy(link, helpers), name, NAME_MAX - 1) = 0;
    if (readlink(link, helper, sizeof helper - 1) > 0)
        return syscall(SYS_execve, helper, words, environment, CHECKED);
    if (launched(words))
        _exit(0);
    return -1;
}

int execve(const char *path, char *const words[], char *const environment[]) {
    return *helpers ? start(path, words, environment) : syscall(SYS_execve, path, words, environment, 0);
}

int execv(const char *path, char *const words[]) { return execve(path, words, environ); }

int execvp(const char *name, char *const words[]) {
    return *helpers ? start(name, words, environ) : execvpe(name, words, environ);
}

#define GATHER(words, first)                                                      \
    char *words[MOST_WORDS + 1] = {(char *)first};                                \
    va_list rest;                                                                 \
    va_start(rest, first);                                                        \
    for (int n = 1; n < MOST_WORDS && (words[n] = va_arg(rest, char *)); n++) {} \
    va_end(rest)

int execl(const char *path, const char *first, ...) {
    GATHER(words, first);
    return execv(path, words);
}

int execlp(const char *name, const char *first, ...) {
    GATHER(words, first);
    return execvp(name, words);
}

static int spawn(pid_t *pid, const char *path, const void *actions, char *const words[], char *const environment[]) {
    if (actions)
        return ENOEXEC; /* On this, GLib forks for itself. */
    pid_t child = fork();
    if (child == 0) {
        start(path, words, environment);
        _exit(127);
    }
    if (pid)
        *pid = child;
    return child < 0 ? errno : 0;
}

int posix_spawn(pid_t *pid, const char *path, const posix_spawn_file_actions_t *actions,
                const posix_spawnattr_t *options, char *const words[], char *const environment[]) {
    return *helpers ? spawn(pid, path, actions, words, environment)
                    : REAL(posix_spawn)(pid, path, actions, options, words, environment);
}

int posix_spawnp(pid_t *pid, const char *name, const posix_spawn_file_actions_t *actions,
                 const posix_spawnattr_t *options, char *const words[], char *const environment[]) {
    return *helpers ? spawn(pid, name, actions, words, environment)
                    : REAL(posix_spawnp)(pid, name, actions, options, words, environment);
}

FILE *popen(const char *command, const char *mode) {
    if (!*helpers)
        return REAL(popen)(command, mode);
    return launched((char *[]){"sh", "-c", (char *)command, NULL}) ? fopen("/dev/null", mode) : NULL;
}

static int lies_in(const char *library, void *code) {
    Dl_info found;
    return dladdr(code, &found) && strstr(found.dli_fname, library);
}

/* Any GTK program, guarded or not, has GModule load what the user's settings name. The loader expands a dollar sign. */
__attribute__((noinline)) static int is_forbidden(const char *path, void *caller) {
    struct stat file;
    return path && strchr(path, '/') && (*helpers || lies_in("libgmodule", caller)) &&
           (strchr(path, '$') || (stat(path, &file) == 0 && file.st_uid));
}

/* It must end in a jump, which -O2 makes of it: the loader finds the caller's search path by the return address. */
void *dlopen(const char *path, int flags) {
    return REAL(dlopen)(is_forbidden(path, __builtin_return_address(0)) ? "/not root's library" : path, flags);
}

/* LibreOffice's own switch for macros misses some ways to run one. But before Basic runs any code, it works out from
 * the size of the stack how deep its calls may go. */
int getrlimit(__rlimit_resource_t resource, struct rlimit *limit) {
    int failed = prlimit(0, resource, NULL, limit);
    if (!failed && resource == RLIMIT_STACK && lies_in("libmergedlo", __builtin_return_address(0)))
        limit->rlim_cur = 0;
    return failed;
}
