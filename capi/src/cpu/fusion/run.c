#include "base/memory.h"
#include "base/threads/parallel.h"
#include "cpu/copy.h"
#include "cpu/fusion/program.h"
#include "cpu/stream.h"

enum { GRAIN_COST = 256 * 1024, STACK_BYTES = 16 * 1024 };

// The span of rows that a port is in.
typedef struct {
  int64_t begin, end;
  char *first;         // the place of row `begin`
  const char *staged;  // what the port's stage repeats
} Cursor;

// One thread's state. The cursors and the registers follow it.
typedef struct {
  const Fusion *fusion;
  char *const *blocks;
  char *overwritten;  // or NULL; it stands in for the block of the first port
  Cursor *cursors;
  char *bases[];
} Machine;

typedef struct {
  Producer producer;
  const Fusion *fusion;
  char *const *blocks;
  atomic_bool lacked_memory;
} Job;

ALWAYS_INLINE char *address(char *const *bases, Location location) { return bases[location.base] + location.offset; }

static __attribute__((noinline)) void execute_other(const Fusion *fusion, const TileOp *code, char *const *bases,
                                                    int64_t row, int64_t count) {
  char *out = address(bases, code->out), *x = address(bases, code->in[0]);
  int64_t length = code->runs.length, item_bytes = code->runs.item_bytes, run_bytes = length * item_bytes;
  switch (code->opcode) {
    case TILE_CONVERT: code->convert(out, x, count); break;
    case TILE_COPY: copy_bytes(out, x, count); break;
    case TILE_GATHER: layout_gather(out, x, &fusion->layouts[code->layout], 0, count); break;
    case TILE_LOAD: layout_gather(out, x, &fusion->layouts[code->layout], row * code->width, count); break;
    case TILE_SCATTER:
      copy_block(out, (Steps){code->runs.spacing, item_bytes}, x, (Steps){run_bytes, item_bytes}, count, length,
                 item_bytes);
      break;
    case TILE_FOLD: code->runs.loops->rows(out, x, count, length, run_bytes); break;
    case TILE_FIND:
      code->runs.loops->find_in_rows((int64_t *)out, address(bases, code->in[1]), x, count, length, run_bytes);
      break;
    case TILE_DIVIDE:
      if (!divide_totals(code->runs.dtype, out, count, length)) *(atomic_bool *)bases[BASE_DOUBT] = true;
      break;
    default: break;
  }
}

static void execute(const Fusion *fusion, char *const *bases, int64_t row, int64_t rows) {
  const TileOp *code = fusion->ops, *end = code + fusion->op_count;
  for (; code < end; code++) {
    if (LIKELY(code->opcode == TILE_MAP)) {
      const void *in[] = {address(bases, code->in[0]), address(bases, code->in[1]), address(bases, code->in[2])};
      code->map(address(bases, code->out), in, rows * code->width);
    } else if (code->opcode == TILE_CHAIN) {
      int64_t count = rows * code->width, length = code->chain.length;
      code->chain.loop(fusion->links + code->chain.first_link, bases, length ? count / length : 1,
                       length ? length : count);
    } else {
      execute_other(fusion, code, bases, row, rows * code->width);
    }
  }
}

static void enter_span(const Machine *machine, const Port *port, Cursor *cursor, int64_t row) {
  const Fusion *fusion = machine->fusion;
  const Layout *layout = &fusion->layouts[port->layout];
  bool is_overwritten = machine->overwritten && port->block == fusion->ports[0].block;
  char *block = (is_overwritten ? machine->overwritten : machine->blocks[port->block]) + port->offset;
  cursor->begin = row == cursor->end ? row : row - row % port->span;
  cursor->end = cursor->begin + port->span;
  int64_t position = cursor->begin * port->width;
  cursor->first = position ? block + layout_locate(layout, position) : block;
  if (!port->period) return;

  char *stage = machine->bases[BASE_REGISTERS] + port->stage;
  int64_t count = min_i64(port->span * port->width, fusion->tile_rows * port->width + port->period - 1);
  if (cursor->staged != cursor->first) layout_gather(stage, block, layout, position, count);
  cursor->staged = cursor->first;
  cursor->first = stage;
}

// A tile ends where any port's span does.
static void run_rows(Machine *machine, int64_t row, int64_t end) {
  const Fusion *fusion = machine->fusion;
  for (int64_t rows; row < end; row += rows) {
    rows = min_i64(fusion->tile_rows, end - row);
    for (int i = 0; i < fusion->port_count; i++) {
      const Port *port = &fusion->ports[i];
      Cursor *cursor = &machine->cursors[i];
      if (row < cursor->begin || row >= cursor->end) enter_span(machine, port, cursor, row);
      rows = min_i64(rows, cursor->end - row);
      int64_t offset = (row - cursor->begin) * port->row_step;
      if (port->period && offset) offset %= port->period * fusion->layouts[port->layout].item_bytes;
      machine->bases[BASE_FIRST_PORT + i] = cursor->first + offset;
    }
    execute(fusion, machine->bases, row, rows);
    if (fusion->ending) machine->bases[BASE_PRODUCED] += rows * dtype_size(fusion->ending->in_dtype);
  }
}

