#include "cpu/reductions/mapped.h"

#include "ops.h"
#include "ops/arrays/views.h"
#include "ops/math/reductions.h"

typedef struct {
  Producer producer;
  ElementMap map;
} MapProducer;

// Threads need no state of their own.
static void *open_map(Producer *producer) { return &((MapProducer *)producer)->map; }
static void close_map(void *map) {}
static void produce(void *map, char *to, int64_t begin, int64_t count) { map_compute(map, to, begin, begin + count); }

// A header for the results, whose elements are never read or written.
static Tensor *layout_like(Frame *frame, const Tensor *x, DType dtype) {
  Shape order;
  memory_order_of(x, &order);
  int64_t strides[MAX_RANK], stride = 1;
  for (int i = x->rank - 1; i >= 0; stride *= x->shape[order.dims[i--]]) strides[order.dims[i]] = stride;
  return frame_view_as(frame, x, dtype, 0, x->rank, x->shape, strides);
}

bool reduce_mapped(Call *call, Tensor *out, Elementwise work, DType dtype, const MapOperand *inputs, Fold fold,
                   Yield yield) {
  uint32_t axes = CALL_PLAN(call, ReductionPlan)->axes;
  Tensor *layout = layout_like(call->frame, inputs[0].tensor, dtype);
  if (!layout) return false;
  if (layout->size == 0) return reduce(out, layout, axes, fold, yield, call->status);

  MapOperand operands[1 + ELEMENTWISE_MAX_INPUTS] = {{layout, dtype}};
  memcpy(operands + 1, inputs, work.arity * sizeof *inputs);
  MapProducer mapped;
  if (!map_prepare(call->frame, &mapped.map, &work, operands)) return false;
  mapped.producer = (Producer){2 * mapped.map.widest_bytes, open_map, produce, close_map, false};
  ReducePass pass;
  reduce_prepare(&pass, out, layout, axes, fold, yield);
  return reduce_produced(&pass, out->data, &mapped.producer, call->status);
}

bool reduce_helped(Call *call, Tensor *out, Helper helper, Tensor *other, Fold fold) {
  DType dtype = call_input_dtype(call, 0), wide = dtype_wide(dtype);
  Elementwise work = {element_loops()->helpers[helper][wide], .arity = other ? 2 : 1, .widens = wide != dtype};
  return reduce_mapped(call, out, work, wide, (MapOperand[]){{call->in[0], dtype}, {other, wide}}, fold, YIELD_TOTAL);
}

Tensor *new_totals(Call *call, DType dtype) {
  Shape kept;
  reduced_shape(&kept, call->in[0], CALL_PLAN(call, ReductionPlan)->axes, true);
  return frame_own(call->frame, tensor_new(call->device, dtype, kept.rank, kept.dims, call->status));
}

bool return_totals(Call *call, Tensor *totals) {
  Tensor *out = call->out[0];
  if (totals && totals->dtype != out->dtype) totals = op_Cast(call->frame, totals, out->dtype, false);
  if (totals) memcpy(out->data, totals->data, tensor_bytes(out));
  return totals;
}

bool reduce_input(Call *call, Tensor *out, Fold fold, Yield yield) {
  Tensor *x = call->in[0];
  DType dtype = call_input_dtype(call, 0);
  if (LIKELY(x->dtype == dtype)) return reduce(out, x, CALL_PLAN(call, ReductionPlan)->axes, fold, yield, call->status);
  return reduce_mapped(call, out, (Elementwise){.arity = 1}, dtype, &(MapOperand){x, dtype}, fold, yield);
}
