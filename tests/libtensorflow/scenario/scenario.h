// A client of the C API that prints what it observes: codes and values, never messages or addresses.
// Every correct library makes it print the same.
#ifndef SCENARIO_H_
#define SCENARIO_H_

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tensorflow/c/c_api.h"
#include "tensorflow/c/eager/c_api.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))

// Each topic starts with a fresh context. Each thread has its own status.
extern TFE_Context *context;
extern _Thread_local TF_Status *status;

// --- Steps that must succeed. A failure ends the program with the library's message ---

void require_ok(const char *step);
TFE_Context *new_context(void);
TFE_Op *new_op(const char *name);
void add_input(TFE_Op *op, TFE_TensorHandle *input);
TFE_Op *new_binary_op(const char *name, TFE_TensorHandle *left, TFE_TensorHandle *right);

// Executes an op that has one result, and deletes the op.
TFE_TensorHandle *finish(TFE_Op *op);

TF_Tensor *resolve(TFE_TensorHandle *handle);

// Makes a handle, and deletes the tensor.
TFE_TensorHandle *handle_from(TF_Tensor *tensor);

// The float32 values [[first, first + 1], [first + 2, first + 3]].
TF_Tensor *matrix_tensor(float first);
TFE_TensorHandle *matrix(float first);
TFE_TensorHandle *int_vector(const int32_t *values, int count);

// --- Observations, one line each ---

void show_number(const char *label, long long value);
void show_code(const char *label);
void show_tensor(const char *label, const TF_Tensor *tensor);
void show_handle(const char *label, TFE_TensorHandle *handle);

// Executes the op, and prints the code and the results. show_outcome then deletes the op.
void show_execution(const char *label, TFE_Op *op);
void show_outcome(const char *label, TFE_Op *op);

// --- Topics ---

void statuses(void);
void buffers(void);
void string_cells(void);

void deleting_null(void);
void lifetimes(void);
void new_tensor(void);
void allocate_tensor(void);
void sharing(void);
void string_tensors(void);

void attributes(void);
void list_inputs(void);
void after_execute(void);
void num_retvals(void);
void errors(void);

void devices(void);
void variables(void);
void threads(void);

void graph_building(void);
void graph_attributes(void);
void graph_import(void);
void graph_functions(void);
void graph_loops(void);
void graph_gradients(void);

#endif  // SCENARIO_H_
