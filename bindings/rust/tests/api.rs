use std::{fs, sync::Mutex, thread};

use pytensor::{live_handles, ops, Argument, Code, Context, DataType, Error, Function, Result, Tape, Tensor, Variable};

/// Tests run one at a time, so that each can be checked for leaks.
fn leak_free(test: impl FnOnce(&Context) -> Result<()>) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let before = live_handles();
    test(&Context::new().unwrap()).unwrap();
    assert_eq!(live_handles(), before);
}

fn matrix() -> Result<Tensor> {
    Tensor::new(&[2, 2], &[1.0f32, 2.0, 3.0, 4.0])
}

#[test]
fn products_and_optional_attributes() {
    leak_free(|context| {
        let m = matrix()?;
        assert_eq!(context.mat_mul(&m, &m)?.to_vec::<f32>()?, [7.0, 10.0, 15.0, 22.0]);
        let product = context.mat_mul_with(&m, &m, ops::MatMul { transpose_a: true, ..Default::default() })?;
        assert_eq!(product.to_vec::<f32>()?, [10.0, 14.0, 14.0, 20.0]);
        assert_eq!(format!("{product:?}"), "Tensor(Float32, [2, 2])");
        Ok(())
    })
}

#[test]
fn every_kind_of_attribute() {
    leak_free(|context| {
        let (m, image) = (matrix()?, Tensor::new(&[1, 2, 2, 1], &[1.0f32, 5.0, 3.0, 4.0])?);
        assert_eq!(context.max_pool(&image, &[1, 2, 2, 1], &[1; 4], "VALID")?.item::<f32>()?, 5.0);
        assert_eq!(context.cast(&m, DataType::Int8)?.to_vec::<i8>()?, [1, 2, 3, 4]);
        assert_eq!(context.r#const(&m, DataType::Float32)?.to_vec::<f32>()?, [1.0, 2.0, 3.0, 4.0]);
        let leaked = context.leaky_relu_with(&Tensor::scalar(-8.0)?, ops::LeakyRelu { alpha: 0.25 })?;
        assert_eq!(leaked.item::<f64>()?, -2.0);
        assert_eq!(context.greater(&m, &Tensor::scalar(2.0f32)?)?.to_vec::<bool>()?, [false, false, true, true]);
        Ok(())
    })
}

#[test]
fn lists_in_and_out() {
    leak_free(|context| {
        let (a, b) = (Tensor::vector(&[1, 2])?, Tensor::vector(&[3, 4, 5, 6])?);
        let axis = Tensor::scalar(0)?;
        let parts = context.split(&axis, &context.concat_v2(&[&a, &b], &axis)?, 3)?;
        assert_eq!(parts.iter().map(Tensor::to_vec).collect::<Result<Vec<Vec<i32>>>>()?, [[1, 2], [3, 4], [5, 6]]);
        assert_eq!(context.identity_n(&[&a, &matrix()?])?[1].shape()?, [2, 2]);
        Ok(())
    })
}

#[test]
fn mistakes_are_errors() {
    fn fails<T: std::fmt::Debug>(result: Result<T>, code: Code, words: &str) {
        let error = result.unwrap_err();
        assert!(error.code == code && error.to_string().contains(words), "{error:?}");
    }
    leak_free(|context| {
        let m = matrix()?;
        fails(context.op("Nothing"), Code::NotFound, "Nothing");
        fails(context.op("a\0b"), Code::InvalidArgument, "NUL");
        fails(context.mat_mul(&m, &Tensor::new(&[3, 1], &[0.0f32; 3])?), Code::InvalidArgument, "MatMul");
        fails(context.op("Neg")?.input(&m)?.run::<2>(), Code::InvalidArgument, "1 outputs, not 2");
        for pieces in [-1, 0, 1 << 40] {
            fails(context.split(&Tensor::scalar(0)?, &m, pieces), Code::InvalidArgument, "Split");
        }
        fails(Tensor::new(&[3], &[1, 2]), Code::InvalidArgument, "bytes");
        fails(Tensor::new::<i32>(&[3], &[]), Code::InvalidArgument, "bytes");
        fails(m.to_vec::<i32>(), Code::InvalidArgument, "Float32 as i32");
        fails(m.item::<f32>(), Code::InvalidArgument, "[2, 2]");
        fails(Variable::new(context, &m)?.assign(&Tensor::scalar(1.0f32)?), Code::InvalidArgument, "shape");
        Ok(())
    })
}

#[test]
fn tensors_outlive_their_source_and_context() {
    leak_free(|_| {
        let negated = Context::new()?.neg(&matrix()?)?.try_clone()?;
        assert_eq!(negated.to_vec::<f32>()?, [-1.0, -2.0, -3.0, -4.0]);
        assert_eq!(Tensor::new::<u8>(&[0, 3], &[])?.to_vec::<u8>()?, []);
        Ok(())
    })
}

#[test]
fn nested_tapes_give_second_derivatives() {
    leak_free(|context| {
        let (x, unused) = (Variable::new(context, &Tensor::scalar(2.0)?)?, Tensor::scalar(1.0)?);
        let outer = Tape::new(context)?;
        let inner = Tape::new(&outer)?;
        outer.watch(&x)?;
        inner.watch(&x)?;
        let cube = inner.mul(&inner.square(&x)?, &x)?;
        let [Some(slope), None] = inner.gradient(&cube, [&x, &unused])? else { panic!("wrong dependence") };
        let [curvature] = outer.gradient(&slope, [&x])?;
        assert_eq!((slope.item::<f64>()?, curvature.unwrap().item::<f64>()?), (12.0, 12.0));
        Ok(())
    })
}

#[test]
fn a_tape_records_only_its_own_ops() {
    leak_free(|context| {
        let (x, tape) = (Tensor::scalar(3.0)?, Tape::new(context)?);
        tape.watch(&x)?;
        let y = tape.mul(&x, &context.square(&x)?)?;
        assert_eq!(tape.gradient(&y, [&x])?[0].as_ref().unwrap().item::<f64>()?, 9.0);
        Ok(())
    })
}

#[test]
fn threads_share_a_context_and_a_variable() {
    fn shareable<T: Send + Sync>() {}
    shareable::<(Context, Tensor, Variable, Tape, Error)>();
    leak_free(|context| {
        let one = Tensor::scalar(1)?;
        let total = Variable::new(context, &one)?;
        let first = total.read()?;
        thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| (0..500).try_for_each(|_| total.assign_add(&context.abs(&one)?)).unwrap());
            }
        });
        total.assign_sub(&one)?;
        assert_eq!((first.item::<i32>()?, total.item::<i32>()?), (1, 4000));
        Ok(())
    })
}

