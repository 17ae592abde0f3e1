! A module procedure, an external one and an internal one compute for 0.2 seconds each.
module physics
contains
  subroutine spin()
    real :: start, now
    integer, volatile :: turn
    integer :: i
    call cpu_time(start)
    do
      do i = 1, 200000
        turn = i
      end do
      call cpu_time(now)
      if (now - start >= 0.2) exit
    end do
  end subroutine

  subroutine advance()
    call spin()
  end subroutine
end module

subroutine standalone()
  use physics
  call spin()
end subroutine

program simulation
  use physics
  call advance()
  call standalone()
  call contained()
contains
  subroutine contained()
    call spin()
  end subroutine
end program
