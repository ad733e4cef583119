// Lookup tables. A mutable one changes under its lock; any other is filled once, and then read without the lock.
#include "ops.h"
#include "ops/training/variables.h"
#include "tensorflow/data/elements.h"
#include "tensorflow/tables/hash_rows.h"
#include "tensorflow/tables/vocabulary.h"

// Fixed by the op that first makes the table.
typedef struct {
  DType key_dtype, value_dtype;
  bool is_mutable;
  int64_t width;
  Shape value_shape;
} TableType;

typedef struct {
  Resource resource;
  TableType type;
  bool is_filled;
  HashRows rows;
} Table;

static void clear_table(Resource *resource) { hash_rows_free(&((Table *)resource)->rows); }

static const ResourceKind table_kind = {"table", sizeof(Table), clear_table};

static HashRows no_rows(const TableType *type) {
  return (HashRows){.key_dtype = type->key_dtype, .value_dtype = type->value_dtype, .width = type->width};
}

static bool make_table(Call *call, bool is_mutable) {
  TableType type = {.key_dtype = ATTR(call, key_dtype).i, .value_dtype = ATTR(call, value_dtype).i, is_mutable};
  Ints shape = ATTR_INTS(call, value_shape);
  if (shape.count < 0) return invalid(call->status, "value_shape must be known");
  if (!shape_size(shape.count, shape.values, &type.width, call->status)) return false;
  shape_set(&type.value_shape, shape.count, shape.values);
  Table *table = return_resource(call, &table_kind, ATTR(call, shared_name).count > 0);
  if (!table) return false;
  lock_acquire(&table->resource.lock);
  if (!table->type.key_dtype) {
    table->type = type;
    table->rows = no_rows(&type);
    table->is_filled = is_mutable;
  }
  lock_release(&table->resource.lock);
  const TableType *made = &table->type;
  if (made->key_dtype == type.key_dtype && made->value_dtype == type.value_dtype && made->is_mutable == is_mutable &&
      dims_equal(made->value_shape.rank, made->value_shape.dims, shape.count, shape.values)) {
    return true;
  }
  return invalid(call->status, "%s is already a table of another kind, from %s to %s", table->resource.name,
                 dtype_name(made->key_dtype), dtype_name(made->value_dtype));
}

bool hash_table_compose(Call *call) { return make_table(call, false); }
bool mutable_hash_table_compose(Call *call) { return make_table(call, true); }

// The table of the first input, if it has these dtypes. Zero matches any.
static Table *table_of(Call *call, DType key_dtype, DType value_dtype) {
  Table *table = resource_named_by(call->in[0], &table_kind, call->status);
  if (!table) return NULL;
  bool keys_differ = key_dtype && key_dtype != table->type.key_dtype;
  if (!keys_differ && (!value_dtype || value_dtype == table->type.value_dtype)) return table;
  fail_because(call->status, PT_CAUSE_DTYPE, "the table's %s are %s, not %s", keys_differ ? "keys" : "values",
               dtype_name(keys_differ ? table->type.key_dtype : table->type.value_dtype),
               dtype_name(keys_differ ? key_dtype : value_dtype));
  return NULL;
}

static bool shape_of_values(const Table *table, int rank, const int64_t *key_dims, Shape *shape, Status *status) {
  shape_set(shape, rank, key_dims);
  return shape_extend(shape, table->type.value_shape.rank, table->type.value_shape.dims, status);
}

// The table, for a call whose other inputs are keys and their values.
static Table *table_for_entries(Call *call) {
  const Tensor *keys = call->in[1];
  Table *table = table_of(call, keys->dtype, call->in[2]->dtype);
  Shape shape;
  bool ok = table && shape_of_values(table, keys->rank, keys->shape, &shape, call->status) &&
            expect_shape(call, 2, shape.rank, shape.dims);
  return ok ? table : NULL;
}

static bool expect_mutable(const Table *table, Status *status) {
  return table->type.is_mutable || fail(status, TF_UNIMPLEMENTED, "only a mutable table can be changed");
}

static bool begin_reading(Table *table, Status *status) {
  lock_acquire(&table->resource.lock);
  bool is_filled = table->is_filled;
  if (!table->type.is_mutable) lock_release(&table->resource.lock);
  return is_filled || fail(status, TF_FAILED_PRECONDITION, "Table not initialized");
}

static void end_reading(Table *table) {
  if (table->type.is_mutable) lock_release(&table->resource.lock);
}

bool table_find_rule(Call *call) {
  const Tensor *keys = call->in[1], *fallback = call->in[2];
  Table *table = table_of(call, keys->dtype, fallback->dtype);
  Shape shape;
  if (!table || !shape_of_values(table, keys->rank, keys->shape, &shape, call->status)) return false;
  const Shape *one = &table->type.value_shape;
  bool has_one_for_each_key = dims_equal(fallback->rank, fallback->shape, shape.rank, shape.dims);
  return (has_one_for_each_key || expect_shape(call, 2, one->rank, one->dims)) &&
         call_output(call, 0, shape.rank, shape.dims);
}

