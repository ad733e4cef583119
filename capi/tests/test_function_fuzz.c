// Changes saved functions at random. With its old checksum, no changed file loads. With the checksum repaired, a file
// is refused, or else it can be described, run, planned and saved. Files that are named as arguments are changed
// instead.
#include <ctype.h>

#include "function_files.h"
#include "random.h"

enum { ROUNDS = 4000, MOST_OPERANDS = 16, MOST_ELEMENTS = 4096 };

static File original, changed;
static int loads, runs;
static PT_Mode *limited;

typedef struct {
  size_t start, body_bytes;
} Extent;

static Extent extent_at(const File *file, size_t start) {
  Extent extent = {start, 0};
  memcpy(&extent.body_bytes, file->data + start + 1, sizeof extent.body_bytes);
  return extent;
}

// The one that a random byte lies in, so that functions get most of the changes.
static Extent some_record(const File *file) {
  size_t chosen = sizeof(FileHeader) + below(file->size - sizeof(FileHeader) - CHECKSUM_BYTES);
  Extent extent = extent_at(file, sizeof(FileHeader));
  for (size_t end; (end = extent.start + RECORD_HEADER_BYTES + extent.body_bytes) <= chosen;)
    extent = extent_at(file, end);
  return extent;
}

static void replace_in(File *file, Extent record, size_t at, size_t removed, const void *data, size_t added) {
  splice(file, at, removed, data, added);
  memcpy(file->data + record.start + 1, &(uint64_t){record.body_bytes + added - removed}, sizeof(uint64_t));
}

// Finds a text that starts with a capital, and makes it the name of an op with as many inputs.
static void swap_op(File *file, Extent record, size_t at, size_t end) {
  for (; at + 1 < end; at++) {
    char name[64] = "";
    size_t length = file->data[at] / 2;
    const OpDef *old =
        length < sizeof name && at + length < end ? op_find(memcpy(name, file->data + at + 1, length)) : NULL;
    if (!old || strlen(name) != length) continue;
    const OpDef *new = &op_table[below(OP_COUNT)];
    for (int tries = 0; tries < 20 && new->input_count != old->input_count; tries++) new = &op_table[below(OP_COUNT)];
    int added = snprintf(name, sizeof name, "%c%s", (int)strlen(new->name) * 2, new->name);
    return replace_in(file, record, at, length + 1, name, min_i64(added, sizeof name - 1));
  }
}

static void mutate(File *file) {
  static const char *const extremes[] = {"\xfe\xff\xff\xff\xff\xff\xff\xff\xff\x01",
                                         "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01", "\x80\x80\x80\x80\x90\x80\x01",
                                         "\x82\x80\x80\x80\x80\x80\x01", "\xc2\x01"};
  Extent record = some_record(file);
  if (record.body_bytes == 0) return;
  size_t body = record.start + RECORD_HEADER_BYTES, at = body + below(record.body_bytes);
  // A misspelt name teaches nothing.
  for (int tries = 0; tries < 8 && isalpha(file->data[at]); tries++) at = body + below(record.body_bytes);
  const char *extreme = extremes[below(COUNT_OF(extremes))];
  switch (below(10)) {
    case 0: file->data[at] = below(256); break;
    case 1: replace_in(file, record, at, 1, extreme, strlen(extreme)); break;
    case 2: replace_in(file, record, at, below(2), &(uint8_t){below(8)}, below(2)); break;
    case 3: file->data[at] = below(16); break;
    case 4:
    case 5: swap_op(file, record, at, body + record.body_bytes); break;
    default: file->data[at] += 2 * (below(7) - 3);
  }
}

// NULL if it is too large, or cannot be made.
static TFE_TensorHandle *example_argument(const PT_Function *function, int index) {
  PT_HandleData data;
  PT_GetFunctionArgument(function, index, &data, status);
  CHECK_OK();
  if (data.dtype == 0) return floats(1, 2, 3, 4);
  int64_t size;
  if (!shape_size(data.num_dims, data.dims, &size, NULL) || size > MOST_ELEMENTS) return NULL;
  return keep(
      PT_NewTensorHandle(mode, data.dtype, data.dims, data.num_dims, NULL, size * dtype_size(data.dtype), status));
}

