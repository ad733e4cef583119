// Saving functions and loading them.
#include <dirent.h>

#include "function_files.h"
#include "runtime/calls/attr_list.h"

#if HAS_POSIX
#include <signal.h>
#include <sys/resource.h>
#endif

static File saved, changed;

static void save_trainer(void) {
  PT_Function *function = recorded_trainer();
  save_to(&saved, &function, 1);
  PT_DeleteFunction(function);
}

// The values are those of libxxhash.
static void test_the_checksum_is_xxh64(void) {
  uint8_t bytes[111];
  for (int i = 0; i < COUNT_OF(bytes); i++) bytes[i] = i;
  CHECK(checksum_of(bytes, 0) == 0xef46db3751d8e999 && checksum_of(bytes, 31) == 0xc346d2b59b4d8ee1);
  for (size_t cut = 0; cut <= sizeof bytes; cut++) {
    Checksum sum = checksum_start();
    checksum_add(&sum, bytes, cut), checksum_add(&sum, bytes + cut, sizeof bytes - cut);
    CHECK(checksum_value(&sum) == 0x666cc5e38345de58);
  }
}

static void test_each_load_has_a_state_of_its_own(void) {
  save_trainer();
  PT_Function *loaded[] = {PT_LoadFunction(scratch_path(), status), load(&saved)};
  for (int i = 0; i < COUNT_OF(loaded); i++) {
    Model twin = new_model();
    for (int step = 0; step < 3; step++) CHECK(keeps_up(loaded[i], &twin, train, floats(step, 1, -1, 2)));
    CHECK(is_described_with(loaded[i], "A plan of"));
    // Saved again, it goes on from where it stands.
    save_to(&changed, &loaded[i], 1);
    PT_Function *again = load(&changed);
    CHECK(keeps_up(again, &twin, train, floats(1, 2, 3, 4)));
    PT_DeleteFunction(again), PT_DeleteFunction(loaded[i]);
  }
}

static void test_signatures_share_their_state(void) {
  Model model = new_model(), twin = new_model();
  TFE_TensorHandle *results[STEP_RESULTS], *one = floats(2), *four = floats(1, 2, 3, 4);
  PT_Function *functions[] = {record(&model, predict, one, NULL, results),
                              record(&model, train, four, &(PT_RecordingOptions){.undo_writes = true}, results)};
  PT_SaveFunction(functions, 2, &(TF_Buffer){.data = "no\0tes", .length = 6}, scratch_path(), status);
  PT_Function *first = PT_LoadFunction(scratch_path(), status), *second = PT_NextSignature(first, status);
  for (int i = 0; i < 3; i++) CHECK(keeps_up(first, &twin, train, four) && keeps_up(first, &twin, predict, one));
  TF_Buffer *metadata = PT_FunctionMetadata(first, status);
  CHECK(metadata->length == 6 && memcmp(metadata->data, "no\0tes", 6) == 0);
  TF_DeleteBuffer(metadata);

  PT_HandleData argument;
  PT_GetFunctionArgument(second, 0, &argument, status);
  CHECK(argument.dtype == TF_FLOAT && argument.num_dims == 1 && argument.dims[0] == 4);
  CHECK(!PT_NextSignature(second, status) && going());
  call(first, floats(1, 2), results);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "takes (float32[1]) or (float32[4]), but was given (float32[2])");
  PT_GetFunctionArgument(first, 1, &argument, status);
  CHECK_FAILED(TF_OUT_OF_RANGE, "has 1 arguments");
  PT_DeleteFunction(first), PT_DeleteFunction(second);
  PT_DeleteFunction(functions[0]), PT_DeleteFunction(functions[1]);
}

