#include "base/os/pages.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/sysinfo.h>

static char *map(size_t bytes) {
  void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
}

void *pages_map(size_t bytes) {
  char *mapping = map(bytes + HUGE_PAGE_BYTES);
  if (!mapping) return NULL;
  size_t lead = -(uintptr_t)mapping % HUGE_PAGE_BYTES;
  if (lead) munmap(mapping, lead);
  munmap(mapping + lead + bytes, HUGE_PAGE_BYTES - lead);
  madvise(mapping + lead, bytes, MADV_HUGEPAGE);
  return mapping + lead;
}

void pages_unmap(void *pages, size_t bytes) { munmap(pages, bytes); }

bool pages_can_map(size_t bytes) {
  void *probe = map(bytes);
  if (probe) munmap(probe, bytes);
  return probe != NULL;
}

void heap_release_free_pages(void) { malloc_trim(0); }

int64_t machine_memory_bytes(bool with_swap) {
  struct sysinfo machine;
  if (sysinfo(&machine) != 0) return -1;
  return (int64_t)(machine.totalram + (with_swap ? machine.totalswap : 0)) * machine.mem_unit;
}
