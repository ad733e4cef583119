using System.Text;

namespace PyTensor;

/// <summary>One call of an op in the making. One thread builds it at a time. The first write to an attribute wins,
/// and a bad one is reported by <see cref="Execute"/>.</summary>
public sealed class Op : IDisposable
{
    private readonly SafeModeHandle mode;

    internal Op(Ops ops, string name) =>
        (mode, Handle) = (ops.Mode, Status.Check(Native.TFE_NewOp(ops.ContextHandle, name, Status.Current)));

    public SafeEagerOpHandle Handle { get; }

    public void SetDevice(string device)
    {
        Native.TFE_OpSetDevice(Handle, device, Status.Current);
        Status.Check();
    }

    public void AddInput(Tensor input)
    {
        Native.TFE_OpAddInput(Handle, input.Handle, Status.Current);
        Status.Check();
    }

    /// <summary>Adds a list, and infers its length and type attributes.</summary>
    public void AddInputList(ReadOnlySpan<Tensor> inputs)
    {
        using var leases = new Leases(inputs);
        Native.TFE_OpAddInputList(Handle, leases.Pointers, inputs.Length, Status.Current);
        Status.Check();
    }

    public int InputLength(string name) => Status.Check(Native.TFE_OpGetInputLength(Handle, name, Status.Current));

    public int OutputLength(string name) => Status.Check(Native.TFE_OpGetOutputLength(Handle, name, Status.Current));

    public void Set(string name, long value) => Native.TFE_OpSetAttrInt(Handle, name, value);

    public void Set(string name, double value) => Native.PT_OpSetAttrDouble(Handle, name, value);

    public void Set(string name, bool value) => Native.TFE_OpSetAttrBool(Handle, name, Convert.ToByte(value));

    public void Set(string name, DataType value) => Native.TFE_OpSetAttrType(Handle, name, value);

    public void Set(string name, string value) =>
        Native.TFE_OpSetAttrString(Handle, name, Encoding.UTF8.GetBytes(value), Length(value));

    public void Set(string name, long[] values) => Native.TFE_OpSetAttrIntList(Handle, name, values, values.Length);

    public void Set(string name, double[] values) =>
        Native.TFE_OpSetAttrFloatList(Handle, name, [.. values.Select(value => (float)value)], values.Length);

    public void Set(string name, DataType[] values) =>
        Native.TFE_OpSetAttrTypeList(Handle, name, values, values.Length);

    public void Set(string name, string[] values) =>
        Native.TFE_OpSetAttrStringList(Handle, name, values, [.. values.Select(Length)], values.Length);

    public void Set(string name, Tensor value)
    {
        using var host = Status.Check(Native.TFE_TensorHandleResolve(value.Handle, Status.Current));
        Native.TFE_OpSetAttrTensor(Handle, name, host, Status.Current);
        Status.Check();
    }

    /// <summary>Null is an unknown rank, and -1 an unknown size.</summary>
    public void SetShape(string name, long[]? dims)
    {
        Native.TFE_OpSetAttrShape(Handle, name, dims, dims?.Length ?? -1, Status.Current);
        Status.Check();
    }

    public unsafe void SetShape(string name, long[]?[] shapes)
    {
        int[] ranks = [.. shapes.Select(dims => dims?.Length ?? -1)];
        var starts = new nint[shapes.Length];
        fixed (long* joined = shapes.SelectMany(dims => dims ?? []).ToArray())
        {
            for (int i = 0, at = 0; i < shapes.Length; at += Math.Max(ranks[i++], 0)) starts[i] = (nint)(joined + at);
            Native.TFE_OpSetAttrShapeList(Handle, name, starts, ranks, shapes.Length, Status.Current);
        }
        Status.Check();
    }

    /// <summary>Runs the op, which must have at most <paramref name="capacity"/> outputs.</summary>
    public Tensor[] Execute(int capacity)
    {
        var outputs = new nint[capacity];
        Native.PT_SetThreadMode(mode, Status.Current);
        Status.Check();
        try
        {
            Native.TFE_Execute(Handle, outputs, ref capacity, Status.Current);
        }
        finally
        {
            Native.PT_SetThreadMode(0, 0);
        }
        return Array.ConvertAll(Status.Check(outputs)[..capacity], Tensor.Adopt);
    }

    public void Dispose() => Handle.Dispose();

    private static nuint Length(string text) => (nuint)Encoding.UTF8.GetByteCount(text);
}
