mod shapes {
    pub struct Square(pub u64);

    pub trait Area {
        fn area(&self) -> u64;
    }

    impl Area for Square {
        #[inline(never)]
        fn area(&self) -> u64 {
            squared(self.0)
        }
    }

    #[inline(always)]
    fn squared(side: u64) -> u64 { // @squared
        side * side
    }

    #[inline(never)]
    pub fn report(shape: &dyn Area) {
        println!("{}", shape.area());
    }
}

fn main() {
    shapes::report(&shapes::Square(std::env::args().count() as u64));
}
