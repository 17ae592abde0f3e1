// A function in a module and a method compute for 0.2 seconds each.

extern "C" {
    fn clock() -> i64; // microseconds of processor time
}

#[inline(always)]
fn spin() {
    let end = unsafe { clock() } + 200_000;
    let mut turn = 0;
    while unsafe { clock() } < end {
        for i in 0..200_000 {
            unsafe { std::ptr::write_volatile(&mut turn, i) };
        }
    }
}

mod physics {
    pub struct Grid;

    impl Grid {
        #[inline(never)]
        pub fn relax(&self) {
            crate::spin();
            println!("relaxed");
        }
    }

    #[inline(never)]
    pub fn advance() {
        crate::spin();
        println!("advanced");
    }
}

fn main() {
    physics::advance();
    physics::Grid.relax();
    println!("done");
}
