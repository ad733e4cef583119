// Panels hold the buffer that they were made from, as a snapshot does. A write then moves the weight to another
// buffer, which is how the next run sees it.
#include "function/plans/packed_weights.h"

#include "base/memory.h"

enum {
  MOST_KEPT_BYTES = 128 << 20,  // by all plans together
  LONGEST_PAUSE = 1024,
};

static _Atomic int64_t kept_bytes;

typedef struct {
  Object object;
  Buffer *source;
  const char *origin;  // the weight's first element
  int64_t charge;      // its part of kept_bytes
  void *data;
} Panels;

struct PackedWeight {
  Object object;
  const Packer *packer;
  int64_t bytes;
  atomic_bool is_busy;  // guards the rest; a thread that finds it set goes without panels
  Panels *panels;
  int pause, runs_to_wait;
};

static void destroy_panels(Object *object) {
  Panels *panels = (Panels *)object;
  kept_bytes -= panels->charge;
  release(panels->source);
  scratch_free(panels->data);
}

// NULL if an outsider can write to the weight, or there is no room.
static Panels *new_panels(Call *call, const PackedWeight *weight) {
  Buffer *source = call->in[1]->buffer;
  Panels *panels = object_new_zeroed(sizeof(Panels), destroy_panels, NULL);
  if (!panels) return NULL;
  panels->charge = max_i64(weight->bytes, source->bytes);
  int64_t kept = atomic_fetch_add(&kept_bytes, panels->charge) + panels->charge;
  if (kept > MOST_KEPT_BYTES || !buffer_freeze(source) || !(panels->data = scratch_alloc(weight->bytes))) {
    release(panels);
    return NULL;
  }
  panels->source = retain(source);
  panels->origin = call->in[1]->data;
  weight->packer->pack(call, panels->data);
  return panels;
}

// Panels that go stale have cost a copy of the weight too, so each new try waits twice as long as the last.
static void refresh(Call *call, PackedWeight *weight) {
  if (weight->panels) {
    if (weight->panels->source == call->in[1]->buffer && weight->panels->origin == call->in[1]->data) return;
    release(weight->panels);
    weight->panels = NULL;
  }
  if (weight->runs_to_wait-- > 0) return;
  weight->runs_to_wait = weight->pause = min_i64(2 * weight->pause, LONGEST_PAUSE);
  weight->panels = new_panels(call, weight);
}

bool compute_with_packed_weight(Call *call, PackedWeight *weight, const Epilogue *epilogue) {
  Panels *panels = NULL;
  if (!atomic_exchange_explicit(&weight->is_busy, true, memory_order_acquire)) {
    refresh(call, weight);
    panels = retain(weight->panels);
    atomic_store_explicit(&weight->is_busy, false, memory_order_release);
  }
  bool ok = weight->packer->kernel(call, panels ? panels->data : NULL, epilogue);
  release(panels);
  return ok;
}

static void destroy_weight(Object *object) { release(((PackedWeight *)object)->panels); }

PackedWeight *packed_weight_new(const Packer *packer, int64_t bytes, Status *status) {
  PackedWeight *weight = object_new_zeroed(sizeof *weight, destroy_weight, status);
  if (weight) weight->packer = packer, weight->bytes = bytes, weight->pause = 1;
  return weight;
}
