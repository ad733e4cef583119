// A recording under way, which the tracer's files share.
//
// A value's mark is the number of its local. An alias's mark is the number of a TracedPlace, which gets a local only
// once something needs it: a tensor that is only viewed and read is recorded as values alone.
#pragma once

#include "base/containers/id_map.h"
#include "core/observer.h"
#include "function/function.h"
#include "function/marks.h"
#include "function/recording/undo.h"
#include "runtime/dispatch/dispatch.h"
#include "runtime/memory/write.h"

typedef struct {
  uint64_t layout;     // a hash, which tells the value from the views that inherit its mark
  int made_by;         // the instruction
  Tensor *dry_layout;  // its dtype and shape, in a dry run, unless it is a constant
  bool varies;         // from call to call
} TracedValue;

typedef struct {
  int local;   // or NO_LOCAL
  int root;    // the place that its storage began as, which may be itself
  int source;  // of a view: the place that it was made from, and below, the value that that place had then
  int source_value;
  int first_value;     // that it began as, unless it comes from outside
  int value, read_at;  // its latest known value, and the count of writes when that was so
  int writes;          // to a root that was made in the recording
  bool is_outer;       // its storage was there before
  bool is_variable;
  int parameter;                   // or -1
  const TFE_TensorHandle *handle;  // of a parameter
  Tensor *header;                  // what that last named
} TracedPlace;

typedef struct Trace {
  Function *function;
  Status status;  // why it has stopped
  PT_RecordingOptions options;
  Marks marks;
  ARRAY(TracedValue) values;  // one for each local
  ARRAY(TracedPlace) places;
  ARRAY(Traits) traits;  // one for each parameter, with all that is optional
  ARRAY(TFE_TensorHandle *) made;
  // To places: by a parameter's handle, by its header, by its variable, and by the id of its value if that accumulates.
  IdMap by_handle, by_header, by_variable, by_leaf;
  IdMap replaced_gradients;  // the ids of the parameters whose earlier gradients no longer matter
  IdMap constants;           // to locals, by hash_constant
  UndoLog undo_log;
  int64_t constant_bytes;
  int outer_writes, variable_writes;
  int depth;    // how many ops that are recorded whole are under way
  int varying;  // a local that stands for whatever varies within those
  bool is_dry;  // see core/observer.h
  struct Trace *outer;
  const Observer *outer_observer;  // for a dry run to put back
} Trace;

extern _Thread_local Trace *trace;
extern const Observer tracing;

static inline bool is_tracing(void) { return status_ok(&trace->status); }
void trace_stop(const char *reason);
// Stops if the trace's status has failed. Otherwise the observer, which was set to NULL, is told of events again.
void trace_resume(void);

// Maps to numbers, in which -1 is absent.
int trace_find(const IdMap *map, uint64_t key);
void trace_remember(IdMap *map, uint64_t key, int number);

// Once the trace has stopped, these do nothing, and give local 0.
int trace_emit(Instruction instruction, const int *inputs, bool varies);
int trace_local_of(const Tensor *value);
// Takes over `value`, and gives a header of its own that stands for `local`.
Tensor *trace_marked(Tensor *value, int local, Status *status);

// In traced_places.c. A place is -1 when it is not known.
int trace_place_of(const Tensor *tensor);
int trace_place_local(int place);
int trace_add_outer_place(int local, Tensor *alias);
void trace_add_parameter(const TFE_TensorHandle *handle, Tensor *tensor, bool is_capture);
void trace_handle_made(const TFE_TensorHandle *handle);
void trace_handle_used(const TFE_TensorHandle *handle, Tensor *tensor);
bool trace_is_parameter(const Tensor *tensor);
void trace_alias_made(Tensor *alias, const Tensor *source, const Tensor *value);
Tensor *trace_tensor_read(const Tensor *tensor, Tensor *value, Status *status);
Tensor *trace_variable_read(const Variable *variable, Tensor *value, Status *status);
void trace_reference_made(Tensor *reference, const Tensor *alias);
void trace_followed_write(const Tensor *target);
bool trace_write(Frame *frame, Tensor *alias, Variable *variable, Write *write);

// In traced_gradients.c.
Tensor *trace_sparse_read(const Tensor *sparse, Tensor **rows, Tensor *values);
bool trace_owns_gradient(uint64_t id);
bool trace_accumulate(Frame *frame, Node *node, uint64_t id, Tensor *grad);
bool trace_set_gradient(Frame *frame, const Tensor *value, Tensor *grad);
Tensor *trace_lend_gradient(Frame *frame, const Tensor *value);
void trace_differentiates(uint64_t tape);

// In traced_ops.c.
extern const Interceptor tracing_interceptor;
// For the composition of an op that runs functions, which is otherwise recorded through its parts.
bool trace_whole_op(Call *call, bool is_cut_from_gradients);
void trace_copied(Tensor *copy, const Tensor *original);
void trace_elements_read(const Tensor *tensor);
