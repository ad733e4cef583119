"""A replay sees each change to the Python values that the body reads, and a body with effects goes on having them."""

import collections
import contextlib
import dataclasses
import enum
import gc
import importlib
import logging
import random
import sys
import warnings
import weakref

import pytest

import pytensor as pt
from replaying import assert_same, check, line_of, normal, replayed


class Box:
    def __init__(self, **attributes):
        vars(self).update(attributes)


class Slotted:
    __slots__ = ("__private", "value")

    def read(self):
        return self.__private

    def write(self, value):
        self.__private = value


@dataclasses.dataclass
class Record:
    value: object


class Level(enum.Enum):
    LOW, HIGH = 2, 3


Pair = collections.namedtuple("Pair", "first second")
MODULES = "argparse contextvars copy datetime functools io itertools math operator os threading time types"
HELPERS = globals() | {name: importlib.import_module(name) for name in MODULES.split()}
HELPERS |= {"np": importlib.import_module("numpy"), "nn": pt.nn}


def program(setup, expression):
    """The globals of a script whose function `f` multiplies by the expression."""
    scope = dict(HELPERS, __name__="script")
    exec(f"{setup}\n@pt.function\ndef f(x):\n    return x * ({expression})", scope)
    return scope


# A setup, what the body reads, and a change to that.
READS = [
    ("k = 2", "k", "k = 3"),
    ("k = 0.0", "k", "k = -0.0"),
    ("k = 1", "k is True", "k = True"),
    ("k = np.float32(0.0)", "k", "k = np.float32(-0.0)"),
    ("k = np.float64(2)", "np.sqrt(k) * math.pi", "k = np.float64(3)"),
    ("k = 0j", "math.copysign(1, k.imag)", "k = complex(0, -0.0)"),
    ("", "abs(-2)", "abs = lambda v: 7"),
    ("b = Box(k=2)", "b.k", "b.k = 3"),
    ("b = Box(k=2)", "b.k", "b = Box(k=3)"),
    ("b = Box(k=2)", "b.k", "b.__dict__ = {'k': 3}"),
    ("b = Box(c=Box(d=[{'e': (1, Box(k=2))}]))", "b.c.d[0]['e'][1].k", "b.c.d[0]['e'][1].k = 3"),
    ("b = Box()", "getattr(b, 'k', 2)", "b.k = 3"),
    ("b = Box(k=2)", "2 + hasattr(b, 'k')", "del b.k; b.other = 1"),
    ("b = Box(k1=2); n = 1", "getattr(b, f'k{n}')", "b.k1 = 3"),
    ("b = Box(k1=2); n = '1'", "getattr(b, 'k' + n)", "b.k1 = 3"),
    ("b = Box(k=2, j=4); n = True", "getattr(b, 'k' if n else 'j')", "b.k = 3"),
    ("b = Box(k=2)", "sum(vars(b).values())", "b.k = 3"),
    ("b = Box(k=2)", "b.__dict__['k']", "b.k = 3"),
    ("b = Box(k=2); get = operator.attrgetter('k')", "get(b)", "b.k = 3"),
    ("b = Box(k=2)", "float('{0.k}'.format(b))", "b.k = 3"),
    ("b = Box(k=2)", "copy.deepcopy(b).k", "b.k = 3"),
    ("class C: k = 2\nc = C()", "c.k", "C.k = 3"),
    ("class C: k = 2\nc = C()", "c.k", "c.k = 3"),
    ("class B: k = 2\nclass C(B): pass\nc = C()", "type(c).k", "C.k = 3"),
    ("class B: k = 2\nclass C: k = 3\nc = B()", "c.k", "c.__class__ = C"),
    ("class C:\n def get(self): return 2\nc = C()", "c.get()", "C.get = lambda self: 3"),
    ("class C:\n def get(self): return 2\nc = C()", "c.get()", "c.get = lambda: 3"),
    ("class C:\n def __call__(self): return self.k\nc = C(); c.k = 2", "c()", "c.k = 3"),
    ("class C:\n def __call__(self): return 2\nc = C()", "c()", "C.__call__ = lambda self: 3"),
    ("k = 2\nclass C:\n @property\n def p(self): return k\nc = C()", "c.p", "k = 3"),
    ("class C:\n @functools.cached_property\n def p(self): return 2\nc = C()", "c.p", "c.p = 3"),
    ("class C:\n k = 2\n @classmethod\n def get(cls): return cls.k", "C.get()", "C.k = 3"),
    ("class C:\n def __getattr__(self, n): return self.d[n]\nc = C(); c.d = {'k': 2}", "c.k", "c.d['k'] = 3"),
    ("class D(dict): __getattr__ = dict.__getitem__\nd = D(k=2)", "d.k", "d['k'] = 3"),
    ("s = Slotted(); s.value = 2", "s.value", "s.value = 3"),
    ("s = Slotted(); s.write(2)", "s.read()", "s.write(3)"),
    ("r = Record(2)", "r.value", "r.value = 3"),
    ("r = Record(2)", "dataclasses.replace(r).value", "r.value = 3"),
    ("r = Record(2)", "2 + (r == Record(2))", "r.value = 3"),
    ("n = types.SimpleNamespace(k=2)", "n.k", "n.k = 3"),
    ("n = argparse.Namespace(k=2)", "n.k", "n.k = 3"),
    ("p = Pair(2, [3])", "p.first + p.second[0]", "p.second[0] = 4"),
    ("level = Level.LOW", "level.value", "level = Level.HIGH"),
    ("level = Level.LOW", "2 + (level is Level.LOW)", "level = Level.HIGH"),
    ("a, b = object(), object(); c = a", "2 + (c is a)", "c = b"),
    ("d = {'k': 2}", "d['k']", "d['k'] = 3"),
    ("d = {}", "d.get('k', 2)", "d['k'] = 3"),
    ("d = {'a': 2, 'b': 3}", "next(iter(d.values()))", "d['a'] = d.pop('a')"),
    ("d = collections.OrderedDict(a=2, b=3)", "list(d.values())[0]", "d.move_to_end('a')"),
    ("d = collections.defaultdict(int)", "d['k'] + 1", "d['k'] = 3"),
    ("d = {'k': 2}; view = types.MappingProxyType(d)", "view['k']", "d['k'] = 3"),
    ("d = {'k': 2}; view = d.values()", "sum(view)", "d['k'] = 3"),
    ("d = {'k': 2}; get = d.get", "get('k')", "d['k'] = 3"),
    ("d = collections.ChainMap({}, {'k': 2})", "d['k']", "d['k'] = 3"),
    ("items = [2, 1]", "items[0]", "items.reverse()"),
    ("import typing\nclass C(typing.Generic[typing.AnyStr]): pass\nc = C(); c.k = 2", "c.k", "c.k = 3"),
    ("items = [1]", "len(items)", "items.append(1)"),
    ("items = {1}", "2 + (5 in items)", "items.add(5)"),
    ("items = collections.deque([2], 1)", "items[0]", "items.append(3)"),
    ("data = bytearray(b'a')", "data[0]", "data[0] = 3"),
    ("def make(k):\n def get(): return k\n return get\ng = make(2)", "g()", "g.__closure__[0].cell_contents = 3"),
    ("def g(k=2): return k", "g()", "g.__defaults__ = (3,)"),
    ("def g(*, k=2): return k", "g()", "g.__kwdefaults__['k'] = 3"),
    ("def g(): return 2", "g()", "g.__code__ = (lambda: 3).__code__"),
    ("def g(): return g.k\ng.k = 2", "g()", "g.k = 3"),
    ("d = {'k': 2}; g = functools.partial(operator.getitem, d)", "g('k')", "d['k'] = 3"),
    ("@functools.lru_cache\ndef config(): return Box(k=2)", "config().k", "config().k = 3"),
    ("k = 2\n@functools.cache\ndef g(): return k", "g()", "k = 3; g.cache_clear()"),
    ("m = types.ModuleType('m'); m.k = 2", "m.k", "m.k = 3"),
    ("m = types.ModuleType('m'); m.k = 2; b = Box(m=m)", "b.m.k", "m.k = 3"),
    ("b = Box(k=2); ref = weakref.ref(b)", "ref().k", "b.k = 3"),
    ("v = contextvars.ContextVar('v', default=2)", "v.get()", "v.set(3)"),
    ("local = threading.local(); local.k = 2", "local.k", "local.k = 3"),
    ("a = np.arange(3, dtype='f')", "pt.asarray(a)", "a[1] = 7"),
    ("a = np.arange(3.0)", "float(a.sum())", "a[1] = 7"),
    ("t = pt.ones(3)", "t", "t += 1"),
    ("t = pt.ones(3)", "t", "t = pt.zeros(3)"),
    ("t = pt.ones(5)", "len(t)", "t = pt.ones(6)"),
    ("t = pt.ones(3); t.k = 2", "t.k", "t.k = 3"),
    ("t = pt.ones(3)", "getattr(t, 'k', 2)", "t.k = 3"),
    ("t = pt.ones(3)", "2 + t.closed", "t.close()"),
    ("k = 2\n@pt.function\ndef g(x): return x * k", "g(x)", "k = 3"),
    ("k = 2\n@pt.no_grad()\ndef g(x): return x * k", "g(x)", "k = 3"),
    ("k = 2\n@pt.custom_gradient\ndef g(x): return x * k, lambda grad: grad", "g(x)", "k = 3"),
    ("k = 2\ndef g():\n yield k", "sum(g())", "k = 3"),
    ("k = 2\ndef g():\n match b:\n  case Record(v): return v\nb = Record(2)", "g()", "b.value = 3"),
    ("m = pt.nn.Sequential(pt.exp)", "m(x)", "m.layers[0] = pt.tanh"),
    ("m = pt.nn.Sequential(pt.exp)", "m(x)", "m.layers.append(pt.tanh)"),
    ("m = pt.nn.Sequential(); m.w = pt.Variable(1.0)", "len(m.parameters())", "m.v = pt.Variable(1.0)"),
    ("m = pt.nn.Sequential(); m.w = None", "len(m.parameters())", "m.w = pt.Variable(1.0)"),
    ("m = pt.nn.Sequential(); m.w = pt.Variable(1.0)", "len(m.parameters())", "m.w.trainable = False"),
    ("m = pt.nn.Sequential()", "2 + m.training", "m.eval()"),
    ("o = pt.optim.SGD([pt.Variable(1.0)], 0.1)", "o.weight_decay", "o.weight_decay = 0.5"),
]


