// Random sequences of calls against a model of views, writes, snapshots and variables. Handles are used after their
// deletion, deleted twice and given for the wrong kind; an instrumented build also fails allocations on the way.
#include "eager.h"
#include "random.h"
#include "tensorflow/c/eager/dlpack.h"

enum { ENTRIES = 12, MAX_LENGTH = 6, STEPS = 300, STORES = STEPS + 1 };

typedef struct {
  TFE_TensorHandle *handle;  // kept after its deletion
  bool live, is_variable;
  int64_t *first, stride, length;  // in the model's memory
  const int64_t *snapshot;         // the address that PT_TensorHandleSnapshot gave
} Entry;

static Entry entries[ENTRIES];
static int64_t stores[STORES][MAX_LENGTH];
static int stores_used;
static TFE_Context *context;
static PT_Mode *mode;
static PT_PreparedOp *add, *add_to, *slice, *assign_variable;
static bool may_run_out;

static int64_t *at(const Entry *entry, int64_t i) {
  return entry->first + (entry->length == 1 ? 0 : i * entry->stride);
}

static Entry fresh(int64_t length) { return (Entry){.first = stores[stores_used++], .stride = 1, .length = length}; }

static Entry copy_of(const Entry *source) {
  Entry copy = fresh(source->length);
  for (int i = 0; i < copy.length; i++) *at(&copy, i) = *at(source, i);
  return copy;
}

// Whether the call succeeded. It must have ended as the model says, or else have run out of memory.
static bool went(bool all_live, bool valid) {
  TF_Code code = TF_GetCode(status), expected = !all_live ? bad_ticket_code(status)
                                                : valid   ? TF_OK
                                                          : TF_INVALID_ARGUMENT;
  CHECK(code == expected || (may_run_out && code == TF_RESOURCE_EXHAUSTED) || !fputs(TF_Message(status), stderr));
  return code == TF_OK;
}

static void discard(Entry *entry) {
  TFE_DeleteTensorHandle(entry->handle);
  entry->live = false;
}

static void keep(Entry entry, TFE_TensorHandle *handle) {
  Entry *place = &entries[below(ENTRIES)];
  discard(place);
  *place = entry;
  place->handle = handle;
  place->live = true;
}

static void verify(const Entry *entry) {
  int64_t values[MAX_LENGTH];
  PT_TensorHandleRead(entry->handle, values, entry->length * sizeof *values, status);
  if (!went(entry->live, true)) return;
  for (int i = 0; i < entry->length; i++) {
    CHECK(values[i] == *at(entry, i) && (!entry->snapshot || entry->snapshot[i] == values[i]));
  }
}

static void create(Entry *a, Entry *b) {
  Entry made = fresh(1 + below(MAX_LENGTH));
  for (int i = 0; i < made.length; i++) *at(&made, i) = below(100);
  TFE_TensorHandle *handle = vector(mode, made.first, made.length);
  if (went(true, true)) keep(made, handle);
}

static void sum(Entry *a, Entry *b) {
  TFE_TensorHandle *handle = RUN(mode, add, WORD(a->handle), WORD(b->handle));
  if (!went(a->live && b->live, a->length == b->length || a->length == 1 || b->length == 1)) return;
  Entry total = fresh(max_i64(a->length, b->length));
  for (int i = 0; i < total.length; i++) *at(&total, i) = *at(a, i) + *at(b, i);
  keep(total, handle);
}

static void view(Entry *a, Entry *b) {
  if (a->is_variable || a->snapshot) return;
  int64_t start = below(max_i64(a->length, 1)), step = (1 + below(2)) * (below(2) ? 1 : -1);
  TFE_TensorHandle *handle = RUN(mode, slice, WORD(a->handle), PT_LITERAL_INTS, 3, start, step * 100, step);
  if (!went(a->live, true)) return;
  int64_t length = divide_up(step > 0 ? a->length - start : start + 1, llabs(step));
  keep((Entry){.first = at(a, start), .stride = a->stride * step, .length = length}, handle);
}

static void share(Entry *a, Entry *b) {
  TFE_TensorHandle *handle = TFE_TensorHandleCopySharingTensor(a->handle, status);
  if (went(a->live, true)) keep(*a, handle);
}

static void lend(Entry *a, Entry *b) {
  if (a->snapshot) return;
  void *lent = PT_HandleToDLPackVersioned(a->handle, PT_LEND_SHARED, status);
  if (!went(a->live, true)) return;
  TFE_TensorHandle *handle = PT_HandleFromDLPackVersioned(lent, status);
  if (went(true, true)) {
    keep(a->is_variable ? copy_of(a) : *a, handle);
  } else {
    PT_CallDLPackVersionedDeleter(lent);
  }
}

