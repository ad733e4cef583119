#include "base/os/pages.h"

#include <malloc.h>

#include "base/os/windows/win32.h"

// Huge pages take a privilege that programs seldom have.
void *pages_map(size_t bytes) { return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE); }
void pages_unmap(void *pages, size_t bytes) { VirtualFree(pages, 0, MEM_RELEASE); }

bool pages_can_map(size_t bytes) {
  void *probe = pages_map(bytes);
  if (probe) pages_unmap(probe, bytes);
  return probe != NULL;
}

void *heap_take_aligned(size_t alignment, size_t bytes) { return _aligned_malloc(bytes, alignment); }
void heap_give_aligned(void *block) { _aligned_free(block); }
void heap_release_free_pages(void) { _heapmin(); }

// Windows does not overcommit, and its page file may grow.
int64_t machine_memory_bytes(bool with_swap) {
  MEMORYSTATUSEX machine = {.dwLength = sizeof machine};
  return !with_swap && GlobalMemoryStatusEx(&machine) ? (int64_t)machine.ullTotalPhys : -1;
}
