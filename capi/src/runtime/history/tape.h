// Tapes. A tape holds only the ids that it watches; each node lists the tapes that recorded it.
#pragma once

#include "base/containers/id_map.h"
#include "runtime/history/node.h"

typedef struct Tape {
  Object object;
  uint64_t serial;
  uint64_t pauses;  // the serial number of the tape that this one stands in for, recording nothing; or zero
  bool persistent;
  atomic_bool used;
  _Atomic uint64_t watched_bits;  // bit `id % 64` of each watched id, which spares most tests the lock
  Lock lock;
  IdMap watched;
  int openings;  // this and the next are under the lock of the open tapes
  struct Tape *next_open;
} Tape;

Tape *tape_new(bool persistent, Status *status);
bool tape_watch(Tape *tape, uint64_t id, Status *status);
bool tape_watches(Tape *tape, const Tensor *tensor);
// Whether the tape would record an op on this value.
bool tape_follows(Tape *tape, const Tensor *tensor);

// An open tape follows its values into other threads: see PT_TapeSetOpen.
void tape_set_open(Tape *tape, bool open);
extern Tape *_Atomic first_open_tape;
static inline bool any_tape_is_open(void) { return atomic_load_explicit(&first_open_tape, memory_order_relaxed); }
// The open tapes can be walked, from NULL, while they are locked.
void lock_open_tapes(void);
void unlock_open_tapes(void);
static inline Tape *open_tape_after(const Tape *tape) { return tape ? tape->next_open : first_open_tape; }
