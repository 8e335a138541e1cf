/* Runs the program under test: first the supervisor's side, and then the launcher's. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "cli/internal.h"
#include "cli/test.h"
#include "runtime/system.h"

enum { WATCH_OUTPUT, WATCH_ERRORS, WATCH_CHILDREN, WATCH_LIFELINE, WATCH_COUNT };

/* Only a process that may not be killed, or is stuck in the kernel, lasts this long. */
enum { KILL_TIMEOUT_MS = 5000 };

enum { CPU_CHECK_MS = 50 };

struct supervisor {
    struct pollfd watched[WATCH_COUNT];
    pid_t program;
    struct run *run;
};

/* In a session of its own the program has no terminal to read or to spoil. Returns an errno. */
static int spawn(pid_t *pid, char **argv, const int streams[3])
{
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
    for (int stream = 0; stream < 3; stream++)
        if (dup2(streams[stream], stream) < 0)
            return errno;
    return posix_spawnp(pid, argv[0], NULL, &attributes, argv, environ);
}

/* The input is a file, as on a judge, so that the program may map it or seek in it.
 * Returns an errno. */
static int start(struct supervisor *supervisor, char **argv, const char *input, int lifeline)
{
    sigset_t signals;
    sigfillset(&signals);
    sigprocmask(SIG_SETMASK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    setsid(); /* out of reach of what is sent to the tester's group */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});

    int out[2], errors[2], children = signalfd(-1, &signals, SFD_CLOEXEC);
    int in = memfd_create("input", MFD_CLOEXEC);
    if (children < 0 || prctl(PR_SET_CHILD_SUBREAPER, 1) != 0 || in < 0 ||
        pipe2(out, O_CLOEXEC) != 0 || pipe2(errors, O_CLOEXEC) != 0 ||
        fcntl(out[0], F_SETFL, O_NONBLOCK) != 0 || fcntl(errors[0], F_SETFL, O_NONBLOCK) != 0 ||
        dprintf(in, "%s", input) < 0 || lseek(in, 0, SEEK_SET) != 0)
        return errno;
    const int watched[WATCH_COUNT] = {out[0], errors[0], children, lifeline};
    for (int i = 0; i < WATCH_COUNT; i++)
        supervisor->watched[i] = (struct pollfd){watched[i], POLLIN, 0};
    /* The writing ends stay open here, so these pipes never report their end. */
    return spawn(&supervisor->program, argv, (int[]){in, out[1], errors[1]});
}

/* These two read what is there, and return whether there was anything. */
static bool take_output(const struct supervisor *supervisor)
{
    struct run *run = supervisor->run;
    ssize_t size = read(supervisor->watched[WATCH_OUTPUT].fd, run->output + run->output_size,
                        run->output_max + 1 - run->output_size);
    run->output_size += MAX(size, 0);
    run->output[run->output_size] = '\0';
    return size > 0;
}

static bool take_errors(const struct supervisor *supervisor)
{
    struct run *run = supervisor->run;
    char block[ERROR_BYTES_KEPT / 2];
    ssize_t size = read(supervisor->watched[WATCH_ERRORS].fd, block, sizeof block);
    if (size <= 0)
        return false;
    if (run->errors_size + size > ERROR_BYTES_KEPT) {
        size_t kept = sizeof block - size;
        memmove(run->errors + sizeof block, run->errors + run->errors_size - kept, kept);
        run->errors_size = sizeof block + kept;
        run->has_lost_errors = true;
    }
    memcpy(run->errors + run->errors_size, block, size);
    run->errors_size += size;
    run->errors[run->errors_size] = '\0';
    return true;
}

