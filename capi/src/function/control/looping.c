#include "function/control/looping.h"

#include "base/threads/interrupt.h"
#include "core/readable.h"
#include "core/variant.h"
#include "function/control/stacks.h"
#include "function/control/whole.h"
#include "function/plans/steady_run.h"
#include "ops.h"

enum {
  FIRST_CAPACITY = 16,
  SETTLING_TURNS = 3,        // by when the body has a plan for the layouts that it gives itself
  FEWEST_STEADY_TURNS = 8,   // that pay for making ready
  MOST_COPIED_BYTES = 4096,  // of a carried value that the body hands on, or gives twice
};

typedef struct {
  Loop loop;
  Frame *frame;
  Callee test, body;
  int stack_count;
  int64_t turns, capacity;
  bool shapes_changed;
  // These hold references, or NULL, except to the arguments that no turn changes.
  Tensor **arguments, **results, **into, **stacks;
  Tensor **scanned;  // dense; the frame owns them
} Looping;

static void exchange(Tensor **place, Tensor *value) {
  release(*place);
  *place = value;
}

static bool grow_stacks(Looping *looping, int64_t capacity) {
  Status *status = looping->frame->status;
  looping->capacity = capacity;
  for (int i = 0; status_ok(status) && i < looping->stack_count; i++) {
    Tensor *grown = stack_new(looping->loop.body->results.items[looping->loop.carried + i].layout, capacity, status);
    Tensor *filled = grown && looping->turns && grown->size ? first_rows(grown, looping->turns, status) : NULL;
    if (filled) host_device.interface->copy(filled, looping->stacks[i], status);
    release(filled);
    exchange(&looping->stacks[i], grown);
  }
  return status_ok(status);
}

static bool goes_on(Looping *looping) {
  if (!looping->loop.test) return looping->turns < looping->loop.length;
  Tensor *verdict;
  if (!callee_run(&looping->test, looping->arguments, looping->loop.carried, NULL, &verdict)) return false;
  Frame frame;
  frame_open_within(&frame, looping->frame);
  bool holds, ok = read_truth(&frame, verdict, &holds);
  frame_close(&frame);
  release(verdict);
  return ok && holds;
}

// Most are made in their rows to begin with.
static bool store_row(Tensor *row, Tensor **result, Status *status) {
  if (*result == row) return true;
  if ((*result)->dtype != row->dtype || !same_shape(*result, row)) {
    return invalid(status, "the body gave a %s tensor of shape %s for a stack of %s tensors of shape %s",
                   dtype_name((*result)->dtype), SHAPE_OF(*result), dtype_name(row->dtype), SHAPE_OF(row));
  }
  if ((*result)->data == row->data || row->size == 0) return true;
  return (*result = make_readable(*result, status)) && host_device.interface->copy(row, *result, status);
}

static bool carry(Looping *looping, int index) {
  Tensor *before = looping->arguments[index], *after = looping->results[index];
  looping->results[index] = NULL;
  looping->shapes_changed |= !same_shape(before, after) || !same_item_layout(before, after);
  DType dtype = before->dtype;
  exchange(&looping->arguments[index], after);
  return after->dtype == dtype || invalid(looping->frame->status, "the body turns value %d from %s into %s", index,
                                          dtype_name(dtype), dtype_name(after->dtype));
}

// Finds the turn's row, for which the stacks then have room.
static bool begin_turn(Looping *looping, int64_t *row) {
  *row = looping->loop.reverse ? looping->loop.length - 1 - looping->turns : looping->turns;
  if (poll_interrupt()) return fail(looping->frame->status, TF_CANCELLED, "the loop was interrupted");
  return looping->turns < looping->capacity || grow_stacks(looping, 2 * looping->capacity);
}

