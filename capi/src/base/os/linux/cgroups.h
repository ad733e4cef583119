// The CPU quotas of control groups.
#pragma once

// The tightest CPU quota, rounded up, among the cgroups (v1 or v2) listed in the file `membership` and their
// ancestors, in the hierarchy mounted at `mount`. INT_MAX when there is none.
int cgroup_cpus(const char *membership, const char *mount);