bool table_find_kernel(Call *call) {
  const Tensor *keys = call->in[1], *fallback = call->in[2];
  Tensor *found = call->out[0];
  // A plan may give the kernel another table than its rule saw.
  Table *table = table_of(call, keys->dtype, fallback->dtype);
  if (!table) return false;
  int64_t width = table->type.width, fallback_step = fallback->size == found->size ? width : 0;
  if (found->size / keys->size != width) return invalid(call->status, "the table's values have another shape");
  if (!begin_reading(table, call->status)) return false;
  bool ok = true;
  for (int64_t i = 0; ok && i < keys->size; i++) {
    int64_t row = hash_rows_find(&table->rows, keys, i);
    ok = row == NO_ROW ? copy_run(found, i * width, fallback, i * fallback_step, width, call->status)
                       : copy_run(found, i * width, table->rows.values, row * width, width, call->status);
  }
  end_reading(table);
  return ok;
}

bool table_insert_kernel(Call *call) {
  Table *table = table_for_entries(call);
  if (!table || !expect_mutable(table, call->status)) return false;
  bool ok = true;
  lock_acquire(&table->resource.lock);
  for (int64_t i = 0; ok && i < call->in[1]->size; i++) {
    ok = hash_rows_put(&table->rows, call->in[1], call->in[2], i, call->status);
  }
  lock_release(&table->resource.lock);
  return ok;
}

bool table_remove_kernel(Call *call) {
  Table *table = table_of(call, call->in[1]->dtype, 0);
  if (!table || !expect_mutable(table, call->status)) return false;
  lock_acquire(&table->resource.lock);
  for (int64_t i = 0; i < call->in[1]->size; i++) hash_rows_remove(&table->rows, call->in[1], i);
  lock_release(&table->resource.lock);
  return true;
}

static bool same_entries(const HashRows *a, const HashRows *b) {
  bool same = a->count == b->count;
  for (int64_t row = 0; same && row < a->count; row++) same = hash_rows_hold(b, a->keys, a->values, row);
  return same;
}

// The entries are gathered first, so that a failure leaves the table as it was.
static bool fill(Table *table, const Tensor *keys, const Tensor *values, Status *status) {
  HashRows rows = no_rows(&table->type);
  bool ok = true, is_mutable = table->type.is_mutable;
  for (int64_t i = 0; ok && i < keys->size; i++) {
    ok = is_mutable || hash_rows_find(&rows, keys, i) == NO_ROW
             ? hash_rows_put(&rows, keys, values, i, status)
             : hash_rows_hold(&rows, keys, values, i) ||
                   fail(status, TF_FAILED_PRECONDITION, "key number %lld comes again with another value", (long long)i);
  }
  lock_acquire(&table->resource.lock);
  if (ok && (is_mutable || !table->is_filled)) {
    HashRows old = table->rows;
    table->rows = rows;
    table->is_filled = true;
    rows = old;
  } else if (ok && !same_entries(&rows, &table->rows)) {
    ok = fail(status, TF_FAILED_PRECONDITION, "Table was already initialized with different data");
  }
  lock_release(&table->resource.lock);
  hash_rows_free(&rows);
  return ok;
}

bool table_import_kernel(Call *call) {
  Table *table = table_for_entries(call);
  return table && fill(table, call->in[1], call->in[2], call->status);
}

bool table_from_file_kernel(Call *call) {
  Table *table = table_of(call, 0, 0);
  Tensor *keys, *values;
  if (table && table->type.is_mutable) return invalid(call->status, "a mutable table cannot be filled from a file");
  return table && read_vocabulary(call, table->type.key_dtype, table->type.value_dtype, &keys, &values) &&
         fill(table, keys, values, call->status);
}

bool table_export_kernel(Call *call) {
  Table *table = table_of(call, call_output_dtype(call, 0), call_output_dtype(call, 1));
  if (!table || !begin_reading(table, call->status)) return false;
  const HashRows *rows = &table->rows;
  Shape shape;
  bool ok = shape_of_values(table, 1, &rows->count, &shape, call->status) && vector_output(call, 0, rows->count) &&
            call_output(call, 1, shape.rank, shape.dims) &&
            copy_run(call->out[0], 0, rows->keys, 0, rows->count, call->status) &&
            copy_run(call->out[1], 0, rows->values, 0, call->out[1]->size, call->status);
  end_reading(table);
  return ok;
}

bool table_size_kernel(Call *call) {
  Table *table = table_of(call, 0, 0);
  if (!table) return false;
  lock_acquire(&table->resource.lock);
  set_int(call->out[0], 0, table->rows.count);
  lock_release(&table->resource.lock);
  return true;
}
