#include "runtime/history/tape.h"

Tape *_Atomic first_open_tape;
static Lock open_tapes_lock;

void lock_open_tapes(void) { lock_acquire(&open_tapes_lock); }
void unlock_open_tapes(void) { lock_release(&open_tapes_lock); }

static void unlink_open(const Tape *tape) {
  Tape *previous = NULL;
  while (open_tape_after(previous) != tape) previous = open_tape_after(previous);
  if (previous) {
    previous->next_open = tape->next_open;
  } else {
    first_open_tape = tape->next_open;
  }
}

void tape_set_open(Tape *tape, bool open) {
  lock_open_tapes();
  if (open && tape->openings++ == 0) {
    tape->next_open = first_open_tape;
    first_open_tape = tape;
  }
  if (!open && tape->openings > 0 && --tape->openings == 0) unlink_open(tape);
  unlock_open_tapes();
}

static void destroy_tape(Object *object) {
  Tape *tape = (Tape *)object;
  while (tape->openings > 0) tape_set_open(tape, false);
  id_map_free(&tape->watched);
}

Tape *tape_new(bool persistent, Status *status) {
  Tape *tape = object_new_zeroed(sizeof *tape, destroy_tape, status);
  if (!tape) return NULL;
  tape->serial = new_value_ids(1);
  tape->persistent = persistent;
  return tape;
}

static uint64_t bit_of(uint64_t id) { return (uint64_t)1 << id % 64; }

bool tape_watch(Tape *tape, uint64_t id, Status *status) {
  lock_acquire(&tape->lock);
  bool ok = id_map_insert(&tape->watched, id, status) != NULL;
  tape->watched_bits |= bit_of(id);
  lock_release(&tape->lock);
  return ok;
}

bool tape_watches(Tape *tape, const Tensor *tensor) {
  if (!(tape->watched_bits & bit_of(tensor->id))) return false;
  lock_acquire(&tape->lock);
  bool watched = id_map_find(&tape->watched, tensor->id) != NULL;
  lock_release(&tape->lock);
  return watched;
}

bool tape_follows(Tape *tape, const Tensor *tensor) {
  if (!dtype_is_inexact(tensor->dtype) || tape->pauses) return false;
  return tensor->tracked || node_is_on_tape(tensor->node, tape->serial) || tape_watches(tape, tensor);
}
