// Aliasing and in-place writes: the only mutable view of tensors, which exists behind handles alone.
//
// A handle starts out naming an immutable Tensor. When it is first viewed, written in part or exposed, it is
// pointed at an alias: a layout over a Storage, which it shares with its views. Each use turns the alias back
// into an immutable Tensor that holds the storage's buffer, and a write to a buffer that is so held first
// moves the storage to a copy.
#pragma once

#include "base/lock.h"
#include "runtime/calls/frame.h"

typedef struct {
  Object object;
  Lock lock;
  Buffer *buffer;
  bool read_only;
  // The rest is for runtime/memory/shared_history.h.
  Tensor *base;                      // the identity and layout of the outermost alias that has a history, or NULL
  _Atomic uint32_t rewrites;         // how many recorded writes have changed that history behind the other aliases
  atomic_bool has_unfollowed_views;  // since it last had one alias alone, a view has left its source's history behind
  uint64_t first_id;                 // of the tensor that the others are views of, which a tape may watch at any time
  int accumulating;                  // how many of its aliases have had their stop_gradient turned off
} Storage;

// What a tape watches along with a view, so that a write through any other alias finds it. No value has this id.
static inline uint64_t storage_id(const Storage *storage) { return storage->first_id | (uint64_t)1 << 63; }

// The identity and layout of an alias, without a hold on its storage.
static inline Tensor *base_of(const Tensor *alias, Status *status) {
  Tensor *base = tensor_clone_as(alias, TENSOR_META, NULL, status);
  if (base) base->offset = alias->offset;
  return base;
}

// Tells an alias's storage that its stop_gradient has been set.
void storage_note_stop_gradient(const Tensor *before, const Tensor *after);

// The current value of a tensor of any form but sparse.
Tensor *stored_value(Tensor *tensor, Status *status);

// The first alias of a new storage, over the buffer of `value`.
Tensor *first_alias(const Tensor *value, Status *status);
// An alias with the values and identity of `value`, whose writes nothing else sees. It copies only when it must.
Tensor *alias_of_copy(Tensor *value, Status *status);
// What a handle should name for `view`, which was made from the value of `source`, a result of handle_alias.
Tensor *alias_view(const Tensor *source, Tensor *view, Status *status);

// Which other holders of a buffer keep the old values when it is exposed.
typedef enum { PART_FROM_SNAPSHOTS, PART_FROM_ALL } Parting;
// See handle_expose.
Tensor *alias_expose(const Tensor *alias, Parting parting, Status *status);

// For runtime/memory/write.h: locks the storage, and gives a value with the alias's layout that may be written to.
// Until the end, nothing else may hold or overlap the storage's buffer.
Tensor *storage_begin_write(const Tensor *alias, Status *status);
void storage_end_write(const Tensor *alias, Tensor *target);
