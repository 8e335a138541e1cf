/* How many CPUs the process may use. */
#pragma once

/* The smaller of the affinity mask and the cgroup quota; at least 1. */
unsigned cpus_available(void);

/* The tightest quota, rounded up, of the cgroup `group` (such as "/a/b") and its ancestors in the
 * hierarchy mounted at `mount`; 0 if there is none. Reads cgroup v2 and v1. */
unsigned cpus_quota(const char *mount, const char *group);