static void assign(Entry *a, Entry *b) {
  PT_Assign(mode, a->handle, b->handle, status);
  if (!went(a->live && b->live, !a->snapshot && (a->length == b->length || b->length == 1))) return;
  Entry value = copy_of(b);
  for (int i = 0; i < a->length; i++) *at(a, i) = *at(&value, i);
}

static void add_in_place(Entry *a, Entry *b) {
  RUN(mode, add_to, WORD(a->handle), WORD(b->handle));
  if (!went(a->live && b->live, !a->snapshot && (a->length == b->length || b->length == 1))) return;
  Entry value = copy_of(b);
  for (int i = 0; i < a->length; i++) *at(a, i) += *at(&value, i);
}

static void snapshot(Entry *a, Entry *b) {
  const void *data;
  TFE_TensorHandle *handle = PT_TensorHandleSnapshot(a->handle, &data, status);
  if (!went(a->live, true)) return;
  Entry copy = copy_of(a);
  copy.snapshot = data;
  keep(copy, handle);
}

static void resolve(Entry *a, Entry *b) {
  if (a->snapshot) return;
  TF_Tensor *host = TFE_TensorHandleResolve(a->handle, status);
  for (int i = 0; went(a->live, true) && i < a->length; i++) CHECK(((int64_t *)TF_TensorData(host))[i] == *at(a, i));
  TF_DeleteTensor(host);
  CHECK(!TF_TensorData(host));
}

static void make_variable(Entry *a, Entry *b) {
  TFE_TensorHandle *resource = new_resource(context, TF_INT64), *handle = NULL;
  if (!went(true, true)) return;
  RUN(mode, assign_variable, WORD(resource), WORD(a->handle));
  if (went(a->live, true)) handle = PT_VariableValueHandle(resource, status);
  TFE_DeleteTensorHandle(resource);
  if (!handle) return;
  Entry variable = copy_of(a);
  variable.is_variable = true;
  keep(variable, handle);
}

static void misuse(Entry *a, Entry *b) {
  TFE_DeleteOp((TFE_Op *)a->handle);
  TFE_DeleteTensorHandle((TFE_TensorHandle *)context);
  CHECK(!RUN(mode, add, WORD(mode), WORD(a->handle)) && !went(false, false));
  CHECK(!RUN((PT_Mode *)a->handle, add, WORD(a->handle), WORD(b->handle)) && !went(false, false));
  discard(b);
}

// Tensors and variables outlive their context.
static void change_context(bool is_async) {
  TFE_DeleteContext(context);
  PT_DeleteMode(mode);
  context = new_context(1, is_async);
  mode = PT_NewMode(context, NULL, NULL, 0, true, status);
}

static void run_sequence(int seed) {
  static void (*const actions[])(Entry *, Entry *) = {create,   create,  sum,           view,   view,
                                                      share,    lend,    assign,        assign, add_in_place,
                                                      snapshot, resolve, make_variable, misuse};
  random_state = seed;
  stores_used = 0;
  for (int step = 0; step < STEPS; step++) {
    if (below(100) == 0) change_context(seed % 2 && below(2));
    Entry *a = &entries[below(ENTRIES)], *b = &entries[below(ENTRIES)];
#ifdef PT_INSTRUMENTED
    if ((may_run_out = seed % 2 == 0)) PT_FailAllocations(below(20), below(2));
#endif
    actions[below(COUNT_OF(actions))](a, b);
#ifdef PT_INSTRUMENTED
    PT_FailAllocations(0, may_run_out = false);
#endif
    for (int i = 0; i < ENTRIES; i++) verify(&entries[i]);
  }
  for (int i = 0; i < ENTRIES; i++) discard(&entries[i]);
  change_context(false);
}

int main(void) {
  status = TF_NewStatus();
  change_context(false);
  add = prepared(context, "AddV2", false);
  add_to = prepared_update(context, "AddV2");
  slice = prepared(context, "BasicIndex", true);
  assign_variable = prepared(context, "AssignVariableOp", false);
  for (int seed = 0; seed < with_effort(200); seed++) run_sequence(seed);
  PT_DeletePreparedOp(add), PT_DeletePreparedOp(add_to);
  PT_DeletePreparedOp(slice);
  PT_DeletePreparedOp(assign_variable);
  PT_DeleteMode(mode);
  TFE_DeleteContext(context);
  check_nothing_is_left();
  TF_DeleteStatus(status);
}