static bool take_turn(Looping *looping) {
  const Loop *loop = &looping->loop;
  Status *status = looping->frame->status;
  int64_t row;
  if (!begin_turn(looping, &row)) return false;
  Tensor **rows = looping->into + loop->carried, **stacked = looping->results + loop->carried;
  for (int i = 0; i < loop->scanned; i++) {
    select_row(&looping->arguments[loop->carried + i], looping->scanned[i], row, status);
  }
  for (int i = 0; i < looping->stack_count; i++) select_row(&rows[i], looping->stacks[i], row, status);
  bool ok = status_ok(status) &&
            callee_run(&looping->body, looping->arguments, loop->carried, looping->into, looping->results);
  for (int i = 0; ok && i < loop->carried; i++) ok = carry(looping, i);
  for (int i = 0; ok && i < looping->stack_count; i++) {
    ok = store_row(rows[i], &stacked[i], status);
    exchange(&stacked[i], NULL);
  }
  looping->turns++;
  return ok;
}

// The turns of a loop whose functions are nothing but kernels. Each carried value goes to and fro between two tensors.
typedef struct {
  SteadyRun *test, *body;
  char **arguments, **results;
} Steady;

static SteadyRun *open_steady(Looping *looping, const Callee *callee) {
  const Loop *loop = &looping->loop;
  const Plan *plan = callee_plan(callee, looping->arguments, loop->carried);
  return plan ? steady_open(looping->frame, plan, looping->arguments, loop->carried + loop->scanned) : NULL;
}

static bool can_be_steady(Looping *looping, Steady *steady) {
  const Loop *loop = &looping->loop;
  bool is_copied, can = (steady->body = open_steady(looping, &looping->body));
  for (int i = 0; can && i < loop->body->results.count; i++) {
    const Tensor *given = steady_result(steady->body, i, &is_copied);
    const Tensor *like = i < loop->carried ? looping->arguments[i] : looping->into[i];
    can = given->dtype == like->dtype && same_shape(given, like);
    if (i < loop->carried)
      can &= given->dense && like->dense && (!is_copied || tensor_bytes(like) <= MOST_COPIED_BYTES);
  }
  if (!can || !loop->test) return can;
  const Tensor *verdict =
      (steady->test = open_steady(looping, &looping->test)) ? steady_result(steady->test, 0, &is_copied) : NULL;
  return verdict && verdict->dtype == TF_BOOL && verdict->rank == 0;
}

static bool goes_on_steadily(const Looping *looping, const Steady *steady) {
  char holds;
  if (!steady->test) return looping->turns < looping->loop.length;
  return steady_run(steady->test, steady->arguments, (char *[]){&holds}) && holds;
}

static bool take_steady_turn(Looping *looping, const Steady *steady) {
  const Loop *loop = &looping->loop;
  int64_t row;
  if (!begin_turn(looping, &row)) return false;
  for (int i = loop->carried; i < loop->carried + loop->scanned; i++) {
    steady->arguments[i] = looping->scanned[i - loop->carried]->data + row * tensor_bytes(looping->arguments[i]);
  }
  for (int i = loop->carried; i < loop->carried + looping->stack_count; i++) {
    steady->results[i] = looping->stacks[i - loop->carried]->data + row * tensor_bytes(looping->into[i]);
  }
  if (!steady_run(steady->body, steady->arguments, steady->results)) return false;
  for (int i = 0; i < loop->carried; i++) {
    Tensor *before = looping->arguments[i], *after = looping->results[i];
    looping->arguments[i] = after, steady->arguments[i] = after->data;
    looping->results[i] = before, steady->results[i] = before->data;
  }
  looping->turns++;
  return true;
}

// Takes all the turns that are left, if it can. It gives true if it has, or has failed.
static bool finish_steadily(Looping *looping) {
  const Loop *loop = &looping->loop;
  Frame *frame = looping->frame;
  Steady steady = {0};
  if (!can_be_steady(looping, &steady)) return !status_ok(frame->status);
  callee_close(&looping->body);
  steady.arguments = frame_array(frame, loop->carried + loop->scanned, sizeof(char *));
  steady.results = frame_array(frame, loop->body->results.count, sizeof(char *));
  for (int i = 0; status_ok(frame->status) && i < loop->carried; i++) {
    Tensor *now = tensor_copy(looping->arguments[i], frame->status);
    Tensor *next = now ? tensor_new(&host_device, now->dtype, now->rank, now->shape, frame->status) : NULL;
    exchange(&looping->arguments[i], now);
    if ((looping->results[i] = next)) steady.arguments[i] = now->data, steady.results[i] = next->data;
  }
  while (status_ok(frame->status) && goes_on_steadily(looping, &steady)) take_steady_turn(looping, &steady);
  return true;
}