// Each is stored once, or the file would double with each level.
static void test_functions_in_attributes_are_stored(void) {
  PT_Function *function = recorded_trainer();
  for (int depth = 0; depth < PT_MAX_CALL_DEPTH; depth++) function = nested_around(function);
  save_to(&saved, &function, 1);
  PT_Function *loaded = load(&saved);
  Model twin = new_model();
  for (int step = 0; step < 3; step++) CHECK(keeps_up(loaded, &twin, train, floats(step, 1, -1, 2)));
  PT_HandleData argument;
  PT_GetFunctionArgument(loaded, 0, &argument, status);
  CHECK(going() && argument.dtype == 0 && argument.num_dims == -1);
  PT_DeleteFunction(loaded), PT_DeleteFunction(function);
}

static void test_lists_of_strings_and_shapes_are_stored(void) {
  Text strings = {.status = status}, shapes = {.status = status};
  pack_string(&strings, "", 0), pack_string(&strings, LABEL, strlen(LABEL));
  pack_shape(&shapes, -1, NULL), pack_shape(&shapes, 2, (int64_t[]){3, -1});
  const OpDef *ops[] = {&op_table[OP_VarHandleOp], &op_table[OP_While]};
  Attr attrs[2][OP_MAX_ATTRS] = {0};
  attrs[0][op_find_attr(ops[0], "allowed_devices")] = packed_attr(&strings);
  attrs[1][op_find_attr(ops[1], "output_shapes")] = packed_attr(&shapes);
  Function *function = function_new(status);
  for (int i = 0; i < 2; i++)
    function_add_instruction(function, (Instruction){DO_OP, .op = ops[i], attrs[i]}, NULL, status);
  function_finish(function);
  PT_Function *original = handle_new(HANDLE_FUNCTION, function, status);
  save_to(&saved, &original, 1);
  PT_Function *loaded = load(&saved);
  CHECK(PT_FunctionsAgree(original, loaded, status));
  PT_DeleteFunction(original), PT_DeleteFunction(loaded);
  text_free(&strings), text_free(&shapes);
}

static void rename_in_file(const char *old, const char *new) {
  changed = saved;
  void *found = memmem(changed.data, changed.size, old, strlen(old));
  CHECK(found);
  memcpy(found, new, strlen(old));
}

static void check_refused(TF_Code code, const char *words) {
  CHECK(!load(&changed));
  CHECK((TF_GetCode(status) == code && strstr(TF_Message(status), words)) || !fputs(TF_Message(status), stderr));
}

static void test_each_error_names_its_cause(void) {
  save_trainer();
  changed = saved;
  for (changed.size = 0; changed.size < saved.size; changed.size++) {
    check_refused(TF_DATA_LOSS, changed.size ? "it is truncated" : "it is empty");
  }
  changed.size++;
  check_refused(TF_DATA_LOSS, "it is damaged: it has");
  changed = (File){11, "PK\3\4 a zip."};
  check_refused(TF_DATA_LOSS, "not a function that pytensor saved");
  changed = saved, changed.data[offsetof(FileHeader, version)] = 200;
  check_refused(TF_UNIMPLEMENTED, "a newer pytensor: its format has version 200");
  rename_in_file("Tanh", "Tanz");
  check_refused(TF_DATA_LOSS, "its checksum does not match");
  repair(&changed);
  check_refused(TF_UNIMPLEMENTED, "the op 'Tanz'");
  rename_in_file("keep_dims", "keep_dams"), repair(&changed);
  check_refused(TF_UNIMPLEMENTED, "attribute 'keep_dams' of Sum");
  rename_in_file("write", "wrote"), repair(&changed);
  check_refused(TF_UNIMPLEMENTED, "the instruction 'wrote'");
  CHECK(!PT_LoadFunction("no/such/file", status));
  CHECK_FAILED(TF_NOT_FOUND, "cannot load no/such/file: No such file");
  CHECK(!PT_LoadFunction(".", status));
  CHECK_FAILED(TF_FAILED_PRECONDITION, "not a regular file");
}