const STORED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/stored/version1.ptf");

#[test]
fn a_function_from_python_runs() {
    leak_free(|context| {
        let (trained, fresh) = (Function::load(STORED)?, Function::from_bytes(&fs::read(STORED).unwrap())?);
        assert_eq!(trained.signatures().iter().map(Vec::len).collect::<Vec<_>>(), [1, 2]);
        assert_eq!(trained.signatures()[1][1], Argument { dtype: Some(DataType::Int64), shape: Some(vec![3]) });
        let x = Tensor::new(&[2, 3], &[1.0f32, 2.0, 3.0, -4.0, 5.0, -6.0])?;
        let scores = |function: &Function| function.call(context, &[&x])?[0].to_vec::<f32>();
        trained.call(context, &[&x, &Tensor::vector(&[3i64, 70, 3])?])?;
        assert_eq!(scores(&fresh)?, [4.5, -0.75, -9.5, 11.25]);
        assert_ne!(scores(&trained)?, scores(&fresh)?);

        let tape = Tape::new(context)?;
        tape.watch(&x)?;
        let results = fresh.call(&tape, &[&x])?;
        let [slope] = tape.gradient(&results[0], [&x])?;
        assert_eq!(slope.unwrap().to_vec::<f32>()?, [1.0, 1.0, 0.0, 1.0, 1.0, 0.0]);
        Ok(())
    })
}

#[test]
fn bad_files_and_arguments_are_refused() {
    leak_free(|context| {
        assert_eq!(Function::load("missing.ptf").unwrap_err().code, Code::NotFound);
        assert_eq!(Function::from_bytes(&fs::read(STORED).unwrap()[..100]).unwrap_err().code, Code::DataLoss);
        let error = Function::load(STORED)?.call(context, &[&matrix()?]).unwrap_err();
        assert!(error.message.contains("takes (float32[2, 3]) or"), "{error}");
        Ok(())
    })
}
