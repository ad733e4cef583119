// What a TFE_Op names: one call in the making.
#pragma once

#include "base/containers/list.h"
#include "base/handle.h"
#include "runtime/calls/op.h"
#include "runtime/scheduling/cancellation.h"
#include "runtime/scheduling/context.h"

typedef struct {
  Object object;
  const OpDef *def;
  const char *name;  // the op's, or that of the function which it calls
  Context *context;
  TFE_Context *context_handle;
  Slot *lock;  // of its one handle; guards what follows
  const Device *device;
  Cancellation *cancellation;  // among the payloads
  int next_arg;                // the input whose attributes the next one implies; past the end once that is unknown
  List inputs;                 // values
  List lent;                   // handles to the first few inputs, for TFE_OpGetFlatInput
  List payloads;               // counted objects that the attributes point into; they last as long as the builder
  Status *refusal;             // the first error of a setter that has no status
  bool out_of_memory;
  Attr attrs[OP_MAX_ATTRS];
} OpBuilder;

// Leases and locks the builder. Nothing that may run foreign code, such as releasing a tensor, happens before
// builder_close, which accepts NULL.
static inline OpBuilder *builder_open(const TFE_Op *handle, Status *status) {
  Slot *lock;
  OpBuilder *builder = handle_lock(HANDLE_OP, handle, &lock, status);
  if (LIKELY(builder)) builder->lock = lock;
  return builder;
}

static inline void builder_close(OpBuilder *builder) {
  if (LIKELY(builder)) handle_unlock(builder->lock);
}

// Memory for an attribute's value, which lasts as long as the builder.
void *builder_array(OpBuilder *builder, int64_t count, size_t item_bytes, Status *status);
// False, with the reason, if a setter has failed.
bool builder_check(const OpBuilder *builder, Status *status);
// Sets an attribute, by its name, to a copy of `value`. Unknown names and second writes are ignored.
bool builder_set(OpBuilder *builder, const char *name, TF_AttrType type, bool is_list, Attr value, Status *status);
// The same on a ticket, unless `status` has failed already.
void op_set_attr(const TFE_Op *op, const char *name, TF_AttrType type, bool is_list, Attr value, Status *status);

// A new op with the inputs and attributes of a call, for the caller's own code to look at.
TFE_Op *op_from_call(const Call *call, const Device *device, TFE_Context *context);
PT_Attr public_attr(const AttrDef *def, const Attr *attr);

const OpDef *find_op(const char *name, Status *status);
