// The objects that need no tensor: statuses, buffers and string cells.
#include <errno.h>

#include "scenario.h"

static void show_status(const char *label) {
  printf("%s: code %d, '%s'\n", label, (int)TF_GetCode(status), TF_Message(status));
}

void statuses(void) {
  TF_SetStatus(status, TF_DATA_LOSS, "the caller's 100%s own words");
  show_status("set");
  TF_SetStatus(status, TF_ABORTED, TF_Message(status));
  show_status("set to its own message");
  TF_SetStatus(status, TF_OK, "dropped");
  show_status("set to success");

  TF_SetStatus(status, TF_INTERNAL, "stale");
  TFE_DeleteOp(TFE_NewOp(context, "AddV2", status));
  show_status("after a call that succeeds");

  TF_SetStatusFromIOError(status, ENOENT, "weights.bin");
  show_status("a missing file");
  printf("code of each errno:");
  for (int error = 0; error <= EHWPOISON + 1; error++) {
    TF_SetStatusFromIOError(status, error, "");
    printf(" %d", (int)TF_GetCode(status));
  }
  printf("\n");
}

static void show_buffer_freed(void *data, size_t length) { printf("freed: '%.*s'\n", (int)length, (char *)data); }

void buffers(void) {
  TF_Buffer *buffer = TF_NewBuffer();
  show_number("a new one is empty", !buffer->data && !buffer->length && !buffer->data_deallocator);
  *buffer = (TF_Buffer){"lent bytes", 4, show_buffer_freed};
  TF_DeleteBuffer(buffer);

  char source[] = "bytes";
  buffer = TF_NewBufferFromString(source, 4);
  source[0] = 'X';
  const TF_Buffer fields = TF_GetBuffer(buffer);
  printf("copied: '%.*s'\n", (int)fields.length, (const char *)fields.data);
  TF_DeleteBuffer(buffer);

  buffer = TF_NewBufferFromString("", 0);
  show_number("length of no bytes", (long long)buffer->length);
  TF_DeleteBuffer(buffer);
}

// Reads through the library, so that its idea of the layout is checked against the header's.
static void show_cell(const char *label, const TF_TString *cell) {
  printf("%s: type %d, capacity %zu, '%.*s'\n", label, (int)TF_StringGetType(cell), TF_StringGetCapacity(cell),
         (int)TF_StringGetSize(cell), TF_StringGetDataPointer(cell));
}

static const char TEXT[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

static void strings_of_each_size(void) {
  const size_t sizes[] = {0, 1, 22, 23, 31, 32, 62};
  for (int i = 0; i < COUNT(sizes); i++) {
    // Each side frees what the other allocated.
    TF_TString cell;
    TF_StringInit(&cell);
    TF_StringCopy(&cell, TEXT, sizes[i]);
    show_cell("copied by the library", &cell);
    TF_TString_Dealloc(&cell);
    TF_TString_Copy(&cell, TEXT, sizes[i]);
    show_cell("copied inline", &cell);
    TF_StringDealloc(&cell);
    TF_StringDealloc(&cell);
    show_cell("freed twice", &cell);
  }
}

void string_cells(void) {
  strings_of_each_size();

  TF_TString cell, other;
  TF_TString_Init(&cell);
  TF_TString_Init(&other);
  TF_StringAssignView(&cell, TEXT, 30);
  show_cell("view", &cell);
  TF_TString_Assign(&other, &cell);
  show_cell("assigned a view", &other);
  TF_TString_GetMutableDataPointer(&cell)[0] = '#';
  show_cell("written to", &cell);
  TF_TString_Append(&cell, &other);
  show_cell("appended", &cell);
  TF_TString_Move(&other, &cell);
  show_cell("moved to", &other);
  show_cell("moved from", &cell);
  TF_TString_Assign(&cell, &other);
  show_cell("assigned a large one", &cell);
  TF_TString_Resize(&cell, 5, '.');
  show_cell("shrunk", &cell);
  TF_TString_Resize(&cell, 25, '.');
  show_cell("grown", &cell);
  TF_TString_Reserve(&cell, 100);
  show_cell("reserved", &cell);
  TF_TString_Dealloc(&cell);
  TF_TString_Dealloc(&other);

  TF_TString table[2] = {{.u.offset = {.size = 3 << 2 | TF_TSTR_OFFSET, .offset = sizeof(TF_TString)}}};
  memcpy(&table[1], TEXT, 3);
  show_cell("offset", &table[0]);
}
