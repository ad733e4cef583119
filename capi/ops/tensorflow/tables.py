"""Lookup tables, from strings or integers to values."""

from collections.abc import Sequence

from ..spec import CONSTANT, DATA, EVERY, INDEX, STRING, Attr, Op, bool_attr, int_attr, string_attr, type_attr

KEY = INDEX | STRING
NAMED = [string_attr("container", ""), string_attr("shared_name", ""), bool_attr("use_node_name_sharing", False)]
DTYPES = [type_attr("key_dtype", KEY), type_attr("value_dtype", DATA)]
VALUE_SHAPE = Attr("value_shape", "shape", ())
TIN, TOUT = type_attr("Tin", KEY), type_attr("Tout", DATA)
ENTRIES = "table_handle: resource, keys: Tin, values: Tout ->"


def new_resource(name: str, output: str, attrs: Sequence[Attr], doc: str, compose: str) -> Op:
    return Op(name, f"-> {output}: resource", attrs, doc=doc, compose=compose, gradient=CONSTANT, stateful=True)


def stateful(name: str, signature: str, attrs: Sequence[Attr], doc: str, kernel: str, rule: str | None = None) -> Op:
    return Op(
        name, signature, attrs, doc=doc, rule=rule, kernel=kernel, gradient=CONSTANT, stateful=True, checks_values=EVERY
    )


def tables(name: str, attrs: list[Attr], doc: str, compose: str) -> list[Op]:
    shared = f"{doc} Equal shared names give one table, unless they are empty."
    return [
        new_resource(f"{name}V2", "table_handle", NAMED + attrs, shared, compose),
        new_resource(f"Anonymous{name}", "table_handle", attrs, doc, compose),
    ]


OPS = [
    *tables("HashTable", DTYPES, "A table that is filled once.", "hash_table_compose"),
    *tables("MutableHashTable", DTYPES, "A table that can be changed.", "mutable_hash_table_compose"),
    *tables(
        "MutableHashTableOfTensors",
        [*DTYPES, VALUE_SHAPE],
        "A table that can be changed, with values of `value_shape`.",
        "mutable_hash_table_compose",
    ),
    stateful(
        "LookupTableFindV2",
        "table_handle: resource, keys: Tin, default_value: Tout -> values: Tout",
        [TIN, TOUT],
        "The value of each key, or else the default, of which there is one, or one for each key.",
        "table_find_kernel",
        "table_find_rule",
    ),
    stateful("LookupTableInsertV2", ENTRIES, [TIN, TOUT], "Adds or replaces entries.", "table_insert_kernel"),
    stateful(
        "LookupTableRemoveV2",
        "table_handle: resource, keys: Tin ->",
        [TIN],
        "Removes those of the keys that the table has.",
        "table_remove_kernel",
    ),
    stateful(
        "LookupTableImportV2",
        ENTRIES,
        [TIN, TOUT],
        "Replaces all the entries. A table that is filled once accepts only the same ones again.",
        "table_import_kernel",
    ),
    stateful(
        "InitializeTableV2",
        "table_handle: resource, keys: Tkey, values: Tval ->",
        [type_attr("Tkey", KEY), type_attr("Tval", DATA)],
        "As LookupTableImportV2.",
        "table_import_kernel",
    ),
    stateful(
        "InitializeTableFromTextFileV2",
        "table_handle: resource, filename: string ->",
        [
            int_attr("key_index", minimum=-2),
            int_attr("value_index", minimum=-2),
            int_attr("vocab_size", -1, minimum=-1),
            string_attr("delimiter", "\t"),
            int_attr("offset", 0),
        ],
        "Fills a table from the first `vocab_size` lines, or all. An index is that of a column, or -2 for the whole "
        "line, or -1 for its number from `offset`.",
        "table_from_file_kernel",
    ),
    stateful(
        "LookupTableExportV2",
        "table_handle: resource -> keys: Tkeys, values: Tvalues",
        [type_attr("Tkeys", KEY), type_attr("Tvalues", DATA)],
        "All the entries, in no particular order.",
        "table_export_kernel",
    ),
    stateful(
        "LookupTableSizeV2",
        "table_handle: resource -> size: int64",
        [],
        "The number of entries.",
        "table_size_kernel",
        "one_value_rule",
    ),
]
