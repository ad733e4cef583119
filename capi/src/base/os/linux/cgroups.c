#include "base/os/linux/cgroups.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

// Reads up to two leading integers of a file, and returns how many there were.
static int read_integers(const char *folder, const char *name, long *first, long *second) {
  char path[PATH_MAX];
  if (snprintf(path, sizeof path, "%s/%s", folder, name) >= (int)sizeof path) return 0;
  FILE *file = fopen(path, "re");
  if (!file) return 0;
  int count = fscanf(file, "%ld %ld", first, second);
  fclose(file);
  return count;
}

// "No limit" is spelled "max" in v2 and -1 in v1.
static int quota_of(const char *folder) {
  long quota = 0, period = 0, unused;
  if (read_integers(folder, "cpu.max", &quota, &period) != 2) {
    read_integers(folder, "cpu.cfs_quota_us", &quota, &unused);
    read_integers(folder, "cpu.cfs_period_us", &period, &unused);
  }
  if (quota <= 0 || period <= 0) return INT_MAX;
  long cpus = (quota - 1) / period + 1;
  return cpus < INT_MAX ? (int)cpus : INT_MAX;
}

// Walking up also serves a container, which sees its own group at the mount's root under the host's name.
static int tightest_quota(const char *mount, const char *controllers, const char *group) {
  char folder[PATH_MAX];
  if (snprintf(folder, sizeof folder, "%s/%s%s", mount, controllers, group) >= (int)sizeof folder) {
    return INT_MAX;
  }
  int cpus = INT_MAX;
  while (strlen(folder) > strlen(mount)) {
    int quota = quota_of(folder);
    if (quota < cpus) cpus = quota;
    *strrchr(folder, '/') = '\0';
  }
  return cpus;
}

int cgroup_cpus(const char *membership, const char *mount) {
  FILE *file = fopen(membership, "re");
  if (!file) return INT_MAX;
  int cpus = INT_MAX;
  char line[PATH_MAX];
  while (fgets(line, sizeof line, file)) {
    char *group = line;  // "id:controllers:/group", where v2 lists no controllers
    strsep(&group, ":");
    const char *controllers = strsep(&group, ":");
    if (!group || (*controllers && !strstr(controllers, "cpu"))) continue;
    int quota = tightest_quota(mount, controllers, strsep(&group, "\n"));
    if (quota < cpus) cpus = quota;
  }
  fclose(file);
  return cpus;
}
