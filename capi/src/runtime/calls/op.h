// An op's definition, as the generator derives it from its record in capi/ops.
#pragma once

#include "base/status.h"
#include "core/dtype.h"
#include "op_names.h"
#include "tensorflow/c/tf_attrtype.h"

typedef struct Backward Backward;
typedef struct Call Call;

enum { OP_MAX_ATTRS = 16, OP_MAX_ARGS = 12, NO_ATTR = -1 };

// An attribute's value. It borrows what it points at.
typedef struct {
  union {
    int64_t i;  // int, bool and type
    double f;
    const char *text;      // NUL-terminated; `count` is its length
    const int64_t *ints;   // a shape, a list of ints, bools or types, or see runtime/calls/attr_list.h
    const double *floats;  // a list of floats
    struct Tensor *tensor;
    struct Function *function;
    struct Function *const *functions;
  };
  int32_t count;  // of a shape of unknown rank: -1
  bool is_set;
  bool converts;  // of a type: some of its inputs have other dtypes. See api/execution/conversion.h
} Attr;

typedef struct {
  const int64_t *values;
  int count;
} Ints;

typedef struct {
  struct Function *const *values;
  int count;
} Functions;

// INTS(1, 2, 3)
#define INTS(...) ((Ints){(const int64_t[]){__VA_ARGS__}, COUNT_OF(((const int64_t[]){__VA_ARGS__}))})

typedef struct {
  const char *name;
  AttrName key;
  TF_AttrType type;
  bool is_list;
  bool inferred;        // from the inputs
  DTypeSet allowed;     // for types
  int64_t minimum;      // for ints; for lists, the least length
  const char *choices;  // for strings: "'SAME', 'VALID'", or NULL for any
} AttrDef;

// An input or an output, which may be a list.
typedef struct {
  const char *name;
  DType dtype;        // when fixed
  int8_t type_attr;   // the attribute that gives its type, or its list of types
  int8_t count_attr;  // the attribute that gives its length: an int, or that list of types
} ArgDef;

typedef struct OpDef {
  const char *name;
  uint8_t input_count, output_count, attr_count;
  bool has_lists;          // some input or output is a list
  bool has_options;        // some attribute is not inferred
  bool strided;            // the kernel reads any layout; otherwise it is given dense inputs
  bool converts;           // the kernel reads inputs of any numeric dtype as call_input_dtype, a tile at a time
  bool shares;             // results share the input's memory, as they do in TensorFlow
  bool updates;            // its result is its first input, changed in part; the two may be one tensor, of any layout
  bool stateful;           // it reads or changes something other than its inputs' values
  bool runs_functions;     // some attribute is a function; its composition records what its gradient needs
  bool constant;           // no gradient flows through it
  bool holomorphic;        // its gradient is written as for real numbers, and conjugated around for complex ones
  bool is_users;           // it was registered at run time
  DTypeSet overwrites;     // in which the kernel may write over a first input that has the result's shape
  DTypeSet checks_values;  // of its first input, in which the kernel refuses some values, such as indices out of range
  uint32_t any_device;     // bit i: no placement policy applies to input i. The last bit goes for all later inputs
  const ArgDef *inputs, *outputs;
  const AttrDef *attrs;
  const Attr *defaults;

  bool (*rule)(Call *call);            // checks the arguments and allocates the outputs
  bool (*kernel)(Call *call);          // fills them, on the CPU; it allocates them too when there is no rule
  bool (*compose)(Call *call);         // in place of both: makes the outputs from other ops, or as views
  bool (*writing_kernel)(Call *call);  // what write_to_variables runs, when that is the kernel
  int variant;                         // tells apart the ops that share a kernel

  bool (*gradient)(Backward *pass);
  // For each input, the arguments whose values its gradient reads: bit i for input i, bit 16 + i for output
  // i.
  const uint32_t *saves;
} OpDef;

extern const OpDef op_table[OP_COUNT];

static inline bool op_can_fail(const OpDef *op, DType first) {
  return op->is_users || dtype_in(first, op->checks_values);
}

// Whether its result can be written to its first input.
static inline bool op_can_write(const OpDef *op) {
  return op->output_count == 1 && op->outputs[0].count_attr == NO_ATTR && op->input_count > 0 && !op->stateful;
}

// NULL when there is no such op.
const OpDef *op_find(const char *name);
// Adds an op that is not in the table, for good; and gives those in order, with NULL past the last.
bool op_register(const OpDef *op, Status *status);
const OpDef *op_registered(int index);
const char *attr_kind_name(TF_AttrType type);
// The attribute's position, or NO_ATTR.
int op_find_attr(const OpDef *op, const char *name);

// How many tensors an input or output stands for, once its attributes are set.
static inline int arg_length(const ArgDef *arg, const Attr *attrs) {
  if (arg->count_attr == NO_ATTR) return 1;
  return arg->count_attr == arg->type_attr ? attrs[arg->count_attr].count : (int)attrs[arg->count_attr].i;
}

// Which of `args` the tensor at a flat `index` belongs to, and its `offset` in that list (which may be NULL).
int arg_at(const ArgDef *args, const Attr *attrs, int index, int *offset);

// The value of an attribute by its name, as in ATTR(call, keep_dims).i. It works on a Call and on a Backward.
// An attribute that the op lacks reads as zero, so that ops with slightly different records can share a rule.
#define ATTR(owner, name) (*attr_lookup((owner)->op, (owner)->attrs, ATTR_##name))
#define ATTR_INTS(owner, name) ((Ints){ATTR(owner, name).ints, ATTR(owner, name).count})

static inline const Attr *attr_lookup(const OpDef *op, const Attr *attrs, AttrName key) {
  static const Attr absent;
  for (int i = 0; i < op->attr_count; i++) {
    if (op->attrs[i].key == key) return &attrs[i];
  }
  return &absent;
}

// The functions that an attribute holds, which are none unless it is of that kind.
static inline Functions attr_functions(const AttrDef *def, const Attr *attr) {
  if (def->type != TF_ATTR_FUNC || !attr->is_set) return (Functions){0};
  return def->is_list ? (Functions){attr->functions, attr->count} : (Functions){&attr->function, 1};
}

// The size of what an attribute points at.
size_t attr_payload_bytes(const AttrDef *def, const Attr *attr);
// A deep copy of an op's attributes takes attrs_bytes() of 8-aligned memory, and is undone by attrs_drop().
size_t attrs_bytes(const OpDef *op, const Attr *attrs);
Attr *attrs_copy(const OpDef *op, const Attr *attrs, void *memory);
void attrs_drop(const OpDef *op, Attr *attrs);