static void take_turns(Looping *looping) {
  const Loop *loop = &looping->loop;
  int64_t steady_from = loop->test ? FEWEST_STEADY_TURNS : SETTLING_TURNS;
  bool is_long = loop->test || loop->length >= SETTLING_TURNS + FEWEST_STEADY_TURNS;
  while (goes_on(looping) && take_turn(looping)) {
    if (is_long && looping->turns == steady_from && finish_steadily(looping)) return;
  }
}

static bool begin(Looping *looping, const Call *call) {
  const Loop *loop = &looping->loop;
  int result_count = loop->body->results.count;
  int count = call->input_count + 2 * result_count + looping->stack_count + loop->scanned;
  if (!(looping->arguments = frame_array(call->frame, count, sizeof(Tensor *)))) return false;
  memset(looping->arguments, 0, count * sizeof(Tensor *));
  looping->results = looping->arguments + call->input_count;
  looping->into = looping->results + result_count;
  looping->stacks = looping->into + result_count;
  looping->scanned = looping->stacks + looping->stack_count;
  for (int i = 0; i < loop->carried; i++) looping->arguments[i] = retain(call->in[i]);
  for (int i = 0; i < loop->scanned; i++)
    looping->scanned[i] = frame_readable(call->frame, call->in[loop->carried + i]);
  for (int i = loop->carried + loop->scanned; i < call->input_count; i++) looping->arguments[i] = call->in[i];
  return status_ok(call->status) && grow_stacks(looping, loop->test ? FIRST_CAPACITY : loop->length);
}

// A While has no stacks, and gives back the inputs that it does not carry.
static bool give_outputs(Looping *looping, Call *call, bool length_varies) {
  const Loop *loop = &looping->loop;
  Tensor **outputs = frame_array(call->frame, call->output_count, sizeof *outputs);
  for (int i = 0; outputs && i < call->output_count; i++) {
    bool is_stack = i >= loop->carried && looping->stack_count > 0;
    outputs[i] = is_stack ? first_rows(looping->stacks[i - loop->carried], looping->turns, call->status)
                          : retain(looping->arguments[i]);
  }
  bool is_known = declares_shapes(loop->body) || (looping->turns > 0 && looping->body.has_fixed_shapes);
  return outputs && return_values(call, outputs, is_known && !looping->shapes_changed && !length_varies);
}

static void end(Looping *looping) {
  const Loop *loop = &looping->loop;
  callee_close(&looping->body);
  if (loop->test) callee_close(&looping->test);
  if (!looping->arguments) return;
  for (int i = 0; i < loop->carried + loop->scanned; i++) release(looping->arguments[i]);
  for (Tensor **held = looping->results; held < looping->scanned; held++) release(*held);
}

bool run_loop(Call *call, Loop loop) {
  if (!check_runs_unbatched(call)) return false;
  Looping looping = {.loop = loop, .frame = call->frame, .stack_count = loop.body->results.count - loop.carried};
  if (!loop.test && loop.length == ANY_LENGTH) looping.loop.length = call->in[loop.carried]->shape[0];
  callee_open(&looping.body, call->frame, loop.body, call->input_count);
  if (loop.test) callee_open(&looping.test, call->frame, loop.test, call->input_count);
  Interruptible work;
  interruptible_begin(&work);
  if (status_ok(call->status) && begin(&looping, call)) take_turns(&looping);
  interruptible_end(&work);
  bool ok =
      status_ok(call->status) && give_outputs(&looping, call, loop.length == ANY_LENGTH && looping.stack_count > 0);
  end(&looping);
  return ok;
}

bool run_scan(Frame *frame, const Loop *loop, Tensor *const *inputs, int input_count, Tensor **outputs) {
  Ints types = result_types(frame, loop->body);
  return op_Scan(frame, inputs, input_count, types, (Functions){&loop->test, loop->test != NULL}, loop->body,
                 loop->carried, loop->scanned, loop->length, loop->reverse, outputs);
}
