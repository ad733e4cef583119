// The ways in which Keras, TensorFlow and models of their users spell out an activation.
#include "tensorflow/rewriting/patterns.h"
#include "tensorflow/rewriting/rules.h"

typedef Tensor *Activation(Frame *frame, Tensor *x);

#define TANH_OF_CUBIC(cube) "AddV2(1,Tanh(Mul(0.7978845608,AddV2(x,Mul(0.044715," cube ")))))"

// Each is twice the gate by which its activation multiplies x.
static const struct {
  const char *pattern;
  Activation *activation;
} doubled_gates[] = {
    {"Erfc(Mul(Neg(x),0.7071067812))", op_Gelu},
    {"AddV2(1,Erf(Mul(x,0.7071067812)))", op_Gelu},
    {"AddV2(1,Erf(RealDiv(x,1.414213562)))", op_Gelu},
    {TANH_OF_CUBIC("Pow(x,3)"), op_GeluTanh},
};

static const char *const halved_products[] = {"Mul(Mul(0.5,x),g)", "Mul(x,Mul(0.5,g))", "Mul(0.5,Mul(x,g))"};

Tensor *recognize_activation(Rewriter *rewriter, const Step *step) {
  Bindings found = {0};
  if (matches(step->out[0], "Mul(x,Sigmoid(x))", &found)) return op_Silu(&rewriter->frame, BOUND(found, 'x'));
  for (int i = 0; i < COUNT_OF(halved_products); i++) {
    Bindings factors = {0};
    if (!matches(step->out[0], halved_products[i], &factors)) continue;
    for (int k = 0; k < 2 * COUNT_OF(doubled_gates); k++) {
      // Either factor may be the gate.
      Tensor *x = BOUND(factors, k % 2 ? 'g' : 'x'), *gate = BOUND(factors, k % 2 ? 'x' : 'g');
      BOUND(found, 'x') = x;
      if (matches(gate, doubled_gates[k / 2].pattern, &found))
        return doubled_gates[k / 2].activation(&rewriter->frame, x);
    }
  }
  return NULL;
}
