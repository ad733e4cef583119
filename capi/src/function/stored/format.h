// The stored form of a function: a FileHeader, then records, then the XXH64 of all that in 8 bytes. It is
// little-endian.
//
// A record is its kind in 1 byte, the length of its body in 8, and the body. Records are numbered from 0, and refer
// only to earlier ones. The fields of a body are:
//
//   number   a signed 64-bit integer, zigzag-coded in groups of 7 bits, the lowest first; a float is stored as its bits
//   text     a number, and that many bytes
//   [x]      a number, and that many of x
//   @KIND    the number of a record of that kind; with `?`, -1 stands for none
//   shape    [number]; a count of -1 is an unknown rank, where that is allowed
//
// How it may grow. Every later library reads every earlier file, so nothing here ever changes its meaning. Ops,
// attributes and instructions go by name, and dtypes and the types of attributes by TensorFlow's numbers, so new ones
// need no new version: a library that lacks one says which. An attribute that an op gains must have a default. What an
// older library may safely ignore goes in a record whose kind is a small letter, in fields at the end of a body, or in
// new flags. Any other change takes a new version, which only the files that need it should have.
#pragma once

#include "function/function.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "elements are stored as they lie in memory");

// As in PNG, a transfer that takes the file for text changes these.
#define FILE_MAGIC "\x89PTFN\r\n\x1a"

enum { FILE_VERSION = 1, RECORD_HEADER_BYTES = 9, CHECKSUM_BYTES = 8, NO_RECORD = -1 };
// Elements are read and written in pieces that are still in the cache when they are summed.
enum { PIECE_BYTES = 256 << 10 };

typedef struct {
  char magic[8];
  uint64_t version;
  uint64_t file_bytes;
} FileHeader;

typedef enum {
  RECORD_BYTES = 'B',     // elements, and nothing else
  RECORD_STRINGS = 'S',   // [text]: string elements
  RECORD_TENSOR = 'T',    // dtype, shape, a stride for each axis, @BYTES or @STRINGS, the offset in bytes or strings
  RECORD_VARIABLE = 'V',  // dtype, its declared shape, @TENSOR? for its value
  // CaptureFlags, @TENSOR or @VARIABLE, @TENSOR? for its gradient. Tensors that have the same elements are aliases.
  RECORD_CAPTURE = 'C',
  // FunctionFlags, [argument], [capture], [@TENSOR] for its constants, [instruction], [result]. Its locals are numbered
  // in that order, with one for each output of an instruction.
  //   argument     ParameterFlags, the first argument that is the same tensor, and with HAS_LAYOUT a dtype and a shape
  //   capture      ParameterFlags, @CAPTURE
  //   instruction  its name, whether it cuts gradients, its op's name or "", [attribute], [local] for its inputs, and
  //                [whether it is a place] for its outputs
  //   attribute    its name, its type, whether it is a list, and a text, a shape, @TENSOR, @FUNCTION, [number] or
  //   number result       a local, whether it is read-only, its ResultHistory, whether a dtype and a shape follow
  RECORD_SIGNATURE = 'G',
  RECORD_FUNCTION = 'F',  // the same, for the value of an attribute
  RECORD_METADATA = 'm',  // the caller's bytes, and nothing else
} RecordKind;

typedef enum { CAPTURE_READ_ONLY = 1, CAPTURE_ACCUMULATES = 2, CAPTURE_IS_RESOURCE = 4 } CaptureFlags;

typedef enum {
  FUNCTION_HAS_TRAITS = 1,
  FUNCTION_RECORDS = 2,
  FUNCTION_DIFFERENTIATES = 4,
  FUNCTION_HIDES_GRADIENTS = 8,
  FUNCTION_CAN_FAIL = 16,
} FunctionFlags;

typedef enum {
  PARAMETER_HAS_LAYOUT = 1,
  PARAMETER_IS_RESOURCE = 2,
  PARAMETER_ACCUMULATES = 4,
  PARAMETER_GRADIENT_MATTERS = 8,
} ParameterFlags;

enum { ANY_COUNT = -1 };

typedef struct {
  const char *name;
  bool has_op;
  int least_inputs, most_inputs, outputs;
} InstructionForm;

_Static_assert(INSTRUCTION_KINDS == 10, "each kind of instruction needs a row here");
static const InstructionForm instruction_forms[INSTRUCTION_KINDS] = {
    [DO_OP] = {"op", true, 0, PT_MAX_LIST_LENGTH, ANY_COUNT},     [DO_READ] = {"read", false, 1, 1, 1},
    [DO_WRITE] = {"write", true, 1, PT_MAX_LIST_LENGTH, 0},       [DO_HOLD] = {"hold", false, 1, 1, 1},
    [DO_VIEW] = {"view", true, 1, PT_MAX_LIST_LENGTH, ANY_COUNT}, [DO_GRADIENT] = {"gradient", false, 1, 1, 1},
    [DO_SET_GRADIENT] = {"set gradient", false, 1, 3, 0},         [DO_ACCUMULATE] = {"accumulate", false, 2, 3, 0},
    [DO_SPARSE_PARTS] = {"sparse parts", false, 1, 1, 2},         [DO_REFER] = {"refer", false, 1, 1, 1},
};

static inline bool is_stored_as_numbers(TF_AttrType type) {
  return type == TF_ATTR_INT || type == TF_ATTR_FLOAT || type == TF_ATTR_BOOL || type == TF_ATTR_TYPE;
}

static inline int element_alignment(DType dtype) { return dtype_size(dtype_real(dtype)); }

// An op that has effects and takes strings, as SaveV2 does, could read or write whatever file a stranger's function
// names.
static inline bool check_storable(const OpDef *op, Status *status) {
  if (op_find(op->name) != op) return fail(status, TF_UNIMPLEMENTED, "a saved function may not have %s", op->name);
  for (int i = 0; op->stateful && i < op->input_count; i++) {
    if (op->inputs[i].type_attr == NO_ATTR && op->inputs[i].dtype == TF_STRING)
      return fail(status, TF_PERMISSION_DENIED, "a saved function may not have %s, which could reach files", op->name);
  }
  return true;
}
