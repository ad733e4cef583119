using System.Runtime.InteropServices;

namespace PyTensor;

/// <summary>An object of the C library, deleted once it is disposed and no call or lease uses it.</summary>
public abstract class SafeLibraryHandle() : SafeHandle(0, ownsHandle: true)
{
    public override bool IsInvalid => handle == 0;

    /// <summary>Keeps the object until the lease is disposed, even if this handle is disposed meanwhile.</summary>
    public HandleLease Lease() => new(this);

    private protected abstract void Delete(nint pointer);

    protected override bool ReleaseHandle()
    {
        Delete(handle);
        return true;
    }
}

/// <summary>A loan of the raw pointer, for other native code.</summary>
public sealed class HandleLease : IDisposable
{
    private SafeHandle? handle;

    internal HandleLease(SafeHandle handle)
    {
        var added = false;
        handle.DangerousAddRef(ref added);
        this.handle = handle;
    }

    public nint Pointer => (handle ?? throw new ObjectDisposedException(nameof(HandleLease))).DangerousGetHandle();

    public void Dispose() => Interlocked.Exchange(ref handle, null)?.DangerousRelease();
}

public sealed class SafeEagerTensorHandle : SafeLibraryHandle
{
    public SafeEagerTensorHandle() { }

    /// <summary>Takes over a <c>TFE_TensorHandle*</c>.</summary>
    public SafeEagerTensorHandle(nint pointer) => SetHandle(pointer);

    private protected override void Delete(nint pointer) => Native.TFE_DeleteTensorHandle(pointer);
}

public sealed class SafeTensorHandle : SafeLibraryHandle
{
    private protected override void Delete(nint pointer) => Native.TF_DeleteTensor(pointer);
}

public sealed class SafeStatusHandle : SafeLibraryHandle
{
    private protected override void Delete(nint pointer) => Native.TF_DeleteStatus(pointer);
}

public sealed class SafeContextOptionsHandle : SafeLibraryHandle
{
    private protected override void Delete(nint pointer) => Native.TFE_DeleteContextOptions(pointer);
}

public sealed class SafeContextHandle : SafeLibraryHandle
{
    private protected override void Delete(nint pointer) => Native.TFE_DeleteContext(pointer);
}

public sealed class SafeDeviceListHandle : SafeLibraryHandle
{
    private protected override void Delete(nint pointer) => Native.TF_DeleteDeviceList(pointer);
}

public sealed class SafeEagerOpHandle : SafeLibraryHandle
{
    private protected override void Delete(nint pointer) => Native.TFE_DeleteOp(pointer);
}

public sealed class SafeModeHandle : SafeLibraryHandle
{
    private protected override void Delete(nint pointer) => Native.PT_DeleteMode(pointer);
}

public sealed class SafeTapeHandle : SafeLibraryHandle
{
    private protected override void Delete(nint pointer) => Native.PT_DeleteTape(pointer);
}

public sealed class SafeFunctionHandle : SafeLibraryHandle
{
    private protected override void Delete(nint pointer) => Native.PT_DeleteFunction(pointer);
}
