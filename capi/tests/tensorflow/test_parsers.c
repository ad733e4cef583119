// Fuzzes the parsers of names, equations, patterns and small messages.
#include "core/budget.h"
#include "fuzz.h"

static TFE_Context *context;
static PT_Mode *mode;

static void parse_device_name(const char *name, size_t length) {
  TFE_Op *op = TFE_NewOp(context, "Neg", status);
  TFE_OpSetDevice(op, name, status);
  const char *found = TFE_OpGetDevice(op, NULL);
  CHECK(!*found || strcmp(found, CPU_NAME(0)) == 0 || strcmp(found, CPU_NAME(1)) == 0);
  TFE_DeleteOp(op);
}

static void parse_custom_device_name(const char *name, size_t length) {
  void *never_called = abort;
  TFE_CustomDevice device = {TFE_CUSTOM_DEVICE_VERSION, never_called, never_called, never_called, NULL, NULL, NULL};
  TFE_Context *own = new_context(1, false);
  TFE_RegisterCustomDevice(own, device, name, NULL, status);
  CHECK(TFE_IsCustomDevice(own, name) == (TF_GetCode(status) == TF_OK));
  TFE_DeleteContext(own);
}

static void parse_config(const char *bytes, size_t length) {
  TFE_ContextOptions *options = TFE_NewContextOptions();
  TFE_ContextOptionsSetConfig(options, bytes, length, status);
  TFE_Context *made = TFE_NewContext(options, NULL);
  CHECK(made);
  TFE_DeleteContext(made);
  TFE_DeleteContextOptions(options);
}

// Each operand has about the rank that its part of the equation asks for.
static void parse_equation(const char *equation, size_t length) {
  TFE_TensorHandle *operands[MAX_BYTES + 1];
  int64_t dims[PT_MAX_RANK];
  int count = 0, rank = 0;
  for (size_t i = 0; i <= length; i++) {
    bool is_last = i == length || equation[i] == '-';
    if (is_last || equation[i] == ',') {
      operands[count++] = PT_NewTensorHandle(mode, TF_FLOAT, dims, rank, NULL, 0, status);
      PT_SetStopGradient(operands[count - 1], false, status);
      rank = 0;
    } else if (rank < PT_MAX_RANK && equation[i] != ' ' && (equation[i] != '.' || below(2))) {
      dims[rank] = rank > 4 || count > 2 ? 1 : below(20) ? 2 : below(4);
      rank++;
    }
    if (is_last) break;
  }
  TFE_Op *op = TFE_NewOp(context, "Einsum", status);
  TFE_OpAddInputList(op, operands, count, status);
  TFE_OpSetAttrString(op, "equation", equation, length);
  TFE_TensorHandle *result = finish(op);
  if (result) PT_Backward(mode, result, NULL, false, false, status);
  TFE_DeleteTensorHandle(result);
  while (count > 0) TFE_DeleteTensorHandle(operands[--count]);
}

static void parse_attr_value(const char *bytes, size_t length) {
  static const char *const attrs[][2] = {
      {"Const", "value"},          {"VarHandleOp", "shape"}, {"VarHandleOp", "container"}, {"Unpack", "num"},
      {"Squeeze", "squeeze_dims"}, {"IdentityN", "T"},       {"LeakyRelu", "alpha"}};
  // A few bytes can ask for a tensor of any size.
  Budget *budget = budget_new(1 << 16, NULL);
  Object *charging = budget_enter(budget, NULL);
  for (int i = 0; i < COUNT_OF(attrs) && (i == 0 || TF_GetCode(status) != TF_OK); i++) {
    TFE_Op *op = TFE_NewOp(context, attrs[i][0], status);
    TFE_OpSetAttrValueProto(op, attrs[i][1], bytes, length, status);
    TFE_OpSetAttrType(op, "dtype", TF_FLOAT);
    TFE_TensorHandle *result = NULL;
    TFE_Execute(op, &result, &(int){1}, NULL);
    TFE_DeleteTensorHandle(result);
    TFE_DeleteOp(op);
  }
  release(charging);
  release(budget);
}

static TFE_TensorHandle *text(const char *bytes, size_t length) {
  TF_TString cell;
  TF_StringInit(&cell);
  TF_StringAssignView(&cell, bytes, length);
  return PT_NewTensorHandle(mode, TF_STRING, NULL, 0, &cell, sizeof cell, status);
}

