// What the library tells of its ops.
#include "base/handle.h"
#include "tensorflow/graph/node_signature.h"
#include "tensorflow/registry.h"

enum { KERNEL_LIST_KERNEL = 1, KERNEL_DEF_OP = 1, KERNEL_DEF_DEVICE_TYPE = 2 };
enum {
  API_DEF_OP = 1,
  API_DEF_VISIBILITY,
  API_DEF_ENDPOINT,
  API_DEF_INPUT,
  API_DEF_OUTPUT,
  API_DEF_ATTR,
  API_DEF_ARG_ORDER = 11
};
// Of an ApiDef's endpoints, arguments and attributes.
enum { PART_NAME = 1, PART_RENAME_TO, PART_DEFAULT };
enum { VISIBLE = 1 };

TF_Buffer *TF_GetAllOpList(void) { return new_buffer(all_signatures(), NULL); }

// For every op if `wanted` is NULL.
static TF_Buffer *list_kernels(const char *wanted, Status *status) {
  API_BEGIN(status);
  Text text = {.status = status};
  for (Wire rest = all_signatures(), signature; wire_next_bytes(&rest, OP_LIST_OP, &signature);) {
    Wire name = wire_bytes(signature, OP_DEF_NAME);
    if (wanted && !wire_is(name, wanted)) continue;
    size_t kernel = field_begin(&text, KERNEL_LIST_KERNEL);
    put_bytes(&text, KERNEL_DEF_OP, name);
    put_text(&text, KERNEL_DEF_DEVICE_TYPE, host_device.interface->type);
    field_end(&text, kernel);
  }
  return text_to_new_buffer(&text);
}

TF_Buffer *TF_GetAllRegisteredKernels(TF_Status *status) { return list_kernels(NULL, status); }

TF_Buffer *TF_GetRegisteredKernelsForOp(const char *name, TF_Status *status) {
  return list_kernels(name ? name : "", status);
}

typedef struct {
  Object object;
  Region memory;
  Wire op_list;
} ApiDefMap;

static void destroy_map(Object *object) { region_free(&((ApiDefMap *)object)->memory); }

TF_ApiDefMap *TF_NewApiDefMap(TF_Buffer *op_list, TF_Status *status) {
  API_BEGIN(status);
  ApiDefMap *map = object_new_zeroed(sizeof *map, destroy_map, status);
  if (map && buffer_open(op_list, MESSAGE_OP_LIST, &map->op_list, status) &&
      region_keep(&map->memory, &map->op_list, status)) {
    return handle_new(HANDLE_API_DEF_MAP, map, status);
  }
  release(map);
  return NULL;
}

void TF_DeleteApiDefMap(TF_ApiDefMap *map) { handle_delete(HANDLE_API_DEF_MAP, map); }

static void put_parts(Text *out, uint32_t number, Wire signature, uint32_t from) {
  for (Wire def; wire_next_bytes(&signature, from, &def);) {
    Wire name = wire_bytes(def, ARG_DEF_NAME), value = wire_bytes(def, ATTR_DEF_DEFAULT);
    size_t part = field_begin(out, number);
    put_bytes(out, PART_NAME, name);
    put_bytes(out, PART_RENAME_TO, name);
    if (from == OP_DEF_ATTR && wire_left(value)) put_bytes(out, PART_DEFAULT, value);
    field_end(out, part);
    if (from == OP_DEF_INPUT) put_bytes(out, API_DEF_ARG_ORDER, name);
  }
}

static void write_api_def(Text *out, Wire op_list, Wire name) {
  Wire signature = op_list_find(op_list, name);
  if (!wire_left(signature)) fail(out->status, TF_NOT_FOUND, "the list has no op named '%.*s'", WIRE_TEXT(name));
  put_bytes(out, API_DEF_OP, name);
  put_int(out, API_DEF_VISIBILITY, VISIBLE);
  size_t endpoint = field_begin(out, API_DEF_ENDPOINT);
  put_bytes(out, PART_NAME, name);
  field_end(out, endpoint);
  put_parts(out, API_DEF_INPUT, signature, OP_DEF_INPUT);
  put_parts(out, API_DEF_OUTPUT, signature, OP_DEF_OUTPUT);
  put_parts(out, API_DEF_ATTR, signature, OP_DEF_ATTR);
}

TF_Buffer *TF_ApiDefMapGet(TF_ApiDefMap *handle, const char *name, size_t name_length, TF_Status *status) {
  API_BEGIN(status);
  Text text = {.status = status};
  ApiDefMap *map = handle_acquire(HANDLE_API_DEF_MAP, handle, status);
  if (map && check_array(name, (int64_t)name_length, MESSAGE_MAX_BYTES, "name", status))
    write_api_def(&text, map->op_list, wire_over(name, name_length));
  release(map);
  return text_to_new_buffer(&text);
}
