use crate::{address, array, complex, counting, row};
use mat2cuda_array::{
    CellArray, Range, StructArray,
    Subscript::{self, All},
    Value, assign, concatenate, delete, element, index, permute, reshape, set_element, transpose,
};

fn at(indices: &[f64]) -> Subscript {
    Subscript::Value(row(indices))
}

fn assigned(mut target: Value, subscripts: &[Subscript], source: Value) -> Value {
    assign(&mut target, subscripts, source).unwrap();
    target
}

fn deleted(mut target: Value, subscripts: &[Subscript]) -> Value {
    delete(&mut target, subscripts).unwrap();
    target
}

#[test]
fn a_vector_keeps_its_orientation() {
    assert_eq!(index(&counting([3, 1]), &[at(&[3.0, 1.0])]), Ok(array([2, 1], &[3.0, 1.0])));
    assert_eq!(index(&counting([2, 2]), &[at(&[3.0, 1.0])]), Ok(row(&[3.0, 1.0])));
    assert_eq!(index(&counting([1, 1, 3]), &[at(&[3.0, 1.0])]), Ok(array([1, 1, 2], &[3.0, 1.0])));
    assert_eq!(index(&5.0.into(), &[Subscript::Value(false.into())]), Ok(Value::empty()));
    assert_eq!(index(&counting([3, 1]), &[Subscript::Value(Value::empty())]), Ok(Value::empty()));
}

#[test]
fn the_last_subscript_spans_the_remaining_dimensions() {
    let backwards = Subscript::Range(Range::new(6.0, -4.0, 1.0));
    assert_eq!(index(&counting([2, 3, 2]), &[All, backwards]), Ok(array([2, 2], &[11.0, 12.0, 3.0, 4.0])));
    assert_eq!(element(&counting([2, 3, 2]), &[2.0, 1.0, 2.0, 1.0]), Some(8.0.into()));
}

#[test]
fn bad_indices_are_named() {
    for bad in [0.0, -1.0, 1.5, 7.0, f64::NAN] {
        let message = index(&counting([2, 3]), &[at(&[bad])]).unwrap_err().message;
        assert!(message.starts_with(&format!("index {bad} ")), "{message}");
        assert_eq!(element(&counting([2, 3]), &[bad]), None);
    }
    assert!(index(&counting([2, 3]), &[at(&[3.0]), at(&[1.0])]).is_err());
}

#[test]
fn assignment_grows_and_keeps_the_class() {
    assert_eq!(assigned(row(&[1i8]), &[at(&[3.0])], 300.0.into()), row(&[1i8, 0, 127]));
    assert_eq!(
        assigned(row(&[1.0, 2.0]), &[at(&[2.0]), at(&[1.0])], row(&[3f32])),
        array([2, 2], &[1.0, 3.0, 2.0, 0.0])
    );
    assert_eq!(assigned(Value::empty(), &[All, at(&[1.0])], row(&[1u8, 2])), array([2, 1], &[1u8, 2]));
    assert_eq!(assigned(Value::empty(), &[All, All, at(&[1.0])], counting([1, 3])), counting([1, 3]));
    assert_eq!(assigned(complex(0.0, 1.0), &[at(&[1.0])], 2.0.into()), 2.0.into());
}

#[test]
fn a_failed_assignment_changes_nothing() {
    let mut target = counting([2, 2]);
    assert!(assign(&mut target, &[at(&[5.0])], 1.0.into()).is_err());
    assert!(assign(&mut target, &[All, at(&[3.0])], counting([3, 1])).is_err());
    assert!(assign(&mut target, &[at(&[1e5]), at(&[1e5])], 1.0.into()).is_err());
    assert_eq!(target, counting([2, 2]));
}

#[test]
fn writes_copy_only_what_is_shared() {
    let original = counting([2, 2]);
    let mut column = reshape(original.clone(), [4, 1]).unwrap();
    assert_eq!(address(&column), address(&original));
    assert!(!set_element(&mut column, &[1.0], &9.0.into()));
    column = assigned(column, &[at(&[1.0])], 9.0.into());
    let storage = address(&column);
    column = assigned(column, &[at(&[2.0, 3.0])], 0.0.into());
    assert_eq!((address(&column), column, original), (storage, array([4, 1], &[9.0, 0.0, 0.0, 4.0]), counting([2, 2])));
}

#[test]
fn deletion_leaves_a_rectangle() {
    assert_eq!(deleted(counting([2, 3]), &[All, at(&[3.0, 1.0, 3.0])]), array([2, 1], &[3.0, 4.0]));
    assert_eq!(deleted(counting([2, 2]), &[at(&[1.0, 2.0]), at(&[1.0])]), array([2, 1], &[3.0, 4.0]));
    assert_eq!(deleted(counting([2, 2]), &[at(&[2.0])]), row(&[1.0, 3.0, 4.0]));
    assert_eq!(deleted(counting([2, 2]), &[at(&[])]), counting([2, 2]));
    assert_eq!(deleted(counting([2, 3]), &[All, All]), counting([0, 3]));
    assert!(delete(&mut counting([2, 2]), &[at(&[1.0]), at(&[1.0])]).is_err());
}

#[test]
fn concatenation_picks_the_class_and_skips_empties() {
    assert_eq!(concatenate(1, &[2.6.into(), row(&[1i8]), row(&[300i16])]), Ok(row(&[3i8, 1, 127])));
    assert_eq!(concatenate(0, &[Value::empty(), counting([1, 0]), counting([1, 2])]), Ok(counting([1, 2])));
    assert_eq!(concatenate(0, &[row(&[1.0, 3.0]), row(&[2.0, 4.0])]), Ok(counting([2, 2])));
    assert_eq!(concatenate(2, &[row(&[1.0, 2.0]), row(&[3.0, 4.0])]), Ok(counting([1, 2, 2])));
    assert!(concatenate(1, &[counting([2, 1]), counting([3, 1])]).is_err());
}

#[test]
fn cells_and_structs_move_like_arrays() {
    let cell = |items: &[Value]| Value::from(CellArray::row(items.to_vec()));
    assert_eq!(concatenate(1, &[cell(&[1.0.into()]), Value::empty(), 2.0.into()]), Ok(cell(&[1.0.into(), 2.0.into()])));
    let record = |fields: [(&str, f64); 2]| Value::from(StructArray::scalar(fields.map(|(name, x)| (name, x.into()))));
    let grown = assigned(record([("a", 1.0), ("b", 2.0)]), &[at(&[3.0])], record([("b", 4.0), ("a", 3.0)]));
    assert_eq!(grown.as_struct().unwrap().field("a"), Some(&[1.0.into(), Value::empty(), 3.0.into()][..]));
    assert!(concatenate(1, &[grown, record([("a", 1.0), ("c", 2.0)])]).unwrap_err().message.contains("`b`"));
}

#[test]
fn transposing_agrees_with_permuting() {
    let matrix = counting([19, 37]);
    assert_eq!(transpose(&matrix, false), permute(&matrix, &[1, 0]));
    assert_eq!(permute(&counting([2, 1, 2]), &[2, 0, 1]), Ok(array([2, 2], &[1.0, 3.0, 2.0, 4.0])));
}
