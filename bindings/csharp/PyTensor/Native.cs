using System.Runtime.InteropServices;

namespace PyTensor;

/// <summary>The C functions. The runtime leases each safe handle for the length of the call.</summary>
internal static partial class Native
{
    private const string Library = "pytensor";
    private const StringMarshalling Utf8 = StringMarshalling.Utf8;

    [LibraryImport(Library)] public static partial SafeStatusHandle TF_NewStatus();
    [LibraryImport(Library)] public static partial void TF_DeleteStatus(nint status);
    [LibraryImport(Library)] public static partial StatusCode TF_GetCode(SafeStatusHandle status);
    [LibraryImport(Library)] public static partial nint TF_Message(SafeStatusHandle status);
    [LibraryImport(Library)] public static partial void PT_GetMemoryStats(out MemoryStats stats);

    [LibraryImport(Library)] public static partial SafeContextOptionsHandle TFE_NewContextOptions();
    [LibraryImport(Library)] public static partial void TFE_DeleteContextOptions(nint options);
    [LibraryImport(Library)]
    public static partial void TFE_ContextOptionsSetAsync(SafeContextOptionsHandle options, byte enable);
    [LibraryImport(Library)]
    public static partial void PT_ContextOptionsSetCounts(
        SafeContextOptionsHandle options, int cpuDevices, int threads, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial SafeContextHandle TFE_NewContext(SafeContextOptionsHandle options, SafeStatusHandle status);
    [LibraryImport(Library)] public static partial void TFE_DeleteContext(nint context);
    [LibraryImport(Library)]
    public static partial SafeDeviceListHandle TFE_ContextListDevices(
        SafeContextHandle context, SafeStatusHandle status);
    [LibraryImport(Library)] public static partial void TF_DeleteDeviceList(nint list);
    [LibraryImport(Library)] public static partial int TF_DeviceListCount(SafeDeviceListHandle list);
    [LibraryImport(Library)]
    public static partial nint TF_DeviceListName(SafeDeviceListHandle list, int index, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial nint TF_DeviceListType(SafeDeviceListHandle list, int index, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial SafeModeHandle PT_NewMode(
        SafeContextHandle context, nint device, nint[] tapes, int count, byte record, SafeStatusHandle status);
    [LibraryImport(Library)] public static partial void PT_DeleteMode(nint mode);
    [LibraryImport(Library)] public static partial void PT_SetThreadMode(SafeModeHandle mode, SafeStatusHandle status);
    [LibraryImport(Library)] public static partial void PT_SetThreadMode(nint mode, nint status);

    [LibraryImport(Library)]
    public static partial SafeEagerTensorHandle PT_NewTensorHandle(
        nint mode, DataType dtype, ReadOnlySpan<long> dims, int rank, in byte data, nuint bytes,
        SafeStatusHandle status);
    [LibraryImport(Library)] public static partial void TFE_DeleteTensorHandle(nint handle);
    [LibraryImport(Library)] public static partial DataType TFE_TensorHandleDataType(SafeEagerTensorHandle handle);
    [LibraryImport(Library)]
    public static partial int TFE_TensorHandleNumDims(SafeEagerTensorHandle handle, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial long TFE_TensorHandleDim(SafeEagerTensorHandle handle, int index, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial long TFE_TensorHandleNumElements(SafeEagerTensorHandle handle, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial nint TFE_TensorHandleDeviceName(SafeEagerTensorHandle handle, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial nint TFE_TensorHandleBackingDeviceName(SafeEagerTensorHandle handle, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial SafeEagerTensorHandle TFE_TensorHandleCopySharingTensor(
        SafeEagerTensorHandle handle, SafeStatusHandle status);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial SafeEagerTensorHandle TFE_TensorHandleCopyToDevice(
        SafeEagerTensorHandle handle, SafeContextHandle context, string device, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial void PT_TensorHandleRead(
        SafeEagerTensorHandle handle, ref byte data, nuint bytes, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial SafeTensorHandle TFE_TensorHandleResolve(
        SafeEagerTensorHandle handle, SafeStatusHandle status);
    [LibraryImport(Library)] public static partial void TF_DeleteTensor(nint tensor);
    [LibraryImport(Library)]
    public static partial SafeEagerTensorHandle PT_NewVariable(
        SafeModeHandle mode, SafeEagerTensorHandle initial, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial SafeEagerTensorHandle PT_VariableValueHandle(
        SafeEagerTensorHandle resource, SafeStatusHandle status);

    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial SafeEagerOpHandle TFE_NewOp(SafeContextHandle context, string name, SafeStatusHandle status);
    [LibraryImport(Library)] public static partial void TFE_DeleteOp(nint op);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetDevice(SafeEagerOpHandle op, string device, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial void TFE_OpAddInput(
        SafeEagerOpHandle op, SafeEagerTensorHandle input, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial void TFE_OpAddInputList(
        SafeEagerOpHandle op, nint[] inputs, int count, SafeStatusHandle status);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial int TFE_OpGetInputLength(SafeEagerOpHandle op, string name, SafeStatusHandle status);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial int TFE_OpGetOutputLength(SafeEagerOpHandle op, string name, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial void TFE_Execute(
        SafeEagerOpHandle op, [Out] nint[] outputs, ref int count, SafeStatusHandle status);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrString(SafeEagerOpHandle op, string name, byte[] value, nuint length);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrInt(SafeEagerOpHandle op, string name, long value);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void PT_OpSetAttrDouble(SafeEagerOpHandle op, string name, double value);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrBool(SafeEagerOpHandle op, string name, byte value);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrType(SafeEagerOpHandle op, string name, DataType value);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrTensor(
        SafeEagerOpHandle op, string name, SafeTensorHandle value, SafeStatusHandle status);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrShape(
        SafeEagerOpHandle op, string name, long[]? dims, int rank, SafeStatusHandle status);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrShapeList(
        SafeEagerOpHandle op, string name, nint[] dims, int[] ranks, int count, SafeStatusHandle status);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrStringList(
        SafeEagerOpHandle op, string name, string[] values, nuint[] lengths, int count);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrIntList(SafeEagerOpHandle op, string name, long[] values, int count);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrFloatList(SafeEagerOpHandle op, string name, float[] values, int count);
    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial void TFE_OpSetAttrTypeList(SafeEagerOpHandle op, string name, DataType[] values, int count);

    [LibraryImport(Library)] public static partial SafeTapeHandle PT_NewTape(byte persistent, SafeStatusHandle status);
    [LibraryImport(Library)] public static partial void PT_DeleteTape(nint tape);
    [LibraryImport(Library)]
    public static partial void PT_TapeWatch(SafeTapeHandle tape, SafeEagerTensorHandle value, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial void PT_TapeGradient(
        SafeModeHandle mode, SafeTapeHandle tape, nint[] targets, nint[]? targetGrads, int numTargets, nint[] sources,
        [Out] nint[] gradients, int numSources, SafeStatusHandle status);

    [LibraryImport(Library, StringMarshalling = Utf8)]
    public static partial SafeFunctionHandle PT_LoadFunction(string path, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial SafeFunctionHandle PT_LoadFunctionFromMemory(
        ReadOnlySpan<byte> data, nuint bytes, SafeStatusHandle status);
    [LibraryImport(Library)] public static partial void PT_DeleteFunction(nint function);
    [LibraryImport(Library)]
    public static partial SafeFunctionHandle PT_NextSignature(SafeFunctionHandle function, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial void PT_GetFunctionInfo(
        SafeFunctionHandle function, out FunctionInfo info, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial void PT_GetFunctionArgument(
        SafeFunctionHandle function, int index, out HandleData data, SafeStatusHandle status);
    [LibraryImport(Library)]
    public static partial void PT_RunFunction(
        SafeModeHandle mode, SafeFunctionHandle function, nint[] arguments, int numArguments, [Out] nint[] results,
        ref int numResults, SafeStatusHandle status);
}
