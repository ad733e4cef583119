"""Lists of tensors. A TensorList is a value, held in a variant; a TensorArray is a resource that changes.

Each op is `stateful`, so that a plan runs it whole and it sees who records: see tensorflow/lists/tensor_list.h.
"""

from ..spec import DATA, INDEX, UNKNOWN_SHAPE, Attr, Op, bool_attr, int_attr, string_attr, type_attr

ITEM, SHAPE = type_attr("element_dtype", DATA), type_attr("shape_type", INDEX)
T, DTYPE = type_attr("T", DATA), type_attr("dtype", DATA)
ELEMENT_SHAPE = Attr("element_shape", "shape", UNKNOWN_SHAPE)
GIVEN, MADE = "input_handle: variant", "-> output_handle: variant"
JOINED, FLOW = "-> tensor: element_dtype, lengths: int64", "flow_in: float32 -> flow_out: float32"


def op(name: str, stem: str, signature: str, attrs: list[Attr], doc: str) -> Op:
    return Op(name, signature, attrs, doc=doc, compose=f"{stem}_compose", stateful=True)


OPS = [
    op(
        "EmptyTensorList",
        "list_empty",
        "element_shape: shape_type, max_num_elements: int32 -> handle: variant",
        [ITEM, SHAPE],
        "An empty list. In `element_shape`, -1 is unknown; `max_num_elements` is no limit if it is -1.",
    ),
    op(
        "TensorListReserve",
        "list_reserve",
        "element_shape: shape_type, num_elements: int32 -> handle: variant",
        [ITEM, SHAPE],
        "A list of items that are not set. Such an item reads as zeros, if its shape can be told.",
    ),
    op(
        "TensorListFromTensor",
        "list_from_tensor",
        f"tensor: element_dtype, element_shape: shape_type {MADE}",
        [ITEM, SHAPE],
        "The list of the rows of `tensor`.",
    ),
    op(
        "TensorListScatter",
        "list_scatter",
        f"tensor: element_dtype, indices: int32, element_shape: shape_type {MADE}",
        [ITEM, SHAPE],
        "A list that has the rows of `tensor` at `indices`.",
    ),
    op(
        "TensorListScatterV2",
        "list_scatter",
        f"tensor: element_dtype, indices: int32, element_shape: shape_type, num_elements: int32 {MADE}",
        [ITEM, SHAPE],
        "TensorListScatter into a list of at least `num_elements` items.",
    ),
    op(
        "TensorListScatterIntoExistingList",
        "list_scatter_into",
        f"{GIVEN}, tensor: element_dtype, indices: int32 {MADE}",
        [ITEM],
        "The list with the rows of `tensor` at `indices`, made longer if need be.",
    ),
    op(
        "TensorListSplit",
        "list_split",
        f"tensor: element_dtype, element_shape: shape_type, lengths: int64 {MADE}",
        [ITEM, SHAPE],
        "The list of the parts of `tensor` that have `lengths` rows each.",
    ),
    op(
        "TensorListSetItem",
        "list_set",
        f"{GIVEN}, index: int32, item: element_dtype {MADE}",
        [ITEM, bool_attr("resize_if_index_out_of_bounds", False)],
        "The list with `item` at `index`. The two lists share all else.",
    ),
    op(
        "TensorListPushBack",
        "list_push",
        f"{GIVEN}, tensor: element_dtype {MADE}",
        [ITEM],
        "The list with `tensor` after its last item.",
    ),
    op(
        "TensorListPopBack",
        "list_pop",
        f"{GIVEN}, element_shape: int32 {MADE}, tensor: element_dtype",
        [ITEM],
        "The list without its last item, and that item.",
    ),
    op(
        "TensorListResize",
        "list_resize",
        f"{GIVEN}, size: int32 {MADE}",
        [],
        "The list cut to `size` items, or filled up with items that are not set.",
    ),
    op(
        "TensorListConcatLists",
        "list_append",
        "input_a: variant, input_b: variant -> output: variant",
        [ITEM],
        "The items of one list, and then those of the other.",
    ),
    op(
        "TensorListGetItem",
        "list_get",
        f"{GIVEN}, index: int32, element_shape: Tshape -> item: element_dtype",
        [ITEM, type_attr("Tshape", INDEX, "int32")],
        "The item at `index`. Nothing is copied.",
    ),
    op(
        "TensorListStack",
        "list_stack",
        f"{GIVEN}, element_shape: int32 -> tensor: element_dtype",
        [ITEM, int_attr("num_elements", -1)],
        "The items as the rows of a tensor. Their number must be `num_elements`, unless that is -1.",
    ),
    op(
        "TensorListGather",
        "list_gather",
        f"{GIVEN}, indices: int32, element_shape: int32 -> values: element_dtype",
        [ITEM],
        "The items at `indices`, as the rows of a tensor.",
    ),
    op(
        "TensorListConcat",
        "list_concat",
        f"{GIVEN} {JOINED}",
        [ITEM, ELEMENT_SHAPE],
        "The items joined along their first axis, and how many rows each has.",
    ),
    op(
        "TensorListConcatV2",
        "list_concat",
        f"{GIVEN}, element_shape: shape_type, leading_dims: int64 {JOINED}",
        [ITEM, SHAPE],
        "TensorListConcat, where `leading_dims` may give the rows of the items that are not set.",
    ),
    op("TensorListLength", "list_length", f"{GIVEN} -> length: int32", [], "The number of items."),
    op(
        "TensorListElementShape",
        "list_element_shape",
        f"{GIVEN} -> element_shape: shape_type",
        [SHAPE],
        "The shape that the list was declared with.",
    ),
    op(
        "TensorArrayV3",
        "array_new",
        "size: int32 -> handle: resource, flow: float32",
        [
            DTYPE,
            ELEMENT_SHAPE,
            bool_attr("dynamic_size", False),
            bool_attr("clear_after_read", True),
            bool_attr("identical_element_shapes", False),
            string_attr("tensor_array_name", ""),
        ],
        "A new array, each item of which can be written once, and read any number of times. A `flow` only orders ops.",
    ),
    op(
        "TensorArrayGradV3",
        "array_gradient",
        "handle: resource, flow_in: float32 -> grad_handle: resource, flow_out: float32",
        [string_attr("source")],
        "The array's gradient for `source`: an array that begins as zeros, and to which a write adds.",
    ),
    op(
        "TensorArrayWriteV3",
        "array_write",
        f"handle: resource, index: int32, value: T, {FLOW}",
        [T],
        "Writes one item.",
    ),
    op(
        "TensorArrayScatterV3",
        "array_scatter",
        f"handle: resource, indices: int32, value: T, {FLOW}",
        [T],
        "Writes the rows of `value` at `indices`.",
    ),
    op(
        "TensorArraySplitV3",
        "array_split",
        f"handle: resource, value: T, lengths: int64, {FLOW}",
        [T],
        "Writes the parts of `value` that have `lengths` rows each.",
    ),
    op(
        "TensorArrayReadV3",
        "array_read",
        "handle: resource, index: int32, flow_in: float32 -> value: dtype",
        [DTYPE],
        "TensorListGetItem for an array.",
    ),
    op(
        "TensorArrayGatherV3",
        "array_gather",
        "handle: resource, indices: int32, flow_in: float32 -> value: dtype",
        [DTYPE, ELEMENT_SHAPE],
        "TensorListGather for an array.",
    ),
    op(
        "TensorArrayConcatV3",
        "array_concat",
        "handle: resource, flow_in: float32 -> value: dtype, lengths: int64",
        [DTYPE, Attr("element_shape_except0", "shape", UNKNOWN_SHAPE)],
        "TensorListConcat for an array.",
    ),
    op(
        "TensorArraySizeV3",
        "array_size",
        "handle: resource, flow_in: float32 -> size: int32",
        [],
        "The number of items.",
    ),
    op("TensorArrayCloseV3", "array_close", "handle: resource ->", [], "Frees the items."),
    op("TensorListZerosLike", "list_zeros_like", f"{GIVEN} {MADE}", [], "What a graph's `ZerosLike` does to a list."),
    op(
        "TensorListAddN",
        "list_add_n",
        f"inputs: N * variant {MADE}",
        [int_attr("N", minimum=1)],
        "What a graph's `AddN` does to lists of one length. An item that is not set counts as zeros.",
    ),
    op("TensorListStopGradient", "list_stop_gradient", f"{GIVEN} {MADE}", [], "`StopGradient` of each item."),
    op(
        "OptionalFromValue",
        "optional_new",
        "components: Toutput_types -> optional: variant",
        [Attr("Toutput_types", "type", is_list=True, minimum=1)],
        "An optional that holds the tensors. Optionals nest at most 64 deep.",
    ),
    op("OptionalNone", "optional_new", "-> optional: variant", [], "An optional that holds nothing."),
    op(
        "OptionalHasValue",
        "optional_has_value",
        "optional: variant -> has_value: bool",
        [],
        "Whether it holds tensors.",
    ),
    op(
        "OptionalGetValue",
        "optional_get_value",
        "optional: variant -> components: output_types",
        [
            Attr("output_types", "type", is_list=True, minimum=1),
            Attr("output_shapes", "shape", is_list=True, minimum=1),
        ],
        "The tensors that the optional holds.",
    ),
]
