//! The table of input types.

use mat2cuda_core::InputType;

use crate::user::User;

const BLEND: (&str, &str) = ("blend.m", "function y = blend(x, options)\ny = x * options.gain;\nend\n");

fn saved_types(user: &User) -> Vec<InputType> {
    user.project("blend.prj").signatures.remove(0).inputs.into_iter().map(|(_, input)| input).collect()
}

/// Types entered by hand, with a struct among them.
pub fn by_hand() -> User {
    let mut user = User::working_on(&[BLEND]);
    user.click("Enter them by hand");
    user.click("Class of x");
    user.click("single");
    user.click("x is complex");
    user.fill("Size of x", ":100 x 3");
    user.click("Class of options");
    user.click("struct");
    user.fill("Field 1 of options", "gain");
    user
}

#[test]
fn types_entered_by_hand_are_saved_and_compile() {
    let mut user = by_hand();
    let [x, InputType::Struct(fields)] = &saved_types(&user)[..] else { panic!("{:?}", saved_types(&user)) };
    assert_eq!((x.to_string().as_str(), fields[0].0.as_str()), ("complex single :100 x 3", "gain"));
    user.click("Generate: to do");
    user.click("Generate");
    user.expect("Generate: done");
}

#[test]
fn a_size_that_does_not_parse_is_explained_and_not_taken() {
    let mut user = by_hand();
    user.fill("Size of x", "many");
    user.expect("Write sizes such as 3x4");
    assert_eq!(saved_types(&user)[0].to_string(), "complex single :100 x 3");
}

#[test]
fn any_size_is_one_click_and_calls_of_other_classes_add_signatures() {
    let mut user = User::working_on(&[BLEND]);
    user.fill("Test script or call", "o.gain = 2; blend(single(1), o); blend(ones(1, 5), o);");
    user.click("Autodefine Input Types");
    user.click("Any size");
    assert_eq!(user.value("Size of x"), "1 x :Inf");
    let project = user.project("blend.prj");
    assert_eq!((project.any_size, project.signatures.len()), (true, 2));
}
