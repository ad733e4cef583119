// The bytes of saved functions.
#pragma once

#include "base/handle.h"
#include "function/stored/checksum.h"
#include "function/stored/format.h"
#include "functions.h"

typedef struct {
  size_t size;
  uint8_t data[1 << 15];
} File;

static inline void read_file(const char *path, File *file) {
  FILE *stream = fopen(path, "rb");
  CHECK(stream && (file->size = fread(file->data, 1, sizeof file->data, stream)) < sizeof file->data);
  fclose(stream);
}

static inline void save_to(File *file, PT_Function *const *functions, int count) {
  PT_SaveFunction(functions, count, NULL, scratch_path(), status);
  CHECK_OK();
  read_file(scratch_path(), file);
}

static inline uint64_t checksum_of(const void *data, size_t bytes) {
  Checksum sum = checksum_start();
  checksum_add(&sum, data, bytes);
  return checksum_value(&sum);
}

// Makes its length and its checksum right again.
static inline void repair(File *file) {
  memcpy(file->data + offsetof(FileHeader, file_bytes), &(uint64_t){file->size}, sizeof(uint64_t));
  size_t summed = file->size - CHECKSUM_BYTES;
  memcpy(file->data + summed, &(uint64_t){checksum_of(file->data, summed)}, CHECKSUM_BYTES);
}

// Puts `added` bytes in the place of `removed`.
static inline void splice(File *file, size_t at, size_t removed, const void *data, size_t added) {
  CHECK(file->size + added <= sizeof file->data);
  memmove(file->data + at + added, file->data + at + removed, file->size - at - removed);
  memcpy(file->data + at, data, added);
  file->size += added - removed;
}

static inline PT_Function *load(const File *file) { return PT_LoadFunctionFromMemory(file->data, file->size, status); }

// A function for any shapes, as an imported one is, that runs `inner` as both branches of a Case. It deletes `inner`.
static inline PT_Function *nested_around(PT_Function *inner) {
  const OpDef *op = &op_table[OP_Case];
  Function *branch = handle_acquire(HANDLE_FUNCTION, inner, status), *outer = function_new(status);
  Attr attrs[OP_MAX_ATTRS] = {0};
  attrs[op_find_attr(op, "branches")] = (Attr){.functions = (Function *[]){branch, branch}, 2, true};
  attrs[op_find_attr(op, "Tout")] = (Attr){.ints = (int64_t[]){TF_FLOAT, TF_FLOAT, TF_STRING}, STEP_RESULTS, true};
  Tensor *zero = tensor_zeros(&host_device, TF_INT32, 0, NULL, status);
  int place = function_add_parameter(outer, NULL, status);
  int inputs[] = {function_add_constant(outer, zero, status),
                  function_add_instruction(outer, (Instruction){DO_READ, .input_count = 1, 1}, &place, status)};
  int first = function_add_instruction(outer, (Instruction){DO_OP, .op = op, attrs, .input_count = 2, STEP_RESULTS},
                                       inputs, status);
  for (int i = 0; i < STEP_RESULTS; i++) function_add_result(outer, (Result){.local = first + i}, status);
  CHECK_OK();
  function_finish(outer);
  release(zero), release(branch), PT_DeleteFunction(inner);
  return handle_new(HANDLE_FUNCTION, outer, status);
}