/* Whether `pid` is a child. One that has ended stays unreaped, so its number stays its own. */
static bool look_at_child(pid_t pid, siginfo_t *state)
{
    *state = (siginfo_t){0};
    return waitid(P_PID, (id_t)pid, state, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static void take_child_signal(const struct supervisor *supervisor)
{
    struct signalfd_siginfo signal;
    if (supervisor->watched[WATCH_CHILDREN].revents)
        (void)!read(supervisor->watched[WATCH_CHILDREN].fd, &signal, sizeof signal);
}

/* The CPU time so far of the program's session, and of any orphan that has left it. This only ends
 * a run early: the exact time is known once every process is reaped. */
static uint64_t running_cpu_ms(pid_t program)
{
    glob_t found = {0};
    unsigned long long ticks = 0, own[4];
    glob("/proc/[0-9]*/stat", GLOB_NOSORT, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        char line[1024] = "";
        int file = open(found.gl_pathv[i], O_RDONLY | O_CLOEXEC), parent, session;
        const char *rest = read(file, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
        close(file);
        /* proc(5): the user and system time of the process, and of its reaped children */
        /* NOLINTNEXTLINE(cert-err34-c): the kernel wrote these numbers */
        if (rest &&
            sscanf(rest, ") %*c %d %*d %d %*d %*d %*u %*u %*u %*u %*u %llu %llu %llu %llu", &parent,
                   &session, &own[0], &own[1], &own[2], &own[3]) == 6 &&
            (session == program || parent == getpid()))
            ticks += own[0] + own[1] + own[2] + own[3];
    }
    globfree(&found);
    return ticks * 1000 / (uint64_t)sysconf(_SC_CLK_TCK);
}

static uint64_t reaped_cpu_ms(void)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_CHILDREN, &usage);
    timeradd(&usage.ru_utime, &usage.ru_stime, &usage.ru_utime);
    return (uint64_t)(usage.ru_utime.tv_sec * 1000 + usage.ru_utime.tv_usec / 1000);
}

static enum ending watch(struct supervisor *supervisor, const struct program *program)
{
    const int64_t deadline = clock_after_ms(clock_now(), clock_limit_ms(program));
    for (int64_t next_check = clock_after_ms(clock_now(), CPU_CHECK_MS); clock_now() < deadline;) {
        poll(supervisor->watched, WATCH_COUNT, CPU_CHECK_MS);
        if (supervisor->watched[WATCH_LIFELINE].revents)
            return ENDING_LOST;
        take_child_signal(supervisor);
        take_output(supervisor);
        take_errors(supervisor);
        siginfo_t state;
        if (look_at_child(supervisor->program, &state) && state.si_pid) {
            supervisor->run->code = state.si_status;
            return state.si_code == CLD_EXITED ? ENDING_EXIT : ENDING_SIGNAL;
        }
        if (supervisor->run->output_size > supervisor->run->output_max)
            return ENDING_FLOOD;
        if (clock_now() < next_check)
            continue;
        if (running_cpu_ms(supervisor->program) > program->timeout_ms)
            return ENDING_CPU_LIMIT;
        next_check = clock_after_ms(clock_now(), CPU_CHECK_MS);
    }
    return ENDING_CLOCK_LIMIT;
}

static void kill_children(void)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        return;
    for (const struct dirent *entry; (entry = readdir(processes));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        siginfo_t state;
        if (pid > 1 && look_at_child(pid, &state)) {
            kill(-pid, SIGKILL); /* the group that it leads, if any */
            kill(pid, SIGKILL);
        }
    }
    closedir(processes);
}

/* Whatever has left the program's group becomes a child of the supervisor when its parent dies. So
 * killing children until there are none reaches every descendant. */
static void kill_descendants(struct supervisor *supervisor)
{
    kill(-supervisor->program, SIGKILL);
    int64_t deadline = clock_after_ms(clock_now(), KILL_TIMEOUT_MS);
    for (pid_t reaped; (reaped = waitpid(-1, NULL, WNOHANG)) >= 0 && clock_now() < deadline;) {
        if (reaped)
            continue;
        kill_children();
        poll(&supervisor->watched[WATCH_CHILDREN], 1, 10);
        take_child_signal(supervisor);
    }
    while ((take_output(supervisor) || take_errors(supervisor)) && clock_now() < deadline)
        continue;
}

/* For a new child process, which it ends. `run` is shared with the parent. The run is stopped early
 * once the other end of the pipe `lifeline` closes. */
_Noreturn static void supervisor_main(const struct program *program, const char *input,
                                      int lifeline, struct run *run)
{
    struct supervisor supervisor = {.run = run};
    enum ending ending = ENDING_UNSTARTED;
    run->code = start(&supervisor, program->argv, input, lifeline);
    if (!run->code && supervisor.program > 0) {
        ending = watch(&supervisor, program);
        kill_descendants(&supervisor);
    }
    if (run->output_size > run->output_max) {
        ending = ENDING_FLOOD;
        run->code = 0;
    } else if (ending > ENDING_UNSTARTED && reaped_cpu_ms() > program->timeout_ms) {
        ending = ENDING_CPU_LIMIT;
        run->code = 0;
    }
    run->ending = ending;
    _exit(EXIT_SUCCESS);
}

enum { QUIET_MS = 1000, PROGRESS_EVERY_MS = 100 };

/* A closed standard stream would lend its number to a descriptor that the supervisor then replaces.
 */
static bool fill_standard_streams(void)
{
    for (int stream = 0; stream < 3; stream++)
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return false;
    return true;
}