@pytest.mark.parametrize(("setup", "expression", "change"), READS, ids=[f"{row[1]}: {row[2]}" for row in READS])
def test_a_change_is_seen(setup, expression, change):
    scope, x = program(setup, expression), normal(3)
    f = scope["f"]
    check(f, x)
    before = f(x)
    exec(change, scope)
    assert before.numpy().tobytes() != f(x).numpy().tobytes()
    check(f, x)


def test_the_environment_a_patched_function_and_the_default_dtype(monkeypatch):
    @pt.function
    def f(x):
        import os

        return pt.exp(x) * int(os.environ.get("PYTENSOR_TEST_SCALE", "1")), pt.ones(2)

    x = normal(3)
    check(f, x)
    monkeypatch.setenv("PYTENSOR_TEST_SCALE", "2")
    check(f, x)
    monkeypatch.setattr(pt, "exp", pt.tanh)
    check(f, x)
    pt.set_default_dtype(pt.float64)
    try:
        check(f, x)
    finally:
        pt.set_default_dtype(pt.float32)


# A setup, what the body reads, and a change that it cannot see.
UNREAD = [
    ("b = Box(k=2, count=0)", "b.k", "b.count += 1"),
    ("d = {'k': 2, 'count': 0}", "d['k']", "d['count'] += 1"),
    ("d = dict.fromkeys(range(10**5), 2)", "d[7]", "d[8] += 1"),
    ("items = [2] * 10**5", "items[7]", "items[8] += 1"),
    ("b = Box(act='relu', count=0)", "getattr(nn, b.act)(x)", "b.count += 1"),
    ("import typing\nk = 0", "typing.cast(typing.List[int], 2)", "k += 2"),
    ("b = Box(k=2); k = 0", "b.k", "k += 1"),
    ("b = Box(step=0, o=Box(step=lambda: 2))", "b.o.step()", "b.step += 1"),
    ("k = 0\ndef g(on=False):\n if on:\n  return k * time.time()\n return 2", "g()", "k += 1"),
    ("shape = [3]", "pt.random.normal(0, 0, shape, dtype=np.float32) + np.prod(shape)", "shape = [3]"),
]


