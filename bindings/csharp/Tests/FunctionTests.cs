using System.Runtime.CompilerServices;
using PyTensor;

static class FunctionTests
{
    static string Stored([CallerFilePath] string source = "") =>
        Path.Combine(Path.GetDirectoryName(source)!, "../../../tests/stored/version1.ptf");

    static Tensor Input() => Tensor.Create<float>([2, 3], [1, 2, 3, -4, 5, -6]);

    static float[] Scores(Function function, Context context)
    {
        using var x = Input();
        var results = function.Call(context, x);
        using (results[0]) using (results[1]) return results[0].ToArray<float>();
    }

    public static void AFunctionFromPythonRuns(Context context)
    {
        using Function trained = Function.Load(Stored()), fresh = Function.Load(File.ReadAllBytes(Stored()));
        Assert.Same([1, 2], trained.Signatures.Select(arguments => arguments.Length).ToArray());
        Assert.Equal(DataType.Int64, trained.Signatures[1][1].DataType);
        Assert.Same([2L, 3], trained.Signatures[0][0].Shape!);
        using Tensor x = Input(), rows = Tensor.Vector(3L, 70, 3);
        foreach (var result in trained.Call(context, x, rows)) result.Dispose();
        Assert.Same([4.5f, -0.75f, -9.5f, 11.25f], Scores(fresh, context));
        Assert.Equal(false, Scores(trained, context).SequenceEqual(Scores(fresh, context)));
    }

    public static void GradientsFlowThroughAFunction(Context context)
    {
        using var function = Function.Load(Stored());
        using var x = Input();
        using var tape = new GradientTape(context);
        tape.Watch(x);
        var results = function.Call(tape, x);
        using (results[0]) using (results[1]) Assert.Holds([1f, 1, 0, 1, 1, 0], tape.Gradient(results[0], x)[0]);
    }

    public static void BadFilesAndArgumentsAreRefused(Context context)
    {
        Assert.Fails(StatusCode.NotFound, "missing.ptf", () => Function.Load("missing.ptf"));
        Assert.Fails(StatusCode.DataLoss, "truncated", () => Function.Load(File.ReadAllBytes(Stored())[..^1]));
        using var x = Tensor.Vector(1f);
        var function = Function.Load(Stored());
        Assert.Fails(StatusCode.InvalidArgument, "takes (float32[2, 3]) or", () => function.Call(context, x));
        function.Dispose();
        Assert.Throws<ObjectDisposedException>(() => function.Call(context, x));
    }
}
