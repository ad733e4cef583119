import numpy as np

import pytensor as pt

from ..case import Case, flatten
from .strings import strings

KEYS = strings([b"a", b"b", b"a key that is too long for a cell"])
TABLE = np.zeros(())  # stands for one that holds the first two keys, with the values 10 and 11
DTYPES = {"key_dtype": "string", "value_dtype": "int64"}


class TableCase(Case):
    """After its outputs come the values of KEYS, or -1, in the table that it is given or makes."""

    def run(self, flat, dtype):
        table = None
        if flat:
            table = pt.raw_ops.AnonymousMutableHashTable(**DTYPES)
            pt.raw_ops.LookupTableInsertV2(table_handle=table, keys=KEYS[:2], values=np.int64([10, 11]))
            flat = [table, *flat[1:]]
        outputs = flatten(getattr(pt.raw_ops, self.op)(**self.arguments(flat, dtype)))
        if table is None:
            table = outputs.pop()
            pt.raw_ops.LookupTableImportV2(table_handle=table, keys=KEYS[2:], values=np.int64([5]))
        return [*outputs, pt.raw_ops.LookupTableFindV2(table_handle=table, keys=KEYS, default_value=np.int64(-1))]


def on_table(op, inputs, *results, **attrs):
    return TableCase(op, inputs, lambda *_: tuple(map(np.asarray, results)), attrs, gradient_order=0)


KINDS = ["HashTable", "MutableHashTable", "MutableHashTableOfTensors"]
ENTRIES = [TABLE, KEYS[1:], np.int64([1, 2])]

CASES = [
    *(on_table(op, [], [-1, -1, 5], **DTYPES) for kind in KINDS for op in (f"{kind}V2", f"Anonymous{kind}")),
    on_table("LookupTableFindV2", [TABLE, KEYS[::-1], np.int64([7, 8, 9])], [7, 11, 10], [10, 11, -1]),
    on_table("LookupTableInsertV2", ENTRIES, [10, 1, 2]),
    on_table("LookupTableImportV2", ENTRIES, [-1, 1, 2]),
    on_table("InitializeTableV2", ENTRIES, [-1, 1, 2]),
    on_table("LookupTableRemoveV2", [TABLE, KEYS[::2]], [-1, 11, -1]),
    on_table("LookupTableExportV2", [TABLE], KEYS[:2], [10, 11], [10, 11, -1], Tkeys="string", Tvalues="int64"),
    on_table("LookupTableSizeV2", [TABLE], 2, [10, 11, -1]),
]
