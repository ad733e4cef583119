// Joins neighbouring arithmetic into chains, whose running result stays in the processor's registers.
#include "base/containers/id_map.h"
#include "base/memory.h"
#include "cpu/fusion/draft.h"
#include "cpu/stream.h"

enum {
  MOST_LINKS = 9,  // that one op can become, with the head of its chain
  LEAST_STREAM_BYTES = 1 << 20,
};

static const struct {
  Variant variant;
  Arithmetic arithmetic;
} forms[] = {
    {VARIANT_add, {LINK_ADD, LINK_ADD, LINK_END}},
    {VARIANT_mul, {LINK_MUL, LINK_MUL, LINK_END}},
    {VARIANT_sub, {LINK_SUB, LINK_SUB_SWAPPED, LINK_END}},
    {VARIANT_div, {LINK_DIV, LINK_DIV_SWAPPED, LINK_END}},
    {VARIANT_maximum, {LINK_MAXIMUM, LINK_MAXIMUM_SWAPPED, LINK_END}},
    {VARIANT_minimum, {LINK_MINIMUM, LINK_MINIMUM_SWAPPED, LINK_END}},
    {VARIANT_squared_difference, {LINK_SUB, LINK_SUB_SWAPPED, LINK_SQUARE}},
    {VARIANT_neg, {LINK_END, LINK_END, LINK_NEG}},
    {VARIANT_abs, {LINK_END, LINK_END, LINK_ABS}},
    {VARIANT_square, {LINK_END, LINK_END, LINK_SQUARE}},
    {VARIANT_relu, {LINK_END, LINK_END, LINK_RELU}},
    {VARIANT_relu6, {LINK_END, LINK_END, LINK_RELU6}},
};

const Arithmetic *arithmetic_of(ElementLoop *loop, DType dtype) {
  for (int i = 0; chain_loops()->by_dtype[dtype] && i < COUNT_OF(forms); i++) {
    if (loop == element_loops()->ops[forms[i].variant][dtype]) return &forms[i].arithmetic;
  }
  return NULL;
}

typedef struct {
  int written;           // by which op, or -1
  int reads, last_read;  // in whole or in part
  bool wants_prefetch;
} Use;

typedef struct {
  Draft *draft;
  Use *uses;
  DraftOp *ops;
  int op_count;
  int32_t run_bytes;  // of the chain at hand
} Chaining;

static void add_link(Chaining *chaining, LinkKind kind, int value) {
  TileOp op = {TILE_LINK, .link = {.kind = kind}};
  const TileValue *operand = value == NO_VALUE ? NULL : &chaining->draft->values[value];
  if (operand && !operand->is_strip) {
    op.link.moves = -1;
    op.link.pitch = operand->form == FORM_ADJACENT ? chaining->run_bytes : operand->pitch;
  }
  chaining->ops[chaining->op_count++] = (DraftOp){op, .values = {NO_VALUE, value, NO_VALUE, NO_VALUE}};
  chaining->draft->link_count++;
}

static bool is_numbers(const Chaining *chaining, int value) {
  return chaining->draft->values[value].form == FORM_NUMBERS;
}

static void add_operand(Chaining *chaining, LinkKind kind, int value) {
  if (chaining->uses[value].wants_prefetch) add_link(chaining, LINK_PREFETCH, value);
  chaining->uses[value].wants_prefetch = false;
  add_link(chaining, kind + is_numbers(chaining, value), value);
}

// See absorb_product.
static bool is_scaled(const DraftOp *op) { return op->in[2] != NO_VALUE; }

// How many of an op's reads the running result serves, if that is `held`.
static int reads_served(const DraftOp *op, int held) {
  bool first = op->in[0] == held, second = op->in[1] == held && !is_scaled(op);
  return first && second && op->arithmetic->binary == LINK_MUL ? 2 : first || second;
}