static size_t header_bytes(const Fusion *fusion) {
  size_t bytes = sizeof(Machine) + (BASE_FIRST_PORT + fusion->port_count) * (sizeof(char *) + sizeof(Cursor));
  return (bytes + MEMORY_ALIGNMENT - 1) & -MEMORY_ALIGNMENT;
}

static size_t machine_bytes(const Fusion *fusion) { return header_bytes(fusion) + fusion->register_bytes; }

static Machine *start_machine(void *memory, const Fusion *fusion, char *const *blocks, atomic_bool *is_doubtful) {
  Machine *machine = memory;
  machine->fusion = fusion;
  machine->blocks = blocks;
  machine->overwritten = NULL;
  machine->cursors = (Cursor *)(machine->bases + BASE_FIRST_PORT + fusion->port_count);
  machine->bases[BASE_REGISTERS] = (char *)memory + header_bytes(fusion);
  machine->bases[BASE_CONSTANTS] = fusion->constants;
  machine->bases[BASE_DOUBT] = (char *)is_doubtful;
  return machine;
}

static void *open_machine(Producer *producer) {
  Job *job = (Job *)producer;
  void *memory = scratch_alloc(machine_bytes(job->fusion));
  if (!memory) {
    atomic_store(&job->lacked_memory, true);
    return NULL;
  }
  Machine *machine = start_machine(memory, job->fusion, job->blocks, &producer->is_doubtful);
  memset(machine->cursors, 0, job->fusion->port_count * sizeof(Cursor));
  return machine;
}

static void close_machine(void *state) {
  if (((Machine *)state)->fusion->streams) finish_streaming();
  scratch_free(state);
}

static void produce(void *state, char *to, int64_t begin, int64_t count) {
  Machine *machine = state;
  machine->bases[BASE_PRODUCED] = to;
  run_rows(machine, begin, begin + count);
}

static void run_range(void *job, int64_t begin, int64_t end) {
  Machine *machine = open_machine(job);
  if (!machine) return;
  run_rows(machine, begin, end);
  close_machine(machine);
}

// Returns whether its results are doubtful.
static __attribute__((noinline)) bool run_one_tile(const Fusion *fusion, char *const *blocks) {
  _Alignas(MEMORY_ALIGNMENT) char memory[STACK_BYTES];
  atomic_bool is_doubtful = false;
  char **bases = start_machine(memory, fusion, blocks, &is_doubtful)->bases;
  for (int i = 0; i < fusion->port_count; i++) {
    bases[BASE_FIRST_PORT + i] = blocks[fusion->ports[i].block] + fusion->ports[i].offset;
  }
  execute(fusion, bases, 0, fusion->rows);
  return is_doubtful;
}

bool fusion_run(const Fusion *fusion, char *const *blocks, bool *is_doubtful, Status *status) {
  if (fusion->is_one_tile && machine_bytes(fusion) <= STACK_BYTES) {
    *is_doubtful = run_one_tile(fusion, blocks);
    return true;
  }
  Job job = {{fusion->row_cost, open_machine, produce, close_machine, false}, fusion, blocks, false};
  if (fusion->ending) {
    if (!reduce_produced(fusion->ending, blocks[fusion->ending_block], &job.producer, status)) return false;
  } else {
    int64_t grain = divide_up(GRAIN_COST, fusion->tile_rows * fusion->row_cost) * fusion->tile_rows;
    parallel_pass(fusion->rows, fusion->rows < 2 * grain ? fusion->rows : grain, fusion->row_bytes, run_range, &job);
  }
  *is_doubtful = job.producer.is_doubtful;
  return !atomic_load(&job.lacked_memory) || fail_no_memory(status, machine_bytes(fusion));
}

bool fusion_run_over(const Fusion *fusion, char *const *blocks, char *result, Runs runs) {
  Job job = {.fusion = fusion, .blocks = blocks};
  Machine *machine = open_machine(&job.producer);
  if (!machine) return false;
  machine->overwritten = result;
  for (int64_t i = 0, at = runs.first; i < runs.count; i++, at += runs.step) run_rows(machine, at, at + runs.length);
  close_machine(machine);
  return true;
}

bool fusion_has_mean(const Fusion *fusion) {
  for (int i = 0; i < fusion->op_count; i++) {
    if (fusion->ops[i].opcode == TILE_DIVIDE) return true;
  }
  return fusion->ending && fusion->ending->yield == YIELD_MEAN;
}
