module physics
  implicit none
  integer, volatile :: sink
contains
  subroutine advance(steps)  ! @advance
    integer, intent(in) :: steps
    call nudge()
  contains
    subroutine nudge()
      sink = steps
    end subroutine
  end subroutine
end module

subroutine standalone()
  use physics
  sink = 2
end subroutine

program weather
  use physics
  call advance(3)
  call standalone()
  call report()
contains
  subroutine report()
    print *, sink
  end subroutine
end program
