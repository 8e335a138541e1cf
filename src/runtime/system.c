#include "runtime/system.h"

#include <limits.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

#include "base.h"

/* Reads the first two numbers of a file. What is missing, or is a word such as "max", is 0. */
static void read_numbers(const char *folder, const char *name, long long numbers[2])
{
    char path[PATH_MAX + 32];
    char line[64] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (file) {
        if (!fgets(line, sizeof line, file))
            line[0] = '\0';
        fclose(file);
    }
    char *rest;
    numbers[0] = strtoll(line, &rest, 10);
    numbers[1] = strtoll(rest, NULL, 10);
}

static unsigned quota_in(const char *folder)
{
    long long quota[2];
    read_numbers(folder, "cpu.max", quota);
    if (quota[0] <= 0) {
        long long period[2];
        read_numbers(folder, "cpu.cfs_quota_us", quota);
        read_numbers(folder, "cpu.cfs_period_us", period);
        quota[1] = period[0];
    }
    return quota[0] > 0 && quota[1] > 0 ? (unsigned)((quota[0] + quota[1] - 1) / quota[1]) : 0;
}

static unsigned tighter(unsigned cpus, unsigned quota)
{
    return quota && (!cpus || quota < cpus) ? quota : cpus;
}

unsigned cpus_quota(const char *mount, const char *group)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s%s", mount, group);
    unsigned cpus = quota_in(folder);
    for (char *slash; (slash = strrchr(folder + strlen(mount), '/'));) {
        *slash = '\0';
        cpus = tighter(cpus, quota_in(folder));
    }
    return cpus;
}

unsigned cpus_available(void)
{
    cpu_set_t allowed;
    unsigned cpus = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                                        : (unsigned)get_nprocs();

    FILE *groups = fopen("/proc/self/cgroup", "re");
    if (!groups)
        return cpus;
    /* Each line is ID:CONTROLLERS:PATH, and v2 names no controllers. */
    for (char line[1024]; fgets(line, sizeof line, groups);) {
        line[strcspn(line, "\n")] = '\0';
        const char *path = strstr(line, ":/");
        if (path && starts_with(line, "0::"))
            cpus = tighter(cpus, cpus_quota("/sys/fs/cgroup", path + 1));
        else if (path && (strstr(line, ":cpu,") || strstr(line, ":cpu:") || strstr(line, ",cpu:")))
            cpus = tighter(cpus, cpus_quota("/sys/fs/cgroup/cpu", path + 1));
    }
    fclose(groups);
    return cpus;
}

enum { STACK_BYTES = 2 << 20, MAPPED_FROM_BYTES = 1 << 20, KEPT_BYTES = 4 << 20 };

void memory_configure(void)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) == 0) {
        pthread_attr_setstacksize(&attributes, STACK_BYTES);
        pthread_setattr_default_np(&attributes);
        pthread_attr_destroy(&attributes);
    }
#ifdef __GLIBC__
    /* Left to itself, glibc raises these until each thread keeps its largest freed tables. */
    mallopt(M_MMAP_THRESHOLD, MAPPED_FROM_BYTES);
    mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
    /* An arena reserves 64 MiB of addresses. A thread that is refused one maps a page for every
     * allocation, however small. */
    struct rlimit addresses;
    if (getrlimit(RLIMIT_AS, &addresses) == 0 && addresses.rlim_cur != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
#endif
}

void memory_return(size_t bytes)
{
#ifdef __GLIBC__
    if (bytes > KEPT_BYTES)
        malloc_trim(0);
#else
    (void)bytes;
#endif
}