@pytest.mark.parametrize(("setup", "expression", "change"), UNREAD, ids=[row[2] for row in UNREAD])
def test_what_it_does_not_read_may_change(setup, expression, change):
    scope, x = program(setup, expression), normal(3)
    for _ in range(3):
        scope["f"](x)
        exec(change, scope)
    replayed(scope["f"], x)


# A setup, and an expression that is the same twice in a row, though it need not be.
IMPURE = [
    ("", "random.random() < 2"),
    ("from random import random", "random() < 2"),
    ("rng = random.Random(0)", "rng.randrange(1)"),
    ("", "random.SystemRandom().random() < 2"),
    ("", "np.random.rand() < 2"),
    ("rng = np.random.default_rng(0)", "rng.random() < 2"),
    ("", "np.random.default_rng().random() < 2"),
    ("b = Box(np=np)", "b.np.random.rand() < 2"),
    ("name = 'rand'", "getattr(np.random, name)() < 2"),
    ("", "time.time() > 0"),
    ("clock = functools.partial(time.monotonic)", "clock() > 0"),
    ("def g():\n import time\n return time.time()", "g() > 0"),
    ("def g():\n from time import time\n return time()", "g() > 0"),
    ("", "importlib.import_module('time').time() > 0"),
    ("", "datetime.datetime.now().year > 0"),
    ("", "len(os.urandom(1))"),
    ("", "os.path.exists('.')"),
    ("k = 2", "globals()['k']"),
    ("k = 2", "eval('k')"),
    ("counter = itertools.count()", "next(counter) >= 0"),
    ("items = iter([1] * 100)", "next(items)"),
    ("rows = iter(pt.ones((100, 3)))", "next(rows)"),
    ("items = (1 for _ in range(100))", "next(items)"),
    ("file = io.StringIO('a' * 100)", "len(file.read(1))"),
    ("a = np.ones(10**5)", "float(a[0])"),
    ("b = Box(k=2); proxy = weakref.proxy(b)", "proxy.k"),
    ("", "pt.memory().live_handles > 0"),
    ("", "pt.get_num_threads()"),
    ("o = pt.optim.SGD([pt.Variable(1.0)], 0.1)", "o.lr"),
]


