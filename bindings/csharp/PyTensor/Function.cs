using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace PyTensor;

/// <summary>What a function takes in one position. A null shape is any shape, and then any dtype will do.</summary>
public readonly record struct Argument(DataType DataType, long[]? Shape);

/// <summary>A saved function, with weights and variables of its own. Threads may share it.</summary>
public sealed class Function : IDisposable
{
    private readonly int mostResults;

    private Function(SafeFunctionHandle handle)
    {
        Handle = handle;
        var signatures = new List<Argument[]>();
        for (var each = handle; !each.IsInvalid;)
        {
            Native.PT_GetFunctionInfo(each, out var info, Status.Current);
            mostResults = Math.Max(mostResults, Status.Check(info).Results);
            signatures.Add([.. Enumerable.Range(0, info.Arguments).Select(index => ArgumentOf(each, index))]);
            using var finished = each == handle ? null : each;
            each = Status.Check(Native.PT_NextSignature(each, Status.Current));
        }
        Signatures = signatures;
    }

    public SafeFunctionHandle Handle { get; }

    /// <summary>The lists of arguments that it takes.</summary>
    public IReadOnlyList<Argument[]> Signatures { get; }

    public static Function Load(string path) => path.Contains('\0')
        ? throw new ArgumentException("the path holds a NUL", nameof(path))
        : new(Status.Check(Native.PT_LoadFunction(path, Status.Current)));

    /// <summary>Copies the contents of a file.</summary>
    public static Function Load(ReadOnlySpan<byte> data) =>
        new(Status.Check(Native.PT_LoadFunctionFromMemory(data, (nuint)data.Length, Status.Current)));

    /// <summary>Runs the first signature that fits, in a context or on a tape.</summary>
    public Tensor[] Call(Ops ops, params Tensor[] arguments)
    {
        using var leases = new Leases(new ReadOnlySpan<Tensor>(arguments));
        var (results, count) = (new nint[mostResults], mostResults);
        Native.PT_RunFunction(ops.Mode, Handle, leases.Pointers, arguments.Length, results, ref count, Status.Current);
        return Array.ConvertAll(Status.Check(results)[..count], Tensor.Adopt);
    }

    public void Dispose() => Handle.Dispose();

    private static Argument ArgumentOf(SafeFunctionHandle function, int index)
    {
        Native.PT_GetFunctionArgument(function, index, out var data, Status.Current);
        Status.Check();
        return new(data.DataType, data.Rank < 0 ? null : ((ReadOnlySpan<long>)data.Dims)[..data.Rank].ToArray());
    }
}

/// <summary><c>PT_FunctionInfo</c>.</summary>
internal readonly record struct FunctionInfo(
    int Arguments, int Results, int Instructions, int Signatures, byte CanFail, byte ReturnsFollowed);

/// <summary><c>PT_HandleData</c>.</summary>
[StructLayout(LayoutKind.Sequential)]
internal struct HandleData
{
    public DataType DataType;
    public int Rank;
    public Dimensions Dims;

    [InlineArray(32)]
    public struct Dimensions
    {
        private long first;
    }
}