// The first run is op by op, in little memory. If that is enough, the next makes a plan, one uses it, and one is taped.
static void run_signature(const PT_Function *function) {
  PT_FunctionInfo info;
  PT_GetFunctionInfo(function, &info, status);
  if (info.num_arguments > MOST_OPERANDS || info.num_results > MOST_OPERANDS) return;
  TFE_TensorHandle *arguments[MOST_OPERANDS], *results[MOST_OPERANDS];
  for (int i = 0; i < info.num_arguments; i++) arguments[i] = example_argument(function, i);
  PT_Tape *tape = PT_NewTape(false, status);
  PT_Mode *taped = PT_NewMode(context, NULL, &tape, 1, true, status);
  const PT_Mode *modes[] = {limited, mode, mode, taped};
  for (int run = 0; run < COUNT_OF(modes); run++) {
    int count = MOST_OPERANDS;
    if (modes[run] == taped && info.num_arguments > 0) PT_TapeWatch(tape, arguments[0], status);
    PT_RunFunction(modes[run], function, arguments, info.num_arguments, results, &count, status);
    if (TF_GetCode(status) == TF_RESOURCE_EXHAUSTED || TF_GetCode(status) == TF_CANCELLED) break;
    runs += going();
    if (!going()) count = 0;
    for (int i = 0; i < count; i++) {
      if (TFE_TensorHandleNumElements(keep(results[i]), status) <= MOST_ELEMENTS)
        TF_DeleteTensor(TFE_TensorHandleResolve(results[i], status));
    }
  }
  PT_DeleteMode(taped), PT_DeleteTape(tape);
  drop_tensors();
}

static void use(PT_Function *function) {
  // Saving waits for the disk.
  if (++loads % 64 == 0) PT_SaveFunction(&function, 1, NULL, scratch_path(), status);
  while (function) {
    run_signature(function);
    is_described_with(function, "");
    PT_Function *next = PT_NextSignature(function, status);
    PT_DeleteFunction(function);
    function = next;
  }
}

static void fuzz(void) {
  int64_t rounds = with_effort(ROUNDS);
  loads = runs = 0;
  for (int64_t round = 0; round < rounds; round++) {
    random_state = round;
    changed = original;
    changed.data[below(changed.size)] ^= 1 + below(255);
    CHECK(!load(&changed) && (TF_GetCode(status) == TF_DATA_LOSS || strstr(TF_Message(status), "version")));
    changed = original;
    for (int count = 1 + below(3); count > 0; count--) mutate(&changed);
    repair(&changed);
    PT_Function *function = load(&changed);
    CHECK(function || TF_GetCode(status) == TF_DATA_LOSS || TF_GetCode(status) == TF_UNIMPLEMENTED ||
          strstr(TF_Message(status), "could reach files"));
    if (function) use(function);
  }
  printf("of %ld files, %d loaded, and %d runs worked\n", (long)rounds, loads, runs);
  CHECK(loads > rounds / 20 && runs > rounds / 20);
}

// A changed loop may never end.
static bool always(void) { return true; }

int main(int count, char **paths) {
  open_context();
  TFE_ContextOptions *options = TFE_NewContextOptions();
  PT_ContextOptionsSetMemoryLimit(options, 1 << 20, status);
  TFE_Context *small = TFE_NewContext(options, status);
  limited = PT_NewMode(small, NULL, NULL, 0, true, status);
  PT_SetInterruptHook(always);
  PT_Function *nested = nested_around(nested_around(recorded_trainer()));
  save_to(&original, &nested, 1);
  PT_DeleteFunction(nested);
  if (count == 1) fuzz();
  for (int i = 1; i < count; i++) read_file(paths[i], &original), fuzz();
  unlink(scratch_path());
  PT_DeleteMode(limited), TFE_DeleteContext(small), TFE_DeleteContextOptions(options);
  close_context();
}