@pytest.mark.parametrize(("setup", "expression"), IMPURE, ids=[row[1] for row in IMPURE])
def test_what_cannot_be_guarded_keeps_it_eager(setup, expression):
    f, x = program(setup, expression)["f"], normal(3)
    for _ in range(6):
        f(x)
    assert f._replay_count == 0 and "stays eager" in f.explain()


# A setup, a statement of the body, how the caller observes its effect, and how the caller undoes that.
EFFECTS = [
    ("n = 0", "global n; n += 1", "n", "n = 0"),
    ("b = Box(n=0)", "b.n += 1", "b.n", "b.n = 0"),
    ("b = Box(n=0)", "b.n = 1", "b.n", "b.n = 0"),
    ("b = Box()", "b.n = 1", "vars(b).copy()", "del b.n"),
    ("b = Box()", "setattr(b, 'n', 1)", "vars(b).copy()", "del b.n"),
    ("b = Box(n=0)", "b.n = 1 - b.n", "b.n", "b.n = 0"),
    ("b = Box(h=pt.zeros(3))", "b.h = b.h + x", "b.h.tolist()", "b.h = pt.zeros(3)"),
    ("b = Box(h=None)", "b.h = x", "b.h is x", "b.h = None"),
    ("b = Box(items=[]); old = b.items", "b.items = []", "(b.items is old, (old := b.items))[0]", "pass"),
    ("class C: n = 0", "C.n += 1", "C.n", "C.n = 0"),
    ("def g(): g.n += 1\ng.n = 0", "g()", "g.n", "g.n = 0"),
    ("def g(seen=[]): seen.append(1)", "g()", "len(g.__defaults__[0])", "g.__defaults__[0].clear()"),
    ("losses = []", "losses.append(x.sum())", "len(losses)", "losses.clear()"),
    ("losses = []; log = losses.append", "log(1)", "len(losses)", "losses.clear()"),
    ("last = collections.deque(maxlen=1)", "last.append(1)", "list(last)", "last.clear()"),
    ("d = {}", "d['k'] = 1", "dict(d)", "d.clear()"),
    ("d = collections.Counter()", "d['k'] += 1", "dict(d)", "d.clear()"),
    ("seen = set()", "seen.add(1)", "set(seen)", "seen.clear()"),
    ("a = np.zeros(1)", "a[0] += 1", "a[0]", "a[0] = 0"),
    ("", "x.mark = 1", "vars(x).copy()", "del x.mark"),
    ("m = pt.nn.Sequential().eval()", "m.train()", "m.training", "m.eval()"),
    ("o = pt.optim.SGD([pt.Variable(1.0)], 0.1)", "o.lr = 0.5", "o.lr", "o.lr = 0.1"),
    ("o = pt.optim.SGD([pt.Variable(1.0)], 0.1)", "o.lr *= 0.5", "o.lr", "o.lr = 0.1"),
    ("w = pt.Variable(1.0)", "w.trainable = False", "w.trainable", "w.trainable = True"),
    ("", "x.requires_grad = True", "x.requires_grad", "x.requires_grad = False"),
    ("w = pt.Variable(1.0)", "w.register_hook(abs)", "len(w._hooks)", "pass"),
    ("t = pt.ones(3)", "t.close()", "t.closed", "t = pt.ones(3)"),
    ("file = io.StringIO()", "print(1, file=file)", "file.getvalue()", "file.truncate(0); file.seek(0)"),
]