static void add_arithmetic(Chaining *chaining, const DraftOp *op, int held) {
  const Arithmetic *arithmetic = op->arithmetic;
  int served = held == NO_VALUE ? 0 : reads_served(op, held);
  bool is_swapped = served ? op->in[0] != held : is_numbers(chaining, op->in[0]) && arithmetic->swapped;
  if (!served) add_operand(chaining, LINK_LOAD, op->in[is_swapped]);
  if (served == 2) return add_link(chaining, LINK_SQUARE, NO_VALUE);
  if (arithmetic->binary)
    add_operand(chaining, is_swapped ? arithmetic->swapped : arithmetic->binary, op->in[!is_swapped]);
  if (is_scaled(op)) add_link(chaining, LINK_END, op->in[2]);
  if (arithmetic->unary) add_link(chaining, arithmetic->unary, NO_VALUE);
}

// A result that only its chain reads needs room for one strip, or none if just the next op reads it.
static void add_store(Chaining *chaining, int index, int end) {
  const DraftOp *op = &chaining->draft->ops[index];
  TileValue *value = &chaining->draft->values[op->out];
  Use use = chaining->uses[op->out];
  bool is_local = value->location.base == BASE_REGISTERS && use.last_read < end;
  bool is_loaded = use.reads > (index + 1 < end ? reads_served(op + 1, op->out) : 0);
  if (is_local && !is_loaded) return;
  bool streams = chaining->draft->outgrows_caches && value->location.base >= BASE_FIRST_PORT && !is_loaded;
  if (is_local) value->row_bytes = 0;
  value->is_strip = is_local;
  add_link(chaining, streams ? LINK_STREAM : LINK_STORE, op->out);
}

// Whether an op needs more of a result than the strip at hand.
static bool reads_across(const Chaining *chaining, const DraftOp *op, int since) {
  for (int k = 0; k < ELEMENTWISE_MAX_INPUTS && op->in[k] != NO_VALUE; k++) {
    int owner = chaining->draft->values[op->in[k]].owner;
    if (chaining->uses[owner].written >= since && op->in[k] != owner) return true;
  }
  return false;
}

// The end of the chain that starts at `begin`, and the length of the runs in which it reads some operands, or 0.
static int find_chain(const Chaining *chaining, int begin, int32_t *length) {
  const Draft *draft = chaining->draft;
  const DraftOp *first = &draft->ops[begin];
  int end = begin;
  for (*length = 0; end < draft->op_count; end++) {
    const DraftOp *op = &draft->ops[end];
    if (!op->arithmetic || op->op.chain.loop != first->op.chain.loop || op->op.width != first->op.width) break;
    if (*length && op->op.chain.length && op->op.chain.length != *length) break;
    if (reads_across(chaining, op, begin)) break;
    if (op->op.chain.length) *length = op->op.chain.length;
  }
  return end;
}

static void count_uses(const Draft *draft, Use *uses) {
  for (int i = 0; i < draft->value_count; i++) uses[i] = (Use){.written = -1};
  for (int i = 0; i < draft->op_count; i++) {
    uses[draft->values[draft->ops[i].out].owner].written = i;
    for (int k = 0; k < ELEMENTWISE_MAX_INPUTS; k++) {
      int value = draft->ops[i].in[k];
      if (value == NO_VALUE) continue;
      Use *use = &uses[draft->values[value].owner];
      use->reads++;
      use->last_read = i;
    }
  }
}

// The form of an addition or a subtraction that scales the operand at `index`, or NULL.
static const Arithmetic *scaled_form(const Arithmetic *arithmetic, int index) {
  static const Arithmetic scaled[] = {
      {.binary = LINK_ADD_SCALED}, {.binary = LINK_SUB_SWAPPED_SCALED}, {.binary = LINK_SUB_SCALED}};
  if (!arithmetic || arithmetic->unary) return NULL;
  return arithmetic->binary == LINK_ADD ? &scaled[0] : arithmetic->binary == LINK_SUB ? &scaled[1 + index] : NULL;
}

