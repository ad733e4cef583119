#include "runtime/memory/resource.h"

#include <string.h>

#include "base/memory.h"

static void destroy(Object *object) {
  Resource *resource = (Resource *)object;
  resource->kind->clear(resource);
  scratch_free(resource->name);
}

Resource *resource_of_kind(const ResourceKind *kind, const char *name, Status *status) {
  Resource *resource = object_new_zeroed(kind->bytes, destroy, status);
  if (!resource) return NULL;
  resource->kind = kind;
  if (!name) return resource;
  if ((resource->name = scratch_array(strlen(name) + 1, 1, status))) {
    strcpy(resource->name, name);
    return resource;
  }
  release(resource);
  return NULL;
}

void *resource_named_by(const Tensor *tensor, const ResourceKind *kind, Status *status) {
  Resource *resource = tensor->dtype == TF_RESOURCE && !tensor->buffer->borrowed ? tensor->buffer->owner : NULL;
  if (resource && resource->object.destroy == destroy && (!kind || resource->kind == kind)) return resource;
  fail_because(status, PT_CAUSE_DTYPE, "the resource is not a %s", kind ? kind->name : "table or a writer");
  return NULL;
}
