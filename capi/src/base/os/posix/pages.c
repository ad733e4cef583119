#include "base/os/pages.h"

#include <stdlib.h>
#include <sys/mman.h>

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
#ifdef MADV_HUGEPAGE
  madvise(mapping + lead, bytes, MADV_HUGEPAGE);
#endif
  return mapping + lead;
}

void pages_unmap(void *pages, size_t bytes) { munmap(pages, bytes); }

bool pages_can_map(size_t bytes) {
  void *probe = map(bytes);
  if (probe) munmap(probe, bytes);
  return probe != NULL;
}

void *heap_take_aligned(size_t alignment, size_t bytes) { return aligned_alloc(alignment, bytes); }
void heap_give_aligned(void *block) { free(block); }