// In `a + x * number` with `a` just computed, the product would push `a` out of the registers. So the sum takes it in,
// and gets the operands a, x and number. The product is left without a result.
static void absorb_product(Draft *draft, const Use *uses, int at, int index) {
  DraftOp *sum = &draft->ops[at];
  const Arithmetic *form = scaled_form(sum->arithmetic, index);
  if (!form) return;
  int term = sum->in[index], other = sum->in[!index], written = uses[term].written;
  if (written < 0 || uses[term].reads > 1 || draft->values[term].location.base != BASE_REGISTERS) return;
  DraftOp *product = &draft->ops[written];
  if (!product->arithmetic || product->arithmetic->binary != LINK_MUL) return;
  int32_t length = product->op.chain.length ? product->op.chain.length : sum->op.chain.length;
  if (product->op.chain.loop != sum->op.chain.loop || (sum->op.chain.length && sum->op.chain.length != length)) return;
  int number = draft->values[product->in[1]].form == FORM_NUMBERS, x = product->in[!number];
  bool is_plain = draft->values[product->in[number]].form == FORM_NUMBERS && draft->values[x].form != FORM_NUMBERS;
  if (!is_plain || uses[other].written < 0 || uses[other].written != at - 1 - (written == at - 1)) return;
  *sum = (DraftOp){sum->op, .values = {sum->out, other, x, product->in[number]}, form};
  sum->op.chain.length = length;
  product->out = NO_VALUE;
}

static void absorb_products(Draft *draft, const Use *uses) {
  for (int i = 0; i < draft->op_count; i++) {
    absorb_product(draft, uses, i, 1);
    absorb_product(draft, uses, i, 0);
  }
  int count = 0;
  for (int i = 0; i < draft->op_count; i++) {
    if (draft->ops[i].out != NO_VALUE) draft->ops[count++] = draft->ops[i];
  }
  draft->op_count = count;
}

// If the blocks that it walks through cannot stay in the caches, each is prefetched by the port that runs ahead.
static bool plan_memory(Draft *draft, Use *uses, Status *status) {
  IdMap leaders = {0};
  int64_t bytes = 0;
  for (int value = 0; value < draft->value_count; value++) {
    const Port *port = port_of(draft, value);
    int64_t touched = draft->values[value].row_bytes * draft->rows;
    if (!port || port->period || touched < LEAST_STREAM_BYTES) continue;
    Use **leader = (Use **)id_map_insert(&leaders, port->block + 1, status);
    if (!leader) break;
    if (!*leader) bytes += touched;
    if (!*leader || port_of(draft, *leader - uses)->offset < port->offset) *leader = &uses[value];
  }
  draft->outgrows_caches = !draft->overwritten && is_worth_streaming(bytes);
  for (int64_t i = 0; draft->outgrows_caches && i < leaders.capacity; i++) {
    Use *use = leaders.entries[i].value;
    if (use) use->wants_prefetch = use->written < 0;
  }
  id_map_free(&leaders);
  return status_ok(status);
}

static void join_chains(Chaining *chaining) {
  Draft *draft = chaining->draft;
  for (int begin = 0, end; begin < draft->op_count; begin = end) {
    DraftOp *head = &chaining->ops[chaining->op_count++];
    *head = draft->ops[begin];
    end = begin + 1;
    if (!head->arithmetic) continue;
    end = find_chain(chaining, begin, &head->op.chain.length);
    chaining->run_bytes = head->op.chain.length * (draft->values[head->out].row_bytes / head->op.width);
    head->op.chain.first_link = draft->link_count;
    for (int k = 0; k < OP_VALUES; k++) head->values[k] = NO_VALUE;
    for (int i = begin; i < end; i++) {
      add_arithmetic(chaining, &draft->ops[i], i > begin ? draft->ops[i - 1].out : NO_VALUE);
      add_store(chaining, i, end);
    }
    add_link(chaining, LINK_END, NO_VALUE);
  }
}

bool draft_chain(Draft *draft, Status *status) {
  Chaining chaining = {.draft = draft, .uses = scratch_array(draft->value_count, sizeof(Use), status)};
  if (!chaining.uses) return false;
  count_uses(draft, chaining.uses);
  absorb_products(draft, chaining.uses);
  count_uses(draft, chaining.uses);
  if (plan_memory(draft, chaining.uses, status) &&
      (chaining.ops = scratch_array(MOST_LINKS * draft->op_count, sizeof(DraftOp), status))) {
    join_chains(&chaining);
    scratch_free(draft->ops);
    draft->ops = chaining.ops;
    draft->op_count = chaining.op_count;
  }
  scratch_free(chaining.uses);
  return chaining.ops;
}