@pytest.mark.parametrize("undone", [(), (4, 7), range(9)], ids=["left", "undone at times", "always undone"])
@pytest.mark.parametrize(("setup", "statement", "observation", "undoing"), EFFECTS, ids=[row[1] for row in EFFECTS])
def test_an_effect_goes_on(setup, statement, observation, undoing, undone):
    def history(decorator):
        scope = dict(HELPERS, __name__="script", x=normal(3))
        exec(f"{setup}\n{decorator}\ndef f(x):\n    {statement}\n    return x.detach() + 1", scope)
        for call in range(9):
            exec("f(x)", scope)
            yield eval(observation, scope)
            if call in undone:
                exec(undoing, scope)

    assert list(history("@pt.function")) == list(history(""))


def test_explain_names_what_is_stored_and_where():
    class Cell:
        h = pt.zeros(3)

        @pt.function
        def step(self, x):
            y = x + 1
            self.h = y * self.h
            return y

    cell = Cell()
    for _ in range(6):
        cell.step(normal(3))
    assert f"{line_of(Cell.step, 'self.h =')} it changes self.h, which outlives the call" in cell.step.explain()


def test_explain_names_an_impure_call():
    @pt.function
    def f(x):
        y = x + 1
        return y if random.random() < 2 else x

    f(normal(3))
    assert f"{line_of(f, 'random.random')} it uses random.random" in f.explain()