static void test_no_op_may_reach_files(void) {
  if (!op_find("SaveV2")) return;  // the library was built without TensorFlow's models
  save_trainer();
  rename_in_file("Square", "SaveV2"), repair(&changed);
  check_refused(TF_PERMISSION_DENIED, "may not have SaveV2");
  Function *function = function_new(status);
  function_add_instruction(
      function, (Instruction){DO_OP, .op = op_find("SaveV2"), .attrs = (Attr[OP_MAX_ATTRS]){{.i = 0}}}, NULL, status);
  PT_Function *handle = handle_new(HANDLE_FUNCTION, function, status);
  PT_SaveFunction(&handle, 1, NULL, scratch_path(), status);
  CHECK_FAILED(TF_PERMISSION_DENIED, "may not have SaveV2");
  PT_DeleteFunction(handle);
}

static void test_only_optional_records_are_skipped(void) {
  save_trainer();
  changed = saved;
  splice(&changed, changed.size - CHECKSUM_BYTES, 0, "z\1\0\0\0\0\0\0\0?", RECORD_HEADER_BYTES + 1), repair(&changed);
  PT_DeleteFunction(load(&changed));
  CHECK_OK();
  changed.data[saved.size - CHECKSUM_BYTES] = 'Z', repair(&changed);
  check_refused(TF_UNIMPLEMENTED, "a record of kind 90");
}

static int entries_in(const char *path) {
  DIR *folder = opendir(path);
  int count = 0;
  while (readdir(folder)) count++;
  closedir(folder);
  return count - 2;
}

#if HAS_POSIX
static void check_size_limit_link_and_mode(PT_Function *function) {
  CHECK(symlink("file", "link") == 0 && chmod("file", 0640) == 0);
  read_file("file", &saved);

  struct rlimit limit;
  CHECK(getrlimit(RLIMIT_FSIZE, &limit) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max}) == 0);
  PT_SaveFunction(&function, 1, NULL, "file", status);
  CHECK(setrlimit(RLIMIT_FSIZE, &limit) == 0);
  CHECK_FAILED(TF_RESOURCE_EXHAUSTED, "cannot save file: File too large");
  read_file("file", &changed);
  CHECK(changed.size == saved.size && memcmp(changed.data, saved.data, saved.size) == 0 && entries_in(".") == 2);

  PT_SaveFunction((PT_Function *[]){function, function}, 2, NULL, "link", status);
  struct stat facts;
  CHECK(going() && lstat("file", &facts) == 0 && facts.st_size > (off_t)saved.size && (facts.st_mode & 0777) == 0640);
  CHECK(unlink("link") == 0);
}
#endif

static void test_a_failed_save_loses_nothing(void) {
  char folder[PATH_BYTES];
  enter_new_folder(folder);
  PT_Function *function = recorded_trainer();
  PT_SaveFunction(&function, 1, NULL, "file", status);
  CHECK(going());
#if HAS_POSIX
  check_size_limit_link_and_mode(function);
#endif
  PT_SaveFunction(&function, 1, NULL, ".", status);
  CHECK_FAILED(TF_FAILED_PRECONDITION, "not a regular file");
  PT_SaveFunction(&function, 1, NULL, "missing/file", status);
  CHECK_FAILED(TF_NOT_FOUND, "cannot save missing/file");
  PT_SaveFunction(NULL, 0, NULL, "file", status);
  CHECK_FAILED(TF_INVALID_ARGUMENT, "not 0");
  CHECK(entries_in(".") == 1 && unlink("file") == 0);
  leave_empty_folder(folder);
  PT_DeleteFunction(function);
}

int main(void) {
  void (*tests[])(void) = {test_the_checksum_is_xxh64,
                           test_each_load_has_a_state_of_its_own,
                           test_signatures_share_their_state,
                           test_each_error_names_its_cause,
                           test_only_optional_records_are_skipped,
                           test_no_op_may_reach_files,
                           test_lists_of_strings_and_shapes_are_stored,
                           test_functions_in_attributes_are_stored,
                           test_a_failed_save_loses_nothing};
  for (int i = 0; i < COUNT_OF(tests); i++) {
    open_context();
    tests[i]();
    close_context();
  }
  unlink(scratch_path());
}
