! Every line runs but for the marked one.
module tallies
  type tally
    real, allocatable :: values(:)
  end type
contains
  subroutine report(n)
    integer :: n
    if (n > 3) then
      print *, 'many'  ! never
    end if
    print *, n  ! runs 3
  end subroutine
end module

program checked
  use tallies
  do i = 1, 3
    call report(i)  ! runs 3
  end do
end program