def test_output_happens_only_when_the_body_runs(monkeypatch, caplog):
    class Stream:
        text = ""

        def write(self, text):
            self.text += text

    logger, stream = logging.getLogger("model"), Stream()
    monkeypatch.setattr(sys, "stdout", stream)

    @pt.function
    def f(x):
        print("shape", x.shape)
        print("again", file=sys.stdout)
        logger.warning("shape %s", x.shape)
        logging.getLogger("other").debug("quiet")
        warnings.warn("old", DeprecationWarning, stacklevel=1)
        return x + 1

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for _ in range(8):
            f(normal(3))
    assert stream.text.count("shape") == len(caplog.records) == 8 - f._replay_count == 2


def test_guards_keep_nothing_alive():
    class Payload:
        pass

    class Holder:
        __slots__ = ("payload", "weight")

    state = Box(holder=Holder(), items=[Payload(), pt.ones(3)], table={Payload(): Payload()})
    state.holder.payload, state.holder.weight = Payload(), pt.ones(3)
    state.scale = lambda x, kept=Payload(): x  # noqa: B008

    @pt.function
    def f(x, extra):
        return state.scale(x) * state.holder.weight * state.items[1] * len(state.table), state.holder.payload

    extra = Payload()
    check(f, normal(3), extra)
    objects = [extra, state.holder.payload, state.holder.weight, *state.items, *state.table, *state.scale.__defaults__]
    references = list(map(weakref.ref, objects))
    gc.disable()
    try:
        vars(state).clear()
        del objects, extra
        assert [reference() for reference in references] == [None] * 7
    finally:
        gc.enable()


def test_an_argument_that_it_also_names():
    w = normal(3)

    @pt.function
    def f(x, y):
        return x * w + (x is w) + 2 * (x is y)

    a, b = normal(3, seed=1), normal(3, seed=2)
    for arguments in [(w, a), (a, b), (a, a), (b, w), (w, w), (a, b), (w, b)]:
        check(f, *arguments)


@contextlib.contextmanager
def restoring(t):
    try:
        yield
    finally:
        t += 1


HELPERS["restoring"] = restoring
HANDLERS = {
    "try:\n  y = x[i]\n except IndexError:\n  y = -x[:1]": False,
    "try:\n  y = x[i]\n except KeyError:\n  pass\n except Exception:\n  y = -x[:1]": False,
    "try:\n  y = x[i]\n except:\n  y = -x[:1]": False,
    "try:\n  y = x[i]\n finally:\n  x += 1": False,
    "y = -x[:1]\n with contextlib.suppress(IndexError):\n  y = x[i]": False,
    "with restoring(x):\n  y = x[i]": False,
    "try:\n  y = x + 1\n except KeyboardInterrupt:\n  y = x": False,
    "try:\n  y = x + 1\n except IndexError:\n  y = x": True,
    "try:\n  y = x[i]\n except (KeyError, AttributeError):\n  y = x": True,
    "with pt.no_grad(), contextlib.nullcontext():\n  y = x[i]": True,
}


@pytest.mark.parametrize(("statements", "replays"), HANDLERS.items())
def test_a_body_that_handles_errors(statements, replays):
    def outcomes(f):
        for index in (0, 1, 2, 0, 9):
            x = normal(3)
            try:
                yield f(x, pt.asarray([index])), x
            except IndexError as error:
                yield str(error), x

    scope = dict(HELPERS, __name__="script")
    exec(f"def f(x, i):\n {statements}\n return y", scope)
    f = pt.function(scope["f"])
    assert_same(list(outcomes(f)), list(outcomes(scope["f"])))
    assert (f._replay_count > 0) == replays
