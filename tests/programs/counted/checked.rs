// Every line runs but for the marked one.
#[inline(never)]
fn next(index: usize, values: &[i32]) -> i32 {
    let text = String::from("dropped");
    if values[index] > 3 {
        println!("{}", text); // never
    }
    values[index] + 1 // runs 3
}

fn main() {
    for index in 0..3 {
        println!("{}", next(index, &[1, 2, 3])); // runs 3
    }
}
