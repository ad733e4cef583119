namespace PyTensor;

/// <summary>A value that can be replaced. It stands for its current value wherever a tensor is accepted. Each update
/// is atomic, and needs the context to be open.</summary>
public sealed class Variable : Tensor
{
    private readonly Context context;

    public Variable(Context context, Tensor initial) : this(NewResource(context, initial), context) { }

    private Variable(Tensor resource, Context context)
        : base(Status.Check(Native.PT_VariableValueHandle(resource.Handle, Status.Current))) =>
        (Resource, this.context) = (resource, context);

    /// <summary>What the <c>ResourceApply</c> ops take.</summary>
    public Tensor Resource { get; }

    /// <summary>The current value, which later updates leave alone.</summary>
    public Tensor Read() => context.ReadVariableOp(Resource, DataType);

    public void Assign(Tensor value) => context.AssignVariableOp(Resource, value, validateShape: true);

    public void AssignAdd(Tensor value) => context.AssignAddVariableOp(Resource, value);

    public void AssignSub(Tensor value) => context.AssignSubVariableOp(Resource, value);

    public override void Dispose()
    {
        base.Dispose();
        Resource.Dispose();
    }

    private static Tensor NewResource(Context context, Tensor initial) =>
        new(Status.Check(Native.PT_NewVariable(context.Mode, initial.Handle, Status.Current)));
}