static void replace(const char *subject, size_t subject_length, const char *pattern, size_t pattern_length,
                    const char *rewrite, size_t rewrite_length) {
  TFE_TensorHandle *input = text(subject, subject_length);
  TFE_Op *op = new_op(context, "StaticRegexReplace", input, NULL);
  TFE_OpSetAttrString(op, "pattern", pattern, pattern_length);
  TFE_OpSetAttrString(op, "rewrite", rewrite, rewrite_length);
  TFE_DeleteTensorHandle(finish(op));
  TFE_DeleteTensorHandle(input);
}

#define TEXT(literal) literal, sizeof literal - 1

static void parse_pattern(const char *bytes, size_t length) {
  replace(TEXT("aab c1_\xc3\xa9\n\xff"), bytes, length, TEXT("<\\0>"));
}

static void parse_rewrite(const char *bytes, size_t length) {
  replace(bytes, length, TEXT("(a)|(.)\\b"), bytes, length);
}

static void parse_template(const char *bytes, size_t length) {
  TFE_TensorHandle *inputs[] = {text(bytes, length), vector(mode, NULL, 9)};
  TFE_Op *op = TFE_NewOp(context, "StringFormat", status);
  TFE_OpAddInputList(op, inputs, 2, status);
  TFE_OpSetAttrString(op, "template", bytes, length);
  if (below(2)) TFE_OpSetAttrString(op, "placeholder", bytes, min_i64(below(3), length));
  TFE_OpSetAttrInt(op, "summarize", below(7) - 1);
  TFE_DeleteTensorHandle(finish(op));
  for (int i = 0; i < 2; i++) TFE_DeleteTensorHandle(inputs[i]);
}

#define FUZZ(parse, is_text, rounds, ...) \
  fuzz(parse, is_text, (const Input[]){__VA_ARGS__}, COUNT_OF(((const Input[]){__VA_ARGS__})), rounds)

int main(void) {
  status = TF_NewStatus();
  context = new_context(2, false);
  mode = PT_NewMode(context, NULL, NULL, 0, true, status);
  FUZZ(parse_device_name, true, 5000, SEED(CPU_NAME(1)), SEED("CPU:0"), SEED("/cpu:1"), SEED("/device:CPU:0"));
  FUZZ(parse_custom_device_name, true, 2000, SEED("/job:localhost/replica:0/task:0/device:MY_1:20"), SEED(CPU_NAME(0)));
  FUZZ(parse_config, false, 5000,
       SEED("\x0a\x07\x0a\x03"
            "CPU\x10\x02\x10\x04"),
       SEED("\x10\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01\x19"
            "12345678\x25"
            "1234"));
  FUZZ(parse_equation, false, 8000, SEED("ij,jk->ik"), SEED("...ij,...jk->...ik"), SEED("ii->i"), SEED("i, j"),
       SEED("a...b,bc,c->..."), SEED("abcdefghijklmnopqrstuvwxyz,ABCDEFGHIJKLMNOPQRSTUVWXYZ->aZ"), SEED("i->ii"),
       SEED("abcdefghijklmnop,qrstuvwxyzABCDEF"), SEED(",->"));
  FUZZ(parse_attr_value, false, 5000, SEED("\x42\x0d\x08\x01\x12\x04\x12\x02\x08\x03\x2d\0\0\x80\x3f"),
       SEED("\x42\x0c\x08\x07\x12\x04\x12\x02\x08\x02\x42\x02hi"), SEED("\x42\x08\x08\x03\x22\x04wxyz"),
       SEED("\x42\x0c\x08\x08\x4a\x08stuvwxyz"), SEED("\x3a\x08\x12\x02\x08\x02\x12\x02\x08\x03"), SEED("\x12\x02hi"),
       SEED("\x18\x05"), SEED("\x0a\x05\x1a\x03\x01\x02\x03"), SEED("\x0a\x04\x30\x01\x30\x03"), SEED("\x25wxyz"));
  FUZZ(parse_pattern, false, 3000, SEED("(a|b)*?c+"), SEED("^[^a-z\\d[:alpha:]]{1,3}$"), SEED("(?:\\x41\\x{e9}|.){2,}"),
       SEED("\\b\\w+\\B\\z"), SEED("((a*)*|){20}"), SEED("\xc3\xa9?[]-]"));
  FUZZ(parse_rewrite, false, 2000, SEED("a\\1\\\\b\\2"), SEED("\xf0\x9f\x98\x80\\0"));
  FUZZ(parse_template, false, 2000, SEED("%s and %s"), SEED("{}\n{}\"\\"));
  PT_DeleteMode(mode);
  TFE_DeleteContext(context);
  check_nothing_is_left();
  TF_DeleteStatus(status);
}