bool launcher_open(struct launcher *launcher, struct program program)
{
    /* One that is ignored, as under nohup, stays so. */
    static const int stops[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        struct sigaction action;
        if (sigaction(stops[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, stops[i]);
    }
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, exit statuses are lost */

    *launcher = (struct launcher){program, .opened = clock_now()};
    launcher->next_progress = clock_after_ms(launcher->opened, QUIET_MS);
    if (!fill_standard_streams() || (launcher->signals = signalfd(-1, &signals, SFD_CLOEXEC)) < 0) {
        output_error("cannot prepare to run programs: %s", strerror(errno));
        return false;
    }
    sigprocmask(SIG_BLOCK, &signals, &launcher->mask_before);
    return true;
}

static void show_progress(struct launcher *launcher, const char *progress)
{
    int64_t now = clock_now();
    if (now < launcher->next_progress)
        return;
    launcher->next_progress = clock_after_ms(now, PROGRESS_EVERY_MS);
    char line[PROGRESS_SIZE];
    snprintf(line, sizeof line, "%d s: %s", (int)((now - launcher->opened) / SECOND), progress);
    output_progress(line);
}

/* Returns when the supervisor's end of the lifeline closes, or a stop signal comes. */
static void await(struct launcher *launcher, int lifeline, const char *progress)
{
    struct pollfd watched[] = {{launcher->signals, POLLIN, 0}, {lifeline, POLLIN, 0}};
    do
        show_progress(launcher, progress);
    while (poll(watched, COUNT_OF(watched), PROGRESS_EVERY_MS) <= 0);
    struct signalfd_siginfo stop;
    if (watched[0].revents && read(launcher->signals, &stop, sizeof stop) == sizeof stop)
        launcher->stop_signal = (int)stop.ssi_signo;
}

static bool refuse_program(const char *name, int error_number)
{
    const char *advice = "";
    if (error_number == ENOENT && access(name, F_OK) == 0)
        advice = strchr(name, '/') ? "; the interpreter that it names is missing"
                                   : "; for the file in this folder, put ./ before its name";
    else if (error_number == ENOENT && strchr(name, ' '))
        advice = "; no shell reads it, so give each argument as a word of its own";
    else if (error_number == EACCES || error_number == ENOEXEC)
        advice = "; compile it, or name its interpreter first, as in -- python3 solution.py";
    output_error("cannot start \"%.200s\": %s%s", name, strerror(error_number), advice);
    return false;
}

/* With room for the byte that shows a flood, and a NUL. */
static size_t run_size(size_t output_max)
{
    return sizeof(struct run) + output_max + 2;
}

static void run_free(struct run *run)
{
    if (run)
        munmap(run, run_size(run->output_max));
}

bool launcher_run(struct launcher *launcher, const char *input, size_t output_max,
                  const char *progress)
{
    const char *name = launcher->program.argv[0];
    run_free(launcher->run);
    struct run *run = mmap(NULL, run_size(output_max), PROT_READ | PROT_WRITE,
                           MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    launcher->run = run == MAP_FAILED ? NULL : run;
    if (!launcher->run)
        return refuse_program(name, errno);
    run->output_max = output_max;
    /* Nothing is written to it. Each side sees when the other's end closes. */
    int lifeline[2];
    if (pipe2(lifeline, O_CLOEXEC) != 0)
        return refuse_program(name, errno);
    pid_t supervisor = fork();
    int error_number = errno;
    close(lifeline[supervisor != 0]);
    if (supervisor == 0)
        supervisor_main(&launcher->program, input, lifeline[1], run);
    if (supervisor > 0)
        await(launcher, lifeline[0], progress);
    close(lifeline[0]);
    if (supervisor < 0)
        return refuse_program(name, error_number);
    waitpid(supervisor, NULL, 0);

    if (launcher->stop_signal)
        return false;
    if (run->ending == ENDING_UNSTARTED)
        return refuse_program(name, run->code);
    if (run->ending == ENDING_LOST)
        output_error("the process that watched \"%.200s\" was killed", name);
    return run->ending != ENDING_LOST;
}

void launcher_keep(struct launcher *launcher)
{
    struct run *spare = launcher->kept;
    launcher->kept = launcher->run;
    launcher->run = spare;
}

void launcher_close(struct launcher *launcher)
{
    output_progress("");
    close(launcher->signals);
    sigprocmask(SIG_SETMASK, &launcher->mask_before, NULL);
}

void launcher_free(struct launcher *launcher)
{
    run_free(launcher->run);
    run_free(launcher->kept);
}
